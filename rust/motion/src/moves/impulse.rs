//! Springs, stomps and knockback.

use glam::DVec2;

use crate::state::{Context, Rise, Timer};

/// Rises exactly `height` from the current position.
pub(crate) fn launch(context: &mut Context, height: f64) {
    context.core.cancel_move(context.tuning);
    context.take_off();
    // A buffered press would spend an air jump at once.
    context.core.jump_press = None;
    context.core.refill_air_moves(&context.tuning.settings);
    context.core.set_rise(context.tuning, Rise::new(height, None));
}

/// Sets the local `velocity`, and suspends steering and braking for `lock_time`.
pub(crate) fn knock_back(context: &mut Context, velocity: DVec2, lock_time: f64) {
    let core = &mut *context.core;
    core.cancel_move(context.tuning);
    if velocity.y > 0.0 {
        core.leave_ground();
    }
    (core.velocity, core.rise, core.steering_lock) = (velocity, None, Timer::new(lock_time));
}
