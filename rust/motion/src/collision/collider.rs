use std::ops::ControlFlow;

use glam::DVec2;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use super::bounds::Bounds;
use super::shape::Shape;

/// A set with at most this many colliders is searched linearly.
const MAX_UNINDEXED_COUNT: usize = 8;

/// Makes a collider block motion in one direction only.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OneWay {
    /// The unit direction of the motion that is blocked: down, for a platform.
    pub direction: DVec2,
    /// A body that is at most this deep inside, in px, is moved back to the surface.
    pub margin: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    /// Relative to the origin of its body, in the world's axes.
    pub shape: Shape,
    pub one_way: Option<OneWay>,
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self { shape, one_way: None }
    }
}

/// The colliders of one body, with a spatial index.
#[derive(Clone, Debug)]
pub struct ColliderSet {
    /// The first `unindexed_count` are not in `index`.
    colliders: Vec<(Bounds, Collider)>,
    unindexed_count: usize,
    index: Option<RTree<GeomWithData<Rectangle<[f64; 2]>, usize>>>,
    bounds: Bounds,
}

impl<C: Into<Collider>> FromIterator<C> for ColliderSet {
    fn from_iter<I: IntoIterator<Item = C>>(colliders: I) -> Self {
        let mut colliders: Vec<_> =
            colliders.into_iter().map(Into::into).map(|collider| (collider.shape.get_bounds(), collider)).collect();
        let bounds = colliders.iter().map(|(bounds, _)| *bounds).fold(Bounds::EMPTY, Bounds::merge);
        if colliders.len() <= MAX_UNINDEXED_COUNT {
            return Self { unindexed_count: colliders.len(), colliders, index: None, bounds };
        }
        colliders.sort_by_key(|(bounds, _)| bounds.is_finite());
        let unindexed_count = colliders.partition_point(|(bounds, _)| !bounds.is_finite());
        let entries = colliders.iter().enumerate().skip(unindexed_count);
        let entries = entries.map(|(index, (bounds, _))| GeomWithData::new(bounds.to_envelope().into(), index));
        Self { index: Some(RTree::bulk_load(entries.collect())), colliders, unindexed_count, bounds }
    }
}

impl ColliderSet {
    /// Relative to the origin of the body.
    pub fn get_bounds(&self) -> Bounds {
        self.bounds
    }

    /// Calls `visit` with each collider whose bounds intersect `region`, in no specified order.
    pub(super) fn visit_colliders<B>(
        &self,
        region: Bounds,
        mut visit: impl FnMut(&Collider, Bounds) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for (bounds, collider) in &self.colliders[..self.unindexed_count] {
            if bounds.intersects(region) {
                visit(collider, *bounds)?;
            }
        }
        let Some(index) = &self.index else { return ControlFlow::Continue(()) };
        index.locate_in_envelope_intersecting_int(region.to_envelope(), |entry| {
            let (bounds, collider) = &self.colliders[entry.data];
            visit(collider, *bounds)
        })
    }
}
