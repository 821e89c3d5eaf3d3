use glam::DVec2;
use rstar::AABB;

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Bounds {
    /// Contains no point, and is the identity of [`Self::merge`].
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
    pub const UNBOUNDED: Self = Self { min: DVec2::NEG_INFINITY, max: DVec2::INFINITY };

    pub fn from_corners(first: DVec2, second: DVec2) -> Self {
        Self { min: first.min(second), max: first.max(second) }
    }

    pub fn from_point(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    pub fn merge(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grow(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn translate(self, offset: DVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Returns the Minkowski sum of `self` and `other`.
    pub fn sweep(self, other: Self) -> Self {
        Self { min: self.min + other.min, max: self.max + other.max }
    }

    pub fn intersects(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn contains(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    pub fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    pub fn get_size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn get_center(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub(super) fn to_envelope(self) -> AABB<[f64; 2]> {
        AABB::from_corners(self.min.into(), self.max.into())
    }
}
