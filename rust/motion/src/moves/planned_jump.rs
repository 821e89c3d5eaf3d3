//! Executes a solved jump, and stops on its target.

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::hooks::{Forces, Move};
use super::jump::get_ground_jump_kind;
use crate::state::{ActiveMove, Context, CoreState, Event, GroundState, JumpKind, Rise, Timer, get_side};
use crate::trajectory::Tuning;

/// A landing within this distance of the target has arrived, in px.
const ARRIVAL_RADIUS: f64 = 1.0;

/// One arc from the character's position to `target`, at a constant horizontal `speed`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JumpArc {
    pub target: DVec2,
    pub height: f64,
    pub duration: f64,
    pub speed: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlanProgress {
    /// In the world's axes.
    pub target: Vec2,
    /// Runs until the body is above the target.
    pub timer: Timer,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlannedJump {
    /// Applies only while the plan is the active move.
    pub progress: Option<PlanProgress>,
}

impl PlannedJump {
    pub fn start(&mut self, core: &mut CoreState, tuning: &Tuning, arc: JumpArc) {
        core.cancel_move(tuning);
        core.events.push(Event::Jumped(get_ground_jump_kind(core).unwrap_or(JumpKind::Ground)));
        core.leave_ground();
        (core.ground, core.jump_press, core.wall, core.steering_lock) = (GroundState::AIR, None, None, Timer::STOPPED);
        core.set_rise(tuning, Rise::new(arc.height, None));
        (core.velocity.x, core.active_move) = (arc.speed, Some(ActiveMove::Plan));
        // At the limit of its speed, the body reaches the target slightly after the arc's end.
        let distance = core.frame.to_local(arc.target - core.position).x;
        let duration = if arc.speed == 0.0 { arc.duration } else { arc.duration.max(distance / arc.speed) };
        self.progress = Some(PlanProgress { target: arc.target.as_vec2(), timer: Timer::new(duration) });
        if arc.speed != 0.0 {
            core.facing = get_side(arc.speed);
        }
    }

    /// Cancels the plan after a collision with a wall, unless that wall is beside the target.
    pub fn handle_wall(&self, core: &mut CoreState, tuning: &Tuning) {
        if self.get_target_offset(core).is_some_and(|offset| offset.x.abs() > ARRIVAL_RADIUS / 2.0) {
            core.cancel_move(tuning);
        }
    }

    /// Ends the plan on landing. If the body has arrived, returns the horizontal offset of the target.
    pub fn handle_landing(&mut self, core: &mut CoreState) -> Option<f64> {
        let offset = self.get_target_offset(core)?;
        let arrived = offset.length() <= ARRIVAL_RADIUS;
        if arrived {
            core.velocity.x = 0.0;
        }
        (self.progress, core.active_move) = (None, None);
        core.events.push(Event::PlanFinished { arrived });
        arrived.then_some(offset.x)
    }

    fn get_active_progress(&self, core: &CoreState) -> Option<PlanProgress> {
        self.progress.filter(|_| core.active_move == Some(ActiveMove::Plan))
    }

    fn get_target_offset(&self, core: &CoreState) -> Option<DVec2> {
        Some(core.frame.to_local(self.get_active_progress(core)?.target.as_dvec2() - core.position))
    }
}

impl Move for PlannedJump {
    fn apply_forces(&self, core: &CoreState, _: &Tuning, forces: &mut Forces) {
        if let Some(progress) = self.get_active_progress(core) {
            forces.limit_duration(progress.timer);
        }
    }

    fn advance_timers(&mut self, core: &mut CoreState, _: &Tuning, time: f64, _: f64) {
        self.progress = self.get_active_progress(core);
        let Some(progress) = &mut self.progress else { return };
        progress.timer.advance(time);
        if !progress.timer.is_running() {
            core.velocity.x = 0.0;
        }
    }

    fn end_step(&mut self, context: &mut Context, _: f64) {
        let is_below_target = self.get_target_offset(context.core).is_some_and(|offset| offset.y > ARRIVAL_RADIUS);
        if is_below_target && self.progress.is_some_and(|progress| !progress.timer.is_running()) {
            context.core.cancel_move(context.tuning);
        }
    }

    fn validate_state(&self, core: &CoreState) -> bool {
        self.progress.map_or(core.active_move != Some(ActiveMove::Plan), |progress| progress.target.is_finite())
    }
}
