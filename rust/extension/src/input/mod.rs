//! Reads the input actions into a character's controls.

mod action;
mod binding;
mod button;
mod listener;
mod screen_axis;
mod text_focus;

use godot::classes::CharacterBody2D;
use godot::prelude::*;
use motion::CoreState;

pub use self::action::Action;
use self::action::ActionNames;
use self::listener::Listener;

#[derive(Default)]
pub struct PlayerInput {
    names: ActionNames,
    /// Allocated on first use, so that a character that is never player controlled stays small.
    listener: Option<Box<Listener>>,
}

impl PlayerInput {
    pub fn get_action_name(&self, action: Action) -> StringName {
        self.names.get_name(action).clone()
    }

    pub fn set_action_name(&mut self, action: Action, name: StringName) {
        if *self.names.get_name(action) == name {
            return;
        }
        self.names.set_name(action, name);
        if let Some(listener) = &mut self.listener {
            listener.update_bindings(&self.names, action);
        }
    }

    /// Whether the Input Map must have the name in `action`'s property.
    #[cfg(feature = "editor")]
    pub fn is_action_required(&self, action: Action) -> bool {
        self.names.is_required(action)
    }

    /// Starts listening. An action that is already down is not a press. Does nothing in the editor,
    /// whose Input Map is not the game's, or off the main thread.
    pub fn start_listening(&mut self) {
        if godot::init::is_main_thread() && !godot::init::is_editor_hint() {
            self.get_listener().reset_state();
        }
    }

    /// Makes the next poll ignore presses, since one of them may have closed a menu.
    pub fn resume(&mut self) {
        if let Some(listener) = &mut self.listener {
            (listener.ignores_presses, listener.written_sideways) = (true, None);
        }
    }

    /// Whether a frame between the last poll and `frame` had no poll.
    pub fn has_missed_frames(&self, frame: u64) -> bool {
        self.listener.as_ref().and_then(|listener| listener.last_frame).is_some_and(|last| frame > last + 1)
    }

    /// Records that a script set `move_input` to `sideways`.
    pub fn record_script_write(&mut self, sideways: f64) {
        if let Some(listener) = &mut self.listener {
            listener.written_sideways = Some(sideways);
        }
    }

    /// Writes the actions to `core`. Returns a warning for the caller to print; each is returned once.
    pub fn poll(
        &mut self,
        core: &mut CoreState,
        node: &Gd<CharacterBody2D>,
        frame: u64,
        can_dash: bool,
    ) -> Option<String> {
        self.get_listener().poll_actions(core, node, frame, can_dash)
    }

    fn get_listener(&mut self) -> &mut Listener {
        self.listener.get_or_insert_with(|| Box::new(Listener::new(&self.names)))
    }
}
