//! Queries for the properties of a shape that the physics server has no getter for.

use godot::classes::physics_server_2d::BodyMode;
use godot::classes::{
    PhysicsDirectSpaceState2D, PhysicsServer2D, PhysicsShapeQueryParameters2D, PhysicsTestMotionParameters2D,
    PhysicsTestMotionResult2D, ProjectSettings,
};
use godot::prelude::*;
use motion::{DVec2, Shape};

use crate::convert::to_godot;

/// The radius of the probe body, in px.
const PROBE_RADIUS: f64 = 0.25;
/// A test motion excludes at most this many other bodies before it gives up.
const MAX_EXCLUDED_COUNT: usize = 64;
/// The broadphase truncates a query at this many shapes of any layer (`INTERSECTION_QUERY_MAX`).
pub const MAX_QUERY_RESULTS: usize = 2048;

/// The physics server, and the private objects that queries need. For the main thread only.
pub struct Probe {
    pub server: Gd<PhysicsServer2D>,
    /// Whether `physics/2d/run_on_separate_thread` is on.
    pub is_threaded: bool,
    body: Rid,
    circle: Rid,
    unit_square: Rid,
    parameters: Gd<PhysicsTestMotionParameters2D>,
    result: Gd<PhysicsTestMotionResult2D>,
}

/// The arguments of `PhysicsServer2D.body_test_motion()`.
#[derive(Clone, Copy)]
pub struct TestMotion {
    pub from: Transform2D,
    pub motion: Vector2,
    pub margin: f32,
}

impl Probe {
    pub fn new() -> Self {
        let mut server = PhysicsServer2D::singleton();
        let (body, circle, unit_square) =
            (server.body_create(), server.circle_shape_create(), server.rectangle_shape_create());
        server.shape_set_data(circle, &PROBE_RADIUS.to_variant());
        server.shape_set_data(unit_square, &Vector2::splat(0.5).to_variant());
        server.body_set_mode(body, BodyMode::STATIC);
        server.body_set_collision_layer(body, 0);
        server.body_set_collision_mask(body, 0);
        server.body_add_shape(body, circle);
        let mut parameters = PhysicsTestMotionParameters2D::new_gd();
        parameters.set_recovery_as_collision_enabled(true);
        parameters.set_collide_separation_ray_enabled(true);
        let is_threaded =
            ProjectSettings::singleton().get_setting_with_override("physics/2d/run_on_separate_thread").booleanize();
        Self { server, is_threaded, body, circle, unit_square, parameters, result: PhysicsTestMotionResult2D::new_gd() }
    }

    /// Moves the probe body to `space`, and makes queries see new and changed shapes. The server
    /// applies those only in its step or in a test motion (`GodotPhysicsServer2D::_update_shapes`).
    pub fn flush_shapes(&mut self, space: Rid) {
        if self.server.body_get_space(self.body) != space {
            self.server.body_set_space(self.body, space);
            self.wait_for_commands();
        }
        self.server.body_test_motion(self.body, &self.parameters);
    }

    /// With physics on a separate thread, setters are queued and test motions are not. A getter
    /// waits for the queue.
    pub fn wait_for_commands(&self) {
        if self.is_threaded {
            self.server.body_get_collision_mask(self.body);
        }
    }

    /// Returns a query for the bodies on `mask` in the square with `center` and `size`.
    pub fn create_query(&self, center: DVec2, size: f64, mask: u32) -> Gd<PhysicsShapeQueryParameters2D> {
        let mut query = PhysicsShapeQueryParameters2D::new_gd();
        query.set_shape_rid(self.unit_square);
        query.set_transform(Transform2D::IDENTITY.scaled(Vector2::splat(size as f32)).translated(to_godot(center)));
        query.set_collision_mask(mask);
        query
    }

    /// Returns the first body that `body` collides with in `motion`.
    pub fn find_collider(&mut self, body: Rid, motion: TestMotion) -> Option<Rid> {
        self.parameters.set_from(motion.from);
        self.parameters.set_motion(motion.motion);
        self.parameters.set_margin(motion.margin);
        let has_collided = self.server.body_test_motion_ex(body, &self.parameters).result(&self.result).done();
        has_collided.then(|| self.result.get_collider_rid())
    }

    /// Returns the index of the shape of `target` that `body` collides with in `motion`, when every
    /// other body is ignored.
    pub fn find_target_shape(&mut self, body: Rid, motion: TestMotion, target: Rid) -> Option<i32> {
        let colliders = self.find_colliders(body, motion, Some(target));
        (colliders.last() == Some(&target)).then(|| self.result.get_collider_shape())
    }

    /// Returns the bodies that `body` collides with in `motion`, each when the previous ones are
    /// ignored. The search ends at `target`.
    pub fn find_colliders(&mut self, body: Rid, motion: TestMotion, target: Option<Rid>) -> Vec<Rid> {
        let mut colliders = Vec::new();
        while let Some(collider) = self.find_collider(body, motion) {
            colliders.push(collider);
            if Some(collider) == target || colliders.len() > MAX_EXCLUDED_COUNT {
                break;
            }
            self.parameters.set_exclude_bodies(&colliders.iter().copied().collect());
        }
        if colliders.first().is_some_and(|&first| Some(first) != target) {
            self.parameters.set_exclude_bodies(&Array::new());
        }
        colliders
    }

    /// Returns whether the shape `index` of `target` lets the probe body in against `direction`.
    /// `shape` is one of its convex parts, relative to `origin`. `None` means that another shape of
    /// `target` is in the way.
    pub fn is_one_way(
        &mut self,
        (target, index): (Rid, i32),
        shape: &Shape,
        origin: DVec2,
        direction: DVec2,
    ) -> Option<bool> {
        let (point, normal) = shape.find_exit(direction).filter(|(_, normal)| normal.dot(direction) > 0.0)?;
        let from = Transform2D::IDENTITY.translated(to_godot(origin + point + normal * PROBE_RADIUS * 1.5));
        let motion = TestMotion { from, motion: to_godot(-normal * PROBE_RADIUS), margin: 0.01 };
        let layers = self.server.body_get_collision_layer(target);
        self.server.body_set_collision_mask(self.body, layers);
        self.wait_for_commands();
        let hit_index = self.find_target_shape(self.body, motion, target);
        self.server.body_set_collision_mask(self.body, 0);
        hit_index.map_or(Some(true), |hit_index| (hit_index == index).then_some(false))
    }

    /// Returns whether the shape `index` of `target`, which contains `point`, is enabled.
    pub fn is_enabled(
        &self,
        state: &mut Gd<PhysicsDirectSpaceState2D>,
        (target, index): (Rid, i32),
        point: DVec2,
    ) -> bool {
        let query = self.create_query(point, 4.0 * PROBE_RADIUS, self.server.body_get_collision_layer(target));
        let results = state.intersect_shape_ex(&query).max_results(MAX_QUERY_RESULTS as i32).done();
        results
            .iter_shared()
            .any(|result| result.at("rid") == target.to_variant() && result.at("shape") == index.to_variant())
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        for rid in [self.body, self.circle, self.unit_square] {
            self.server.free_rid(rid);
        }
    }
}
