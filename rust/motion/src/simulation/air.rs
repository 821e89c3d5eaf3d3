//! A substep through the air.

use glam::DVec2;

use super::contacts::{Landing, StepContacts};
use super::corner_correction::find_corrected_position;
use super::{ground, walk};
use crate::collision::{CastFilter, Contact};
use crate::moves::MoveSet;
use crate::state::{Context, Event, GroundState, clamp_from_zero};

/// A smaller component of a normal does not make the surface a slope or an overhang.
const MIN_TILT: f64 = 0.02;
/// A surface whose normal has a smaller horizontal component deflects a fall by projection.
const MIN_WALL_NORMAL_X: f64 = 0.5;

/// The unobstructed motion of one substep, in the local frame.
#[derive(Clone, Copy)]
pub(super) struct Substep {
    pub displacement: DVec2,
    pub start_vertical_speed: f64,
    /// From the start of the step.
    pub start_time: f64,
    pub duration: f64,
}

pub(super) fn fly(context: &mut Context, moves: &mut MoveSet, contacts: &mut StepContacts, substep: Substep) {
    let (start, frame, motion) = (context.core.position, context.core.frame, substep.displacement);
    let displacement = frame.to_world(motion);
    // A corrected corner is not a collision.
    let (mut contact_count, mut corrected_mask) = (0, 0u32);
    let Context { core, tuning, config, resolver, .. } = context;
    let result =
        resolver.slide_with(start, displacement, displacement, CastFilter::All, |resolver, contact, remaining| {
            let context = &mut Context { core, tuning, config: *config, resolver, platform_displacement: DVec2::ZERO };
            contact_count += 1;
            if motion.y > 0.0
                && context.get_local_normal(contact).y < -MIN_TILT
                && corrected_mask == 0
                && let Some(position) = find_corrected_position(context, contact)
            {
                (contact.position, corrected_mask) = (position, 1 << (contact_count - 1));
                return Some(remaining);
            }
            deflect(context, contact, frame.to_local(remaining)).map(|motion| frame.to_world(motion))
        });
    context.core.position = result.position;
    let was_against_ceiling = std::mem::take(&mut context.core.is_against_ceiling);
    let achieved = frame.to_local(result.position - start);
    let end_vertical_speed = context.core.velocity.y;
    let mut support = None;
    for (index, contact) in result.contacts.iter().enumerate() {
        if corrected_mask & (1 << index) != 0 {
            continue;
        } else if is_landing(context, contact, motion) {
            support = Some(contact);
        } else if context.is_ceiling(contact) {
            contacts.ceiling = Some(*contact);
            stop_at_ceiling(context, context.get_local_normal(contact), motion);
        } else if !context.is_floor(contact) {
            contacts.wall = Some(*contact);
            if motion.x * context.get_local_normal(contact).x < 0.0 {
                ground::stop_at_wall(context, moves, contact, achieved.x / substep.duration);
            }
        }
    }
    if let ([.., first, second], true) = (&result.contacts[..], result.is_wedged) {
        let [first_normal, second_normal] = [first, second].map(|contact| context.get_local_normal(contact));
        let is_between = first_normal.x * second_normal.x < 0.0;
        if is_between && motion.y < 0.0 && first_normal.y + second_normal.y > 0.0 {
            support = Some(second);
        } else if motion.y > 0.0 {
            stop_at_ceiling(context, DVec2::NEG_Y, motion);
        } else {
            context.core.velocity.x = 0.0;
        }
    }
    if context.core.is_against_ceiling && !was_against_ceiling {
        context.core.events.push(Event::BumpedCeiling);
    }
    let Some(support) = support else {
        if let Some(rise) = context.core.rise.filter(|_| achieved.y > motion.y + 1e-6 && context.tuning.has_gravity()) {
            // A slope has lifted the body above its arc. The apex stays where it was.
            let gain = achieved.y - motion.y;
            context.core.set_rise(context.tuning, rise.advance(gain, rise.remaining_height - gain));
        }
        if matches!(context.core.ground, GroundState::Wedged { .. }) && motion.y < 0.0 {
            context.walk_off();
        }
        return;
    };

    // Under constant gravity, the square of the speed is linear in the distance fallen.
    let fraction = 1.0 - result.remaining_fraction;
    let [first, last] = [substep.start_vertical_speed, end_vertical_speed].map(|speed| (-speed).max(0.0));
    let impact_speed = (first * first + fraction * (last * last - first * first)).sqrt();
    let is_falling = substep.start_vertical_speed <= 0.0 && impact_speed > 0.0;
    let time_fraction = if is_falling { fraction * (first + last) / (first + impact_speed) } else { fraction };
    let (time, was_supported) =
        (substep.start_time + substep.duration * time_fraction, context.core.ground.is_supported());
    ground::land(context, support, impact_speed);
    let target_offset = moves.planned_jump.handle_landing(context.core);
    if !was_supported {
        contacts.landing.get_or_insert(Landing { position: support.position, time, body: support.body });
    }
    if context.core.is_on_floor() {
        contacts.floor = Some(*support);
        let (remaining, distance) = (result.remaining_fraction, motion.x * result.remaining_fraction);
        let distance = target_offset.map_or(distance, |offset| clamp_from_zero(offset, distance));
        if distance != 0.0 {
            walk::walk(context, moves, contacts, distance, substep.duration * remaining);
        }
    }
}

/// A rising body that grazes the corner of a ledge keeps its jump. One that meets a ramp lands.
fn is_landing(context: &Context, contact: &Contact, motion: DVec2) -> bool {
    context.is_floor(contact) && (motion.y <= 0.0 || contact.is_face)
}

/// Returns the local motion that replaces `remaining` at `contact`, or `None` for a landing.
fn deflect(context: &Context, contact: &Contact, remaining: DVec2) -> Option<DVec2> {
    let normal = context.get_local_normal(contact);
    let project = |motion: DVec2| motion - normal * motion.dot(normal).min(0.0);
    if is_landing(context, contact, remaining) {
        None
    } else if remaining.dot(normal) >= 0.0 {
        Some(remaining)
    } else if context.is_ceiling(contact) {
        Some(project(if context.config.slide_on_ceiling { remaining } else { remaining.with_y(remaining.y.min(0.0)) }))
    } else if !context.config.floor_block_on_wall && !context.is_floor(contact) {
        Some(project(remaining))
    } else if normal.x.abs() < MIN_WALL_NORMAL_X && remaining.y * normal.y < 0.0 {
        Some(project(remaining.with_x(if remaining.x * normal.x < 0.0 { 0.0 } else { remaining.x })))
    } else {
        // A wall changes only the horizontal motion, so that the arc keeps its height and times.
        Some(remaining.with_x(-remaining.y * normal.y / normal.x))
    }
}

fn stop_at_ceiling(context: &mut Context, normal: DVec2, motion: DVec2) {
    let is_sliding = normal.x.abs() >= MIN_TILT && context.config.slide_on_ceiling;
    let core = &mut *context.core;
    core.is_against_ceiling |= motion.y > 0.0;
    core.rise = None;
    core.cancel_plan(context.tuning);
    if is_sliding {
        core.velocity -= normal * core.velocity.dot(normal).min(0.0);
    } else {
        core.velocity.y = core.velocity.y.min(0.0);
    }
}
