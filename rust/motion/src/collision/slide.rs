//! The collide-and-slide loop.

use arrayvec::ArrayVec;
use glam::DVec2;

use super::body_shape::{BodyShape, ShapeLimitError};
use super::bounds::Bounds;
use super::contact::{CastFilter, Contact};
use super::obstacle::APPROACH_EPSILON;
use super::resolver::{Resolver, ResolverBuffers};
use super::world::CollisionWorld;

/// A slide ends at this many contacts, and discards the rest of its displacement.
const MAX_CONTACT_COUNT: usize = 16;
/// On a curved surface, a slide follows the tangent for at most this fraction of the radius.
const MAX_TANGENT_FRACTION: f64 = 0.25;

#[derive(Clone, Debug, Default)]
pub struct MoveResult {
    pub position: DVec2,
    /// In order of occurrence.
    pub contacts: ArrayVec<Contact, MAX_CONTACT_COUNT>,
    /// The fraction of the displacement that was left when the body stopped at its last contact.
    pub remaining_fraction: f64,
    /// Whether the last two contacts block the body together, as the sides of a V do.
    pub is_wedged: bool,
}

/// Moves `shape` from `position` by `displacement`, sliding along the colliders of `world`. If it
/// starts inside a collider, it is first moved out.
pub fn move_shape(
    mut world: &CollisionWorld,
    shape: &BodyShape,
    position: DVec2,
    displacement: DVec2,
) -> Result<MoveResult, ShapeLimitError> {
    let mut buffers = ResolverBuffers::default();
    let mut resolver = Resolver::new(&mut world, shape, &mut buffers);
    let start = resolver.resolve_level_overlaps(position).position;
    let result = resolver.slide(start, displacement, CastFilter::All);
    resolver.get_error().map_or(Ok(result), Err)
}

impl Resolver<'_> {
    /// Moves by `displacement`, and at each contact removes the component that points into it.
    pub fn slide(&mut self, position: DVec2, displacement: DVec2, filter: CastFilter) -> MoveResult {
        self.slide_with(position, displacement, displacement, filter, |_, contact, remaining| {
            Some(remaining - contact.normal * contact.normal.dot(remaining).min(0.0))
        })
    }

    /// Moves by `first_motion`, which stands for all of `displacement`. At each contact, `respond`
    /// receives the remaining part of `displacement`, and returns the motion that stands for it, or
    /// `None` to stop. It may also change the contact's position, from which the body continues.
    pub fn slide_with(
        &mut self,
        position: DVec2,
        displacement: DVec2,
        first_motion: DVec2,
        filter: CastFilter,
        mut respond: impl FnMut(&mut Self, &mut Contact, DVec2) -> Option<DVec2>,
    ) -> MoveResult {
        let mut result = MoveResult { position, remaining_fraction: 1.0, ..MoveResult::default() };
        // `motion` stands for the fraction `share` of what remains.
        let (mut motion, mut share) = (first_motion, 1.0);
        let mut previous_bounds = Bounds::EMPTY;
        for _ in 0..2 * MAX_CONTACT_COUNT {
            let Some(mut contact) = self.cast(result.position, motion, filter) else {
                result.position += motion;
                result.remaining_fraction *= 1.0 - share;
                if share == 1.0 {
                    break;
                }
                (motion, share) = (first_motion * result.remaining_fraction, 1.0);
                continue;
            };
            result.remaining_fraction *= 1.0 - share * contact.distance / motion.length();
            // Bounds identify the obstacle, because any cast may reload the obstacles and change its index.
            let bounds = self.buffers.set.obstacles[contact.obstacle_index].bounds;
            let is_same_obstacle = std::mem::replace(&mut previous_bounds, bounds) == bounds;
            let response = respond(self, &mut contact, displacement * result.remaining_fraction);
            // A contact at the position of the previous one leaves that one in force too.
            let previous = result.contacts.last().filter(|previous| {
                previous.position.distance_squared(contact.position) <= self.tolerances.skin * self.tolerances.skin
            });
            result.is_wedged = previous.zip(response).is_some_and(|(previous, response)| {
                response.dot(previous.normal) < -APPROACH_EPSILON * response.length()
                    && (previous.curvature_radius == 0.0 || !is_same_obstacle)
            });
            result.position = contact.position;
            result.contacts.push(contact);
            let Some(response) = response.filter(|_| !result.is_wedged && !result.contacts.is_full()) else { break };
            let max_length = contact.curvature_radius * MAX_TANGENT_FRACTION;
            share = if max_length > 0.0 { (max_length / response.length()).min(1.0) } else { 1.0 };
            motion = response * share;
        }
        result
    }
}
