//! Keeps a rise at its apex height, and lowers that height when the jump button is released.

use serde::{Deserialize, Serialize};

use super::hooks::{Forces, Move};
use crate::state::{Context, CoreState, Rise};
use crate::trajectory::Tuning;

/// The duration of the shortest tap: one tick at 30 Hz, so that all tick rates agree on it.
const TAP_TIME: f64 = 1.0 / 30.0;

/// Returns the apex of a jump of `full_height` that is released at `gained_height`.
fn get_cut_apex(tuning: &Tuning, full_height: f64, gained_height: f64) -> f64 {
    let tap_apex = tuning.settings.tap_height().min(full_height);
    let tap_gain = tuning.gravity.advance(tuning.speed_for_height(full_height), TAP_TIME).0.clamp(0.0, tap_apex);
    if gained_height <= tap_gain {
        return tap_apex;
    }
    tap_apex + (full_height - tap_apex) * ((gained_height - tap_gain) / (full_height - tap_gain)).min(1.0)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct VariableHeight;

impl Move for VariableHeight {
    fn begin_step(&mut self, context: &mut Context) {
        let (core, tuning) = (&mut *context.core, context.tuning);
        let Some(Rise { remaining_height, cut: Some(cut) }) = core.rise else { return };
        if !core.controls.jump && tuning.settings.variable_height {
            let full_height = (cut.gained_height + remaining_height).max(0.0);
            let apex = get_cut_apex(tuning, full_height, cut.gained_height).max(full_height.min(cut.min_height.into()));
            core.set_rise(tuning, Rise::new(apex - cut.gained_height, None));
        }
    }

    fn apply_forces(&self, core: &CoreState, _: &Tuning, forces: &mut Forces) {
        if let (Some(rise), Some(gravity)) = (core.rise, &forces.gravity) {
            forces.velocity.y = gravity.rise.get_speed(rise.remaining_height);
        }
    }

    fn advance_timers(&mut self, core: &mut CoreState, tuning: &Tuning, _: f64, height: f64) {
        let Some(rise) = core.rise else { return };
        let speed = core.velocity.y;
        let remaining_height =
            if tuning.has_gravity() { tuning.gravity.rise.get_height(speed) } else { rise.remaining_height - height };
        core.rise = (speed > 0.0 && remaining_height > 0.0).then(|| rise.advance(height, remaining_height));
    }
}
