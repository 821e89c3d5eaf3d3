//! The order of the stages in one step.

use std::ops::Deref;

use glam::DVec2;

use super::air::Substep;
use super::contacts::StepContacts;
use super::state::State;
use super::{air, ground, overlap, platform, walk};
use crate::collision::{Bounds, CastFilter, Resolver};
use crate::moves::MoveSet;
use crate::state::{BodyConfig, Context};
use crate::trajectory::{TIME_EPSILON, Tuning};

/// Bounds the cost of a step at extreme speeds.
const MAX_SUBSTEP_COUNT: f64 = 1024.0;

/// The inputs of a step other than the state.
pub(crate) struct Environment<'a> {
    pub tuning: &'a Tuning,
    pub config: &'a dyn Deref<Target = BodyConfig>,
    pub resolver: Resolver<'a>,
    /// In a prediction platforms stand still, and the floor keeps its last measured velocity.
    pub is_prediction: bool,
}

impl<'w> Environment<'w> {
    pub fn split<'a>(&'a mut self, state: &'a mut State) -> (Context<'a, 'w>, &'a mut MoveSet) {
        let Self { tuning, config, resolver, .. } = self;
        let context =
            Context { core: &mut state.core, tuning, config: *config, resolver, platform_displacement: DVec2::ZERO };
        (context, &mut state.moves)
    }

    /// Advances `state` by `delta` seconds of its own time and `world_delta` of the world's.
    pub fn step(&mut self, state: &mut State, delta: f64, world_delta: f64) -> StepContacts {
        let (tuning, is_prediction) = (self.tuning, self.is_prediction);
        let mut contacts = StepContacts::default();
        let (mut context, moves) = self.split(state);
        let core = &*context.core;
        let estimate = core.frame.to_world(core.velocity * delta).clamp_length_max(64.0);
        context.resolver.prepare_region(Bounds::from_corners(core.position, core.position + estimate));
        ground::detect_initial_ground(&mut context);
        let ground = context.core.ground;
        let is_moving_platform = context.core.platform.is_some_and(|anchor| anchor.timing.is_some());
        context.platform_displacement = platform::advance_anchor(&mut context, world_delta);
        if is_prediction && is_moving_platform {
            context.core.ground = ground;
        }
        if delta > 0.0 {
            moves.begin_step(&mut context);
        }
        overlap::resolve_start_position(&mut context, &mut contacts, world_delta);
        if delta <= 0.0 {
            walk::walk(&mut context, moves, &mut contacts, 0.0, 0.0);
            return contacts;
        }

        let mut start_time = 0.0;
        while delta - start_time > TIME_EPSILON || start_time == 0.0 {
            let duration = state.get_substep_time(tuning, delta - start_time, delta / MAX_SUBSTEP_COUNT);
            let start_vertical_speed = state.core.velocity.y;
            let displacement = state.integrate(tuning, duration);
            let (mut context, moves) = self.split(state);
            if context.core.is_on_floor() {
                walk::walk(&mut context, moves, &mut contacts, displacement.x, duration);
            } else {
                let substep = Substep { displacement, start_vertical_speed, start_time, duration };
                air::fly(&mut context, moves, &mut contacts, substep);
            }
            start_time += duration;
        }

        let (mut context, moves) = self.split(state);
        moves.end_step(&mut context, delta);
        finish_contacts(&mut context, &mut contacts);
        // Adding zero turns a negative zero into a positive one, so that equal states have equal bytes.
        (context.core.position, context.core.velocity) = (context.core.position + 0.0, context.core.velocity + 0.0);
        state.report_motion_state(tuning);
        contacts
    }
}

/// Drops a wall that the body has since left, and anchors an airborne body to the one it touches.
fn finish_contacts(context: &mut Context, contacts: &mut StepContacts) {
    let position = context.core.position;
    if let Some(wall) = contacts.wall.filter(|wall| wall.position != position) {
        let displacement = -wall.normal * context.resolver.get_tolerances().touch;
        let contact = context.resolver.cast(position, displacement, CastFilter::All);
        contacts.wall = contact.filter(|contact| !context.is_floor(contact) && !context.is_ceiling(contact));
    }
    // A body that has moved on from a ceiling to a wall is reported at the wall alone.
    if let Some(ceiling) = contacts.ceiling.filter(|ceiling| contacts.wall.is_some() && ceiling.position != position) {
        let displacement = -ceiling.normal * context.resolver.get_tolerances().touch;
        let contact = context.resolver.cast(position, displacement, CastFilter::All);
        contacts.ceiling = contact.filter(|contact| context.is_ceiling(contact));
    }
    if !context.core.is_on_floor() {
        (contacts.floor, context.core.platform) = (None, None);
        if let Some(wall) = contacts.wall.filter(|_| context.core.get_wall_side() != 0) {
            platform::attach(context, &wall, context.config.platform_wall_layers);
        }
    }
    // A corner that touches the body's side has no normal of its own to report beside the ceiling's.
    contacts.wall.take_if(|wall| !wall.is_face && contacts.ceiling.is_some());
}
