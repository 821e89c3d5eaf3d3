//! The level as one character sees it: its collision mask and its collision exceptions.

use godot::classes::physics_server_2d::BodyMode;
use godot::prelude::*;
use motion::{BodyId, Bounds, CollisionSource, CollisionWorld, Contact, DVec2, WorldBody};

use super::cached_body::{to_body_id, to_rid};
use super::probe::{Probe, TestMotion};
use super::shape_list::ShapeList;
use super::space_cache::{SpaceCache, WorldError};
use crate::convert::to_godot;

/// A test motion ignores an overlap of less than this fraction of its margin, and moves the body out
/// of a deeper one in further queries (`TEST_MOTION_MIN_CONTACT_DEPTH_FACTOR`).
pub const MIN_CONTACT_DEPTH: f64 = 0.05;

/// Returns a bound on the engine's f32 rounding error near `position`, in px.
pub fn get_rounding_error(position: DVec2) -> f64 {
    position.abs().max_element().max(256.0) * f64::from(f32::EPSILON)
}

/// Returns the least margin whose contact depth is distinct from rounding near `position`.
pub fn get_min_margin(position: DVec2) -> f64 {
    2.0 * get_rounding_error(position) / MIN_CONTACT_DEPTH
}

pub struct LevelSource<'a> {
    pub probe: &'a mut Probe,
    pub space: &'a mut SpaceCache,
    pub rid: Rid,
    pub mask: u32,
    pub basis: Transform2D,
    pub shapes: &'a ShapeList,
    /// The body's size, in px.
    pub size: f64,
    /// Bodies that are assumed not to be exceptions, because the caller verifies its contacts.
    pub trusted_ids: &'a [Option<BodyId>],
    pub error: Option<WorldError>,
}

impl CollisionSource for LevelSource<'_> {
    fn get_world(&self) -> &CollisionWorld {
        &self.space.world
    }

    fn load_region(&mut self, region: Bounds) {
        if self.error.is_none() && self.mask != 0 {
            self.error = self.space.load_region(self.probe, region, self.mask).err();
        }
    }

    fn is_candidate(&self, id: BodyId, body: &WorldBody) -> bool {
        body.layers & self.mask != 0 && id != to_body_id(self.rid) && self.space.is_current(id)
    }

    /// `get_collision_exceptions()` logs an error for each freed body, so exceptions are detected by
    /// test motions, which honor those of both bodies.
    fn is_exception(&mut self, contact: &Contact) -> bool {
        if self.trusted_ids.contains(&Some(contact.body)) {
            return false;
        }
        let target = to_rid(contact.body);
        let surface = self.space.get_touching_position(self.probe, contact);
        let margin = get_min_margin(surface);
        let create_motion = |gap: f64, length: f64| TestMotion {
            from: Transform2D { origin: to_godot(surface + contact.normal * gap), ..self.basis },
            motion: to_godot(-contact.normal * length),
            margin: margin as f32,
        };
        let touch = create_motion(margin * (1.0 - MIN_CONTACT_DEPTH / 2.0), 0.0);
        let sweep = create_motion(2.0 * margin, 2.0 * margin + self.size / 4.0);
        self.probe.find_collider(self.rid, touch) != Some(target)
            && self.probe.find_target_shape(self.rid, sweep, target).is_none()
            && self.collides_without_exceptions(sweep, target)
            // The broadphase has a rotating body at its previous angle, and the copy has wider bounds.
            && self.probe.find_target_shape(self.rid, TestMotion { margin: self.size as f32 / 2.0, ..touch }, target).is_none()
    }
}

impl LevelSource<'_> {
    /// Repeats `motion` with a copy of the body, so that a miss for another reason is not taken for
    /// an exception.
    #[cold]
    fn collides_without_exceptions(&mut self, motion: TestMotion, target: Rid) -> bool {
        let mut server = self.probe.server.clone();
        let (copy, space) = (server.body_create(), server.body_get_space(self.rid));
        server.body_set_mode(copy, BodyMode::STATIC);
        server.body_set_collision_layer(copy, 0);
        server.body_set_collision_mask(copy, self.mask);
        // Shapes are added first, since the server rejects some changes to a body in a space while it sends signals.
        for record in self.shapes.records.iter().filter(|record| !record.is_disabled()) {
            server.body_add_shape_ex(copy, record.rid).transform(record.transform).done();
        }
        server.body_set_space(copy, space);
        self.probe.wait_for_commands();
        let has_collided = self.probe.find_target_shape(copy, motion, target).is_some();
        server.free_rid(copy);
        has_collided
    }
}
