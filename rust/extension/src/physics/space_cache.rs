//! The bodies of one physics space near its characters, loaded by chunk.

use godot::classes::{CharacterBody2D, PhysicsDirectSpaceState2D, PhysicsShapeQueryParameters2D};
use godot::prelude::*;
use motion::{BodyId, Bounds, CollisionWorld, Contact, DVec2, ShapeLimitError};
use rustc_hash::FxHashMap;

use super::cached_body::{CachedBody, RefreshContext, get_body_owner, to_body_id, to_rid};
use super::probe::{MAX_QUERY_RESULTS, Probe};

/// A chunk of level `n` is a square of `2^n` px. A dense chunk is split, down to `MIN_LEVEL`.
const BASE_LEVEL: i32 = 8;
const MIN_LEVEL: i32 = 4;
const MAX_SHAPE_COUNT: usize = 2000;
/// A chunk with more shapes than this is split, which leaves room for later ones.
const SPLIT_SHAPE_COUNT: usize = MAX_QUERY_RESULTS / 2;
/// The density of a chunk is measured again after this many shapes have entered it.
const RECOUNT_SHAPE_COUNT: usize = 256;
/// Regions grow by this, in px, to find a character that the server has at its previous position.
const REGION_MARGIN: f64 = 16.0;

/// The reason why a body cannot be moved.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum WorldError {
    #[error(transparent)]
    ShapeLimit(#[from] ShapeLimitError),
    #[error("more than {MAX_SHAPE_COUNT} shapes overlap the square of {size} px at {0}", size = 1 << MIN_LEVEL)]
    ShapeDensity(DVec2),
    #[error("with physics on a separate thread, the level cannot be read before the first physics frame")]
    SpaceUnavailable,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ChunkKey {
    level: i32,
    x: i64,
    y: i64,
    mask: u32,
}

struct Chunk {
    /// Excludes `body_ids`. `None` if the chunk is split.
    query: Option<Gd<PhysicsShapeQueryParameters2D>>,
    body_ids: Vec<BodyId>,
    entered_shape_count: usize,
    epoch: u64,
}

/// Each chunk and body is compared with the server at most once in an epoch.
pub struct SpaceCache {
    pub world: CollisionWorld,
    space: Rid,
    pub state: Gd<PhysicsDirectSpaceState2D>,
    chunks: FxHashMap<ChunkKey, Chunk>,
    bodies: FxHashMap<BodyId, CachedBody>,
    pub epoch: u64,
    /// The first epoch of the current frame. A JumpCharacter reports its own later moves.
    frame_epoch: u64,
    flushed_epoch: u64,
    eviction_epoch: u64,
}

impl SpaceCache {
    pub fn new(space: Rid, state: Gd<PhysicsDirectSpaceState2D>) -> Self {
        let (world, chunks, bodies) = Default::default();
        Self { world, space, state, chunks, bodies, epoch: 1, frame_epoch: 1, flushed_epoch: 0, eviction_epoch: 0 }
    }

    pub fn clear(&mut self) {
        (self.world, self.chunks, self.bodies) = Default::default();
    }

    pub fn start_frame(&mut self) {
        self.epoch += 1;
        self.frame_epoch = self.epoch;
    }

    /// Drops what has not been used since the last call, and returns whether anything remains.
    pub fn evict_unused(&mut self) -> bool {
        let epoch = std::mem::replace(&mut self.eviction_epoch, self.epoch);
        self.chunks.retain(|_, chunk| chunk.epoch > epoch);
        for (id, _) in self.bodies.extract_if(|_, body| body.epoch <= epoch) {
            self.world.remove_body(id);
        }
        self.chunks.shrink_to(2 * self.chunks.len());
        self.bodies.shrink_to(2 * self.bodies.len());
        !self.chunks.is_empty()
    }

    /// Whether the world's copy of the body is known to match the server.
    pub fn is_current(&self, id: BodyId) -> bool {
        self.bodies
            .get(&id)
            .is_some_and(|body| body.epoch >= if body.is_jump_character { self.frame_epoch } else { self.epoch })
    }

    /// Returns the origin at which the moving body touches the surface of `contact` in the server.
    pub fn get_touching_position(&self, probe: &Probe, contact: &Contact) -> DVec2 {
        let position = contact.position - contact.normal * contact.gap;
        let bodies = self.bodies.get(&contact.body).zip(self.world.get_body(contact.body));
        position
            + bodies.map_or(DVec2::ZERO, |(cached, body)| cached.get_server_offset(&probe.server, body, contact.normal))
    }

    /// Returns the node of the body `id`, if that is a JumpCharacter.
    pub fn get_character_node(&self, id: BodyId) -> Option<Gd<CharacterBody2D>> {
        self.bodies.get(&id).filter(|body| body.is_jump_character)?;
        Gd::try_from_instance_id(get_body_owner(id)?).ok()
    }

    /// Reads a body again, if it is cached.
    pub fn refresh_known_body(&mut self, probe: &mut Probe, id: BodyId) {
        let Some(body) = self.bodies.get_mut(&id) else { return };
        // The direct state is the only getter that accepts a freed body without an error.
        let rid = to_rid(id);
        if probe.server.body_get_direct_state(rid).is_some() && probe.server.body_get_space(rid) == self.space {
            body.epoch = self.epoch;
            body.refresh(&mut RefreshContext { probe, space_state: &mut self.state, world: &mut self.world });
        } else {
            self.bodies.remove(&id);
            self.world.remove_body(id);
        }
    }

    /// Makes every body on `mask` that intersects `region` current.
    pub fn load_region(&mut self, probe: &mut Probe, region: Bounds, mask: u32) -> Result<(), WorldError> {
        if std::mem::replace(&mut self.flushed_epoch, self.epoch) != self.epoch {
            probe.flush_shapes(self.space);
        }
        let region = region.grow(REGION_MARGIN);
        let level = BASE_LEVEL.max((region.get_size().max_element() as u64 | 1).ilog2() as i32);
        self.load_chunks(probe, region, level, mask)
    }

    fn load_chunks(&mut self, probe: &mut Probe, region: Bounds, level: i32, mask: u32) -> Result<(), WorldError> {
        let size = (1u64 << level) as f64;
        let [min, max] = [region.min, region.max].map(|corner| (corner / size).floor().as_i64vec2());
        for (x, y) in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| (x, y))) {
            let (key, corner) = (ChunkKey { level, x, y, mask }, DVec2::new(x as f64, y as f64) * size);
            let bounds = Bounds::from_corners(corner, corner + size);
            let is_split = match self.chunks.get(&key) {
                Some(chunk) if chunk.epoch == self.epoch => chunk.query.is_none(),
                _ => self.refresh_chunk(probe, key, bounds)?,
            };
            if is_split {
                let inner = Bounds { min: region.min.max(bounds.min), max: region.max.min(bounds.max - size / 4.0) };
                self.load_chunks(probe, Bounds { max: inner.max.max(inner.min), ..inner }, level - 1, mask)?;
            }
        }
        Ok(())
    }

    /// Returns whether the chunk is split.
    fn refresh_chunk(&mut self, probe: &mut Probe, key: ChunkKey, bounds: Bounds) -> Result<bool, WorldError> {
        let old_chunk = self.chunks.remove(&key);
        let is_new = old_chunk.is_none();
        let mut chunk = old_chunk.map_or_else(|| self.create_chunk(probe, key, bounds), Ok)?;
        if let Some(query) = &mut chunk.query {
            let old_count = chunk.body_ids.len();
            chunk.body_ids.retain(|&id| {
                if !self.is_current(id) {
                    self.refresh_known_body(probe, id);
                }
                self.world.get_body(id).is_some_and(|body| body.get_bounds().grow(REGION_MARGIN).intersects(bounds))
            });
            let update_exclusions = |query: &mut Gd<PhysicsShapeQueryParameters2D>, ids: &[BodyId]| {
                query.set_exclude(&ids.iter().map(|&id| to_rid(id)).collect());
            };
            if chunk.body_ids.len() != old_count {
                update_exclusions(query, &chunk.body_ids);
            }
            let mut ids = self.query_bodies(query);
            if ids.len() > MAX_SHAPE_COUNT && is_new {
                return Err(WorldError::ShapeDensity(bounds.min));
            } else if !is_new {
                chunk.entered_shape_count += ids.len();
            }
            if chunk.entered_shape_count > RECOUNT_SHAPE_COUNT {
                return self.refresh_chunk(probe, key, bounds);
            } else if !ids.is_empty() {
                ids.sort_unstable_by_key(|id| id.0);
                ids.dedup();
                ids.iter().for_each(|&id| self.add_body(probe, id));
                chunk.body_ids.append(&mut ids);
                update_exclusions(query, &chunk.body_ids);
            }
        }
        chunk.epoch = self.epoch;
        Ok(self.chunks.entry(key).or_insert(chunk).query.is_none())
    }

    fn create_chunk(&mut self, probe: &Probe, key: ChunkKey, bounds: Bounds) -> Result<Chunk, WorldError> {
        let create_query = |mask| probe.create_query(bounds.get_center(), bounds.get_size().x, mask);
        let mut count_query = create_query(u32::MAX);
        count_query.set_collide_with_areas(true);
        let max_count = if key.level > MIN_LEVEL { SPLIT_SHAPE_COUNT } else { MAX_QUERY_RESULTS };
        let is_dense =
            self.state.intersect_shape_ex(&count_query).max_results(max_count as i32).done().len() == max_count;
        if is_dense && key.level == MIN_LEVEL {
            return Err(WorldError::ShapeDensity(bounds.min));
        }
        Ok(Chunk {
            query: (!is_dense).then(|| create_query(key.mask)),
            body_ids: Vec::new(),
            entered_shape_count: 0,
            epoch: 0,
        })
    }

    /// Returns the body of each shape that `query` finds.
    fn query_bodies(&mut self, query: &Gd<PhysicsShapeQueryParameters2D>) -> Vec<BodyId> {
        // The engine initializes `max_results` entries, so the usual empty result is tested first.
        if self.state.intersect_shape_ex(query).max_results(1).done().is_empty() {
            return Vec::new();
        }
        let results = self.state.intersect_shape_ex(query).max_results(MAX_QUERY_RESULTS as i32).done();
        results.iter_shared().filter_map(|result| Some(to_body_id(result.get("rid")?.try_to().ok()?))).collect()
    }

    fn add_body(&mut self, probe: &mut Probe, id: BodyId) {
        if !self.is_current(id) {
            let body = self.bodies.entry(id).or_insert_with(|| CachedBody::new(to_rid(id)));
            body.epoch = self.epoch;
            body.refresh(&mut RefreshContext { probe, space_state: &mut self.state, world: &mut self.world });
        }
    }
}
