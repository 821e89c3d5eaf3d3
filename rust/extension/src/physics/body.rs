//! The engine side of one character.

use std::cell::LazyCell;

use godot::classes::CharacterBody2D;
use godot::prelude::*;
use motion::{
    BodyId, CharacterController, CollisionWorld, DVec2, Resolver, ResolverBuffers, State, StepContacts, Tuning,
};

use super::cache::{CacheAccess, with_cache};
use super::cached_body::to_body_id;
use super::contact_report::ContactReport;
use super::frame_context::FrameContext;
use super::own_shape::{OwnShape, read_body_config};
use super::publish::NodeTransform;
use super::source::LevelSource;
use super::space_cache::WorldError;
use crate::convert::{from_godot, get_basis};

/// The floor, the wall and the ceiling.
type ContactIds = [Option<BodyId>; 3];

/// The node during one operation.
pub struct BodyContext {
    pub node: Gd<CharacterBody2D>,
    rid: Rid,
    pub frame: FrameContext,
    pub transform: NodeTransform,
}

impl BodyContext {
    pub fn new(node: Gd<CharacterBody2D>) -> Self {
        let rid = node.get_rid();
        Self { frame: FrameContext::new(&node, rid), transform: NodeTransform::read(&node), rid, node }
    }

    /// Makes the next operation read the level again, although it has been read in this frame.
    pub fn invalidate_level(&self) {
        self.with_cache(|cache| cache.space.iter_mut().for_each(|space| space.epoch += 1));
    }

    /// Shows the node's current transform to other characters.
    pub fn update_cache(&self) {
        let id = to_body_id(self.rid);
        self.with_cache(|cache| cache.space.iter_mut().for_each(|space| space.refresh_known_body(cache.probe, id)));
    }

    fn with_cache<R>(&self, operation: impl FnOnce(&mut CacheAccess) -> R) -> Option<R> {
        self.frame.space.is_valid().then(|| with_cache(self.frame, operation))
    }
}

#[derive(Default)]
pub struct PhysicsBody {
    own_shape: OwnShape,
    /// The contacts that the engine's flags describe.
    reported_ids: ContactIds,
    /// Whether the engine's last move had no displacement, and is still valid.
    is_reported_at_rest: bool,
    /// Whether the last operation was a flight with no collider near it.
    is_in_open_air: bool,
    /// Whether that operation assumed an unchanged shape. In open air, a change matters only if the
    /// engine's move collides.
    is_shape_assumed: bool,
}

impl PhysicsBody {
    /// Forgets what the engine's flags describe, after something else has changed them.
    pub fn invalidate_report(&mut self) {
        (self.reported_ids, self.is_reported_at_rest, self.is_in_open_air) = ([None; 3], false, false);
    }

    /// Whether a step from the node's position to `end` needs no engine call. This is sleep: the
    /// resolver still runs, so a sleeping character reacts to every change.
    pub fn is_asleep(&self, context: &BodyContext, end: Vector2, contacts: &StepContacts) -> bool {
        self.is_reported_at_rest
            && end == context.transform.global.origin
            && self.reported_ids == get_ids(contacts)
            && context.node.is_on_floor() == contacts.floor.is_some()
            && context.node.is_on_wall() == contacts.wall.is_some()
    }

    /// Calls `operation` with a controller of `state` in the node's level, or in an empty one if the
    /// node has none. With `is_verified`, the caller must check the contacts with [`Self::report`].
    pub fn control<R>(
        &mut self,
        context: &BodyContext,
        (state, tuning): (&mut State, &Tuning),
        is_verified: bool,
        operation: impl FnOnce(&mut CharacterController) -> R,
    ) -> Result<R, WorldError> {
        let node = &context.node;
        let is_trusting = is_verified && !self.is_reported_at_rest;
        self.is_shape_assumed = std::mem::take(&mut self.is_in_open_air) && is_trusting;
        if !self.is_shape_assumed {
            self.is_reported_at_rest &= !self.own_shape.refresh(&context.node, context.rid, context.transform.global);
        }
        let shape = self.own_shape.shape.as_ref().map_err(|&error| error)?;
        let config = LazyCell::new(|| read_body_config(node));
        let run = |source: &mut dyn motion::CollisionSource, buffers: &mut ResolverBuffers| {
            let mut controller =
                CharacterController::new(state, tuning, &config, Resolver::new(source, shape, buffers));
            let result = operation(&mut controller);
            let resolver = controller.get_resolver();
            self.is_in_open_air = resolver.is_in_open_air();
            resolver.get_error().map_or(Ok((result, resolver.get_cast_count())), Err)
        };
        if context.frame.space.is_invalid() {
            return Ok(run(&mut &CollisionWorld::default(), &mut ResolverBuffers::default())?.0);
        }
        with_cache(context.frame, |CacheAccess { probe, space, buffers }| {
            let Some(space) = space else {
                let (result, cast_count) = run(&mut &CollisionWorld::default(), buffers)?;
                return if cast_count == 0 { Ok(result) } else { Err(WorldError::SpaceUnavailable) };
            };
            let mut source = LevelSource {
                probe,
                space,
                rid: context.rid,
                mask: node.get_collision_mask(),
                basis: get_basis(context.transform.global),
                shapes: &self.own_shape.list,
                size: shape.get_tolerances().size,
                trusted_ids: if is_trusting { &self.reported_ids } else { &[] },
                error: None,
            };
            let (result, _) = run(&mut source, buffers)?;
            source.error.map_or(Ok(result), Err)
        })
    }

    /// Calls `move_and_slide()` so that the engine describes a move from `start` to `end` with
    /// `contacts`, and returns whether its flags agree. The caller then sets the transform and velocity.
    pub fn report(&mut self, context: &BodyContext, [start, end]: [Vector2; 2], contacts: &StepContacts) -> bool {
        let is_shape_assumed = std::mem::take(&mut self.is_shape_assumed);
        self.is_in_open_air &= get_ids(contacts) == [None; 3];
        if is_shape_assumed
            && !self.is_in_open_air
            && self.own_shape.refresh(&context.node, context.rid, context.transform.global)
        {
            return false;
        }
        let Ok(shape) = &self.own_shape.shape else { return true };
        let is_shape_assumed = is_shape_assumed && self.is_in_open_air;
        let mut node = context.node.clone();
        // No script may observe the intermediate transforms.
        let is_notifying = node.is_local_transform_notification_enabled();
        if is_notifying {
            node.set_notify_local_transform(false);
        }
        let is_reported = context.with_cache(|CacheAccess { probe, space, .. }| {
            let Some(space) = space else { return true };
            let [start, end]: [DVec2; 2] = [start, end].map(from_godot);
            let (basis, delta) = (get_basis(context.transform.global), context.frame.delta);
            let previous_floor = self.reported_ids[0];
            let mut report = ContactReport {
                node: &mut node,
                probe,
                space,
                shape,
                basis,
                contacts,
                previous_floor,
                start,
                end,
                delta,
            };
            if is_shape_assumed { report.slide_in_open_air() } else { report.apply() }
        });
        if is_notifying {
            node.set_notify_local_transform(true);
        }
        if is_reported == Some(true) {
            (self.reported_ids, self.is_reported_at_rest) =
                (get_ids(contacts), start == end && context.frame.delta > 0.0);
        } else {
            self.invalidate_report();
        }
        is_reported != Some(false)
    }
}

fn get_ids(contacts: &StepContacts) -> ContactIds {
    [&contacts.floor, &contacts.wall, &contacts.ceiling].map(|contact| contact.as_ref().map(|contact| contact.body))
}
