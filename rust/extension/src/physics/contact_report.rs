//! Makes the engine's flags, normals, slide collisions and real velocity describe a resolved step.
//!
//! They have no setters, so `move_and_slide()` is given a straight move that has the step's
//! displacement and ends in the step's contact. The first of several attempts that succeeds stands.

use godot::classes::CharacterBody2D;
use godot::prelude::*;
use motion::{BodyId, BodyKind, BodyShape, Contact, DVec2, StepContacts};

use super::cached_body::{to_body_id, to_rid};
use super::probe::{Probe, TestMotion};
use super::publish::ServerMove;
use super::slide_call::{SlideCall, SlideKind, slide_freely, slide_without_platform, snap_to_floor};
use super::slide_plan::{INSETS, Inset, SlidePlan, Surface};
use super::source::{MIN_CONTACT_DEPTH, get_min_margin, get_rounding_error};
use super::space_cache::SpaceCache;
use crate::convert::{from_godot, to_godot};

/// An attempt fails if the engine's real velocity is off by more than this, in px/s, plus rounding.
const MAX_VELOCITY_ERROR: f64 = 0.75;
/// An attempt fails if the cosine between the engine's normal and the contact's is less than this.
const MIN_NORMAL_COSINE: f64 = 0.99;
/// An attempt is repeated at most this many times, with a correction or without a body in its way.
const MAX_RETRY_COUNT: usize = 4;

pub struct ContactReport<'a> {
    pub node: &'a mut Gd<CharacterBody2D>,
    pub probe: &'a mut Probe,
    pub space: &'a SpaceCache,
    pub shape: &'a BodyShape,
    pub basis: Transform2D,
    pub contacts: &'a StepContacts,
    /// The floor of the previous report.
    pub previous_floor: Option<BodyId>,
    pub start: DVec2,
    pub end: DVec2,
    /// The engine's time step.
    pub delta: f64,
}

/// What a call must report. A part that is `None` is not checked.
#[derive(Clone, Copy)]
struct Target {
    kind: SlideKind,
    displacement: Option<DVec2>,
    normal: Option<DVec2>,
}

