use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::controls::{Controls, JumpPress, get_side};
use super::event::{Event, Events, MotionState};
use super::frame::Frame;
use super::ground::{GroundState, PlatformAnchor};
use super::rise::Rise;
use super::timer::Timer;
use crate::settings::{Limits, Settings};
use crate::trajectory::{MAX_SPEED, Tuning};

/// The `y` of the normal of the most tilted wall that can be slid down or jumped from: about 20°.
const MAX_WALL_TILT: f64 = 0.35;

/// The move that controls the velocity, in place of steering.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum ActiveMove {
    Dash,
    Plan,
}

/// The wall that the character is pushing into, or recently was.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WallContact {
    pub side: i8,
    pub is_touching: bool,
    /// The time for which a wall jump remains possible after the contact ends.
    pub grace: Timer,
}

/// The part of a character's state that no single move owns.
///
/// These fields, in this order, are part of the saved format: see `snapshot` before changing them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoreState {
    /// The body's origin, in the world's axes.
    pub position: DVec2,
    pub(crate) frame: Frame,
    /// In the air it includes the inherited velocity. On a floor it is relative to that floor.
    pub(crate) velocity: DVec2,
    pub(crate) ground: GroundState,
    pub(crate) platform: Option<PlatformAnchor>,
    pub(crate) wall: Option<WallContact>,
    /// Sliding along a ceiling is one collision, not one a step.
    pub(crate) is_against_ceiling: bool,
    /// Set while the body leaves the margin of a one-way platform, which would otherwise catch it.
    pub(crate) is_dropping: bool,
    pub controls: Controls,
    pub(crate) was_jump_held: bool,
    pub(crate) was_dash_held: bool,
    /// -1 or 1.
    pub facing: i8,
    pub air_jumps_left: u32,
    pub air_dashes_left: u32,
    pub(crate) jump_press: Option<JumpPress>,
    pub(crate) coyote: Timer,
    pub(crate) rise: Option<Rise>,
    pub(crate) steering_lock: Timer,
    pub(crate) active_move: Option<ActiveMove>,
    pub(crate) reported_state: MotionState,
    pub(crate) events: Events,
}

impl CoreState {
    pub(crate) fn new(settings: &Settings, position: DVec2) -> Self {
        Self {
            position,
            frame: Frame::new(Vec2::NEG_Y),
            velocity: DVec2::ZERO,
            ground: GroundState::Unknown,
            platform: None,
            wall: None,
            is_against_ceiling: false,
            is_dropping: false,
            controls: Controls::default(),
            was_jump_held: false,
            was_dash_held: false,
            facing: 1,
            air_jumps_left: settings.air_jumps as u32,
            air_dashes_left: settings.air_dashes as u32,
            jump_press: None,
            coyote: Timer::STOPPED,
            rise: None,
            steering_lock: Timer::STOPPED,
            active_move: None,
            reported_state: MotionState::Idle,
            events: Events::default(),
        }
    }

    pub fn get_frame(&self) -> Frame {
        self.frame
    }

    /// In the character's frame. On a floor it is relative to that floor.
    pub fn get_velocity(&self) -> DVec2 {
        self.velocity
    }

    pub fn is_on_floor(&self) -> bool {
        matches!(self.ground, GroundState::Floor { .. })
    }

    /// Returns the side of the wall being pushed into, or 0.
    pub fn get_wall_side(&self) -> i8 {
        self.wall.filter(|wall| wall.is_touching).map_or(0, |wall| wall.side)
    }

    pub fn get_motion_state(&self, tuning: &Tuning) -> MotionState {
        if self.is_dashing() {
            MotionState::Dashing
        } else if self.velocity.y > 0.0 {
            MotionState::Rising
        } else if !self.ground.is_air() {
            if self.velocity.x == 0.0 { MotionState::Idle } else { MotionState::Running }
        } else if self.is_wall_sliding(tuning) {
            MotionState::WallSliding
        } else {
            MotionState::Falling
        }
    }

    /// Removes and returns the events since the last call.
    pub fn take_events(&mut self) -> Option<Events> {
        (!self.events.is_empty()).then(|| std::mem::take(&mut self.events))
    }

    /// Presses jump, and holds it. With `is_forced`, the jump needs no floor.
    pub fn press_jump(&mut self, is_forced: bool) {
        (self.controls.jump, self.was_jump_held) = (true, true);
        // A script can force a jump in the same tick in which the key goes down.
        let is_forced = is_forced || self.jump_press.is_some_and(|press| press.is_forced);
        self.jump_press = Some(JumpPress { age: 0.0, is_forced, is_released: false });
    }

    pub fn release_jump(&mut self) {
        (self.controls.jump, self.was_jump_held) = (false, false);
        if let Some(press) = &mut self.jump_press {
            press.is_released = true;
        }
    }

