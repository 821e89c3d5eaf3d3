//! Resolves an action property to the Input Map actions that it reads.

use godot::classes::{Input, InputEventJoypadButton, InputMap};
use godot::global::JoyButton;
use godot::prelude::*;

use super::action::{Action, ActionNames};

/// `ui_accept` has no gamepad button, so the jump fallback adds this action to the Input Map. Unlike
/// a polled button, an action records a tap between two ticks. Rebinding menus skip the `ui_` prefix.
const GAMEPAD_JUMP_ACTION: &str = "ui_jump_character_gamepad_jump";
/// `InputMap::ALL_DEVICES` in core/input/input_map.h.
const ALL_DEVICES: i32 = -1;
/// The tilt from which a stick holds up or down: the sine of 30°.
const MIN_VERTICAL_TILT: f32 = 0.5;

pub(super) struct Binding {
    pub name: StringName,
    fallback: Option<StringName>,
    gamepad_fallback: Option<StringName>,
    pub is_required: bool,
    /// Whether the warning that `name` is missing has been returned.
    pub has_warned: bool,
}

impl Binding {
    pub fn new(names: &ActionNames, action: Action) -> Self {
        let fallback = names.find_fallback(action);
        Self {
            name: names.get_name(action).clone(),
            fallback: fallback.and_then(Action::get_fallback_name).map(StringName::from),
            gamepad_fallback: (fallback == Some(Action::Jump)).then(|| GAMEPAD_JUMP_ACTION.into()),
            is_required: names.is_required(action),
            has_warned: false,
        }
    }

    /// Call it for each poll: the Input Map can change at any time, and has no signal for that.
    pub fn resolve_actions(&self, map: &mut InputMap) -> ResolvedBinding<'_> {
        if map.has_action(&self.name) {
            return ResolvedBinding { names: [Some(&self.name), None], is_fallback: false };
        }
        if let Some(name) = self.gamepad_fallback.as_ref().filter(|&name| !map.has_action(name)) {
            add_gamepad_jump_action(map, name);
        }
        let fallback = self.fallback.as_ref().filter(|&name| map.has_action(name));
        ResolvedBinding { names: [fallback, self.gamepad_fallback.as_ref()], is_fallback: true }
    }
}

#[cold]
fn add_gamepad_jump_action(map: &mut InputMap, name: &StringName) {
    let mut event = InputEventJoypadButton::new_gd();
    event.set_device(ALL_DEVICES);
    event.set_button_index(JoyButton::A);
    map.add_action(name);
    map.action_add_event(name, &event);
}

/// Actions that are in the Input Map, read as one.
#[derive(Clone, Copy)]
pub(super) struct ResolvedBinding<'a> {
    names: [Option<&'a StringName>; 2],
    is_fallback: bool,
}

impl<'a> ResolvedBinding<'a> {
    pub fn is_missing(self) -> bool {
        self.get_names().next().is_none()
    }

    pub fn is_pressed(self, input: &Input) -> bool {
        self.get_names().any(|name| input.is_action_pressed(name))
    }

    pub fn is_just_pressed(self, input: &Input) -> bool {
        self.get_names().any(|name| input.is_action_just_pressed(name))
    }

    pub fn is_just_released(self, input: &Input) -> bool {
        self.get_names().any(|name| input.is_action_just_released(name))
    }

    /// Returns the strength, from 0 to 1.
    pub fn get_strength(self, input: &Input) -> f32 {
        // The built-in actions have a deadzone of 0.5, which scales a diagonal stick down to 0.41.
        if self.is_fallback {
            return self.get_tilt(input);
        }
        self.get_names().map(|name| input.get_action_strength(name)).fold(0.0, f32::max)
    }

    /// Whether the action is held as a vertical direction, which a nearly horizontal stick is not.
    pub fn is_tilted(self, input: &Input) -> bool {
        self.get_tilt(input) >= MIN_VERTICAL_TILT
    }

    /// Returns 0 inside the deadzone, and otherwise the strength before the deadzone scales it.
    fn get_tilt(self, input: &Input) -> f32 {
        let pressed_names = self.get_names().filter(|&name| input.is_action_pressed(name));
        pressed_names.map(|name| input.get_action_raw_strength(name)).fold(0.0, f32::max)
    }

    fn get_names(self) -> impl Iterator<Item = &'a StringName> {
        self.names.into_iter().flatten()
    }
}
