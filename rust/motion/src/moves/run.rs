//! Running, and steering in the air.

use serde::{Deserialize, Serialize};

use super::hooks::{Forces, Move};
use crate::state::{Context, CoreState, get_side};
use crate::trajectory::{Steering, Tuning};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    /// The peak of the current speed above `run_speed`. Braking from it takes `time_to_stop`.
    overspeed: Option<f64>,
}

fn get_own_speed(core: &CoreState) -> f64 {
    core.velocity.x - core.ground.get_drift()
}

impl Move for Run {
    fn begin_step(&mut self, context: &mut Context) {
        let (core, settings) = (&mut *context.core, &context.tuning.settings);
        if core.active_move.is_some() {
            return;
        }
        let speed = get_own_speed(core);
        if settings.run_enabled && speed.abs() > self.overspeed.map_or(settings.run_speed, f64::abs) {
            self.overspeed = Some(speed);
        }
        let side = match core.controls.get_side() {
            0 if !settings.run_enabled => get_side(speed),
            side => side,
        };
        if side != 0 && !core.steering_lock.is_running() {
            core.facing = side;
        }
    }

    fn apply_forces(&self, core: &CoreState, tuning: &Tuning, forces: &mut Forces) {
        let settings = &tuning.settings;
        forces.limit_duration(core.steering_lock);
        let control = if core.ground.is_air() { settings.air_control } else { 1.0 };
        if !settings.run_enabled || core.active_move.is_some() || core.steering_lock.is_running() || control == 0.0 {
            return;
        }
        let overspeed_braking = self.overspeed.map_or(0.0, |speed| speed.abs() / settings.time_to_stop.abs());
        forces.steering = Some(Steering {
            target: core.controls.sideways * settings.run_speed,
            acceleration: tuning.acceleration * control,
            braking: tuning.braking.max(overspeed_braking) * control,
        });
    }

    fn advance_timers(&mut self, core: &mut CoreState, tuning: &Tuning, time: f64, _: f64) {
        core.steering_lock.advance(time);
        let target = core.controls.sideways * tuning.settings.run_speed;
        self.overspeed.take_if(|peak| get_own_speed(core) * peak.signum() <= (target * peak.signum()).max(0.0) + 1e-9);
    }

    fn validate_state(&self, _: &CoreState) -> bool {
        self.overspeed.is_none_or(f64::is_normal)
    }
}
