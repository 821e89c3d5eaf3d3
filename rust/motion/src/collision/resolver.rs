//! Casts of one body against the colliders near it.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use glam::DVec2;

use super::body_shape::{BodyShape, ShapeLimitError, Tolerances};
use super::bounds::Bounds;
use super::contact::{CastFilter, Contact};
use super::obstacle::ObstacleSet;
use super::world::{BodyId, CollisionWorld, WorldBody};

/// Contacts whose distances round to the same multiple of this are simultaneous, in px.
pub(super) const DISTANCE_QUANTUM: f64 = 1.0 / 65536.0;

/// Rounds to nearest, because truncation would split a tie at a whole number of px by rounding error.
pub(super) fn quantize_distance(distance: f64) -> i64 {
    (distance / DISTANCE_QUANTUM + 0.5) as i64
}

/// Supplies a [`Resolver`] with a world that may be loaded on demand.
pub trait CollisionSource {
    fn get_world(&self) -> &CollisionWorld;

    /// Adds every body that intersects `region` to the world.
    fn load_region(&mut self, _region: Bounds) {}

    /// Whether the moving body may collide with `body`. It must be cheap.
    fn is_candidate(&self, _id: BodyId, _body: &WorldBody) -> bool {
        true
    }

    /// Whether the moving body passes through the body of `contact` although it is a candidate. It
    /// is called once for each body that is touched, and may be expensive.
    fn is_exception(&mut self, _contact: &Contact) -> bool {
        false
    }
}

impl CollisionSource for &CollisionWorld {
    fn get_world(&self) -> &CollisionWorld {
        self
    }
}

/// The working memory of a [`Resolver`]. Reuse it to avoid allocation.
#[derive(Debug, Default)]
pub struct ResolverBuffers {
    pub(super) set: ObstacleSet,
    /// The results of [`CollisionSource::is_exception`].
    exceptions: Vec<(BodyId, bool)>,
}

/// Moves one body through a world that does not change during the resolver's lifetime.
///
/// Every result depends on geometry alone, and not on body ids, insertion order or earlier queries.
pub struct Resolver<'a> {
    source: &'a mut dyn CollisionSource,
    pub(super) buffers: &'a mut ResolverBuffers,
    shape: &'a BodyShape,
    pub(super) tolerances: Tolerances,
    /// The positions for which `buffers` holds every obstacle.
    loaded_region: Bounds,
    load_margin: f64,
    cast_count: u32,
    error: Option<ShapeLimitError>,
}

impl<'a> Resolver<'a> {
    pub fn new(source: &'a mut dyn CollisionSource, shape: &'a BodyShape, buffers: &'a mut ResolverBuffers) -> Self {
        buffers.exceptions.clear();
        let tolerances = shape.get_tolerances();
        let load_margin = tolerances.size / 8.0;
        Self {
            source,
            buffers,
            shape,
            tolerances,
            loaded_region: Bounds::EMPTY,
            load_margin,
            cast_count: 0,
            error: None,
        }
    }

