//! The stage before the substeps: the platform's carry, and pushes out of overlaps.

use glam::DVec2;

use super::contacts::StepContacts;
use crate::collision::{CastFilter, Contact};
use crate::state::{Context, Event};

/// Moves the body with its platform, and out of whatever has moved into it. `delta` is the world's
/// time since the last step.
pub(super) fn resolve_start_position(context: &mut Context, contacts: &mut StepContacts, delta: f64) {
    let (start, up) = (context.core.position, context.core.frame.get_up());
    let mut carry = std::mem::take(&mut context.platform_displacement);
    let is_on_wall = context.core.ground.is_air() && context.core.get_wall_side() != 0;
    if !(context.core.is_on_floor() || context.core.is_dropping || is_on_wall) {
        // A body that takes off inherits the velocity instead, but starts on top of a rising floor.
        carry = up * carry.dot(up).max(0.0);
    }
    // Characters on one platform are carried one after another, and overlap in between. Only an
    // overlap that exists both before and after the carry is real.
    let mut movable = context.resolver.find_movable_overlap(start);
    if carry != DVec2::ZERO {
        let filter = CastFilter::LevelExcept(context.core.platform.and_then(|anchor| anchor.body));
        context.core.position = context.resolver.slide(start, carry, filter).position;
        movable = movable.and_then(|before| {
            let after = context.resolver.find_movable_overlap(context.core.position)?;
            Some(if after.distance < before.distance { after } else { before })
        });
    }
    if !context.core.is_on_floor() {
        context.core.platform = None;
    }
    let result = context.resolver.resolve_level_overlaps(context.core.position);
    (context.core.position, contacts.is_buried) = (result.position, result.is_buried);
    if let Some(push) = result.push {
        apply_push(context, contacts, &push, delta);
    }
    if let Some(overlap) = movable.filter(|overlap| !(context.core.is_on_floor() && context.is_ceiling(overlap))) {
        let displacement = overlap.normal * overlap.distance;
        let filter = CastFilter::LevelExcept(None);
        context.core.position = context.resolver.slide(context.core.position, displacement, filter).position;
    }
    lift_onto_one_way(context, context.core.frame.to_world(context.core.velocity) * delta);
}

/// Moves the body to the surface of a one-way collider whose margin it is in, or onto a step under a
/// separation ray. `motion` is the body's own displacement in this step.
pub(super) fn lift_onto_one_way(context: &mut Context, motion: DVec2) {
    let position = context.core.position;
    let Some(surface) = context.resolver.find_one_way_overlap(position, motion) else {
        context.core.is_dropping = false;
        return;
    };
    if !(context.core.is_dropping && surface.is_one_way) {
        let blocked = context.resolver.cast(position, surface.position - position, CastFilter::Solid);
        context.core.position = if blocked.is_some() { position } else { surface.position };
    }
}

/// Gives an airborne body at least the vertical speed of the floor or ceiling that pushed it.
fn apply_push(context: &mut Context, contacts: &mut StepContacts, push: &Contact, delta: f64) {
    let displacement = context.resolver.get_body(push.body).map_or(DVec2::ZERO, |body| body.displacement);
    if !context.core.ground.is_air() || delta <= 0.0 {
        return;
    }
    let speed = (displacement.dot(context.core.frame.get_up()) / delta).clamp(-1e6, 1e6);
    let (is_floor, is_ceiling) = (context.is_floor(push), context.is_ceiling(push));
    let core = &mut *context.core;
    if is_ceiling && core.velocity.y > speed {
        if core.velocity.y > 0.0 {
            core.events.push(Event::BumpedCeiling);
        }
        core.cancel_plan(context.tuning);
        (core.velocity.y, core.rise, contacts.ceiling) = (speed.min(0.0), None, Some(*push));
    } else if is_floor && core.velocity.y > 0.0 && core.velocity.y < speed {
        (core.velocity.y, core.rise) = (0.0, None);
    }
}
