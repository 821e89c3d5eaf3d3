//! Configuration warnings. Each names its cause and its remedy, with the inspector's property names.

mod conflicts;
mod script;

use godot::classes::ProjectSettings;
use godot::classes::character_body_2d::MotionMode;
use godot::prelude::*;

use super::property_visibility;
use crate::classes::JumpCharacter;
use crate::input::Action;

pub fn collect_warnings(character: &JumpCharacter) -> Vec<String> {
    let mut warnings: Vec<String> = Action::ALL.iter().filter_map(|&action| check_action(character, action)).collect();
    warnings.extend(conflicts::find_conflicts(character.get_tuning()));
    warnings.extend(script::check_move_and_slide_call(character.base().get_script()));
    if character.base().get_motion_mode() == MotionMode::FLOATING {
        warnings.push("Motion Mode is Floating, which has no effect on this node. Set Motion Mode to Grounded.".into());
    }
    warnings
}

fn check_action(character: &JumpCharacter, action: Action) -> Option<String> {
    let input = character.get_player_input()?;
    let (property, name) = (action.get_property_name(), input.get_action_name(action));
    // The dash is enabled by `dash_distance`, and then needs an action.
    let is_required = input.is_action_required(action) || (action == Action::Dash && name == "dash");
    // The editor's own InputMap holds the editor's actions, not the game's.
    let is_defined = ProjectSettings::singleton().has_setting(&format!("input/{name}"));
    if !is_required || is_defined || property_visibility::is_property_disabled(property, character.get_settings()) {
        return None;
    }
    Some(format!(
        "{} is \"{name}\", which is not in the Input Map. Add it in Project Settings > Input Map, or name another \
         action.",
        GString::from(property).capitalize()
    ))
}
