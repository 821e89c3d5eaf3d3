//! Rejects invalid values and calls, with one error that names the node and the cause.

use godot::init::is_main_thread;
use godot::prelude::*;
use motion::{Limits, OutOfRangeError};

use super::JumpCharacter;
use crate::physics::BodyContext;

/// Far beyond the range in which an f32 position can distinguish two tiles.
const COORDINATES: Limits = Limits::between(-1e9, 1e9);

impl JumpCharacter {
    pub(super) fn get_label(&self) -> String {
        let node = self.base();
        let has_path = is_main_thread() && node.is_inside_tree();
        let name = if has_path { node.get_path().to_string() } else { node.get_name().to_string() };
        format!("JumpCharacter \"{name}\"")
    }

    pub(super) fn report_error(&self, topic: &'static str, message: String) {
        self.errors.report(topic, message, || self.get_label());
    }

    /// A scene sets a node's properties before its name, so the error may have to wait for that.
    pub(super) fn report_stored_value_error(&mut self, error: OutOfRangeError) {
        if self.base().get_name().is_empty() {
            self.pending_errors.retain(|pending| pending.name != error.name);
            self.pending_errors.push(error);
        } else {
            self.report_error(error.name, error.to_string());
        }
    }

    pub(super) fn report_pending_errors(&mut self) {
        for error in std::mem::take(&mut self.pending_errors) {
            self.report_error(error.name, error.to_string());
        }
    }

    pub(super) fn validate(&self, limits: Limits, name: &'static str, value: f64) -> bool {
        limits.validate(name, value).inspect_err(|error| self.report_error(name, error.to_string())).is_ok()
    }

    pub(super) fn validate_vector(&self, name: &'static str, vector: Vector2) -> bool {
        let is_valid = COORDINATES.contains(vector.x.into()) && COORDINATES.contains(vector.y.into());
        if !is_valid {
            self.report_error(name, format!("{name} must have x and y {COORDINATES}, not {vector}"));
        }
        is_valid
    }

    /// Clamps a finite `value`, since a sum of stick and key input often exceeds 1.
    pub(super) fn validate_move_input(&self, name: &'static str, value: f64) -> Option<f64> {
        let value = if value.is_finite() { value.clamp(-1.0, 1.0) } else { value };
        self.validate(Limits::between(-1.0, 1.0), name, value).then_some(value)
    }

    /// The physics server answers queries on the main thread only.
    pub(super) fn validate_thread(&self, method: &'static str) -> bool {
        let is_valid = is_main_thread() || !self.base().is_inside_tree();
        if !is_valid {
            self.report_error(
                method,
                format!("{method}() must be called on the main thread while the node is in the scene tree"),
            );
        }
        is_valid
    }

    pub(super) fn validate_space(&self, method: &'static str, context: &BodyContext) -> bool {
        let is_valid = context.frame.space.is_valid();
        if !is_valid {
            self.report_error(method, format!("{method}() needs the node to be in the scene tree, and not disabled"));
        }
        is_valid
    }
}
