//! Removes ghost collisions at the seam between two colliders.
//!
//! Obstacles are shrunk by the slop, which opens a notch at a seam if the body is round or pointed.
//! A cast into that notch would report the normal of a corner or side that the neighbor covers.

use glam::DVec2;

use super::bounds::Bounds;
use super::contact::{CastFilter, Contact};
use super::obstacle::{APPROACH_EPSILON, Obstacle};
use super::resolver::{DISTANCE_QUANTUM, Resolver};

impl Resolver<'_> {
    /// Returns `contact` if the one-way rule lets it block, or else the one-way face that covers it.
    pub(super) fn find_blocking_contact(
        &self,
        contact: Contact,
        direction: DVec2,
        filter: CastFilter,
    ) -> Option<Contact> {
        if self.buffers.set.is_blocking(&contact, direction, self.tolerances) {
            return Some(contact);
        }
        self.find_covering_face(&contact, direction, |neighbor| neighbor.one_way.is_some() && neighbor.passes(filter))
    }

    /// Returns the contact with the face that covers the surface of `contact`, which was made while
    /// moving along `direction`. The face's obstacle, one that `is_included` accepts, crosses the
    /// plane of that surface, and the obstacle of `contact` is behind the face.
    pub(super) fn find_covering_face(
        &self,
        contact: &Contact,
        direction: DVec2,
        is_included: impl Fn(&Obstacle) -> bool,
    ) -> Option<Contact> {
        let (set, tolerances, position) = (&self.buffers.set, self.tolerances, contact.position);
        let covered = &set.obstacles[contact.obstacle_index];
        // The surface at a corner can be almost parallel to the face that covers it.
        let is_corner = !contact.is_face || contact.curvature_radius > 0.0;
        let min_protrusion = if is_corner { DISTANCE_QUANTUM } else { tolerances.slop };
        let crosses_surface = |neighbor: &Obstacle| {
            let offset = set.get_support(covered, contact.normal);
            set.get_support(neighbor, contact.normal) > offset + min_protrusion
                && -set.get_support(neighbor, -contact.normal) < offset - tolerances.slop
        };
        let neighbors = set.obstacles.iter().enumerate().filter(|&(index, neighbor)| {
            index != contact.obstacle_index
                && neighbor.bounds.contains(Bounds::from_point(position))
                && is_included(neighbor)
                && crosses_surface(neighbor)
                && (-tolerances.slop..=tolerances.touch)
                    .contains(&set.get_convex(neighbor).find_nearest_surface(position).distance)
        });
        let faces = neighbors.flat_map(|(index, neighbor)| {
            let convex = set.get_convex(neighbor);
            convex.vertices.iter().filter_map(move |vertex| {
                let (normal, offset) = (vertex.normal, vertex.normal.dot(vertex.point) + convex.radius);
                let face = Contact {
                    normal,
                    gap: normal.dot(position) - offset,
                    curvature_radius: 0.0,
                    body: neighbor.body,
                    kind: neighbor.kind,
                    is_face: true,
                    is_one_way: neighbor.is_collider_one_way,
                    obstacle_index: index,
                    ..*contact
                };
                let is_covering = vertex.is_face
                    && normal.dot(direction) < -APPROACH_EPSILON
                    && face.gap >= -tolerances.slop
                    && set.get_support(covered, normal) <= offset + tolerances.slop
                    && set.is_blocking(&face, direction, tolerances);
                is_covering.then_some(face)
            })
        });
        faces.min_by(|a, b| self.compare_contacts(a, b))
    }
}
