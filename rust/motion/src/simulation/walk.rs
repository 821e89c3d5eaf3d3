//! A substep along the floor: the slide, then stairs, then the floor snap.

use glam::DVec2;

use super::contacts::StepContacts;
use super::{ground, overlap};
use crate::collision::{CastFilter, Contact};
use crate::moves::MoveSet;
use crate::state::{CONTACT_REACH, Context};

/// The least vertical component of a floor normal that slope calculations divide by.
const MIN_NORMAL_Y: f64 = 0.1;
/// Without `floor_stop_on_slope`, a body slides at the speed that gravity gives in this time.
const SLOPE_SLIDE_TIME: f64 = 1.0 / 60.0;

/// Walks the horizontal `distance`, which takes `duration`, along the floor.
pub(super) fn walk(context: &mut Context, moves: &MoveSet, contacts: &mut StepContacts, distance: f64, duration: f64) {
    let Some(mut normal) = context.core.ground.get_floor_normal() else { return };
    let (start, frame) = (context.core.position, context.core.frame);
    let mut distance = distance;
    if !context.config.floor_stop_on_slope {
        distance += normal.x * context.tuning.fall_gravity() * SLOPE_SLIDE_TIME * duration;
    }
    let mut blocker = None;
    if distance != 0.0 {
        let first_motion = frame.to_world(get_slope_motion(context, normal, distance));
        let Context { core, tuning, config, resolver, .. } = context;
        let result = resolver.slide_with(
            start,
            DVec2::X * distance,
            first_motion,
            CastFilter::All,
            |resolver, contact, remaining| {
                let context =
                    &mut Context { core, tuning, config: *config, resolver, platform_displacement: DVec2::ZERO };
                let contact_normal = context.get_local_normal(contact);
                if context.is_floor(contact) {
                    normal = contact_normal;
                } else if let Some(position) = climb_stair(context, contact) {
                    contact.position = position;
                } else {
                    blocker = Some(*contact);
                    let can_climb = !context.config.floor_block_on_wall && contact_normal.y > MIN_NORMAL_Y;
                    return can_climb.then(|| frame.to_world(remaining.reject_from_normalized(contact_normal)));
                }
                Some(frame.to_world(get_slope_motion(context, normal, remaining.x)))
            },
        );
        context.core.position = result.position;
        if context.resolver.get_shape().has_rays() {
            overlap::lift_onto_one_way(context, DVec2::ZERO);
        }
    }
    let achieved = frame.to_local(context.core.position - start).x;
    contacts.floor = find_next_floor(context, normal, achieved);
    match &contacts.floor {
        Some(floor) => ground::stand_on(context, floor),
        None => context.walk_off(),
    }
    if let Some(blocker) = blocker {
        if context.is_ceiling(&blocker) {
            (contacts.ceiling, context.core.velocity.x) = (Some(blocker), 0.0);
        } else {
            contacts.wall = Some(blocker);
            ground::stop_at_wall(context, moves, &blocker, if duration > 0.0 { achieved / duration } else { 0.0 });
        }
    }
}

/// Returns the local motion along the floor with `normal` for a walk of `distance`. Without
/// `floor_constant_speed`, it is shorter uphill and longer downhill, as in Godot. Without a snap
/// length, it does not follow the floor downhill.
fn get_slope_motion(context: &Context, normal: DVec2, distance: f64) -> DVec2 {
    if context.config.floor_snap_length == 0.0 && normal.x * distance > 0.0 {
        return DVec2::X * distance;
    }
    let cosine = normal.y.max(MIN_NORMAL_Y);
    let length = match (context.config.floor_constant_speed, normal.x * distance < 0.0) {
        (true, _) => distance,
        (false, true) => distance * cosine,
        (false, false) => distance / cosine,
    };
    -normal.perp() * length
}

/// Returns the position from which the body clears the collider of `contact`, the result of the
/// latest cast, if that is at most `max_stair_height` higher.
fn climb_stair(context: &mut Context, contact: &Contact) -> Option<DVec2> {
    let up = context.core.frame.get_up();
    let height = context.resolver.get_clearance(contact, contact.position, up);
    let ascent = up * (height + context.resolver.get_tolerances().skin);
    let is_stair = height > 0.0 && height <= context.config.max_stair_height;
    (is_stair && context.resolver.cast(contact.position, ascent, CastFilter::All).is_none())
        .then_some(contact.position + ascent)
}

/// Returns the floor to snap to after a horizontal walk of `distance` along a floor with `normal`.
///
/// The snap extends by what the two slopes account for, so that the body follows a crest at any
/// speed and tick rate, but falls down a step.
fn find_next_floor(context: &mut Context, normal: DVec2, distance: f64) -> Option<Contact> {
    let get_descent = |normal: DVec2| distance * normal.x / normal.y.max(MIN_NORMAL_Y);
    let (tolerances, snap_length) = (context.resolver.get_tolerances(), context.config.floor_snap_length);
    let (position, up) = (context.core.position, context.core.frame.get_up());
    let base_reach = snap_length.max(CONTACT_REACH);
    let floor = context.find_floor(position, base_reach, CastFilter::All).or_else(|| {
        let cosine = context.config.min_floor_cosine.max(MIN_NORMAL_Y);
        let overshoot = base_reach + (-get_descent(normal)).max(0.0);
        let reach = overshoot + distance.abs() * (1.0 - cosine * cosine).sqrt() / cosine;
        let floor = (snap_length > 0.0).then(|| context.find_floor(position, reach, CastFilter::All))??;
        (floor.distance <= overshoot + get_descent(context.get_local_normal(&floor)).max(0.0)).then_some(floor)
    })?;
    // Rounding in the direction of the walk would otherwise accumulate into an overlap.
    if floor.gap > tolerances.skin / 2.0 || floor.gap < -2.0 * tolerances.slop {
        return Some(floor);
    }
    let ascent = up * (tolerances.skin - floor.gap) / floor.normal.dot(up).max(MIN_NORMAL_Y);
    let is_blocked = context.resolver.cast(floor.position, ascent, CastFilter::All).is_some();
    Some(if is_blocked { floor } else { Contact { position: floor.position + ascent, gap: tolerances.skin, ..floor } })
}
