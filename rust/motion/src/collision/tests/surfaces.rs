//! Seams, exact gaps, one-way colliders, separation rays and transformed shapes, in any direction.

use proptest::prelude::*;

use super::scene::create_static_world;
use crate::tests::create_seeded_config;
use crate::tests::geometry::ShapeSpec;
use crate::tests::strategies::{Coordinates, generate_coordinates, generate_direction};
use crate::{BodyShape, Collider, DAffine2, DVec2, OneWay, Shape, move_shape};

/// Generates a rotation, with its `x` axis along the world's axes in half of the cases.
fn generate_rotation() -> impl Strategy<Value = DAffine2> {
    prop_oneof![prop::sample::select(vec![DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]), generate_direction()]
        .prop_map(|axis| DAffine2::from_cols(axis, axis.perp(), DVec2::ZERO))
}

fn create_rectangle(min: [f64; 2], max: [f64; 2], transform: DAffine2) -> Shape {
    Shape::from_corners(min.into(), max.into()).unwrap().transform(transform).unwrap()
}

/// Creates a row of 16 px tiles along `+x`, from `left`, whose upper edge is at `top`.
fn create_tile_row(left: f64, top: f64, rotation: DAffine2) -> impl Iterator<Item = Shape> {
    let edges = (0..32).map(move |index| left + 16.0 * f64::from(index));
    edges.map(move |x| create_rectangle([x, top], [x + 16.0, top + 16.0], rotation))
}

