//! Random shapes of every kind.

use std::f64::consts::TAU;

use proptest::collection::vec;
use proptest::prelude::*;

use super::geometry::ShapeSpec;
use crate::DVec2;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Coordinates {
    /// In general position.
    Continuous,
    /// Multiples of 8 px, which give seams, exact gaps, collinear points and simultaneous contacts.
    Grid,
}

impl Coordinates {
    /// Generates a vector whose components are at most `limit` in magnitude.
    pub fn generate_vector(self, limit: f64) -> impl Strategy<Value = DVec2> + Clone + use<> {
        (-limit..limit, -limit..limit).prop_map(move |(x, y)| match self {
            Self::Continuous => DVec2::new(x, y),
            Self::Grid => (DVec2::new(x, y) / 8.0).round() * 8.0,
        })
    }

    /// Generates a circle, capsule, segment, rectangle, polygon or rounded polygon around the origin.
    pub fn generate_hull(self, limit: f64) -> impl Strategy<Value = ShapeSpec> + use<> {
        let point = self.generate_vector(limit);
        let radius = (1.0..limit / 2.0).prop_map(move |radius| match self {
            Self::Continuous => radius,
            Self::Grid => (radius / 4.0).ceil() * 4.0,
        });
        let to_hull = |(points, radius)| ShapeSpec::Hull { points, radius };
        prop_oneof![
            (vec(point.clone(), 1), radius.clone()).prop_map(to_hull),
            (vec(point.clone(), 2), radius.clone()).prop_map(to_hull),
            (vec(point.clone(), 2), Just(0.0)).prop_map(to_hull),
            point.clone().prop_map(|corner| ShapeSpec::from_corners(-corner, corner)),
            (vec(point.clone(), 3..7), Just(0.0)).prop_map(to_hull),
            (vec(point, 3..5), radius).prop_map(to_hull),
        ]
    }

    /// Generates a hull or a half-plane, at most `spread` from the origin on each axis.
    pub fn generate_level_shape(self, spread: f64) -> impl Strategy<Value = ShapeSpec> + use<> {
        let half_plane = generate_direction().prop_map(move |normal| ShapeSpec::HalfPlane {
            point: DVec2::ZERO,
            normal: match self {
                Self::Continuous => normal,
                Self::Grid => normal.round().normalize(),
            },
        });
        (prop_oneof![10 => self.generate_hull(48.0), 1 => half_plane], self.generate_vector(spread))
            .prop_map(|(shape, offset)| shape.translate(offset))
    }

    /// Generates the shapes of a body. Several make it concave.
    pub fn generate_body(self) -> impl Strategy<Value = Vec<ShapeSpec>> + use<> {
        prop_oneof![3 => vec(self.generate_hull(16.0), 1), 1 => vec(self.generate_hull(16.0), 2..4)]
    }
}

pub(crate) fn generate_coordinates() -> impl Strategy<Value = Coordinates> {
    prop_oneof![Just(Coordinates::Continuous), Just(Coordinates::Grid)]
}

pub(crate) fn generate_direction() -> impl Strategy<Value = DVec2> {
    (0.0..TAU).prop_map(DVec2::from_angle)
}
