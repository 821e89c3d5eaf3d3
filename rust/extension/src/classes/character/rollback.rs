//! Saving and loading the state.

use godot::prelude::*;
use motion::State;

use super::JumpCharacter;
use super::script_writes::ScriptWrites;

#[godot_api(secondary)]
impl JumpCharacter {
    /// All that decides future motion apart from the settings: position, velocity, up direction,
    /// contacts, timers and input. It is versioned and holds no ids, so it may cross a network or
    /// go in a saved game.
    #[func]
    pub(super) fn save_state(&self) -> PackedByteArray {
        let bytes = self.run_query("save_state", |controller| controller.state.to_bytes());
        bytes.unwrap_or_default().as_slice().into()
    }

    /// Goes back to a state from `save_state()`, of this character or another. It emits nothing. A
    /// truncated, corrupt or newer state is refused with one error, changes nothing, and returns false.
    #[func]
    pub(super) fn load_state(&mut self, state: PackedByteArray) -> bool {
        let Some(context) = self.begin_move("load_state") else { return false };
        let state = match State::from_bytes(state.as_slice(), self.get_settings()) {
            Ok(state) => state,
            Err(error) => {
                self.report_error("load_state", format!("load_state() was refused: {error}"));
                return false;
            }
        };
        // Netcode loads the current state in every tick, which must keep the slide collisions.
        if state == self.state && self.synced.matches(&context) {
            crate::physics::publish_position(&context.node);
            return true;
        }
        (self.state, self.last_step_frame) = (state, None);
        let up = self.state.core.get_frame().get_up_direction();
        context.node.clone().set_up_direction(Vector2::new(up.x, up.y));
        let contacts =
            self.apply_operation(&context, &ScriptWrites::default(), false, |controller| controller.find_contacts());
        self.place_node(&context, &contacts.unwrap_or_default());
        true
    }
}
