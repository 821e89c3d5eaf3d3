//! The dash: a straight line of exact length, with gravity and steering suspended.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::hooks::{Forces, Move};
use crate::state::{ActiveMove, Context, CoreState, Event, GroundState, Timer, get_side, is_within};
use crate::trajectory::{MAX_SPEED, Tuning};

/// With up or down held, a smaller horizontal input aims vertically: the sine of 22.5°.
const MIN_DIAGONAL_INPUT: f64 = 0.38;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DashMotion {
    pub velocity: DVec2,
    pub timer: Timer,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dash {
    /// Applies only while the dash is the active move.
    pub motion: Option<DashMotion>,
    /// Set when a dash starts, and counts down once it has ended.
    pub cooldown: Timer,
}

impl Dash {
    /// Starts a dash along the local `direction`, and returns whether one was allowed. A zero
    /// direction means away from the wall in a wall slide, and otherwise the facing direction.
    pub fn start(&mut self, context: &mut Context, direction: DVec2) -> bool {
        let (core, settings) = (&mut *context.core, &context.tuning.settings);
        if settings.dash_distance <= 0.0 || core.is_dashing() || self.cooldown.is_running() {
            return false;
        }
        let mut default_side = core.facing;
        if !core.ground.is_supported() {
            let Some(remaining_count) = core.air_dashes_left.checked_sub(1) else { return false };
            (core.air_dashes_left, core.ground) = (remaining_count, GroundState::AIR);
            if settings.wall_slide_speed > 0.0 && core.get_wall_side() != 0 {
                default_side = -core.get_wall_side();
            }
        }
        let direction = direction.try_normalize().unwrap_or(DVec2::X * f64::from(default_side));
        let velocity = direction * settings.dash_distance / settings.dash_duration;
        core.cancel_move(context.tuning);
        core.events.push(Event::Dashed);
        if velocity.y > 0.0 {
            core.leave_ground();
        }
        self.motion = Some(DashMotion { velocity, timer: Timer::new(settings.dash_duration) });
        self.cooldown = Timer::new(settings.dash_cooldown);
        core.active_move = Some(ActiveMove::Dash);
        (core.velocity, core.rise, core.steering_lock) = (velocity, None, Timer::STOPPED);
        if velocity.x != 0.0 {
            core.facing = get_side(velocity.x);
        }
        true
    }
}

impl Move for Dash {
    fn begin_step(&mut self, context: &mut Context) {
        let controls = context.core.controls;
        let was_held = std::mem::replace(&mut context.core.was_dash_held, controls.dash);
        if !controls.dash || was_held {
            return;
        }
        // On the ground, down would aim the dash into the floor.
        let is_down = controls.down && !context.core.ground.is_supported();
        let vertical = f64::from(i8::from(controls.up) - i8::from(is_down));
        let is_horizontal = vertical == 0.0 || controls.sideways.abs() >= MIN_DIAGONAL_INPUT;
        self.start(context, DVec2::new(if is_horizontal { controls.get_side().into() } else { 0.0 }, vertical));
    }

    fn apply_forces(&self, core: &CoreState, _: &Tuning, forces: &mut Forces) {
        if let Some(motion) = self.motion.filter(|_| core.is_dashing()) {
            (forces.velocity, forces.gravity) = (motion.velocity, None);
            forces.limit_duration(motion.timer);
        }
    }

    fn advance_timers(&mut self, core: &mut CoreState, tuning: &Tuning, time: f64, _: f64) {
        let Some(motion) = self.motion.as_mut().filter(|_| core.is_dashing()) else {
            self.motion = None;
            return self.cooldown.advance(time);
        };
        motion.timer.advance(time);
        if !motion.timer.is_running() {
            self.motion = None;
            core.cancel_move(tuning);
        }
    }

    fn validate_state(&self, core: &CoreState) -> bool {
        self.motion.map_or(!core.is_dashing(), |motion| is_within(motion.velocity, MAX_SPEED))
    }
}
