//! A random level, body and sequence of moves.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::tests::geometry::{ShapeSpec, create_body_shape};
use crate::tests::strategies::Coordinates;
use crate::{BodyId, BodyKind, Collider, CollisionWorld, DVec2, WorldBody, move_shape};

/// The body starts at the origin.
#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub level: Vec<ShapeSpec>,
    pub body: Vec<ShapeSpec>,
    pub displacements: Vec<DVec2>,
}

impl Scene {
    /// Removes the shapes that overlap the body at its start.
    pub fn clear_start(mut self) -> Self {
        self.level.retain(|shape| shape.measure_gap(&self.body, DVec2::ZERO) >= 0.0);
        self
    }

    pub fn create_world(&self) -> CollisionWorld {
        create_static_world(self.level.iter().map(ShapeSpec::to_shape))
    }

    /// Returns the position after each move through `world` from `start`.
    pub fn run_moves(&self, world: &CollisionWorld, start: DVec2) -> Vec<DVec2> {
        let (shape, mut position) = (create_body_shape(&self.body), start);
        let run_move = |&displacement| {
            position = move_shape(world, &shape, position, displacement).unwrap().position;
            position
        };
        self.displacements.iter().map(run_move).collect()
    }
}

pub(super) fn create_static_world(colliders: impl IntoIterator<Item = impl Into<Collider>>) -> CollisionWorld {
    let mut world = CollisionWorld::default();
    world.insert_body(BodyId(0), WorldBody::new(BodyKind::Static, colliders));
    world
}

/// The body may start inside the level.
pub(super) fn generate_scene(coordinates: Coordinates) -> impl Strategy<Value = Scene> {
    let displacement = prop_oneof![
        4 => coordinates.generate_vector(64.0),
        1 => coordinates.generate_vector(2000.0),
        1 => coordinates.generate_vector(8.0).prop_map(|vector| vector / 256.0),
    ];
    (vec(coordinates.generate_level_shape(96.0), 1..24), coordinates.generate_body(), vec(displacement, 1..10))
        .prop_map(|(level, body, displacements)| Scene { level, body, displacements })
}
