use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::moves::MoveSet;
use crate::settings::Settings;
use crate::state::{CoreState, Event};
use crate::trajectory::{TIME_EPSILON, Tuning};

/// The body is cast along chords of its arc, each at most this long in px and in seconds.
const MAX_SUBSTEP_LENGTH: f64 = 64.0;
const MAX_SUBSTEP_TIME: f64 = 0.1;

/// All that determines a character's future motion, apart from its settings and the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub core: CoreState,
    pub(crate) moves: MoveSet,
}

impl State {
    /// At rest at `position`. The first step detects the floor.
    pub fn new(settings: &Settings, position: DVec2) -> Self {
        Self { core: CoreState::new(settings, position), moves: MoveSet::default() }
    }

    /// Returns the gravity that applies now. On the ground, the gravity that a fall would start with.
    pub fn get_gravity(&self, tuning: &Tuning) -> f64 {
        let gravity = self.moves.get_forces(&self.core, tuning).gravity;
        gravity.map_or(0.0, |gravity| gravity.get_acceleration(self.core.velocity.y))
    }

    /// Resets to rest at `position`. Held controls stay held, and are not new presses.
    pub fn teleport(&mut self, tuning: &Tuning, position: DVec2) {
        self.core.cancel_plan(tuning);
        let old = std::mem::replace(self, Self::new(&tuning.settings, position)).core;
        let core = &mut self.core;
        (core.frame, core.controls, core.facing) = (old.frame, old.controls, old.facing);
        (core.was_jump_held, core.was_dash_held) = (old.controls.jump, old.controls.dash);
        (core.reported_state, core.events) = (old.reported_state, old.events);
    }

    /// Reports a change of the motion state since the last report.
    pub(crate) fn report_motion_state(&mut self, tuning: &Tuning) {
        let (from, to) = (self.core.reported_state, self.core.get_motion_state(tuning));
        if from != to {
            self.core.reported_state = to;
            self.core.events.push(Event::StateChanged { from, to });
        }
    }

    /// Returns the duration of the next substep, which ends at the apex or a change of forces.
    pub(super) fn get_substep_time(&self, tuning: &Tuning, remaining_time: f64, min_time: f64) -> f64 {
        let forces = self.moves.get_forces(&self.core, tuning);
        let (mut speed, mut time) = (forces.velocity.abs(), forces.duration.min(MAX_SUBSTEP_TIME));
        if let Some(gravity) = forces.gravity.filter(|_| !self.core.is_on_floor()) {
            if forces.velocity.y > 0.0 {
                time = time.min(gravity.rise.get_time(speed.y));
            } else {
                let gain = gravity.get_acceleration(f64::NEG_INFINITY) * remaining_time.min(MAX_SUBSTEP_TIME);
                speed.y = (speed.y + gain).min(gravity.terminal_speed);
            }
        }
        if let Some(steering) = forces.steering {
            speed.x = speed.x.max(steering.target.abs());
        }
        let time = time.min(MAX_SUBSTEP_LENGTH / speed.max_element()).max(min_time);
        if time >= remaining_time - TIME_EPSILON { remaining_time } else { time }
    }

    /// Advances the velocity and timers by `time` with no collision. Returns the local displacement.
    pub(crate) fn integrate(&mut self, tuning: &Tuning, time: f64) -> DVec2 {
        let (mut remaining_time, mut displacement) = (time, DVec2::ZERO);
        let core = &mut self.core;
        while remaining_time > 0.0 {
            let forces = self.moves.get_forces(core, tuning);
            let (span, start, drift) = (remaining_time.min(forces.duration), forces.velocity, core.ground.get_drift());
            let (dx, vx) = forces.steering.map_or((start.x * span, start.x), |steering| {
                let (distance, speed) = steering.advance(start.x - drift, span);
                (distance + drift * span, speed + drift)
            });
            let (dy, vy) = match &forces.gravity {
                _ if core.is_on_floor() => (0.0, 0.0),
                Some(gravity) => gravity.advance(start.y, span),
                None => (start.y * span, start.y),
            };
            core.velocity = DVec2::new(vx, vy);
            if start.y > 0.0 && vy <= 0.0 && !core.is_on_floor() {
                core.events.push(Event::ApexReached);
            }
            self.moves.advance_timers(core, tuning, span, dy);
            let [fixed_x, fixed_y] = forces.fixed_speeds.map(|speed| speed.map(|speed| speed * span));
            displacement += DVec2::new(fixed_x.unwrap_or(dx), fixed_y.unwrap_or(dy));
            remaining_time -= span;
        }
        displacement
    }
}
