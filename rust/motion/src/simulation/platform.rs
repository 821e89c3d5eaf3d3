//! Measures the motion of the body that carries the character.

use glam::DVec2;

use crate::collision::{BodyId, BodyKind, CastFilter, Contact, WorldBody};
use crate::state::{CONTACT_REACH, Context, GroundState, PlatformAnchor, PlatformTiming, clamp_from_zero};

/// A platform that gains more speed than this in one step has been teleported, in px/s.
const MAX_SPEED_GAIN: f64 = 2000.0;
/// The least duration that this limit is applied over, in seconds.
const MIN_GAIN_TIME: f64 = 1.0 / 60.0;
/// A platform that does not move for this long is at rest, in seconds.
const MAX_IDLE_TIME: f64 = 0.1;

/// Anchors the character to the body of `floor`. Returns the floor's velocity in the local frame.
pub(super) fn attach_to_floor(context: &mut Context, floor: &Contact) -> DVec2 {
    let is_same_body = context.core.platform.is_some_and(|anchor| anchor.body == Some(floor.body));
    if is_same_body && context.core.is_on_floor() {
        return context.core.ground.get_floor_velocity();
    }
    let was_carried = context.core.platform.is_some_and(|anchor| anchor.timing.is_some());
    attach(context, floor, context.config.platform_floor_layers);
    let Some(body) = context.core.platform.and_then(|_| context.resolver.get_body(floor.body)) else {
        return DVec2::ZERO;
    };
    // Across a seam between two moving bodies, the last velocity is the best estimate.
    if was_carried && body.kind != BodyKind::Static {
        return context.core.ground.get_floor_velocity();
    }
    context.core.frame.to_local(body.get_surface_velocity_at(get_feet_position(context)))
}

/// Anchors the character to the body of `contact` if it is on one of `layers`.
pub(super) fn attach(context: &mut Context, contact: &Contact, layers: u32) {
    let body = context.resolver.get_body(contact.body).filter(|body| body.layers & layers != 0);
    context.core.platform = body.map(|body| PlatformAnchor::new(contact.body, body));
}

/// Returns the displacement of the platform's transform since the last step, under the body's feet.
/// It is zero if the platform was teleported. `delta` is the world's time since that step.
pub(super) fn get_displacement(context: &mut Context, delta: f64) -> DVec2 {
    let Some(anchor) = context.core.platform else { return DVec2::ZERO };
    let interval = delta + anchor.timing.map_or(0.0, |timing| timing.idle_time.into());
    let max_length = (context.core.ground.get_floor_velocity().length() + MAX_SPEED_GAIN) * interval.max(MIN_GAIN_TIME);
    let known_id = anchor.body.filter(|&id| context.resolver.get_body(id).is_some());
    let id = known_id.or_else(|| find_anchor_body(context, &anchor, max_length));
    // The anchor outlives a failed search, since netcode may restore the platform after the character.
    context.core.platform = Some(PlatformAnchor { body: id, ..anchor });
    let displacement = id.and_then(|id| context.resolver.get_body(id)).map(|body| measure(context, &anchor, body));
    displacement.filter(|displacement| displacement.length_squared() <= max_length * max_length).unwrap_or(DVec2::ZERO)
}

