//! A random character, level and sequence of controls.

use proptest::collection::vec;
use proptest::prelude::*;

use super::create_tuning;
use super::geometry::{ShapeSpec, create_body_shape};
use super::strategies::{Coordinates, generate_coordinates};
use crate::{BodyId, BodyKind, Character, Collider, CollisionWorld, Controls, DVec2, OneWay, Settings, WorldBody};

/// The distance from the origin to each wall of the level, in px.
const LEVEL_EXTENT: f64 = 160.0;
/// A platform reverses after this many ticks.
const PLATFORM_TICK_COUNT: usize = 40;

/// The character starts at the origin, outside every solid static shape.
#[derive(Clone, Debug)]
pub(super) struct Playthrough {
    pub solids: Vec<ShapeSpec>,
    pub one_ways: Vec<ShapeSpec>,
    /// Each moving platform, and its displacement in one tick.
    pub platforms: Vec<(ShapeSpec, DVec2)>,
    pub body: Vec<ShapeSpec>,
    pub settings: Settings,
    pub tick: f64,
    /// Controls, and the number of ticks for which they are held.
    pub inputs: Vec<(Controls, usize)>,
}

impl Playthrough {
    pub fn create_character(&self) -> Character {
        Character::new(create_tuning(self.settings), create_body_shape(&self.body), DVec2::ZERO)
    }

    pub fn create_world(&self) -> CollisionWorld {
        let one_way = Some(OneWay { direction: DVec2::Y, margin: 1.0 });
        let one_ways = self.one_ways.iter().map(|shape| Collider { shape: shape.to_shape(), one_way });
        let colliders = self.solids.iter().map(|shape| shape.to_shape().into()).chain(one_ways);
        let mut world = CollisionWorld::default();
        world.insert_body(BodyId(0), WorldBody::new(BodyKind::Static, colliders));
        for (id, (shape, _)) in (1..).zip(&self.platforms) {
            world.insert_body(BodyId(id), WorldBody::new(BodyKind::Kinematic, [shape.to_shape()]));
        }
        world
    }

    /// Yields the index and the controls of each tick.
    pub fn iterate_ticks(&self) -> impl Iterator<Item = (usize, Controls)> {
        self.inputs.iter().flat_map(|&(controls, tick_count)| std::iter::repeat_n(controls, tick_count)).enumerate()
    }

    pub fn move_platforms(&self, world: &mut CollisionWorld, tick_index: usize) {
        let phase = (tick_index + 1) % (2 * PLATFORM_TICK_COUNT);
        for (id, (_, displacement)) in (1..).zip(&self.platforms) {
            world.move_body(BodyId(id), displacement * phase.min(2 * PLATFORM_TICK_COUNT - phase) as f64);
        }
    }

    pub fn step_character(&self, character: &mut Character, world: &CollisionWorld, controls: Controls) {
        character.state.core.take_events();
        character.state.core.controls = controls;
        character.step(world, self.tick).unwrap();
    }
}

prop_compose! {
    fn generate_controls()(
        sideways in prop_oneof![Just(-1.0), Just(0.0), Just(1.0), -1.0..1.0],
        jump in any::<bool>(),
        [up, down, dash] in prop::array::uniform3(prop::bool::weighted(0.15)),
    ) -> Controls {
        Controls { sideways, up, down, jump, dash }
    }
}

prop_compose! {
    fn generate_settings()(
        jump_height in 16.0..200.0,
        run_speed in 50.0..900.0,
        air_jumps in 0..3i64,
        [wall_slide_speed, wall_jump_height, dash_distance] in prop::array::uniform3(prop_oneof![Just(0.0), 20.0..200.0]),
    ) -> Settings {
        Settings { jump_height, run_speed, air_jumps, wall_slide_speed, wall_jump_height, dash_distance, ..Settings::default() }
    }
}

prop_compose! {
    fn generate_playthrough_with(coordinates: Coordinates, max_platform_count: usize)(
        mut solids in vec(coordinates.generate_level_shape(LEVEL_EXTENT), 0..16),
        one_ways in vec(coordinates.generate_level_shape(LEVEL_EXTENT), 0..4),
        platforms in vec(
            (coordinates.generate_level_shape(LEVEL_EXTENT), Coordinates::Continuous.generate_vector(4.0)),
            0..=max_platform_count,
        ),
        body in coordinates.generate_body(),
        settings in generate_settings(),
        tick_rate in prop::sample::select(vec![20.0, 60.0, 144.0]),
        inputs in vec((generate_controls(), 1..20usize), 1..16),
    ) -> Playthrough {
        solids.retain(|shape| shape.measure_gap(&body, DVec2::ZERO) >= 0.0);
        let normals = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        solids.extend(normals.map(|normal| ShapeSpec::HalfPlane { point: -normal * LEVEL_EXTENT, normal }));
        Playthrough { solids, one_ways, platforms, body, settings, tick: 1.0 / tick_rate, inputs }
    }
}

pub(super) fn generate_playthrough(max_platform_count: usize) -> impl Strategy<Value = Playthrough> {
    generate_coordinates().prop_flat_map(move |coordinates| generate_playthrough_with(coordinates, max_platform_count))
}
