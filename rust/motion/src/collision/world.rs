use std::ops::ControlFlow;

use glam::DVec2;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::bounds::Bounds;
use super::collider::{Collider, ColliderSet};

/// The index entry of a body that moves covers this many further moves of the same displacement.
const INDEX_LOOKAHEAD: f64 = 16.0;
/// The limit on that lookahead, in px.
const MAX_INDEX_LOOKAHEAD: f64 = 128.0;
/// The margin around the index entry of a body that moves, in px.
const INDEX_MARGIN: f64 = 4.0;

/// Identifies a body in a [`CollisionWorld`]. The caller chooses the value, which never affects motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BodyId(pub u64);

/// Decides which body yields in an overlap: a later variant yields to an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum BodyKind {
    Static,
    /// A moving platform, door or crusher.
    Kinematic,
    /// Another character or a rigid body.
    Movable,
}

#[derive(Clone, Debug)]
pub struct WorldBody {
    pub colliders: ColliderSet,
    pub origin: DVec2,
    /// In radians. `colliders` are already rotated; a change of this angle carries a rider.
    pub rotation: f64,
    /// The change of `origin` in the latest frame. It decides the side to which an overlapped
    /// character is pushed.
    pub displacement: DVec2,
    pub kind: BodyKind,
    /// A bit set that is matched against a character's mask.
    pub layers: u32,
    /// The velocity of a conveyor's surface, in px/s.
    pub surface_velocity: DVec2,
    /// The angular velocity of the surface about `origin`, in rad/s.
    pub surface_angular_velocity: f64,
}

impl WorldBody {
    /// A body at the world's origin, on every layer.
    pub fn new(kind: BodyKind, colliders: impl IntoIterator<Item = impl Into<Collider>>) -> Self {
        Self {
            colliders: colliders.into_iter().collect(),
            origin: DVec2::ZERO,
            rotation: 0.0,
            displacement: DVec2::ZERO,
            kind,
            layers: u32::MAX,
            surface_velocity: DVec2::ZERO,
            surface_angular_velocity: 0.0,
        }
    }

    pub fn get_bounds(&self) -> Bounds {
        self.colliders.get_bounds().translate(self.origin)
    }

    pub fn get_surface_velocity_at(&self, point: DVec2) -> DVec2 {
        self.surface_velocity + (point - self.origin).perp() * self.surface_angular_velocity
    }

    /// Whether the body can have moved into a character.
    pub fn is_moving(&self) -> bool {
        self.kind != BodyKind::Static || self.displacement != DVec2::ZERO
    }
}

type IndexEntry = GeomWithData<Rectangle<[f64; 2]>, BodyId>;

/// The bodies that characters collide with.
#[derive(Clone, Debug, Default)]
pub struct CollisionWorld {
    /// Each body, and the bounds under which it is indexed.
    bodies: FxHashMap<BodyId, (WorldBody, Bounds)>,
    index: RTree<IndexEntry>,
    /// Bodies with a half-plane.
    unbounded_ids: Vec<BodyId>,
}

impl CollisionWorld {
    /// Adds `body`, or replaces the body that has `id`.
    pub fn insert_body(&mut self, id: BodyId, body: WorldBody) {
        self.remove_body(id);
        let bounds = body.get_bounds();
        self.bodies.insert(id, (body, bounds));
        self.add_to_index(id, bounds);
    }

    pub fn remove_body(&mut self, id: BodyId) {
        if let Some((_, bounds)) = self.bodies.remove(&id) {
            self.remove_from_index(id, bounds);
        }
    }

    pub fn get_body(&self, id: BodyId) -> Option<&WorldBody> {
        self.bodies.get(&id).map(|(body, _)| body)
    }

    /// Calls `update` with the body that has `id`, if there is one, and then reindexes it.
    pub fn update_body(&mut self, id: BodyId, update: impl FnOnce(&mut WorldBody)) {
        let Some((body, indexed_bounds)) = self.bodies.get_mut(&id) else { return };
        update(body);
        let bounds = body.get_bounds();
        if indexed_bounds.contains(bounds) && indexed_bounds.is_finite() == bounds.is_finite() {
            return;
        }
        let lookahead = (body.displacement * INDEX_LOOKAHEAD).clamp_length_max(MAX_INDEX_LOOKAHEAD);
        let new_bounds = bounds.merge(bounds.translate(lookahead)).grow(INDEX_MARGIN);
        let old_bounds = std::mem::replace(indexed_bounds, new_bounds);
        self.remove_from_index(id, old_bounds);
        self.add_to_index(id, new_bounds);
    }

    /// Moves a body to `origin`. Call it once a frame for each body that moves or has just stopped.
    pub fn move_body(&mut self, id: BodyId, origin: DVec2) {
        self.update_body(id, |body| {
            body.displacement = origin - body.origin;
            body.origin = origin;
        });
    }

    /// Calls `visit` with each body that may intersect `region`, in no specified order.
    pub(crate) fn visit_bodies<B>(
        &self,
        region: Bounds,
        mut visit: impl FnMut(BodyId, &WorldBody) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut visit_id = |id: BodyId| visit(id, &self.bodies[&id].0);
        self.unbounded_ids.iter().try_for_each(|&id| visit_id(id))?;
        self.index.locate_in_envelope_intersecting_int(region.to_envelope(), |entry| visit_id(entry.data))
    }

    fn add_to_index(&mut self, id: BodyId, bounds: Bounds) {
        if bounds.is_finite() {
            self.index.insert(IndexEntry::new(bounds.to_envelope().into(), id));
        } else if bounds == Bounds::UNBOUNDED {
            self.unbounded_ids.push(id);
        }
    }

    fn remove_from_index(&mut self, id: BodyId, bounds: Bounds) {
        if bounds.is_finite() {
            self.index.remove(&IndexEntry::new(bounds.to_envelope().into(), id));
        } else {
            self.unbounded_ids.retain(|&other| other != id);
        }
    }
}
