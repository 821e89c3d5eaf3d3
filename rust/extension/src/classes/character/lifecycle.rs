//! The node's callbacks. They are notifications, because a script's virtual methods would replace ours.

use godot::classes::character_body_2d::PlatformOnLeave;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{CharacterBody2D, Engine, ICharacterBody2D};
use godot::prelude::*;

use super::JumpCharacter;
use super::script_writes::SyncedProperties;
use crate::physics::{BodyContext, add_cache_user, publish_position, remove_cache_user};

/// Stored scenes depend on this default, so it must not change.
const SAFE_MARGIN: f32 = 20.0 / 256.0;
/// Deferred notifications, with values that no engine class uses. Unlike a deferred closure, they can
/// be queued from any thread, and are dropped if the node is freed.
pub(super) const NOTIFICATION_STEPS_FINISHED: i32 = 0x4A41;
pub(super) const NOTIFICATION_DEBUG_DRAW: i32 = 0x4A42;

#[godot_api]
impl ICharacterBody2D for JumpCharacter {
    fn on_notification(&mut self, what: Notification) {
        match what {
            // This arrives after the script's `_physics_process`.
            Notification::PHYSICS_PROCESS => self.run_auto_step(),
            Notification::ENTER_TREE => self.handle_tree_entry(),
            Notification::EXIT_TREE => remove_cache_user(),
            Notification::SCENE_INSTANTIATED | Notification::PREDELETE => self.report_pending_errors(),
            Notification::UNPAUSED => self.input.resume(),
            // Only `debug_draw` turns this on.
            Notification::INTERNAL_PHYSICS_PROCESS => self.queue_debug_draw(),
            Notification::Unknown(NOTIFICATION_STEPS_FINISHED) => {
                let node = self.base().clone();
                self.frame_travel.finish(&node);
            }
            Notification::Unknown(NOTIFICATION_DEBUG_DRAW) => self.update_debug_draw(),
            _ => {}
        }
    }

    #[cfg(feature = "editor")]
    fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
        crate::editor::property_visibility::hide_if_disabled(property, self.get_settings(), self.player_controlled);
    }

    #[cfg(feature = "editor")]
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        crate::editor::property_visibility::get_revert_value(&property, self.get_settings())
    }

    #[cfg(feature = "editor")]
    fn get_configuration_warnings(&self) -> PackedStringArray {
        crate::editor::warnings::collect_warnings(self).iter().map(GString::from).collect()
    }
}

/// Sets the inherited defaults of a node under construction.
pub(super) fn initialize_node(mut node: Gd<CharacterBody2D>) -> SyncedProperties {
    node.set_platform_on_leave(PlatformOnLeave::ADD_UPWARD_VELOCITY);
    node.set_floor_constant_speed_enabled(true);
    node.set_safe_margin(SAFE_MARGIN);
    // Any later, and this would undo a script's `set_physics_process(false)`.
    node.set_physics_process(!Engine::singleton().is_editor_hint());
    SyncedProperties::default()
}

impl JumpCharacter {
    pub(super) fn defer_notification(&self, what: i32) {
        self.base().clone().call_deferred("notification", vslice![what]);
    }

    fn handle_tree_entry(&mut self) {
        add_cache_user();
        self.report_pending_errors();
        // The engine clears its flags as the node enters.
        self.get_physics_body().invalidate_report();
        self.last_step_frame = None;
        self.share_tuning();
        if self.player_controlled {
            self.input.start_listening();
        }
        if std::mem::take(&mut self.synced.is_placement_pending) {
            self.finish_placement();
        }
    }

    /// Moves to the global target of a `teleport()` or `load_state()` from before the parent was known.
    fn finish_placement(&mut self) {
        let context = BodyContext::new(self.base().clone());
        // A script may have written the position since.
        if self.synced.position == Some(context.transform.local.origin) {
            let velocity = context.node.get_velocity();
            let synced = self.synced;
            self.write_properties(&context, false);
            self.synced = SyncedProperties { position: self.synced.position, ..synced };
            context.node.clone().set_velocity(velocity);
            publish_position(&context.node);
        }
    }

    pub(super) fn change_controller(&mut self, is_player: bool) {
        #[cfg(feature = "editor")]
        if is_player != self.player_controlled {
            crate::editor::property_visibility::refresh_inspector(self.base().instance_id());
        }
        match (std::mem::replace(&mut self.player_controlled, is_player), is_player) {
            (false, true) => self.input.start_listening(),
            (true, false) => self.state.core.clear_controls(),
            _ => {}
        }
    }
}
