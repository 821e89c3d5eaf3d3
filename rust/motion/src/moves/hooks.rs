//! The interface between a move and the step.

use glam::DVec2;

use crate::state::{Context, CoreState, Timer};
use crate::trajectory::{Gravity, Steering, Tuning};

/// What acts on the character from now on.
pub(crate) struct Forces {
    /// The initial velocity.
    pub velocity: DVec2,
    /// `None` keeps the vertical speed.
    pub gravity: Option<Gravity>,
    /// `None` keeps the horizontal speed.
    pub steering: Option<Steering>,
    /// For each axis, a speed that determines the displacement in place of the velocity.
    pub fixed_speeds: [Option<f64>; 2],
    /// The time for which these forces are valid.
    pub duration: f64,
}

impl Forces {
    pub(super) fn new(core: &CoreState, tuning: &Tuning) -> Self {
        let gravity = tuning.has_gravity().then_some(tuning.gravity);
        Self { velocity: core.velocity, gravity, steering: None, fixed_speeds: [None; 2], duration: f64::INFINITY }
    }

    /// Limits the duration to the remaining time of `timer`, if it is running.
    pub(super) fn limit_duration(&mut self, timer: Timer) {
        self.duration = timer.get_remaining().map_or(self.duration, |time| time.min(self.duration));
    }
}

pub(super) trait Move {
    /// Reads the controls, and may start the move.
    fn begin_step(&mut self, _context: &mut Context) {}

    fn apply_forces(&self, _core: &CoreState, _tuning: &Tuning, _forces: &mut Forces) {}

    /// Called after `time` has passed under constant forces, with a gain in height of `height`.
    fn advance_timers(&mut self, _core: &mut CoreState, _tuning: &Tuning, _time: f64, _height: f64) {}

    /// Called once the contacts of a step of `delta` seconds are known.
    fn end_step(&mut self, _context: &mut Context, _delta: f64) {}

    /// Returns whether a loaded state of this move is one that a step could have produced.
    fn validate_state(&self, _core: &CoreState) -> bool {
        true
    }
}
