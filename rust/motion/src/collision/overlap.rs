//! Moving the body out of colliders that overlap it.

use glam::DVec2;

use super::bounds::Bounds;
use super::contact::{CastFilter, Contact};
use super::convex::SurfacePoint;
use super::obstacle::Obstacle;
use super::resolver::{Resolver, quantize_distance};
use super::world::BodyKind;

/// The number of moving colliders that may push the body in one call.
const MAX_PUSH_COUNT: usize = 4;
/// The number of colliders that a search for a free position crosses in one direction.
const MAX_CROSSING_COUNT: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct OverlapResult {
    pub position: DVec2,
    /// The last moving collider that pushed the body.
    pub push: Option<Contact>,
    /// Whether the body is inside static geometry, with no free position nearby.
    pub is_buried: bool,
}

impl Resolver<'_> {
    /// Moves the body out of the solid colliders that are not [`BodyKind::Movable`].
    ///
    /// A moving collider pushes the body by a sweep, so static geometry wins. Out of static geometry,
    /// the body goes to the nearest free position.
    pub fn resolve_level_overlaps(&mut self, position: DVec2) -> OverlapResult {
        let mut result = OverlapResult { position, push: None, is_buried: false };
        let is_level = |obstacle: &Obstacle| obstacle.kind != BodyKind::Movable;
        if self.find_deepest_overlap(position, is_level).is_none() {
            return result;
        }
        if let Some(deepest) = self.find_deepest_overlap(position, is_static) {
            let free_position = self.find_free_position(position, &deepest);
            (result.position, result.is_buried) = (free_position.unwrap_or(position), free_position.is_none());
        }
        for _ in 0..MAX_PUSH_COUNT {
            let start = result.position;
            let is_pusher = |obstacle: &Obstacle| is_level(obstacle) && obstacle.is_moving;
            let Some(deepest) = self.find_deepest_overlap(start, is_pusher) else { break };
            // The side that the collider came from decides, since a fast one can pass the body's center.
            let displacement = self.buffers.set.obstacles[deepest.obstacle_index].displacement;
            let push = self.cast_from_outside(deepest.obstacle_index, start, displacement).unwrap_or(deepest);
            let motion = push.normal * (push.position - start).dot(push.normal);
            result.position = self.slide(start, motion, CastFilter::LevelExcept(Some(push.body))).position;
            result.push = Some(Contact { position: result.position, ..push });
            if result.position == start {
                break;
            }
        }
        result
    }

    /// Returns the contact with the [`BodyKind::Movable`] body that overlaps `position` most. Its
    /// position is the nearest one outside that body.
    pub fn find_movable_overlap(&mut self, position: DVec2) -> Option<Contact> {
        self.find_deepest_overlap(position, |obstacle| obstacle.kind == BodyKind::Movable)
    }

    /// Whether a solid collider overlaps the body at `position`.
    pub fn is_overlapping(&mut self, position: DVec2) -> bool {
        self.find_deepest_overlap(position, |_| true).is_some()
    }

    /// Returns the contact at the surface of a one-way collider that the body is inside by at most
    /// its margin and its latest displacement, or that of a step under a separation ray. `motion` is
    /// the body's own displacement in this step: a body that is leaving the collider has no contact.
    pub fn find_one_way_overlap(&mut self, position: DVec2, motion: DVec2) -> Option<Contact> {
        self.prepare_region(Bounds::from_point(position));
        loop {
            let set = &self.buffers.set;
            let contacts = set.obstacles.iter().enumerate().filter_map(|(index, obstacle)| {
                let one_way = obstacle.one_way?;
                set.find_overlap(obstacle, position, self.tolerances)?;
                if (motion - obstacle.displacement).dot(one_way.direction) < 0.0 {
                    return None;
                }
                let advance = (-obstacle.displacement.dot(one_way.direction)).max(0.0);
                self.cast_from_outside(index, position, -one_way.direction * (one_way.margin + advance))
            });
            let contact = contacts.min_by(|a, b| {
                let get_depth = |contact: &Contact| quantize_distance(contact.position.distance(position));
                get_depth(b).cmp(&get_depth(a)).then_with(|| self.compare_contacts(a, b))
            })?;
            if !self.remove_if_exception(&contact) {
                return Some(contact);
            }
        }
    }

    /// Casts against one obstacle from `position + offset`, which must be outside it, to `position`.
    fn cast_from_outside(&self, index: usize, position: DVec2, offset: DVec2) -> Option<Contact> {
        let (set, origin) = (&self.buffers.set, position + offset);
        if set.find_overlap(&set.obstacles[index], origin, self.tolerances).is_some() {
            return None;
        }
        let direction = -offset.try_normalize()?;
        let (contact, _) = set.cast(index, origin, direction, offset.length(), self.tolerances)?;
        self.find_blocking_contact(contact, direction, CastFilter::All)
    }

    /// Returns the nearest exit from the solid obstacle that overlaps `position` most, among those
    /// that `is_included` accepts.
    fn find_deepest_overlap(&mut self, position: DVec2, is_included: impl Fn(&Obstacle) -> bool) -> Option<Contact> {
        self.prepare_region(Bounds::from_point(position));
        loop {
            let set = &self.buffers.set;
            let solids = set.obstacles.iter().enumerate();
            let solids = solids.filter(|(_, obstacle)| obstacle.one_way.is_none() && is_included(obstacle));
            let contacts = solids.filter_map(|(index, obstacle)| {
                let SurfacePoint { distance, normal, is_face } =
                    set.find_overlap(obstacle, position, self.tolerances)?;
                Some(Contact {
                    position: position + normal * (self.tolerances.skin - distance),
                    normal,
                    distance: self.tolerances.skin - distance,
                    gap: self.tolerances.skin,
                    curvature_radius: 0.0,
                    body: obstacle.body,
                    kind: obstacle.kind,
                    is_face: is_face.unwrap_or(false),
                    is_one_way: false,
                    obstacle_index: index,
                })
            });
            let contact = contacts.min_by(|a, b| {
                quantize_distance(b.distance)
                    .cmp(&quantize_distance(a.distance))
                    .then_with(|| self.compare_contacts(a, b))
            })?;
            if !self.remove_if_exception(&contact) {
                return Some(contact);
            }
        }
    }

    /// Searches along the axes and the normal of `deepest`, as far as its depth or the body's size.
    fn find_free_position(&mut self, position: DVec2, deepest: &Contact) -> Option<DVec2> {
        let mut max_distance = self.get_shape().get_bounds().get_size().max_element().max(deepest.distance * 1.01);
        let mut nearest = None;
        let tangent = deepest.normal.perp();
        let diagonals = [tangent, -tangent].map(|tangent| (deepest.normal + tangent).normalize());
        let directions = [DVec2::NEG_Y, deepest.normal, DVec2::NEG_X, DVec2::X, DVec2::Y].into_iter().chain(diagonals);
        for direction in directions {
            if let Some(distance) = self.measure_exit_distance(position, direction, max_distance) {
                nearest = Some(position + direction * distance);
                // A later direction must be better by more than rounding.
                max_distance = distance - self.tolerances.skin;
            }
        }
        nearest
    }

    /// Returns how far along `direction` the first position outside static geometry is.
    fn measure_exit_distance(&mut self, position: DVec2, direction: DVec2, max_distance: f64) -> Option<f64> {
        let mut distance = 0.0;
        for _ in 0..MAX_CROSSING_COUNT {
            let Some(overlap) = self.find_deepest_overlap(position + direction * distance, is_static) else {
                return Some(distance);
            };
            let offset = direction * (max_distance - distance);
            let exit = self.cast_from_outside(overlap.obstacle_index, position + direction * distance, offset)?;
            if exit.distance == 0.0 {
                // The cast began within the skin, so the exit is beyond `max_distance`.
                return None;
            }
            distance = max_distance - exit.distance;
        }
        None
    }
}

fn is_static(obstacle: &Obstacle) -> bool {
    !obstacle.is_moving
}
