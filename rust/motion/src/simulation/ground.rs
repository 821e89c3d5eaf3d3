//! Transitions of the ground state, and the response to a wall.

use glam::DVec2;

use super::platform;
use crate::collision::{BodyKind, CastFilter, Contact};
use crate::moves::MoveSet;
use crate::state::{CONTACT_REACH, Context, Event, GroundState, Timer, clamp_from_zero};

/// Detects the floor under a newly positioned body.
#[inline]
pub(super) fn detect_initial_ground(context: &mut Context) {
    if context.core.ground == GroundState::Unknown && (context.core.velocity.y > 0.0 || !snap_to_floor(context)) {
        context.core.ground = GroundState::AIR;
    }
}

/// Moves the body onto a floor within the snap length, and returns whether there is one.
pub(super) fn snap_to_floor(context: &mut Context) -> bool {
    let reach = context.config.floor_snap_length.max(CONTACT_REACH);
    let floor = context.find_floor(context.core.position, reach, CastFilter::All);
    floor.inspect(|floor| stand_on(context, floor)).is_some()
}

/// Moves the body to `floor`, and makes that its ground.
pub(super) fn stand_on(context: &mut Context, floor: &Contact) {
    context.core.position = floor.position;
    let velocity = platform::attach_to_floor(context, floor);
    let normal = context.get_local_normal(floor).as_vec2();
    context.core.ground = GroundState::Floor { normal, velocity: velocity.as_vec2() };
}

/// Ends a flight on `contact`: a floor, or one side of a wedge.
pub(super) fn land(context: &mut Context, contact: &Contact, impact_speed: f64) {
    let previous = context.core.ground;
    if context.is_floor(contact) {
        stand_on(context, contact);
    } else {
        context.core.ground = GroundState::Wedged { normal: context.get_local_normal(contact).as_vec2() };
    }
    // Landing on the floor that gave the drift must not slide the body along it. A floor's motion is
    // not known until the next step. A static one is assumed to be at rest until then, and any other
    // to move at the drift.
    let (core, drift) = (&mut *context.core, previous.get_drift());
    let floor_speed = if contact.kind == BodyKind::Static { core.ground.get_floor_velocity().x } else { drift };
    let absorbed_speed = clamp_from_zero(floor_speed, drift);
    core.velocity = DVec2::X * (core.velocity.x - absorbed_speed);
    if let Some(anchor) = &mut core.platform {
        anchor.landing_drift = (drift != absorbed_speed).then_some((drift - absorbed_speed) as f32);
    }
    if !previous.is_supported() {
        core.events.push(Event::Landed { impact_speed: impact_speed as f32 });
        core.refill_air_moves(&context.tuning.settings);
    }
    (core.coyote, core.rise, core.is_against_ceiling) = (Timer::STOPPED, None, false);
}

/// Stops horizontal motion into `wall`. `achieved_speed` is the mean speed of the blocked substep,
/// which the body keeps against a wall that moves away from it.
pub(super) fn stop_at_wall(context: &mut Context, moves: &MoveSet, wall: &Contact, achieved_speed: f64) {
    let normal = context.get_local_normal(wall);
    let core = &mut *context.core;
    if core.velocity.x * normal.x < 0.0 {
        let speed = if wall.kind == BodyKind::Static { 0.0 } else { achieved_speed };
        core.velocity.x = clamp_from_zero(speed, core.velocity.x) + 0.0;
    }
    if core.ground.is_air() {
        core.ground = GroundState::AIR;
    }
    core.touch_wall(context.tuning, normal);
    moves.planned_jump.handle_wall(core, context.tuning);
}
