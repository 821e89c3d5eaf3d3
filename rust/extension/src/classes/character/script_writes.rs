//! Detects what a script has done to the inherited properties since the node last set them.

use godot::prelude::*;
use motion::{BVec2, CharacterController, DVec2, Frame, MAX_SPEED, Vec2};

use crate::convert::from_godot;
use crate::physics::BodyContext;

/// The inherited properties as the node last set them.
#[derive(Clone, Copy)]
pub struct SyncedProperties {
    /// Global. `None` until the first operation.
    pub position: Option<Vector2>,
    pub velocity: Vector2,
    pub up_direction: Vector2,
    /// Whether `position` is a global target that was given outside the tree.
    pub is_placement_pending: bool,
}

impl Default for SyncedProperties {
    fn default() -> Self {
        Self { position: None, velocity: Vector2::ZERO, up_direction: Vector2::UP, is_placement_pending: false }
    }
}

/// A written value that is rejected, and replaced by the previous one.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum ScriptWriteError {
    #[error("position must be finite, not {0}")]
    Position(Vector2),
    #[error("velocity must be finite and at most {MAX_SPEED:e} px/s, not {0}")]
    Velocity(Vector2),
    #[error("up_direction must be a finite direction, not {0}")]
    UpDirection(Vector2),
}

impl ScriptWriteError {
    pub fn get_property_name(self) -> &'static str {
        match self {
            Self::Position(_) => "position",
            Self::Velocity(_) => "velocity",
            Self::UpDirection(_) => "up_direction",
        }
    }
}

/// Vectors are global.
#[derive(Default)]
pub struct ScriptWrites {
    pub position: Option<DVec2>,
    /// The previous and the written velocity.
    pub velocity: Option<[DVec2; 2]>,
    pub frame: Option<Frame>,
    /// Whether the script has called `move_and_slide()`. That move is discarded.
    pub has_second_move: bool,
    pub errors: Vec<ScriptWriteError>,
}

impl SyncedProperties {
    /// Whether no property has been written.
    pub fn matches(&self, context: &BodyContext) -> bool {
        self.position == Some(context.transform.global.origin)
            && self.velocity == context.node.get_velocity()
            && self.up_direction == context.node.get_up_direction()
    }

    /// `is_on_floor` is the state's flag.
    pub fn find_writes(&self, context: &BodyContext, is_on_floor: bool) -> ScriptWrites {
        let node = &context.node;
        let (position, velocity, up) = (context.transform.global.origin, node.get_velocity(), node.get_up_direction());
        let mut writes = ScriptWrites::default();
        if up != self.up_direction && from_godot(up).is_normalized() {
            writes.frame = Some(Frame::new(Vec2::new(up.x, up.y)));
        } else if up != self.up_direction {
            writes.errors.push(ScriptWriteError::UpDirection(up));
        }
        if !position.is_finite() {
            writes.errors.push(ScriptWriteError::Position(position));
        } else if self.position != Some(position) {
            writes.has_second_move = self.position.is_some_and(|start| has_slid_from(context, start));
            writes.position = (!writes.has_second_move).then(|| from_godot(position));
        }
        // A collision of the second move in the air has changed the velocity, and the script has not.
        let is_engine_velocity = writes.has_second_move && !is_on_floor && node.get_slide_collision_count() > 0;
        if !from_godot(velocity).abs().cmple(DVec2::splat(MAX_SPEED)).all() && velocity != self.velocity {
            writes.errors.push(ScriptWriteError::Velocity(velocity));
        } else if velocity != self.velocity && !is_engine_velocity {
            writes.velocity = Some([self.velocity, velocity].map(from_godot));
        }
        writes
    }
}

impl ScriptWrites {
    pub fn apply(&self, controller: &mut CharacterController) {
        if let Some(frame) = self.frame {
            controller.write_frame(frame);
        }
        if let Some(velocities) = self.velocity {
            let [old, new] = velocities.map(|velocity| controller.state.core.get_frame().to_local(velocity));
            // Under a tilted up direction, rounding moves part of a write into the other axis.
            let noise = 1e-6 * old.abs().max(new.abs()).max_element();
            let is_changed: BVec2 = (new - old).abs().cmpgt(DVec2::splat(noise));
            controller.write_velocity(new, is_changed);
        }
        if let Some(position) = self.position {
            controller.write_position(position);
        }
    }
}

/// Whether the engine's last move began at `start` and accounts for the node's position.
fn has_slid_from(context: &BodyContext, start: Vector2) -> bool {
    let displacement = context.transform.global.origin - start;
    let travel = context.node.get_real_velocity() * context.frame.delta as f32;
    let tolerance = 1e-3 * displacement.length() + 1e-6 * start.length();
    context.frame.space.is_valid()
        && travel != Vector2::ZERO
        && [context.node.get_position_delta(), travel].iter().all(|other| other.distance_to(displacement) <= tolerance)
}
