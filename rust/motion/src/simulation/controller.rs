//! The operations on a character.

use std::ops::Deref;

use glam::{BVec2, DVec2};

use super::contacts::StepContacts;
use super::state::State;
use super::step::Environment;
use super::{ground, platform};
use crate::collision::{CastFilter, Contact, Resolver};
use crate::moves::{self, MoveSet};
use crate::state::{BodyConfig, CONTACT_REACH, Context, Event, Frame, GroundState, Rise};
use crate::trajectory::Tuning;

/// A body that is moved farther than this has not walked off a ledge, and gets no coyote time, in px.
const MAX_NUDGE_DISTANCE: f64 = 4.0;

/// Borrows the parts of a character for one or more operations, during which the world does not change.
pub struct CharacterController<'a> {
    pub state: &'a mut State,
    pub(crate) environment: Environment<'a>,
}

impl<'a> CharacterController<'a> {
    /// `config` is dereferenced only on contact, so it may be a lazy value.
    pub fn new(
        state: &'a mut State,
        tuning: &'a Tuning,
        config: &'a dyn Deref<Target = BodyConfig>,
        resolver: Resolver<'a>,
    ) -> Self {
        Self { state, environment: Environment { tuning, config, resolver, is_prediction: false } }
    }

    pub fn get_tuning(&self) -> &'a Tuning {
        self.environment.tuning
    }

    pub fn get_resolver(&mut self) -> &mut Resolver<'a> {
        &mut self.environment.resolver
    }

    /// Advances by `delta` seconds of the character's own time, during which `world_delta` seconds
    /// pass for platforms. At a `delta` of 0 the body only rides its platform.
    pub fn step(&mut self, delta: f64, world_delta: f64) -> StepContacts {
        self.environment.step(self.state, delta, world_delta)
    }

    /// Returns whether a press now would jump in the next step.
    pub fn can_jump(&mut self) -> bool {
        let (mut context, _) = self.split_grounded();
        context.tuning.settings.jump_enabled
            && !context.core.is_dashing()
            && (moves::get_ground_jump_kind(context.core).is_some()
                || context.core.air_jumps_left > 0
                || moves::find_jump_wall(&mut context).is_some())
    }

    /// Rises exactly `height` from the current position.
    pub fn launch(&mut self, height: f64) {
        moves::launch(&mut self.split().0, height);
    }

    /// Sets the local `velocity`, and suspends steering and braking for `lock_time`.
    pub fn knock_back(&mut self, velocity: DVec2, lock_time: f64) {
        moves::knock_back(&mut self.split().0, velocity, lock_time);
    }

    /// Starts a dash along the local `direction`, and returns whether one was allowed.
    pub fn dash(&mut self, direction: DVec2) -> bool {
        let (mut context, moves) = self.split_grounded();
        moves.dash.start(&mut context, direction)
    }

    /// Leaves the one-way platform under the body. Returns false if there is none.
    pub fn drop_through(&mut self) -> bool {
        let (mut context, _) = self.split_grounded();
        context.platform_displacement = platform::get_displacement(&mut context, 0.0);
        moves::drop_through(&mut context)
    }

    /// Continues from the local `velocity`, of which the game changed the axes in `is_changed`.
    pub fn write_velocity(&mut self, velocity: DVec2, is_changed: BVec2) {
        let (mut context, moves) = self.split();
        moves.velocity_write.apply(&mut context, velocity, is_changed);
    }

    /// Continues from `position`, with the same velocity.
    pub fn write_position(&mut self, position: DVec2) {
        let (mut context, _) = self.split();
        let is_far = std::mem::replace(&mut context.core.position, position).distance(position) > MAX_NUDGE_DISTANCE;
        if is_far {
            (context.core.wall, context.core.platform) = (None, None);
            context.core.cancel_plan(context.tuning);
        }
        if !context.core.is_on_floor() {
            return;
        }
        let carried = position + platform::get_displacement(&mut context, 0.0);
        let reach = context.config.floor_snap_length.max(CONTACT_REACH);
        let has_floor = [position, carried].into_iter().any(|origin| {
            let origin = context.resolver.resolve_level_overlaps(origin).position;
            context.find_floor(origin, reach, CastFilter::All).is_some()
        });
        match (has_floor, is_far) {
            (true, _) => {}
            (false, true) => context.core.leave_ground(),
            (false, false) => context.walk_off(),
        }
    }

    /// Continues in `frame`. A body that stays on its floor keeps its speed along it, as on a planet;
    /// any other keeps its velocity in the world.
    pub fn write_frame(&mut self, frame: Frame) {
        let (context, moves) = self.split();
        let (core, tuning) = (context.core, context.tuning);
        let old_frame = std::mem::replace(&mut core.frame, frame);
        let convert = |vector: DVec2| frame.to_local(old_frame.to_world(vector));
        let is_floor = |normal: DVec2| convert(normal).y >= context.config.min_floor_cosine;
        if let Some(normal) = core.ground.get_floor_normal().filter(|&normal| is_floor(normal)) {
            let velocity = convert(core.ground.get_floor_velocity()).as_vec2();
            core.ground = GroundState::Floor { normal: convert(normal).normalize().as_vec2(), velocity };
            return;
        }
        core.velocity = convert(core.velocity);
        if let Some(motion) = &mut moves.dash.motion {
            motion.velocity = convert(motion.velocity);
        }
        core.cancel_plan(tuning);
        let rise = core.rise.filter(|_| is_floor(DVec2::Y) && core.velocity.y > 0.0 && tuning.has_gravity());
        core.rise = rise.map(|rise| Rise::new(tuning.gravity.rise.get_height(core.velocity.y), rise.cut));
        if core.ground != GroundState::Unknown && !(is_floor(DVec2::Y) && core.ground.is_air()) {
            core.leave_ground();
            (core.ground, core.wall, core.platform) = (GroundState::AIR, None, None);
        }
    }

    /// Follows a character that is simulated elsewhere, and has reached `position` with the local
    /// `velocity`. It derives the ground state and the events from these.
    pub fn follow(&mut self, position: DVec2, velocity: DVec2) -> StepContacts {
        let (mut context, _) = self.split();
        let previous_speed = context.core.velocity.y;
        context.core.position = position;
        let reach = context.config.floor_snap_length.max(CONTACT_REACH);
        let floor = context.find_floor(
            position + context.core.frame.get_up() * CONTACT_REACH,
            reach + CONTACT_REACH,
            CastFilter::All,
        );
        if let Some(floor) = &floor {
            if context.core.ground == GroundState::Unknown {
                ground::stand_on(&mut context, floor);
            }
            ground::land(&mut context, floor, (-previous_speed).max(0.0));
        } else {
            if context.core.ground.is_supported() && velocity.y > 0.0 {
                context.core.events.push(Event::Jumped(crate::state::JumpKind::Ground));
            } else if context.core.ground.is_air() && previous_speed > 0.0 && velocity.y <= 0.0 {
                context.core.events.push(Event::ApexReached);
            }
            context.core.leave_ground();
        }
        let core = context.core;
        (core.position, core.rise, core.jump_press, core.platform) = (position, None, None, None);
        core.velocity = if floor.is_some() { velocity.with_y(0.0) } else { velocity };
        if core.velocity.x != 0.0 {
            core.facing = crate::state::get_side(core.velocity.x);
        }
        self.state.report_motion_state(self.environment.tuning);
        StepContacts { floor, ..StepContacts::default() }
    }

    /// Returns the contacts of the floor and the wall that the state refers to, without a step.
    pub fn find_contacts(&mut self) -> StepContacts {
        let (mut context, _) = self.split();
        let (position, side) =
            (context.core.position + platform::get_displacement(&mut context, 0.0), context.core.get_wall_side());
        let reach = context.config.floor_snap_length.max(CONTACT_REACH);
        let floor = context.core.is_on_floor().then(|| context.find_floor(position, reach, CastFilter::All)).flatten();
        let wall = (side != 0).then(|| context.find_wall(side, CONTACT_REACH)).flatten();
        StepContacts { floor, wall, ..StepContacts::default() }
    }

    /// Returns the floor that is at most `reach` below the body at `origin`.
    pub fn find_floor(&mut self, origin: DVec2, reach: f64) -> Option<Contact> {
        self.split().0.find_floor(origin, reach, CastFilter::All)
    }

    pub(crate) fn split(&mut self) -> (Context<'_, 'a>, &mut MoveSet) {
        self.environment.split(self.state)
    }

    /// As [`Self::split`], after detecting the floor of a newly positioned body.
    pub(crate) fn split_grounded(&mut self) -> (Context<'_, 'a>, &mut MoveSet) {
        let (mut context, moves) = self.split();
        ground::detect_initial_ground(&mut context);
        (context, moves)
    }
}
