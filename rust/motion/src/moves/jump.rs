//! Jumps from the ground, in coyote time and in the air.

use serde::{Deserialize, Serialize};

use super::hooks::Move;
use crate::state::{Context, CoreState, Event, JumpKind, JumpPress, Rise, RiseCut};
use crate::trajectory::Tuning;

/// Returns the press that a jump may use now. A dash defers it.
pub(super) fn get_usable_press(core: &CoreState) -> Option<JumpPress> {
    core.jump_press.filter(|_| !core.is_dashing())
}

pub(crate) fn get_ground_jump_kind(core: &CoreState) -> Option<JumpKind> {
    if core.ground.is_supported() {
        Some(JumpKind::Ground)
    } else {
        core.coyote.is_running().then_some(JumpKind::Coyote)
    }
}

/// Consumes the press for a jump of `height`. It rises at least `min_height`, also after a release.
pub(super) fn start_jump(context: &mut Context, kind: JumpKind, height: f64, min_height: f64) {
    let tuning = context.tuning;
    let is_tap = context.core.jump_press.take().is_some_and(|press| press.is_released);
    context.core.cancel_move(tuning);
    context.core.events.push(Event::Jumped(kind));
    let floor_speed = context.take_off();
    let height =
        if is_tap && tuning.settings.variable_height { height.min(tuning.settings.tap_height()) } else { height };
    let height = height.max(min_height);
    let speed = tuning.speed_for_height(height) + floor_speed;
    if speed <= 0.0 {
        (context.core.velocity.y, context.core.rise) = (speed, None);
        return;
    }
    let total_height = if floor_speed == 0.0 { height } else { tuning.gravity.rise.get_height(speed) };
    // A release does not remove the height that the floor's speed adds.
    let cut = RiseCut { gained_height: (height - total_height).min(0.0), min_height: min_height as f32 };
    context.core.set_rise(tuning, Rise::new(total_height, (!is_tap).then_some(cut)));
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct GroundJump;

impl Move for GroundJump {
    fn begin_step(&mut self, context: &mut Context) {
        let Some(press) = context.core.jump_press else { return };
        let kind = get_usable_press(context.core).and(get_ground_jump_kind(context.core));
        if let Some(kind) = if press.is_forced { Some(JumpKind::Ground) } else { kind } {
            start_jump(context, kind, context.tuning.settings.jump_height, 0.0);
        }
    }

    fn advance_timers(&mut self, core: &mut CoreState, _: &Tuning, time: f64, _: f64) {
        core.coyote.advance(time);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct AirJump;

impl Move for AirJump {
    fn begin_step(&mut self, context: &mut Context) {
        let (core, tuning) = (&mut *context.core, context.tuning);
        if get_usable_press(core).is_none() || core.air_jumps_left == 0 {
            return;
        }
        core.air_jumps_left -= 1;
        // The jump never lowers the apex of the rise that it interrupts.
        let remaining_height = match core.rise {
            Some(rise) => rise.remaining_height,
            None => tuning.gravity.rise.get_height(core.velocity.y.max(0.0)),
        };
        start_jump(context, JumpKind::Air, tuning.settings.extra_jump_height(), remaining_height);
    }
}