impl ContactReport<'_> {
    /// Returns whether the engine's flags equal the contacts. It leaves the node's transform and
    /// velocity unspecified.
    pub fn apply(&mut self) -> bool {
        let StepContacts { floor, wall, ceiling, .. } = *self.contacts;
        let (kind, contact) = match (wall, ceiling, floor) {
            (Some(wall), Some(_), _) => (SlideKind::WallAndCeiling, wall),
            (Some(wall), None, _) => (SlideKind::Wall, wall),
            (None, Some(ceiling), _) => (SlideKind::Ceiling, ceiling),
            (None, None, Some(floor)) => (SlideKind::Floor, floor),
            (None, None, None) => {
                self.slide_without_contact();
                return true;
            }
        };
        let displacement = (self.delta > 0.0).then(|| self.end - self.start);
        let target = Target { kind, displacement, normal: Some(contact.normal) };
        let mut is_reported = self.try_insets(&contact, target);
        if !is_reported && kind == SlideKind::Floor {
            self.slide_without_contact();
            is_reported = true;
        }
        // The flags take precedence over the normal and the real velocity.
        is_reported = is_reported
            || self.try_insets(&contact, Target { normal: None, ..target })
            || self.try_insets(&contact, Target { kind, displacement: None, normal: None });
        if !is_reported && kind == SlideKind::WallAndCeiling {
            is_reported = self.try_isolated_corner(&contact, target);
        }
        is_reported && floor.is_none_or(|floor| self.node.is_on_floor() || self.report_floor(&floor))
    }

    /// Makes the move of a step that has no contacts, and returns whether the engine finds none either.
    pub fn slide_in_open_air(&mut self) -> bool {
        let velocity = self.move_to_start();
        self.node.set_velocity(velocity);
        !slide_without_platform(self.node)
    }

    fn slide_without_contact(&mut self) {
        let velocity = self.move_to_start();
        slide_freely(self.node, self.probe, velocity);
    }

    /// Returns the velocity that reaches the end.
    fn move_to_start(&mut self) -> Vector2 {
        let from = self.get_transform(1.0, self.start);
        if self.node.get_global_transform() != from {
            self.node.set_global_transform(from);
        }
        self.to_velocity(self.end - self.start)
    }

    fn to_velocity(&self, displacement: DVec2) -> Vector2 {
        if self.delta > 0.0 { to_godot(displacement / self.delta) } else { Vector2::ZERO }
    }

    fn get_transform(&self, scale: f64, origin: DVec2) -> Transform2D {
        Transform2D { origin: to_godot(origin), ..self.basis * scale as f32 }
    }

    /// Returns `contact` as the server has it.
    fn get_surface(&self, contact: &Contact, inset: Inset) -> Surface {
        Surface::new(self.shape, self.space.get_touching_position(self.probe, contact), contact.normal, inset)
    }

    /// Tries a wall and a ceiling in a server that has both where the resolver does, and ignores
    /// every other body near them.
    #[cold]
    fn try_isolated_corner(&mut self, wall: &Contact, target: Target) -> bool {
        let sides = [self.contacts.wall, self.contacts.ceiling].into_iter().flatten();
        let moved: Vec<_> = sides
            .clone()
            .filter_map(|side| self.space.get_character_node(side.body))
            .filter_map(ServerMove::new)
            .collect();
        self.probe.wait_for_commands();
        let (from, margin) = (self.get_transform(1.0, wall.position), self.shape.get_tolerances().size as f32 / 4.0);
        let rid = self.node.get_rid();
        let mut others = self.probe.find_colliders(rid, TestMotion { from, motion: Vector2::ZERO, margin }, None);
        others.retain(|&other| sides.clone().all(|side| side.body != to_body_id(other)));
        others.iter().for_each(|&other| self.probe.server.body_add_collision_exception(rid, other));
        self.probe.wait_for_commands();
        let is_reported = [target.displacement, None]
            .into_iter()
            .any(|displacement| self.try_insets(wall, Target { displacement, normal: None, ..target }));
        others.iter().for_each(|&other| self.probe.server.body_remove_collision_exception(rid, other));
        drop(moved);
        self.probe.wait_for_commands();
        is_reported
    }

    fn try_insets(&mut self, contact: &Contact, target: Target) -> bool {
        INSETS.into_iter().any(|inset| self.try_inset(contact, target, inset))
    }

    fn try_inset(&mut self, contact: &Contact, target: Target, inset: Inset) -> bool {
        let (mut surface, displacement) = (self.get_surface(contact, inset), target.displacement.unwrap_or_default());
        if let Some(ceiling) = self.contacts.ceiling.filter(|_| target.kind == SlideKind::WallAndCeiling) {
            let other = self.get_surface(&ceiling, inset);
            let plans = [surface.plan_corner(&other, displacement), other.plan_corner(&surface, displacement)];
            return plans.into_iter().any(|plan| plan.from.is_finite() && self.try_plan(target, inset, plan));
        }
        if let Some(floor) = self.contacts.floor.filter(|_| target.kind != SlideKind::Floor) {
            // The floor is reported afterwards, and must be outside the margin until then.
            surface.move_clear_of(&self.get_surface(&floor, inset));
        }
        let (approach, max_error) = (-displacement.dot(surface.normal), self.get_max_error());
        if approach < -max_error
            && target.kind == SlideKind::Floor
            && let Some(carry) = self.get_carry(contact, surface.position - displacement)
        {
            let plan = surface.plan_graze(displacement - carry);
            let plan = SlidePlan { from: plan.from - carry, ..plan };
            if self.try_plan(Target { kind: SlideKind::CarriedFloor, ..target }, inset, plan) {
                return true;
            }
        }
        ((-max_error..0.9 * surface.margin).contains(&approach)
            && self.try_plan(target, inset, surface.plan_graze(displacement)))
            || (approach > get_min_margin(surface.position)
                && self.try_plan(target, inset, surface.plan_impact(displacement)))
            || [false, true]
                .into_iter()
                .any(|is_touching| self.try_plan(target, inset, surface.plan_overlap(displacement, is_touching)))
    }

    /// Returns the tolerance of a call's travel, in px.
    fn get_max_error(&self) -> f64 {
        MAX_VELOCITY_ERROR * self.delta + 2.0 * get_rounding_error(self.end)
    }

    fn try_plan(&mut self, target: Target, inset: Inset, mut plan: SlidePlan) -> bool {
        let (rid, mut excluded) = (self.node.get_rid(), arrayvec::ArrayVec::<Rid, MAX_RETRY_COUNT>::new());
        let (mut retry_count, mut previous_error) = (0, f64::INFINITY);
        let is_reported = loop {
            let (from, velocity) = (self.get_transform(inset.scale, plan.from), self.to_velocity(plan.motion));
            let call = SlideCall { kind: target.kind, from, velocity, margin: plan.margin as f32 };
            let has_collided = call.run(self.node);
            let travel = from_godot(self.node.get_real_velocity()) * self.delta;
            let error = target.displacement.map_or(DVec2::ZERO, |displacement| travel - displacement);
            if has_collided && error.length() <= self.get_max_error() && self.has_expected_contact(target) {
                break true;
            } else if retry_count == MAX_RETRY_COUNT {
                break false;
            } else if let Some(other) = self.find_unexpected_body() {
                // The server has other characters at their previous positions.
                self.probe.server.body_add_collision_exception(rid, other);
                self.probe.wait_for_commands();
                excluded.push(other);
            } else if (self.get_max_error()..previous_error / 2.0).contains(&error.length()) {
                plan.correct(error);
                previous_error = error.length();
            } else {
                break false;
            }
            retry_count += 1;
        };
        for other in excluded {
            self.probe.server.body_remove_collision_exception(rid, other);
            self.probe.wait_for_commands();
        }
        is_reported
    }

    /// Returns the displacement that the engine gives a body at `position` that stands on `floor`.
    fn get_carry(&self, floor: &Contact, position: DVec2) -> Option<DVec2> {
        (floor.kind != BodyKind::Static && self.previous_floor == Some(floor.body) && self.node.is_on_floor())
            .then_some(())?;
        let state = self.probe.server.clone().body_get_direct_state(to_rid(floor.body))?;
        let velocity = state.get_velocity_at_local_position(to_godot(position) - state.get_transform().origin);
        velocity.is_finite().then(|| from_godot(velocity) * self.delta)
    }

    fn has_expected_contact(&self, target: Target) -> bool {
        let node = &*self.node;
        let is_expected = |normal| target.normal.is_none_or(|other| from_godot(normal).dot(other) >= MIN_NORMAL_COSINE);
        if matches!(target.kind, SlideKind::Floor | SlideKind::CarriedFloor) {
            return node.is_on_floor_only() && is_expected(node.get_floor_normal());
        }
        node.is_on_wall() == self.contacts.wall.is_some()
            && node.is_on_ceiling() == self.contacts.ceiling.is_some()
            && (self.contacts.floor.is_some() || !node.is_on_floor())
            && (self.contacts.wall.is_none() || is_expected(node.get_wall_normal()))
    }

    /// Returns a body that the last call collided with, and that is not its intended contact.
    fn find_unexpected_body(&mut self) -> Option<Rid> {
        let StepContacts { floor, wall, ceiling, .. } = self.contacts;
        let intended = if wall.is_some() || ceiling.is_some() { [wall, ceiling] } else { [floor, floor] };
        (0..self.node.get_slide_collision_count())
            .filter_map(|index| Some(self.node.get_slide_collision(index)?.get_collider_rid()))
            .find(|&rid| intended.iter().all(|contact| contact.is_none_or(|contact| contact.body != to_body_id(rid))))
    }

    fn report_floor(&mut self, floor: &Contact) -> bool {
        INSETS.into_iter().any(|inset| {
            let mut surface = self.get_surface(floor, inset);
            if let Some(wall) = self.contacts.wall {
                surface.move_clear_of(&self.get_surface(&wall, inset));
            }
            let Surface { normal, position, margin } = surface;
            let from = self.get_transform(inset.scale, position + normal * margin * (1.0 - MIN_CONTACT_DEPTH / 2.0));
            snap_to_floor(self.node, from, margin as f32, 2.0 * margin as f32);
            self.node.is_on_floor()
        })
    }
}
