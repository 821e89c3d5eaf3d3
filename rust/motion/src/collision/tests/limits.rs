//! Each limit on the amount of geometry accepts its maximum, and gives an error beyond it.

use std::f64::consts::TAU;

use super::scene::create_static_world;
use crate::{BodyShape, Character, CollisionWorld, DVec2, Shape, ShapeLimitError, Tuning, move_shape};

fn create_regular_polygon(vertex_count: u32) -> Shape {
    let to_vertex = |index| DVec2::from_angle(TAU * f64::from(index) / f64::from(vertex_count)) * 16.0;
    Shape::from_points((0..vertex_count).map(to_vertex), 0.0).unwrap()
}

fn create_circle_body() -> BodyShape {
    BodyShape::new(Shape::from_points([DVec2::ZERO], 8.0)).unwrap()
}

/// Creates coincident polygons of 1024 vertices at the origin.
fn create_dense_world(polygon_count: usize) -> CollisionWorld {
    create_static_world(vec![create_regular_polygon(1024); polygon_count])
}

#[test]
fn a_body_has_at_most_64_shapes_and_rays() {
    let create_body = |shape_count, ray_count| {
        BodyShape::with_rays(vec![create_regular_polygon(4); shape_count], vec![[DVec2::ZERO, DVec2::Y]; ray_count])
    };
    assert!(create_body(64, 0).is_ok());
    assert_eq!(create_body(64, 1), Err(ShapeLimitError::BodyShapes(65)));
    assert_eq!(create_body(65, 0).unwrap_err().to_string(), "the body has 65 convex shapes, and the limit is 64");
}

#[test]
fn a_body_has_at_most_4096_vertices() {
    assert!(BodyShape::new([2048, 2048].map(create_regular_polygon)).is_ok());
    let error = BodyShape::new([2048, 2049].map(create_regular_polygon)).unwrap_err();
    assert_eq!(error.to_string(), "the body's shapes have 4097 vertices, and the limit is 4096");
}

#[test]
fn at_most_262144_vertices_are_near_a_body() {
    let run_move = |polygon_count, start| {
        move_shape(&create_dense_world(polygon_count), &create_circle_body(), start, DVec2::Y * 32.0)
    };
    let start = DVec2::new(0.0, -40.0);
    assert!(run_move(256, start).unwrap().position.distance(DVec2::new(0.0, -24.0)) < 0.1);
    assert_eq!(
        run_move(257, start).unwrap_err().to_string(),
        "the shapes near the body have more than 262144 vertices"
    );
    assert_eq!(run_move(257, DVec2::X * 100.0).unwrap().position, DVec2::new(100.0, 32.0));
}

#[test]
fn a_step_that_exceeds_a_limit_leaves_the_state_unchanged() {
    let mut character = Character::new(Tuning::default(), create_circle_body(), DVec2::new(0.0, -24.0));
    let expected = character.state.clone();
    let error = character.step(&create_dense_world(257), 1.0 / 60.0).unwrap_err();
    assert_eq!((error, character.state), (ShapeLimitError::NearbyVertices(262_144), expected));
}

#[test]
fn invalid_shapes_are_rejected() {
    assert_eq!(Shape::from_points([], 1.0), None);
    assert_eq!(Shape::from_points([DVec2::NAN], 1.0), None);
    assert_eq!(Shape::from_corners(DVec2::ZERO, DVec2::INFINITY), None);
    assert_eq!(Shape::from_half_plane(DVec2::ZERO, DVec2::ZERO), None);
    for radius in [-1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(Shape::from_points([DVec2::ZERO], radius), None);
    }
}
