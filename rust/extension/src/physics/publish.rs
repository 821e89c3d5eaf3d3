//! Writes a character's position to its node and to the physics server.

use godot::classes::object::ConnectFlags;
use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::classes::{CharacterBody2D, Engine, PhysicsServer2D};
use godot::prelude::*;

/// The transforms of a node before a move.
#[derive(Clone, Copy)]
pub struct NodeTransform {
    pub local: Transform2D,
    pub global: Transform2D,
}

impl NodeTransform {
    pub fn read(node: &Gd<CharacterBody2D>) -> Self {
        Self { local: node.get_transform(), global: node.get_global_transform() }
    }

    /// Returns the local transform with the same basis that has the global origin `position`.
    /// `set_global_transform()` would round the basis, and so change the shape in every step.
    pub fn get_local_at(self, node: &Gd<CharacterBody2D>, position: Vector2) -> Transform2D {
        if position == self.global.origin {
            return self.local;
        }
        let parent =
            (self.local != self.global).then(|| node.get_parent()?.try_cast::<godot::classes::CanvasItem>().ok());
        let origin =
            parent.flatten().map_or(position, |parent| parent.get_global_transform().affine_inverse() * position);
        Transform2D { origin, ..self.local }
    }
}

/// The manual steps of one frame. A published position has no velocity in the server, and so would
/// not push a rigid body. After the frame's scripts, the server is given the steps as one move.
#[derive(Default)]
pub struct FrameTravel {
    /// The sum of the steps since the node was last placed.
    displacement: Vector2,
    /// The global position at the end of the previous move.
    previous_position: Option<Vector2>,
    is_pending: bool,
}

impl FrameTravel {
    /// Returns whether the caller must schedule [`Self::finish`].
    pub fn add_step(&mut self, displacement: Vector2) -> bool {
        self.displacement += displacement;
        displacement != Vector2::ZERO && !std::mem::replace(&mut self.is_pending, true)
    }

    pub fn discard_steps(&mut self) {
        self.displacement = Vector2::ZERO;
    }

    pub fn finish(&mut self, node: &Gd<CharacterBody2D>) {
        let end = node.get_global_transform();
        let travel = std::mem::replace(self, Self { previous_position: Some(end.origin), ..Self::default() });
        // Of the steps that a rollback replays, only those beyond the previous position are new.
        let advance = travel.previous_position.map(|position| end.origin - position);
        let displacement = advance.filter(|advance| advance.length() < travel.displacement.length());
        if node.is_inside_tree() {
            schedule_move(node, end.translated(-displacement.unwrap_or(travel.displacement)));
        }
    }
}

/// Keeps a body in the server at its node's position, until it is dropped.
pub struct ServerMove {
    node: Gd<CharacterBody2D>,
    original_transform: Transform2D,
}

impl ServerMove {
    pub fn new(node: Gd<CharacterBody2D>) -> Option<Self> {
        let state = PhysicsServer2D::singleton().body_get_state(node.get_rid(), BodyState::TRANSFORM);
        let original_transform = state.try_to().ok()?;
        (!is_server_locked(&node) && move_in_server(&node, node.get_global_transform()))
            .then(|| Self { node, original_transform })
    }
}

impl Drop for ServerMove {
    fn drop(&mut self) {
        schedule_move(&self.node, self.original_transform);
    }
}

/// Makes the server's next step move the body from `start` to its node's position.
fn schedule_move(node: &Gd<CharacterBody2D>, start: Transform2D) {
    if move_in_server(node, start) {
        let end = node.get_global_transform().to_variant();
        PhysicsServer2D::singleton().body_set_state(node.get_rid(), BodyState::TRANSFORM, &end);
    }
}

/// The tree counts a frame after the server has sent its area signals, and until then the server
/// rejects a change of mode (`FLUSH_QUERY_CHECK`).
fn is_server_locked(node: &Gd<CharacterBody2D>) -> bool {
    let engine = Engine::singleton();
    engine.is_in_physics_frame() && (node.get_tree().get_frame() as u64) < engine.get_physics_frames()
}

/// Moves the body in the server to its node's position, so that other bodies collide with it there.
pub fn publish_position(node: &Gd<CharacterBody2D>) {
    let Some(mut tree) = node.get_tree_or_null() else { return };
    if is_server_locked(node) {
        let callable = node.linked_callable("publish_position", {
            let node = node.clone();
            move |_| _ = move_in_server(&node, node.get_global_transform())
        });
        tree.connect_flags("physics_frame", &callable, ConnectFlags::ONE_SHOT);
    } else {
        move_in_server(node, node.get_global_transform());
    }
}

/// Returns whether the body is kinematic. The server moves such a body only in its next step, except
/// to the first transform after it becomes kinematic (`GodotBody2D::set_state`).
fn move_in_server(node: &Gd<CharacterBody2D>, transform: Transform2D) -> bool {
    let (mut server, rid) = (PhysicsServer2D::singleton(), node.get_rid());
    let is_kinematic = server.body_get_mode(rid) == BodyMode::KINEMATIC;
    if is_kinematic {
        server.body_set_mode(rid, BodyMode::STATIC);
        server.body_set_mode(rid, BodyMode::KINEMATIC);
        server.body_set_state(rid, BodyState::TRANSFORM, &transform.to_variant());
    }
    is_kinematic
}
