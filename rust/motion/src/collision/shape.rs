use std::f64::consts::TAU;

use glam::{DAffine2, DVec2};

use super::bounds::Bounds;
use super::convex::{Convex, Vertex, compute_hull};

/// The number of edges that approximate a full circle under a non-uniform scale or a skew.
const CIRCLE_EDGE_COUNT: u32 = 64;
/// The relative difference below which a transform preserves circles. It allows for f32 rounding.
const SIMILARITY_EPSILON: f64 = 1e-5;

/// A convex shape. A concave polygon is several of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(super) vertices: Vec<Vertex>,
    pub(super) radius: f64,
    pub(super) is_half_plane: bool,
}

impl Shape {
    /// The convex hull of `points`, inflated by `radius`. Returns `None` if `points` is empty, a
    /// value is not finite, or `radius` is negative.
    pub fn from_points(points: impl IntoIterator<Item = DVec2>, radius: f64) -> Option<Self> {
        let points: Vec<DVec2> = points.into_iter().collect();
        let is_valid = !points.is_empty()
            && points.iter().all(|point| point.is_finite())
            && (0.0..f64::INFINITY).contains(&radius);
        is_valid.then(|| Self { vertices: compute_hull(points), radius, is_half_plane: false })
    }

    /// The axis-aligned rectangle with the opposite corners `first` and `second`.
    pub fn from_corners(first: DVec2, second: DVec2) -> Option<Self> {
        Self::from_points([first, first.with_x(second.x), second, first.with_y(second.y)], 0.0)
    }

    /// Everything behind the line through `point` with the outward normal `normal`.
    pub fn from_half_plane(point: DVec2, normal: DVec2) -> Option<Self> {
        let vertex = Vertex { point, normal: normal.try_normalize()?, is_face: true };
        point.is_finite().then(|| Self { vertices: vec![vertex], radius: 0.0, is_half_plane: true })
    }

    /// Returns the shape under `transform`, or `None` if the result is not finite.
    pub fn transform(&self, transform: DAffine2) -> Option<Self> {
        let basis = transform.matrix2;
        if self.is_half_plane {
            let Vertex { point, normal, .. } = self.vertices[0];
            return Self::from_half_plane(transform.transform_point2(point), basis.inverse().transpose() * normal);
        }
        let points = self.vertices.iter().map(|vertex| vertex.point);
        let scale_squared = basis.x_axis.length_squared();
        let distortion = (scale_squared - basis.y_axis.length_squared()).abs() + basis.x_axis.dot(basis.y_axis).abs();
        if self.radius == 0.0 || distortion <= SIMILARITY_EPSILON * scale_squared {
            let radius = self.radius * scale_squared.sqrt();
            return Self::from_points(points.map(|point| transform.transform_point2(point)), radius);
        }
        let circle = (0..CIRCLE_EDGE_COUNT).map(|index| {
            let (sine, cosine) = libm::sincos(TAU * f64::from(index) / f64::from(CIRCLE_EDGE_COUNT));
            DVec2::new(cosine, sine) * self.radius
        });
        let outline = circle.flat_map(|offset| points.clone().map(move |point| point + offset));
        Self::from_points(outline.map(|point| transform.transform_point2(point)), 0.0)
    }

    /// Returns a bounded shape with its surface moved outward by `distance`.
    pub fn inflate(self, distance: f64) -> Self {
        Self { radius: if self.is_half_plane { 0.0 } else { self.radius + distance }, ..self }
    }

    pub fn get_bounds(&self) -> Bounds {
        if self.is_half_plane { Bounds::UNBOUNDED } else { self.as_convex().get_bounds() }
    }

    /// Returns the greatest coordinate of a bounded shape along the unit vector `direction`.
    pub fn get_support(&self, direction: DVec2) -> f64 {
        self.as_convex().get_support(direction)
    }

    /// Returns a point inside the shape or, for a segment or half-plane, on it.
    pub fn get_interior_point(&self) -> DVec2 {
        self.vertices.iter().map(|vertex| vertex.point).sum::<DVec2>() / self.vertices.len() as f64
    }

    /// Returns the surface point and outward normal at which a ray from the interior point along the
    /// unit vector `direction` leaves the shape. `None` for a half-plane that contains the ray.
    pub fn find_exit(&self, direction: DVec2) -> Option<(DVec2, DVec2)> {
        let center = self.get_interior_point();
        if self.is_half_plane {
            let normal = self.vertices[0].normal;
            return (normal.dot(direction) > 0.0).then_some((center, normal));
        }
        let origin = center + direction * (self.get_bounds().get_size().length() + 1.0);
        // The inflation gives a segment two sides.
        let entry = Convex { is_rounded: true, ..self.as_convex() }.cast_ray(origin, -direction, 1e-6)?;
        Some((origin - direction * entry.distance, entry.normal))
    }

    pub(super) fn as_convex(&self) -> Convex<'_> {
        Convex { vertices: &self.vertices, radius: self.radius, is_rounded: !self.is_half_plane }
    }
}
