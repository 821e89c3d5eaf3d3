//! A velocity that the game writes between steps.

use glam::{BVec2, DVec2};
use serde::{Deserialize, Serialize};

use super::hooks::{Forces, Move};
use crate::state::{Context, CoreState, GroundState, Rise};
use crate::trajectory::{MAX_SPEED, Tuning};

/// A change of at most this fraction of the launch or dash speed does not override a move.
const SMALL_CHANGE_FRACTION: f64 = 0.1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct VelocityWrite {
    /// For each axis, the written speed at which the body moves for all of the next step.
    fixed_speeds: [Option<f64>; 2],
    /// The vertical speeds that were written before the next step and before the last one.
    vertical_history: [Option<f32>; 2],
}

impl VelocityWrite {
    /// Continues from the local `velocity`, of which the game changed the axes in `is_changed`.
    pub fn apply(&mut self, context: &mut Context, velocity: DVec2, is_changed: BVec2) {
        let (core, tuning) = (&mut *context.core, context.tuning);
        let change = DVec2::select(is_changed, velocity - core.velocity, DVec2::ZERO);
        let reference_speed = if core.is_dashing() { core.velocity.length() } else { tuning.launch_speed() };
        let is_large = change.abs().cmpgt(DVec2::splat(SMALL_CHANGE_FRACTION * reference_speed));
        if core.active_move.is_some() {
            // With `run_enabled` off, a script writes the horizontal speed in every tick.
            if !(is_large.y || (is_large.x && tuning.settings.run_enabled) || (is_changed.y && velocity == DVec2::ZERO))
            {
                return;
            }
            core.cancel_move(tuning);
        }
        if core.ground.is_air() && (velocity == DVec2::ZERO || (is_changed.x && (is_large.x || velocity.x == 0.0))) {
            core.ground = GroundState::AIR;
        }
        if is_changed.x {
            (core.velocity.x, self.fixed_speeds[0]) = (velocity.x, Some(velocity.x));
        }
        if !is_changed.y {
            return;
        }
        let is_repeated = self.vertical_history[1] == Some(velocity.y as f32);
        self.vertical_history[0] = Some(velocity.y as f32);
        // A single upward write is a take-off, whose arc must be exact.
        self.fixed_speeds[1] = (is_repeated || (is_large.y && velocity.y <= 0.0)).then_some(velocity.y);
        core.velocity.y = velocity.y;
        let rise = core.rise.filter(|_| !is_large.y && velocity.y > 0.0 && tuning.has_gravity());
        core.rise = rise.map(|rise| Rise::new(tuning.gravity.rise.get_height(velocity.y), rise.cut));
        if velocity.y > 0.0 {
            context.take_off();
        }
    }
}

impl Move for VelocityWrite {
    /// Discards a written speed that another move has replaced.
    fn begin_step(&mut self, context: &mut Context) {
        for (fixed_speed, speed) in self.fixed_speeds.iter_mut().zip(context.core.velocity.to_array()) {
            fixed_speed.take_if(|fixed_speed| *fixed_speed != speed || context.core.active_move.is_some());
        }
    }

    fn apply_forces(&self, _: &CoreState, _: &Tuning, forces: &mut Forces) {
        forces.fixed_speeds = self.fixed_speeds;
    }

    fn end_step(&mut self, _: &mut Context, _: f64) {
        (self.fixed_speeds, self.vertical_history) = ([None; 2], [None, self.vertical_history[0]]);
    }

    fn validate_state(&self, _: &CoreState) -> bool {
        self.fixed_speeds.iter().flatten().all(|speed| speed.abs() <= MAX_SPEED)
            && self.vertical_history.iter().flatten().all(|speed| speed.is_finite())
    }
}
