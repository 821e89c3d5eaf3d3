//! Falling faster while down is held.

use serde::{Deserialize, Serialize};

use super::hooks::{Forces, Move};
use crate::state::CoreState;
use crate::trajectory::{MAX_SPEED, Tuning};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct FastFall;

impl Move for FastFall {
    fn apply_forces(&self, core: &CoreState, tuning: &Tuning, forces: &mut Forces) {
        if !core.controls.down || core.active_move.is_some() || core.is_wall_sliding(tuning) {
            return;
        }
        if let Some(gravity) = &mut forces.gravity {
            let scale = tuning.settings.fast_fall_scale;
            gravity.fall = gravity.fall.scale(scale);
            gravity.terminal_speed = (gravity.terminal_speed * scale).min(MAX_SPEED);
        }
    }
}