/// Returns how far the platform carries the body in this step, and updates the anchor and the
/// floor's velocity. `delta` is the world's time since the last step.
pub(super) fn advance_anchor(context: &mut Context, delta: f64) -> DVec2 {
    let displacement = get_displacement(context, delta);
    let Some(anchor) = context.core.platform else { return DVec2::ZERO };
    let Some((id, body)) = anchor.body.and_then(|id| Some((id, context.resolver.get_body(id)?))) else {
        context.core.platform = None;
        return DVec2::ZERO;
    };
    let has_surface_velocity = body.surface_velocity != DVec2::ZERO || body.surface_angular_velocity != 0.0;
    let surface_velocity =
        if has_surface_velocity { body.get_surface_velocity_at(get_feet_position(context)) } else { DVec2::ZERO };
    let mut new_anchor = PlatformAnchor::new(id, body);
    let idle_time = delta + anchor.timing.map_or(0.0, |timing| timing.idle_time.into());
    let (mut carry, mut velocity) = (surface_velocity * delta, Some(surface_velocity));
    if displacement != DVec2::ZERO {
        new_anchor.timing = Some(PlatformTiming { idle_time: 0.0, interval: idle_time as f32 });
        let moved_velocity = (idle_time > 0.0).then(|| displacement / idle_time);
        // A static body's surface velocity is how a game declares that body's own motion.
        let is_declared = body.kind == BodyKind::Static
            && moved_velocity.is_some_and(|moved| moved.distance(surface_velocity) < surface_velocity.length() / 2.0);
        let added_velocity = if is_declared { DVec2::ZERO } else { surface_velocity };
        (carry, velocity) = (displacement + added_velocity * delta, moved_velocity.map(|moved| moved + added_velocity));
    } else if let Some(timing) = anchor.timing.filter(|_| idle_time < MAX_IDLE_TIME) {
        new_anchor.timing = Some(PlatformTiming { idle_time: idle_time as f32, ..timing });
        // The next displacement is not yet due, so the last velocity holds.
        if idle_time + delta / 2.0 < timing.interval.into() {
            velocity = None;
        }
    }
    let core = &mut *context.core;
    core.platform = Some(new_anchor);
    if let (GroundState::Floor { velocity: floor_velocity, .. }, Some(velocity)) = (&mut core.ground, velocity) {
        *floor_velocity =
            core.frame.to_local(velocity.clamp_length_max(crate::trajectory::MAX_SPEED / 2.0)).as_vec2() + 0.0;
        if let Some(drift) = anchor.landing_drift.map(f64::from).filter(|_| displacement != DVec2::ZERO) {
            // Steering may have removed part of the drift already.
            let limit = clamp_from_zero(core.velocity.x, drift);
            core.velocity.x -= clamp_from_zero(f64::from(floor_velocity.x), limit);
        }
    }
    carry
}

fn get_feet_position(context: &Context) -> DVec2 {
    context.core.position + context.resolver.get_shape().get_feet(context.core.frame.get_up())
}

/// Returns the displacement, from `anchor` to the transform of `body`, of the point at the feet.
fn measure(context: &Context, anchor: &PlatformAnchor, body: &WorldBody) -> DVec2 {
    let translation = body.origin.as_vec2().as_dvec2() - anchor.origin.as_dvec2();
    let angle = f64::from(body.rotation as f32) - f64::from(anchor.rotation);
    // A character that turns its sprite, or a ball that rolls, does not swing its rider around.
    if angle == 0.0 || body.kind == BodyKind::Movable {
        return translation;
    }
    let (sine, cosine) = libm::sincos(angle);
    let offset = get_feet_position(context) - anchor.origin.as_dvec2();
    translation + DVec2::new(cosine, sine).rotate(offset) - offset
}

/// Finds the body that `anchor` was taken from: the one with the least displacement, at most
/// `max_length`, after which the character would touch it.
#[cold]
fn find_anchor_body(context: &mut Context, anchor: &PlatformAnchor, max_length: f64) -> Option<BodyId> {
    let position = context.core.position;
    let measure_candidate = |context: &Context, id| {
        let body = context.resolver.get_body(id).filter(|body| body.kind == anchor.kind)?;
        let displacement = measure(context, anchor, body);
        (displacement == DVec2::ZERO || body.is_moving() || anchor.timing.is_some()).then_some(displacement)
    };
    let touched = find_touched_body(context, position, CastFilter::All);
    if touched.and_then(|id| measure_candidate(context, id)) == Some(DVec2::ZERO) {
        return touched;
    }
    let ids: Vec<BodyId> = context.resolver.find_bodies_near(position, max_length + CONTACT_REACH).collect();
    let candidates = ids.into_iter().filter_map(|id| {
        let displacement = measure_candidate(context, id)?;
        find_touched_body(context, position + displacement, CastFilter::Only(id))?;
        Some((id, [displacement.length(), displacement.x, displacement.y]))
    });
    candidates.min_by(|(_, a), (_, b)| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal)).map(|(id, _)| id)
}

/// Returns the floor or wall that would carry the character at `position`.
fn find_touched_body(context: &mut Context, position: DVec2, filter: CastFilter) -> Option<BodyId> {
    let (core, side) = (&*context.core, context.core.get_wall_side());
    let contact = if side != 0 && core.ground.is_air() && !core.is_dropping {
        let reach = core.frame.get_right() * f64::from(side) * CONTACT_REACH;
        context.resolver.cast(position - reach, 2.0 * reach, filter)
    } else {
        let height = if core.is_dropping { CONTACT_REACH } else { 0.0 };
        context.find_floor(position + core.frame.get_up() * height, height + CONTACT_REACH, filter)
    };
    contact.map(|contact| contact.body)
}
