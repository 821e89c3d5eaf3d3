//! `debug_draw`. Its lines are internal children, so a script keeps `_draw()` and `get_children()`
//! to itself, and the node stores nothing for them.

use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{Engine, Line2D, RenderingServer};
use godot::prelude::*;
use motion::PredictionInput;

use super::JumpCharacter;
use super::lifecycle::NOTIFICATION_DEBUG_DRAW;
use crate::convert::to_godot;

const ARC: (&str, Color) = ("DebugArc", Color::from_rgba(1.0, 0.8, 0.3, 0.9));
const TRAIL: (&str, Color) = ("DebugTrail", Color::from_rgba(0.45, 0.85, 1.0, 0.9));
const MAX_TRAIL_POINT_COUNT: i32 = 180;
/// In pixels of the game's viewport, whatever the camera's zoom.
const WIDTH: f32 = 1.5;

impl JumpCharacter {
    pub(super) fn switch_debug_draw(&mut self, is_enabled: bool) {
        if std::mem::replace(&mut self.debug_draw, is_enabled) == is_enabled || Engine::singleton().is_editor_hint() {
            return;
        }
        self.base_mut().set_physics_process_internal(is_enabled);
        if !is_enabled || self.base().is_inside_tree() {
            self.queue_debug_draw();
        }
    }

    /// Deferred, so that it comes after this tick's step, and when children may be added.
    pub(super) fn queue_debug_draw(&self) {
        self.defer_notification(NOTIFICATION_DEBUG_DRAW);
    }

    pub(super) fn update_debug_draw(&mut self) {
        if !self.debug_draw {
            let lines = [ARC, TRAIL].map(|(name, _)| self.base().try_get_node_as::<Line2D>(name));
            let _reentry = self.base_mut();
            lines.into_iter().flatten().for_each(Gd::free);
        } else if self.base().is_inside_tree() && self.base().can_process() {
            let offset = self.get_feet_offset();
            let arc: PackedVector2Array = self.predict_debug_path().into_iter().map(|point| point - offset).collect();
            self.get_or_add_debug_line(ARC).set_points(&arc);
            extend_trail(&mut self.get_or_add_debug_line(TRAIL), self.base().get_global_position() - offset);
        }
    }

    fn predict_debug_path(&self) -> Vec<Vector2> {
        let path = self.run_prediction("debug_draw", None, |predictor| {
            let core = &predictor.controller.state.core;
            Some(if core.is_on_floor() && self.get_settings().jump_enabled {
                predictor.predict_jump(PredictionInput { sideways: core.controls.sideways, hold_time: f64::INFINITY })
            } else {
                predictor.trace_path(|_, _| true)
            })
        });
        path.into_iter().flat_map(|path| path.points).map(to_godot).collect()
    }

    fn get_or_add_debug_line(&mut self, (name, color): (&str, Color)) -> Gd<Line2D> {
        let mut line = self.base().try_get_node_as::<Line2D>(name).unwrap_or_else(|| {
            let mut line = Line2D::new_alloc();
            line.set_name(name);
            line.set_default_color(color);
            line.set_as_top_level(true);
            line.set_z_index(RenderingServer::CANVAS_ITEM_Z_MAX);
            line.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            line
        });
        if line.get_parent().is_none() {
            self.base_mut().add_child_ex(&line).internal(InternalMode::BACK).done();
        }
        line.set_width(WIDTH / self.base().get_canvas_transform().a.length().max(1e-3));
        line
    }
}

/// A character at rest adds nothing, so that its last jump stays visible.
fn extend_trail(trail: &mut Line2D, feet: Vector2) {
    let count = trail.get_point_count();
    if count == 0 || trail.get_point_position(count - 1) != feet {
        trail.add_point(feet);
        if count >= MAX_TRAIL_POINT_COUNT {
            trail.remove_point(0);
        }
    }
}