fn generate_part() -> impl Strategy<Value = ShapeSpec> {
    let needle = (-16.0..16.0, 1.0..8.0).prop_map(|(tip_x, width)| ShapeSpec::Hull {
        points: vec![DVec2::new(0.0, -16.0), DVec2::new(width, -16.0), DVec2::new(tip_x, 16.0)],
        radius: 0.0,
    });
    prop_oneof![3 => generate_coordinates().prop_flat_map(|coordinates| coordinates.generate_hull(16.0)), 1 => needle]
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn a_body_slides_across_tile_seams(
        part in generate_part(),
        rotation in generate_rotation(),
        step in (1.0..24.0, 0.0..8.0).prop_map(DVec2::from),
    ) {
        let shape = BodyShape::new(part.to_shape().transform(rotation))?;
        let world = create_static_world(create_tile_row(-64.0, part.to_shape().get_support(DVec2::Y) + 1.0, rotation));
        let mut position = DVec2::ZERO;
        for _ in 0..12 {
            position = move_shape(&world, &shape, position, rotation.transform_vector2(step))?.position;
        }
        let (actual, expected) = (rotation.inverse().transform_point2(position), (step * 12.0).min(DVec2::new(1e3, 1.0)));
        prop_assert!(actual.distance(expected) <= shape.get_tolerances().touch, "{actual}, expected {expected}");
    }

    #[test]
    fn a_body_that_lands_on_a_seam_gets_the_normal_of_the_floor(
        part in generate_part(),
        rotation in generate_rotation(),
        seam_offset in prop_oneof![Just(0.0), -0.05..0.05],
        slope in prop_oneof![Just(0.0), -4.0..4.0],
        is_one_way in any::<bool>(),
    ) {
        let ShapeSpec::Hull { points, radius } = &part else { unreachable!() };
        let lowest_point = points.iter().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap() + DVec2::Y * radius;
        let (shape, down) = (BodyShape::new(part.to_shape().transform(rotation))?, rotation.matrix2.y_axis);
        let one_way = is_one_way.then_some(OneWay { direction: down, margin: 1.0 });
        let tiles = create_tile_row(lowest_point.x + seam_offset - 256.0, lowest_point.y, rotation);
        let world = create_static_world(tiles.map(|shape| Collider { shape, one_way }));
        let half_displacement = rotation.transform_vector2(DVec2::new(slope, 1.0) * 8.0);
        let result = move_shape(&world, &shape, -half_displacement, half_displacement * 2.0)?;
        prop_assert!(result.contacts.iter().all(|contact| contact.normal.distance(-down) < 1e-3), "{result:?}");
        let expected = half_displacement.reject_from(down);
        prop_assert!(result.position.distance(expected) <= shape.get_tolerances().touch, "{result:?}, expected {expected}");
    }

    #[test]
    fn a_body_enters_a_corridor_of_exactly_its_height(
        radius in prop::sample::select(vec![0.0, 2.0, 8.0]),
        // Whole, as two triangles, or as one triangle.
        index_lists in prop::sample::select(vec![vec![vec![0, 1, 2, 3]], vec![vec![0, 1, 2], vec![0, 2, 3]], vec![vec![0, 2, 3]]]),
        rotation in generate_rotation(),
        step in (4.0..24.0, prop_oneof![0.0..0.05, 0.0..8.0]).prop_map(DVec2::from),
    ) {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(DVec2::from);
        let create_part = |indices: &Vec<usize>| {
            let points = indices.iter().map(|&index| corners[index] * (DVec2::new(8.0, 16.0) - radius));
            Shape::from_points(points, radius).unwrap().transform(rotation).unwrap()
        };
        let shape = BodyShape::new(index_lists.iter().map(create_part))?;
        let world = create_static_world(create_tile_row(-16.0, 16.0, rotation).chain(create_tile_row(16.0, -32.0, rotation)));
        let mut position = rotation.transform_point2(DVec2::NEG_Y);
        for step in std::iter::once(DVec2::Y * 2.0).chain([step; 12]) {
            position = move_shape(&world, &shape, position, rotation.transform_vector2(step))?.position;
        }
        let (actual, expected) = (rotation.inverse().transform_point2(position), DVec2::X * step.x * 12.0);
        prop_assert!(actual.distance(expected) <= shape.get_tolerances().touch, "{actual}, expected {expected}");
    }

    #[test]
    fn a_one_way_collider_blocks_only_its_direction(part in generate_part(), rotation in generate_rotation()) {
        let (direction, shape) = (rotation.matrix2.y_axis, BodyShape::new([part.to_shape()])?);
        let one_way = Some(OneWay { direction, margin: 1.0 });
        let world = create_static_world(create_tile_row(-256.0, 0.0, rotation).map(|shape| Collider { shape, one_way }));
        let blocked = move_shape(&world, &shape, direction * -64.0, direction * 128.0)?.position;
        let expected = -direction * shape.get_support(direction);
        prop_assert!(blocked.distance(expected) <= shape.get_tolerances().touch, "{blocked}, expected {expected}");
        prop_assert_eq!(move_shape(&world, &shape, direction * 64.0, direction * -128.0)?.position, direction * -64.0);
    }

    #[test]
    fn a_separation_ray_stands_on_floors_and_passes_through_walls(rotation in generate_rotation(), length in 4.0..64.0) {
        let (right, down) = (rotation.matrix2.x_axis, rotation.matrix2.y_axis);
        let shape = BodyShape::with_rays([], [[DVec2::ZERO, down * length]])?;
        let wall = create_rectangle([32.0, 0.0], [48.0, 100.0], rotation);
        let world = create_static_world(create_tile_row(-64.0, 100.0, rotation).chain([wall]));
        let landed = move_shape(&world, &shape, DVec2::ZERO, down * 200.0)?.position;
        prop_assert!(landed.distance(down * (100.0 - length)) <= shape.get_tolerances().touch, "landed at {landed}");
        prop_assert_eq!(move_shape(&world, &shape, landed, right * 100.0)?.position, landed + right * 100.0);
    }

    #[test]
    fn a_transformed_shape_has_the_transformed_support(
        part in Coordinates::Continuous.generate_hull(16.0),
        scale in prop_oneof![(0.2..4.0).prop_map(DVec2::splat), Coordinates::Continuous.generate_vector(4.0)],
        rotations in prop::array::uniform2(generate_rotation()),
        offset in Coordinates::Continuous.generate_vector(1000.0),
        direction in generate_direction(),
    ) {
        let transform = DAffine2::from_translation(offset) * rotations[0] * DAffine2::from_scale(scale) * rotations[1];
        let ShapeSpec::Hull { radius, .. } = part else { unreachable!() };
        let local_direction = transform.matrix2.transpose() * direction;
        let expected = part.to_shape().get_support(local_direction.normalize()) * local_direction.length() + offset.dot(direction);
        let actual = part.to_shape().transform(transform).unwrap().get_support(direction);
        // The sagitta of a polygon with 64 edges is 0.12% of its radius.
        prop_assert!((actual - expected).abs() <= 0.00121 * radius * local_direction.length() + 1e-9, "{actual}, expected {expected}");
    }
}