    /// A press and release between two steps. The button reads as held for one step, so that a
    /// recording of the controls contains the jump.
    pub fn tap_jump(&mut self) {
        self.press_jump(false);
        self.release_jump();
        (self.controls.jump, self.was_jump_held) = (true, true);
    }

    pub fn press_dash(&mut self) {
        (self.controls.dash, self.was_dash_held) = (true, false);
    }

    pub fn clear_controls(&mut self) {
        (self.controls, self.was_jump_held, self.jump_press) = (Controls::default(), false, None);
    }

    /// Keeps the number of spent air jumps and dashes when the settings change from `old` to `new`.
    pub fn apply_settings_change(&mut self, old: &Settings, new: &Settings) {
        let shift = |count: u32, change: i64| (i64::from(count) + change).clamp(0, Limits::COUNT.max as i64) as u32;
        self.air_jumps_left = shift(self.air_jumps_left, new.air_jumps - old.air_jumps);
        self.air_dashes_left = shift(self.air_dashes_left, new.air_dashes - old.air_dashes);
    }

    pub(crate) fn refill_air_moves(&mut self, settings: &Settings) {
        (self.air_jumps_left, self.air_dashes_left) = (settings.air_jumps as u32, settings.air_dashes as u32);
    }

    pub(crate) fn is_dashing(&self) -> bool {
        self.active_move == Some(ActiveMove::Dash)
    }

    pub(crate) fn is_wall_sliding(&self, tuning: &Tuning) -> bool {
        let (settings, side) = (&tuning.settings, self.get_wall_side());
        // With `run_enabled` off, the contact itself shows that the script's velocity is pushing.
        side != 0
            && (self.controls.get_side() == side || !settings.run_enabled)
            && settings.wall_slide_speed > 0.0
            && self.ground.is_air()
            && self.active_move.is_none()
    }

    /// Records a collision with a wall whose local normal is `normal`, unless it is too tilted.
    pub(crate) fn touch_wall(&mut self, tuning: &Tuning, normal: DVec2) {
        if is_upright(normal) {
            let grace = if self.ground.is_air() { Timer::new(tuning.settings.coyote_time) } else { Timer::STOPPED };
            self.wall = Some(WallContact { side: get_side(-normal.x), is_touching: true, grace });
        }
    }

    pub(crate) fn set_rise(&mut self, tuning: &Tuning, rise: Rise) {
        self.rise = Some(rise);
        self.velocity.y = tuning.speed_for_height(rise.remaining_height);
    }

    /// Ends the active move, if there is one.
    pub(crate) fn cancel_move(&mut self, tuning: &Tuning) {
        match self.active_move.take() {
            Some(ActiveMove::Dash) => self.velocity = self.velocity.clamp_length_max(tuning.settings.run_speed),
            Some(ActiveMove::Plan) => self.events.push(Event::PlanFinished { arrived: false }),
            None => {}
        }
    }

    pub(crate) fn cancel_plan(&mut self, tuning: &Tuning) {
        if self.active_move == Some(ActiveMove::Plan) {
            self.cancel_move(tuning);
        }
    }

    /// Leaves the ground with no coyote time and no inherited velocity.
    pub(crate) fn leave_ground(&mut self) {
        self.coyote = Timer::STOPPED;
        if self.ground.is_supported() {
            self.events.push(Event::LeftFloor);
        }
        if !self.ground.is_air() {
            self.ground = GroundState::AIR;
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_valid_event = |event| !matches!(event, Event::Landed { impact_speed } if !impact_speed.is_finite());
        self.position.as_vec2().is_finite()
            && self.frame.get_up_direction().is_normalized()
            && is_within(self.velocity, 4.0 * MAX_SPEED)
            && self.ground.is_valid()
            && self.platform.is_none_or(|anchor| anchor.is_valid())
            && self.wall.is_none_or(|wall| matches!(wall.side, -1 | 1))
            && self.controls.sideways.abs() <= 1.0
            && matches!(self.facing, -1 | 1)
            && Limits::COUNT.contains(self.air_jumps_left.max(self.air_dashes_left).into())
            && self.jump_press.is_none_or(|press| Limits::WINDOW.contains(press.age))
            && self.rise.is_none_or(Rise::is_valid)
            && self.events.iter().all(is_valid_event)
    }
}

pub(super) fn is_upright(normal: DVec2) -> bool {
    normal.y.abs() <= MAX_WALL_TILT
}

/// Whether both components of `vector` are at most `limit` in magnitude. False for NaN.
pub(crate) fn is_within(vector: DVec2, limit: f64) -> bool {
    vector.x.abs() <= limit && vector.y.abs() <= limit
}

/// Clamps `value` to the interval between 0 and `limit`, which may have either sign.
pub(crate) fn clamp_from_zero(value: f64, limit: f64) -> f64 {
    value.clamp(limit.min(0.0), limit.max(0.0))
}
