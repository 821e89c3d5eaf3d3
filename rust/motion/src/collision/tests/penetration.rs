//! A move never ends inside static geometry, and never tunnels through it.

use std::f64::consts::TAU;

use proptest::collection::vec;
use proptest::prelude::*;

use super::scene::{Scene, generate_scene};
use crate::tests::create_seeded_config;
use crate::tests::geometry::{ShapeSpec, create_body_shape, get_max_depth, measure_depth};
use crate::tests::strategies::{Coordinates, generate_coordinates};
use crate::{DVec2, Resolver, ResolverBuffers};

/// Whether `point` is inside the polygon with `vertices`, by the even-odd rule.
fn contains_point(vertices: &[DVec2], point: DVec2) -> bool {
    let edges = vertices.iter().zip(vertices.iter().cycle().skip(1));
    let crossings = edges.filter(|&(a, b)| {
        (a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
    });
    crossings.count() % 2 == 1
}

#[test]
fn a_shallow_overlap_is_resolved_to_the_skin() {
    let body = vec![ShapeSpec::from_corners(DVec2::splat(-8.0), DVec2::splat(8.0))];
    let tolerances = create_body_shape(&body).get_tolerances();
    let floor = ShapeSpec::from_corners(DVec2::new(-64.0, 8.0 - 2.0 * tolerances.slop), DVec2::splat(64.0));
    let scene = Scene { level: vec![floor], body, displacements: vec![DVec2::ZERO] };
    let position = scene.run_moves(&scene.create_world(), DVec2::ZERO)[0];
    assert!(position.distance(DVec2::NEG_Y * (2.0 * tolerances.slop + tolerances.skin)) < 1e-9, "{position}");
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn a_move_never_ends_inside_static_geometry(
        scene in generate_coordinates().prop_flat_map(generate_scene).prop_map(Scene::clear_start),
    ) {
        let max_depth = get_max_depth(&create_body_shape(&scene.body));
        for (index, position) in scene.run_moves(&scene.create_world(), DVec2::ZERO).into_iter().enumerate() {
            let depth = measure_depth(&scene.level, &scene.body, position);
            prop_assert!(position.is_finite() && depth <= max_depth, "move {index} ends {depth} px deep at {position}");
        }
    }

    #[test]
    fn an_overlap_is_resolved_or_reported(scene in generate_coordinates().prop_flat_map(generate_scene)) {
        let (world, shape) = (scene.create_world(), create_body_shape(&scene.body));
        let result = Resolver::new(&mut &world, &shape, &mut ResolverBuffers::default()).resolve_level_overlaps(DVec2::ZERO);
        let depth = measure_depth(&scene.level, &scene.body, result.position);
        if result.is_buried {
            prop_assert_eq!(result.position, DVec2::ZERO);
        } else {
            prop_assert!(depth <= get_max_depth(&shape), "{result:?} is {depth} px deep");
        }
    }

    #[test]
    fn a_convex_body_always_leaves_a_single_collider(
        (collider, part) in generate_coordinates()
            .prop_flat_map(|coordinates| (coordinates.generate_level_shape(16.0), coordinates.generate_hull(16.0))),
    ) {
        let scene = Scene { level: vec![collider], body: vec![part], displacements: vec![DVec2::ZERO] };
        let shape = create_body_shape(&scene.body);
        let position = scene.run_moves(&scene.create_world(), DVec2::ZERO)[0];
        let [before, after] = [DVec2::ZERO, position].map(|position| measure_depth(&scene.level, &scene.body, position));
        prop_assert!(after <= get_max_depth(&shape), "{position} is {after} px deep");
        prop_assert!(position.length() <= before + shape.get_tolerances().touch, "{position} for a depth of {before}");
    }

    #[test]
    fn a_body_stays_inside_a_concave_polygon_of_segments(
        radii in vec(60.0..200.0, 8..32),
        body in generate_coordinates().prop_flat_map(Coordinates::generate_body),
        displacements in vec(Coordinates::Continuous.generate_vector(1000.0), 1..16),
    ) {
        let angle_step = TAU / radii.len() as f64;
        let to_vertex = |(index, radius): (usize, &f64)| DVec2::from_angle(index as f64 * angle_step) * radius;
        let vertices: Vec<DVec2> = radii.iter().enumerate().map(to_vertex).collect();
        let edges = vertices.iter().zip(vertices.iter().cycle().skip(1));
        let level = edges.map(|(&a, &b)| ShapeSpec::Hull { points: vec![a, b], radius: 0.0 }).collect();
        let scene = Scene { level, body, displacements };
        for position in scene.run_moves(&scene.create_world(), DVec2::ZERO) {
            for part in &scene.body {
                let point = position + part.to_shape().get_interior_point();
                prop_assert!(contains_point(&vertices, point), "{point} is outside the polygon");
            }
        }
    }
}
