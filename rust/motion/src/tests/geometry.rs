//! Descriptions of shapes, and a reference distance that shares no code with `collision`.

use crate::{BodyShape, DVec2, Shape};

#[derive(Clone, Debug)]
pub(crate) enum ShapeSpec {
    /// The convex hull of `points`, inflated by `radius`.
    Hull {
        points: Vec<DVec2>,
        radius: f64,
    },
    HalfPlane {
        point: DVec2,
        normal: DVec2,
    },
}

impl ShapeSpec {
    pub fn from_corners(min: DVec2, max: DVec2) -> Self {
        Self::Hull { points: vec![min, min.with_x(max.x), max, min.with_y(max.y)], radius: 0.0 }
    }

    pub fn to_shape(&self) -> Shape {
        match self {
            Self::Hull { points, radius } => Shape::from_points(points.iter().copied(), *radius).unwrap(),
            Self::HalfPlane { point, normal } => Shape::from_half_plane(*point, *normal).unwrap(),
        }
    }

    /// Multiplies each coordinate by `signs`, whose components are -1 or 1, and then adds `offset`.
    pub fn transform(&self, signs: DVec2, offset: DVec2) -> Self {
        match self {
            Self::Hull { points, radius } => {
                Self::Hull { points: points.iter().map(|point| point * signs + offset).collect(), radius: *radius }
            }
            Self::HalfPlane { point, normal } => {
                Self::HalfPlane { point: point * signs + offset, normal: normal * signs }
            }
        }
    }

    pub fn translate(&self, offset: DVec2) -> Self {
        self.transform(DVec2::ONE, offset)
    }

    /// Returns the signed distance to `body` at `position`. It is negative in an overlap.
    pub fn measure_gap(&self, body: &[Self], position: DVec2) -> f64 {
        body.iter().map(|part| self.measure_part_gap(&part.translate(position))).fold(f64::INFINITY, f64::min)
    }

    /// Returns the greatest separation along any axis that is parallel or normal to a pair of points.
    fn measure_part_gap(&self, part: &Self) -> f64 {
        let Self::Hull { points: part_points, radius: part_radius } = part else { return f64::INFINITY };
        let get_minimum =
            |points: &[DVec2], axis: DVec2| points.iter().map(|point| point.dot(axis)).fold(f64::INFINITY, f64::min);
        match self {
            Self::HalfPlane { point, normal } => get_minimum(part_points, *normal) - point.dot(*normal) - part_radius,
            Self::Hull { points, radius } => {
                let normals = iterate_differences(points, points).chain(iterate_differences(part_points, part_points));
                let axes = normals.map(DVec2::perp).chain(iterate_differences(part_points, points)).chain([DVec2::X]);
                let separations = axes
                    .filter_map(DVec2::try_normalize)
                    .map(|axis| get_minimum(part_points, axis) + get_minimum(points, -axis));
                separations.fold(f64::NEG_INFINITY, f64::max) - radius - part_radius
            }
        }
    }
}

fn iterate_differences(first: &[DVec2], second: &[DVec2]) -> impl Iterator<Item = DVec2> {
    first.iter().flat_map(move |a| second.iter().map(move |b| a - b))
}

pub(crate) fn create_body_shape(body: &[ShapeSpec]) -> BodyShape {
    BodyShape::new(body.iter().map(ShapeSpec::to_shape)).unwrap()
}

/// Returns the depth of the deepest overlap of `body` at `position` with `level`, or 0.
pub(crate) fn measure_depth(level: &[ShapeSpec], body: &[ShapeSpec], position: DVec2) -> f64 {
    level.iter().map(|shape| -shape.measure_gap(body, position)).fold(0.0, f64::max)
}

/// Returns the deepest overlap that the resolver permits: the slop, and its allowance for rounding.
pub(crate) fn get_max_depth(shape: &BodyShape) -> f64 {
    1.01 * shape.get_tolerances().slop + 1e-9
}
