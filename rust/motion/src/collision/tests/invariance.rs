//! The result of a move depends on geometry alone.

use proptest::collection::vec;
use proptest::prelude::*;

use super::scene::{Scene, generate_scene};
use crate::tests::create_seeded_config;
use crate::tests::geometry::{ShapeSpec, create_body_shape};
use crate::tests::strategies::{Coordinates, generate_coordinates, generate_direction};
use crate::{
    BodyId, BodyKind, BodyShape, CastFilter, Collider, CollisionWorld, DVec2, OneWay, Resolver, ResolverBuffers,
    WorldBody, move_shape,
};

/// The greatest difference between two results that differ only by rounding, in px.
const MAX_ERROR: f64 = 1e-3;

fn generate_free_scene() -> impl Strategy<Value = Scene> {
    generate_coordinates().prop_flat_map(generate_scene).prop_map(Scene::clear_start)
}

fn assert_paths_near(actual: impl IntoIterator<Item = DVec2>, expected: &[DVec2]) -> Result<(), TestCaseError> {
    for (index, (actual, &expected)) in actual.into_iter().zip(expected).enumerate() {
        prop_assert!(actual.distance(expected) <= MAX_ERROR, "move {index} ends at {actual}, expected {expected}");
    }
    Ok(())
}

#[test]
fn rounding_does_not_decide_between_an_edge_and_its_arc() -> Result<(), TestCaseError> {
    // The second move ends exactly where the capsule's side meets its cap.
    let capsule = ShapeSpec::Hull { points: vec![DVec2::new(-56.0, -24.0), DVec2::new(-64.0, 40.0)], radius: 4.0 };
    let run_moves = |offset: DVec2| {
        let scene = Scene {
            level: vec![capsule.translate(offset)],
            body: vec![ShapeSpec::Hull { points: vec![DVec2::new(-16.0, 16.0)], radius: 4.0 }],
            displacements: [(-40.0, -32.0), (0.0, -8.0), (0.0, -56.0)].map(DVec2::from).to_vec(),
        };
        scene.run_moves(&scene.create_world(), offset).into_iter().map(move |position| position - offset)
    };
    let expected: Vec<DVec2> = run_moves(DVec2::ZERO).collect();
    (1..32).try_for_each(|index| assert_paths_near(run_moves(DVec2::new(-68.3, 48.7) * f64::from(index)), &expected))
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn the_order_and_grouping_of_shapes_do_not_matter(
        scene in generate_coordinates().prop_flat_map(generate_scene),
        one_way_directions in vec(prop::option::weighted(0.2, prop_oneof![Just(DVec2::Y), generate_direction()]), 24),
        rays in vec(prop::array::uniform2(Coordinates::Grid.generate_vector(24.0)), 0..2),
        order in Just((0..24).collect::<Vec<usize>>()).prop_shuffle(),
        group_size in 1..12usize,
    ) {
        let to_collider = |(shape, direction): (&ShapeSpec, Option<DVec2>)| Collider {
            shape: shape.to_shape(),
            one_way: direction.map(|direction| OneWay { direction, margin: 1.0 }),
        };
        let colliders: Vec<Collider> = scene.level.iter().zip(one_way_directions).map(to_collider).collect();
        let shuffled: Vec<Collider> = order.iter().filter_map(|&index| colliders.get(index).cloned()).collect();
        let mut worlds = [CollisionWorld::default(), CollisionWorld::default()];
        worlds[0].insert_body(BodyId(0), WorldBody::new(BodyKind::Static, colliders));
        for (group, &id) in shuffled.chunks(group_size).zip(&order) {
            worlds[1].insert_body(BodyId(id as u64), WorldBody::new(BodyKind::Static, group.to_vec()));
        }
        let parts = scene.body.iter().map(ShapeSpec::to_shape);
        let shapes = [BodyShape::with_rays(parts.clone(), rays.clone())?, BodyShape::with_rays(parts.rev(), rays)?];
        let mut position = DVec2::ZERO;
        for &displacement in &scene.displacements {
            let [expected, actual] = [0, 1].map(|index| {
                let result = move_shape(&worlds[index], &shapes[index], position, displacement).unwrap();
                (result.position, result.contacts.iter().map(|contact| contact.normal).collect::<Vec<_>>())
            });
            prop_assert_eq!(&actual, &expected);
            position = expected.0;
        }
    }

    #[test]
    fn earlier_queries_and_the_load_margin_do_not_matter(scene in generate_free_scene(), margin in 0.0..500.0) {
        let (world, shape) = (scene.create_world(), create_body_shape(&scene.body));
        let (mut source, mut buffers) = (&world, ResolverBuffers::default());
        let mut resolver = Resolver::new(&mut source, &shape, &mut buffers);
        resolver.set_load_margin(margin);
        let mut position = DVec2::ZERO;
        for (&displacement, expected) in scene.displacements.iter().zip(scene.run_moves(&world, DVec2::ZERO)) {
            let start = resolver.resolve_level_overlaps(position).position;
            position = resolver.slide(start, displacement, CastFilter::All).position;
            prop_assert_eq!(position, expected);
        }
    }

    #[test]
    fn translating_the_scene_translates_the_result(
        scene in generate_free_scene(),
        offset in prop_oneof![Coordinates::Continuous.generate_vector(1e3), Coordinates::Grid.generate_vector(1e6)],
        is_offset_in_origin in any::<bool>(),
    ) {
        let (origin, shape_offset) = if is_offset_in_origin { (offset, DVec2::ZERO) } else { (DVec2::ZERO, offset) };
        let shapes = scene.level.iter().map(|shape| shape.translate(shape_offset).to_shape());
        let mut world = CollisionWorld::default();
        world.insert_body(BodyId(0), WorldBody { origin, ..WorldBody::new(BodyKind::Static, shapes) });
        let actual = scene.run_moves(&world, offset).into_iter().map(|position| position - offset);
        assert_paths_near(actual, &scene.run_moves(&scene.create_world(), DVec2::ZERO))?;
    }

    /// A scene on the grid can be its own mirror image, and a tie in it must still be broken to one side.
    #[test]
    fn mirroring_the_scene_mirrors_the_result(
        scene in generate_scene(Coordinates::Continuous).prop_map(Scene::clear_start),
        signs in prop::sample::select(vec![DVec2::new(-1.0, 1.0), DVec2::new(1.0, -1.0), DVec2::NEG_ONE]),
    ) {
        // A thin body is inflated into an overlap, and the way out of one prefers `-y`.
        let (world, shape) = (scene.create_world(), create_body_shape(&scene.body));
        prop_assume!(!Resolver::new(&mut &world, &shape, &mut ResolverBuffers::default()).is_overlapping(DVec2::ZERO));
        let mirror_shapes = |shapes: &[ShapeSpec]| shapes.iter().map(|shape| shape.transform(signs, DVec2::ZERO)).collect();
        let mirrored = Scene {
            level: mirror_shapes(&scene.level),
            body: mirror_shapes(&scene.body),
            displacements: scene.displacements.iter().map(|displacement| displacement * signs).collect(),
        };
        let actual = mirrored.run_moves(&mirrored.create_world(), DVec2::ZERO).into_iter().map(|position| position * signs);
        assert_paths_near(actual, &scene.run_moves(&world, DVec2::ZERO))?;
    }
}
