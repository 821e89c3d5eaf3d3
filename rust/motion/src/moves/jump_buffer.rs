//! Detects the edges of the jump button, and keeps an early press for `jump_buffer_time`.

use serde::{Deserialize, Serialize};

use super::hooks::Move;
use crate::state::Context;
use crate::trajectory::TIME_EPSILON;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct JumpBuffer {
    /// Whether the current step began in a dash.
    #[serde(skip)]
    was_dashing: bool,
}

impl Move for JumpBuffer {
    fn begin_step(&mut self, context: &mut Context) {
        let core = &mut *context.core;
        match (core.was_jump_held, core.controls.jump) {
            (false, true) => core.press_jump(false),
            (true, false) => core.release_jump(),
            _ => {}
        }
        if !context.tuning.settings.jump_enabled {
            core.jump_press = None;
        }
        self.was_dashing = core.is_dashing();
    }

    fn end_step(&mut self, context: &mut Context, delta: f64) {
        let core = &mut *context.core;
        // A press during a dash waits for its end, however long that takes.
        let is_deferred = std::mem::take(&mut self.was_dashing) || core.is_dashing();
        let Some(press) = core.jump_press.as_mut().filter(|_| !is_deferred) else { return };
        // The step that lands does not age the press, which acts in the next one.
        if !core.ground.is_supported() {
            press.age += delta;
        }
        if press.age >= context.tuning.settings.jump_buffer_time - TIME_EPSILON {
            core.jump_press = None;
        }
    }
}
