//! Runs an operation of the `motion` crate on the node's state, or on a copy of it.

use std::sync::PoisonError;

use godot::prelude::*;
use motion::{CharacterController, StepContacts};

use super::JumpCharacter;
use super::script_writes::{ScriptWrites, SyncedProperties};
use crate::convert::to_godot;
use crate::physics::{BodyContext, PhysicsBody, WorldError, publish_position};

impl JumpCharacter {
    /// Calls `operation` on a copy of the state. Returns `None` after an error.
    #[cfg(feature = "editor")]
    pub fn run_simulation<R>(&self, operation: impl FnOnce(&mut CharacterController) -> R) -> Option<R> {
        self.run_query("predict_jump", operation)
    }

    /// Calls `operation` on a copy of the state, for the script's call of `method`.
    pub(super) fn run_query<R>(
        &self,
        method: &'static str,
        operation: impl FnOnce(&mut CharacterController) -> R,
    ) -> Option<R> {
        self.simulate_copy(&self.create_context(method)?, operation)
    }

    /// Calls `operation` on the state, for the script's call of `method`, and updates the node.
    pub(super) fn run_operation<R>(
        &mut self,
        method: &'static str,
        operation: impl FnOnce(&mut CharacterController) -> R,
    ) -> Option<R> {
        let context = self.begin_move(method)?;
        let writes = self.read_script_writes(&context);
        let result = self.apply_operation(&context, &writes, false, operation);
        self.write_properties(&context, false);
        result
    }

    /// Returns the context for a script's call of `method`. The script may have changed the level.
    pub(super) fn create_context(&self, method: &'static str) -> Option<BodyContext> {
        self.validate_thread(method)
            .then(|| BodyContext::new(self.base().clone()))
            .inspect(BodyContext::invalidate_level)
    }

    /// As [`Self::create_context`], for a method that may move the node.
    pub(super) fn begin_move(&self, method: &'static str) -> Option<BodyContext> {
        if self.is_moving {
            self.report_error(
                "move",
                "cannot be moved from a notification of its own move; use the stepped signal".into(),
            );
            return None;
        }
        self.create_context(method)
    }

    pub(super) fn simulate_copy<R>(
        &self,
        context: &BodyContext,
        operation: impl FnOnce(&mut CharacterController) -> R,
    ) -> Option<R> {
        let writes = self.synced.find_writes(context, self.state.core.is_on_floor());
        let mut physics = self.physics.lock().unwrap_or_else(PoisonError::into_inner);
        let result = physics.control(context, (&mut self.state.clone(), &self.tuning), false, |controller| {
            writes.apply(controller);
            operation(controller)
        });
        result.inspect_err(|&error| self.report_world_error(error)).ok()
    }

    /// Returns the valid writes, and reports the others.
    pub(super) fn read_script_writes(&mut self, context: &BodyContext) -> ScriptWrites {
        let writes = self.synced.find_writes(context, self.state.core.is_on_floor());
        for error in &writes.errors {
            self.report_error(error.get_property_name(), error.to_string());
            if let super::script_writes::ScriptWriteError::UpDirection(_) = error {
                context.node.clone().set_up_direction(self.synced.up_direction);
            }
        }
        if writes.has_second_move {
            self.get_physics_body().invalidate_report();
            if !std::mem::replace(&mut self.has_warned_of_second_move, true) {
                godot_warn!(
                    "{}: its script calls move_and_slide(), which the node already does. That move was undone. \
                     Remove the call, and set move_input or velocity instead.",
                    self.get_label()
                );
            }
        }
        writes
    }

    /// Applies `writes` and then `operation` to the state. After an error, only a written position
    /// applies, so that a script can move the body away from the cause.
    pub(super) fn apply_operation<R>(
        &mut self,
        context: &BodyContext,
        writes: &ScriptWrites,
        is_verified: bool,
        operation: impl FnOnce(&mut CharacterController) -> R,
    ) -> Option<R> {
        let original_state = self.state.clone();
        let physics = self.physics.get_mut().unwrap_or_else(PoisonError::into_inner);
        let result = physics.control(context, (&mut self.state, &self.tuning), is_verified, |controller| {
            writes.apply(controller);
            operation(controller)
        });
        if let Err(error) = result {
            self.state = original_state;
            self.state.core.position = writes.position.unwrap_or(self.state.core.position);
            self.report_world_error(error);
        }
        result.ok()
    }

    fn report_world_error(&self, error: WorldError) {
        self.report_error("level", format!("cannot move, because {error}"));
    }

    pub(super) fn get_physics_body(&mut self) -> &mut PhysicsBody {
        self.physics.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Moves the node to the state's position without a sweep, and gives it the flags of `contacts`.
    pub(super) fn place_node(&mut self, context: &BodyContext, contacts: &StepContacts) {
        let position = to_godot(self.state.core.position);
        self.get_physics_body().report(context, [position; 2], contacts);
        self.write_properties(context, true);
        self.frame_travel.discard_steps();
        self.synced.is_placement_pending = !context.node.is_inside_tree();
        publish_position(&context.node);
    }

    /// Sets the node's transform and velocity from the state. `is_transform_dirty` tells that the
    /// transform is no longer the one in `context`.
    pub(super) fn write_properties(&mut self, context: &BodyContext, is_transform_dirty: bool) {
        let (mut node, core) = (context.node.clone(), &self.state.core);
        let position = to_godot(core.position);
        let velocity = to_godot(core.get_frame().to_world(core.get_velocity()) + 0.0);
        node.set_velocity(velocity);
        let up_direction = node.get_up_direction();
        self.synced = SyncedProperties { position: Some(position), velocity, up_direction, ..self.synced };
        let has_moved = position != context.transform.global.origin;
        if !has_moved && !is_transform_dirty {
            return;
        }
        let transform = context.transform.get_local_at(&node, position);
        let is_notifying = node.is_local_transform_notification_enabled();
        if is_notifying {
            node.set_notify_local_transform(false);
        }
        node.set_transform(transform);
        self.synced.position = Some(node.get_global_position());
        if has_moved {
            context.update_cache();
        }
        if is_notifying {
            node.set_notify_local_transform(true);
            self.is_moving = true;
            // While this guard lives, the notified script may call the node.
            let guard = self.base_mut();
            node.set_transform(transform);
            drop(guard);
            self.is_moving = false;
        }
    }
}
