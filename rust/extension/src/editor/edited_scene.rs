//! Keeps the edited scene's warnings and collision up to date.

use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::classes::{EditorInterface, PhysicsBody2D, PhysicsServer2D};
use godot::prelude::*;

use crate::classes::JumpCharacter;

pub fn refresh_bodies() {
    let Some(root) = EditorInterface::singleton().get_edited_scene_root() else { return };
    for mut body in find_descendants::<PhysicsBody2D>(root) {
        if body.get_global_transform().determinant() != 0.0 {
            sync_server_transform(&body);
        }
        // The node is not notified of a change to the Input Map, its script or its motion mode.
        if body.clone().try_cast::<JumpCharacter>().is_ok() {
            body.update_configuration_warnings();
        }
    }
}

/// The server moves a kinematic body in the next physics step, and the editor runs none. The first
/// transform after a change of mode applies at once: see `first_time_kinematic` in godot_body_2d.cpp.
fn sync_server_transform(body: &PhysicsBody2D) {
    let (mut server, rid) = (PhysicsServer2D::singleton(), body.get_rid());
    if server.body_get_mode(rid) == BodyMode::KINEMATIC {
        server.body_set_mode(rid, BodyMode::STATIC);
        server.body_set_mode(rid, BodyMode::KINEMATIC);
        server.body_set_state(rid, BodyState::TRANSFORM, &body.get_global_transform().to_variant());
    }
}

/// Returns every `T` at or under `root`, in tree order.
pub fn find_descendants<T: Inherits<Node>>(root: Gd<Node>) -> Vec<Gd<T>> {
    let children = root.find_children_ex("*").type_(&T::class_id().to_gstring()).owned(false).done();
    std::iter::once(root).chain(children.iter_shared()).filter_map(|node| node.try_cast().ok()).collect()
}
