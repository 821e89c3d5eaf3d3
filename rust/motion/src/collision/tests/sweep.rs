//! A cast agrees with parry, an independent implementation that uses GJK.

use parry2d_f64::math::{Pose, Vector};
use parry2d_f64::query::{self, ShapeCastHit, ShapeCastOptions};
use parry2d_f64::shape::SharedShape;
use proptest::prelude::*;

use super::scene::create_static_world;
use crate::tests::create_seeded_config;
use crate::tests::geometry::{ShapeSpec, create_body_shape, get_max_depth};
use crate::tests::strategies::{Coordinates, generate_direction};
use crate::{CastFilter, DVec2, Resolver, ResolverBuffers};

/// The allowance for the convergence of GJK, in px.
const PARRY_ERROR: f64 = 1e-4;
/// No generated body overlaps a generated hull from this distance, in px.
const START_DISTANCE: f64 = 160.0;

fn to_parry_vector(vector: DVec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

fn to_parry_shape(shape: &ShapeSpec) -> (Pose, SharedShape) {
    let (origin, shape) = match shape {
        ShapeSpec::HalfPlane { point, normal } => (*point, SharedShape::halfspace(to_parry_vector(*normal))),
        ShapeSpec::Hull { points, radius } => {
            let vertices: Vec<Vector> = points.iter().map(|&point| to_parry_vector(point)).collect();
            let shape = match vertices[..] {
                [center] => SharedShape::capsule(center, center, *radius),
                [a, b] => SharedShape::capsule(a, b, *radius),
                _ => SharedShape::round_convex_hull(&vertices, *radius).unwrap(),
            };
            (DVec2::ZERO, shape)
        }
    };
    (Pose::translation(origin.x, origin.y), shape)
}

/// Casts `part` from `start` along the unit vector `direction`, so that time equals distance.
fn cast_with_parry(collider: &ShapeSpec, part: &ShapeSpec, start: DVec2, direction: DVec2) -> Option<ShapeCastHit> {
    let [(collider_pose, collider), (part_pose, part)] = [collider, &part.translate(start)].map(to_parry_shape);
    let (velocity, options) = (to_parry_vector(direction), ShapeCastOptions::default());
    query::cast_shapes(&collider_pose, Vector::ZERO, &*collider, &part_pose, velocity, &*part, options).unwrap()
}

fn measure_gap_with_parry(collider: &ShapeSpec, part: &ShapeSpec, position: DVec2) -> f64 {
    let [(collider_pose, collider), (part_pose, part)] = [collider, &part.translate(position)].map(to_parry_shape);
    query::distance(&collider_pose, &*collider, &part_pose, &*part).unwrap().distance
}

/// Returns the minimum of the convex `function` from 0 to `end`, by ternary search.
fn find_minimum(function: impl Fn(f64) -> f64, end: f64) -> f64 {
    let (mut low, mut high) = (0.0, end);
    for _ in 0..50 {
        let [first, second] = [1.0, 2.0].map(|thirds| low + (high - low) * thirds / 3.0);
        (low, high) = if function(first) < function(second) { (low, second) } else { (first, high) };
    }
    function(low)
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn a_cast_agrees_with_parry(
        collider in Coordinates::Continuous.generate_level_shape(1.0),
        part in Coordinates::Continuous.generate_hull(16.0),
        side in generate_direction(),
        target in Coordinates::Continuous.generate_vector(48.0),
        length in 100.0..400.0,
    ) {
        let start = START_DISTANCE * if let ShapeSpec::HalfPlane { normal, .. } = collider { normal } else { side };
        let (body, direction) = (std::slice::from_ref(&part), (target - start).normalize());
        let (world, shape) = (create_static_world([collider.to_shape()]), create_body_shape(body));
        let contact = Resolver::new(&mut &world, &shape, &mut ResolverBuffers::default())
            .cast(start, direction * length, CastFilter::All);
        let impact = cast_with_parry(&collider, &part, start, direction);
        let touch = shape.get_tolerances().touch;
        if let Some(contact) = contact {
            let gap = measure_gap_with_parry(&collider, &part, contact.position);
            prop_assert!(gap > 0.0 && gap <= touch + PARRY_ERROR, "{contact:?} has a gap of {gap}");
            prop_assert!(contact.position.distance(start + direction * contact.distance) < 1e-9);
            // A thin body is inflated, so it can collide where parry's passes within the touch distance.
            if let Some(impact) = impact {
                prop_assert!(contact.distance <= impact.time_of_impact + PARRY_ERROR, "{contact:?} is after {impact:?}");
                // The normal separates the shapes at parry's time of impact.
                let probe = start + direction * impact.time_of_impact + contact.normal;
                let probe_gap = measure_gap_with_parry(&collider, &part, probe);
                prop_assert!(probe_gap > 0.95, "1 px along the normal of {contact:?}, the gap is {probe_gap}");
            }
        } else if let Some(impact) = impact.filter(|impact| impact.time_of_impact <= length) {
            let depth = -find_minimum(|distance| collider.measure_gap(body, start + direction * distance), length);
            prop_assert!(depth <= get_max_depth(&shape), "missed {impact:?}, which reaches a depth of {depth}");
        }
    }
}
