//! The caches of all physics spaces, which every character shares.

use std::cell::{Cell, RefCell};

use godot::classes::Engine;
use godot::prelude::*;
use motion::ResolverBuffers;
use rustc_hash::FxHashMap;

use super::frame_context::{FrameContext, FrameId};
use super::probe::Probe;
use super::space_cache::SpaceCache;

/// What has not been used for this many frames is evicted, after at most twice as many.
const EVICTION_INTERVAL: u32 = 120;

struct Cache {
    probe: Probe,
    spaces: FxHashMap<Rid, SpaceCache>,
    buffers: ResolverBuffers,
    frame: FrameId,
    frame_count: u32,
}

thread_local! {
    static CACHE: RefCell<Option<Cache>> = const { RefCell::new(None) };
    static USER_COUNT: Cell<usize> = const { Cell::new(0) };
}

/// Frees the cache. Call it on the main thread, before the physics server shuts down.
pub fn release_cache() {
    CACHE.take();
}

/// Counts a character that has entered the scene tree.
pub fn add_cache_user() {
    USER_COUNT.set(USER_COUNT.get() + 1);
}

/// Counts a character that has left the scene tree. After the last one, no operation would evict
/// the cached bodies, so they are dropped now.
pub fn remove_cache_user() {
    USER_COUNT.set(USER_COUNT.get().saturating_sub(1));
    if USER_COUNT.get() == 0 {
        CACHE.with_borrow_mut(|cache| {
            cache.iter_mut().flat_map(|cache| cache.spaces.values_mut()).for_each(SpaceCache::clear);
        });
    }
}

/// Exclusive access to the cache of one space.
pub struct CacheAccess<'a> {
    pub probe: &'a mut Probe,
    /// `None` if the space cannot be read.
    pub space: Option<&'a mut SpaceCache>,
    pub buffers: &'a mut ResolverBuffers,
}

/// Calls `operation`, which must not run a script, with the cache of the valid `context.space`.
pub fn with_cache<R>(context: FrameContext, operation: impl FnOnce(&mut CacheAccess) -> R) -> R {
    CACHE.with_borrow_mut(|cache| {
        let Cache { probe, spaces, buffers, frame, frame_count } = cache.get_or_insert_with(|| {
            let (spaces, buffers, frame) = Default::default();
            Cache { probe: Probe::new(), spaces, buffers, frame, frame_count: 0 }
        });
        if probe.is_threaded && !Engine::singleton().is_in_physics_frame() {
            // Whether a cached body still exists is unknown until the next physics frame, so the
            // operation reads a new copy of the bodies that it needs.
            let mut space = spaces.get(&context.space).map(|space| SpaceCache::new(context.space, space.state.clone()));
            return operation(&mut CacheAccess { probe, space: space.as_mut(), buffers });
        }
        if std::mem::replace(frame, context.frame) != context.frame {
            *frame_count = (*frame_count + 1) % EVICTION_INTERVAL;
            if *frame_count == 0 {
                spaces.retain(|&rid, space| space.evict_unused() || rid == context.space);
            }
            spaces.values_mut().for_each(SpaceCache::start_frame);
        }
        if !spaces.contains_key(&context.space)
            && let Some(state) = probe.server.space_get_direct_state(context.space)
        {
            spaces.insert(context.space, SpaceCache::new(context.space, state));
        }
        operation(&mut CacheAccess { probe, space: spaces.get_mut(&context.space), buffers })
    })
}