    pub fn get_shape(&self) -> &'a BodyShape {
        self.shape
    }

    pub fn get_tolerances(&self) -> Tolerances {
        self.tolerances
    }

    pub fn get_cast_count(&self) -> u32 {
        self.cast_count
    }

    /// Whether the only query so far was one cast, with no collider near it.
    pub fn is_in_open_air(&self) -> bool {
        self.cast_count == 1 && self.buffers.set.obstacles.is_empty()
    }

    /// Returns the limit that a query exceeded. All results after that query are invalid.
    pub fn get_error(&self) -> Option<ShapeLimitError> {
        self.error
    }

    pub fn get_body(&self, id: BodyId) -> Option<&WorldBody> {
        self.source.get_world().get_body(id).filter(|body| self.source.is_candidate(id, body))
    }

    /// Sets how far around a query obstacles are built. A long flight is faster with a wide margin.
    pub fn set_load_margin(&mut self, margin: f64) {
        self.load_margin = margin;
    }

    /// Builds the obstacles for every position in `region`. Queries do this on demand; calling it
    /// first with their combined region saves repeating the work.
    #[inline]
    pub fn prepare_region(&mut self, region: Bounds) {
        if !self.loaded_region.contains(region) {
            self.load_obstacles(region.grow(self.load_margin));
        }
    }

    fn load_obstacles(&mut self, region: Bounds) {
        let ResolverBuffers { set, exceptions } = &mut *self.buffers;
        set.clear();
        self.loaded_region = region;
        if self.shape.parts.is_empty() || self.error.is_some() || !region.is_finite() {
            return;
        }
        let world_region = region.sweep(self.shape.get_bounds()).grow(self.tolerances.touch);
        self.source.load_region(world_region);
        let result = self.source.get_world().visit_bodies(world_region, |id, body| {
            if !self.source.is_candidate(id, body) || exceptions.contains(&(id, true)) {
                return ControlFlow::Continue(());
            }
            set.add_body((id, body), self.shape, region)
        });
        if let ControlFlow::Break(error) = result {
            set.clear();
            self.error = Some(error);
        }
    }

    /// Returns the bodies that have a collider within `distance` of the body at `position`.
    pub fn find_bodies_near(&mut self, position: DVec2, distance: f64) -> impl Iterator<Item = BodyId> {
        let region = Bounds::from_point(position).grow(distance);
        self.prepare_region(region);
        let obstacles = self.buffers.set.obstacles.iter().filter(move |obstacle| obstacle.bounds.intersects(region));
        // The obstacles of one body are adjacent.
        let mut previous = None;
        obstacles.map(|obstacle| obstacle.body).filter(move |&body| previous.replace(body) != Some(body))
    }

    /// Returns the first contact of the body when it moves from `origin` by `displacement`.
    ///
    /// A surface that the body would overlap by at most [`Tolerances::slop`] is not a contact. A
    /// solid collider that already overlaps the body blocks only motion that goes deeper.
    pub fn cast(&mut self, origin: DVec2, displacement: DVec2, filter: CastFilter) -> Option<Contact> {
        self.cast_count += 1;
        let region = Bounds::from_corners(origin, origin + displacement);
        self.prepare_region(region);
        if self.buffers.set.obstacles.is_empty() || displacement == DVec2::ZERO {
            return None;
        }
        let length = displacement.length();
        let direction = (displacement / length).is_finite().then_some(displacement / length)?;
        loop {
            let set = &self.buffers.set;
            let candidates = set.obstacles.iter().enumerate();
            let (contact, _) = candidates
                .filter(|(_, obstacle)| obstacle.bounds.intersects(region) && obstacle.passes(filter))
                .filter_map(|(index, _)| set.cast(index, origin, direction, length, self.tolerances))
                .filter_map(|(contact, distance)| {
                    Some((self.find_blocking_contact(contact, direction, filter)?, distance))
                })
                .min_by(|(a, a_distance), (b, b_distance)| {
                    quantize_distance(*a_distance)
                        .cmp(&quantize_distance(*b_distance))
                        .then_with(|| self.compare_contacts(a, b))
                })?;
            if self.remove_if_exception(&contact) {
                continue;
            }
            match self.find_covering_face(&contact, direction, |neighbor| neighbor.passes(filter)) {
                Some(face) if self.remove_if_exception(&face) => {}
                face => return face.or(Some(contact)),
            }
        }
    }

    /// Returns how far the body at `position` must move along the unit vector `direction` to be
    /// entirely beyond the collider of `contact`, which must be the result of the latest cast.
    pub fn get_clearance(&self, contact: &Contact, position: DVec2, direction: DVec2) -> f64 {
        let obstacle = &self.buffers.set.obstacles[contact.obstacle_index];
        if !obstacle.bounds.is_finite() {
            return f64::INFINITY;
        }
        self.buffers.set.get_convex(obstacle).get_support(direction) - position.dot(direction)
    }

    /// Orders simultaneous contacts: the collider that the body is farthest onto is first.
    pub(super) fn compare_contacts(&self, first: &Contact, second: &Contact) -> Ordering {
        let get_key = |contact: &Contact| {
            let (tangent, bounds) = (contact.normal.perp(), self.buffers.set.obstacles[contact.obstacle_index].bounds);
            let get_clearance = |direction| self.get_clearance(contact, contact.position, direction);
            [
                -(quantize_distance(get_clearance(tangent).min(get_clearance(-tangent))) as f64),
                quantize_distance(contact.distance) as f64,
                contact.normal.y,
                contact.normal.x,
                bounds.min.x,
                bounds.min.y,
                f64::from(contact.kind as u8),
                f64::from(contact.is_one_way),
            ]
        };
        let order = get_key(first).partial_cmp(&get_key(second)).unwrap_or(Ordering::Equal);
        order.then_with(|| self.buffers.set.compare_obstacles(first.obstacle_index, second.obstacle_index))
    }

    /// Removes the obstacles of the body of `contact` if it is an exception, and returns whether it is.
    pub(super) fn remove_if_exception(&mut self, contact: &Contact) -> bool {
        let ResolverBuffers { set, exceptions } = &mut *self.buffers;
        if exceptions.contains(&(contact.body, false)) {
            return false;
        }
        let is_exception = self.source.is_exception(contact);
        exceptions.push((contact.body, is_exception));
        if is_exception {
            set.obstacles.retain(|obstacle| obstacle.body != contact.body);
        }
        is_exception
    }
}
