//! Hides the settings that have no effect from the inspector. They are still stored.

use std::sync::{Mutex, MutexGuard, PoisonError};

use godot::classes::{Engine, Input};
use godot::global::MouseButton;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use motion::Settings;

use crate::input::Action;

type Condition = fn(&Settings) -> bool;

/// Each condition, and the properties that have an effect only while it is true.
const CONDITIONS: [(Condition, &[&str]); 6] = [
    (
        |settings| settings.jump_enabled,
        &["variable_height", "air_jumps", "coyote_time", "jump_buffer_time", "wall_jump_height"],
    ),
    (|settings| settings.jump_enabled && settings.variable_height, &["min_jump_height"]),
    (|settings| settings.jump_enabled && settings.air_jumps > 0, &["air_jump_height"]),
    (|settings| settings.jump_enabled && settings.wall_jump_height > 0.0, &["wall_jump_speed", "wall_jump_lock_time"]),
    // `run_speed` remains visible: it also limits dashes and planned jumps.
    (|settings| settings.run_enabled, &["time_to_full_speed", "time_to_stop", "air_control"]),
    (|settings| settings.dash_distance > 0.0, &["dash_duration", "dash_cooldown", "air_dashes", "action_dash"]),
];

pub fn is_property_disabled(property: &str, settings: &Settings) -> bool {
    CONDITIONS.iter().any(|(is_enabled, properties)| properties.contains(&property) && !is_enabled(settings))
}

pub fn hide_if_disabled(property: &mut PropertyInfo, settings: &Settings, reads_actions: bool) {
    let name = property.property_name.to_string();
    let is_action = || Action::ALL.iter().any(|action| action.get_property_name() == name);
    if is_property_disabled(&name, settings) || (!reads_actions && is_action()) {
        property.usage = PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::EDITOR.ord());
    }
}

/// Returns the current value of a derived property. That hides its revert button, which would change
/// other settings.
pub fn get_revert_value(property: &StringName, settings: &Settings) -> Option<Variant> {
    match property.to_string().as_str() {
        "jump_duration" => Some(settings.jump_duration().to_variant()),
        "jump_distance" => Some(settings.jump_distance().to_variant()),
        _ => None,
    }
}

pub fn handle_settings_change<T: GodotClass>(owner: &Gd<T>, old: &Settings, new: &Settings) {
    if CONDITIONS.iter().any(|(is_enabled, _)| is_enabled(old) != is_enabled(new)) {
        refresh_inspector(owner.instance_id());
    }
}

pub fn refresh_inspector(owner: InstanceId) {
    if Engine::singleton().is_editor_hint() {
        lock_stale_owners().push(owner);
    }
}

/// Call every frame. It does nothing while the mouse button is down, since a refresh ends a slider drag.
pub fn refresh_stale_inspectors() {
    if lock_stale_owners().is_empty() || Input::singleton().is_mouse_button_pressed(MouseButton::LEFT) {
        return;
    }
    let owners = std::mem::take(&mut *lock_stale_owners());
    for mut owner in owners.into_iter().filter_map(|id| Gd::<Object>::try_from_instance_id(id).ok()) {
        owner.notify_property_list_changed();
    }
}

/// Returns the objects whose inspector has an outdated property list.
fn lock_stale_owners() -> MutexGuard<'static, Vec<InstanceId>> {
    static STALE_OWNERS: Mutex<Vec<InstanceId>> = Mutex::new(Vec::new());
    STALE_OWNERS.lock().unwrap_or_else(PoisonError::into_inner)
}
