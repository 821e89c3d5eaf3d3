use godot::classes::{CharacterBody2D, Engine, PhysicsServer2D};
use godot::prelude::*;

/// The engine's current frame, and the physics space of one node.
#[derive(Clone, Copy)]
pub struct FrameContext {
    pub frame: FrameId,
    /// The time step that `move_and_slide()` would use.
    pub delta: f64,
    /// Invalid while the node is outside the tree or disabled.
    pub space: Rid,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct FrameId {
    pub is_physics: bool,
    pub number: u64,
}

impl FrameContext {
    pub fn new(node: &Gd<CharacterBody2D>, rid: Rid) -> Self {
        let engine = Engine::singleton();
        let is_physics = engine.is_in_physics_frame();
        let number = if is_physics { engine.get_physics_frames() } else { engine.get_process_frames() };
        let frame = FrameId { is_physics, number };
        if !node.is_inside_tree() {
            return Self { frame, delta: 0.0, space: Rid::Invalid };
        }
        let delta = if is_physics { node.get_physics_process_delta_time() } else { node.get_process_delta_time() };
        Self { frame, delta, space: PhysicsServer2D::singleton().body_get_space(rid) }
    }
}
