//! Exact platformer motion, with no engine types.
//!
//! A [`Character`] runs and jumps in a [`CollisionWorld`]. A game that loads its world on demand, or
//! keeps the parts of a character apart, uses a [`CharacterController`] instead. Prediction and the
//! solver run the same step on a copy of the [`State`].
//!
//! Units are pixels and seconds. Positions are in the world's axes, with `y` down. Velocities are in
//! the character's [`Frame`], with `x` right and `y` up.

// A module imports only from the modules before it in this order: `settings`, `trajectory`,
// `collision`, `state`, `moves`, `simulation`, `snapshot`, `navigation`.
mod collision;
mod moves;
mod navigation;
mod settings;
mod simulation;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod trajectory;

pub use collision::{
    BodyId, BodyKind, BodyShape, Bounds, CastFilter, Collider, ColliderSet, CollisionSource, CollisionWorld, Contact,
    MoveResult, OneWay, Resolver, ResolverBuffers, Shape, ShapeLimitError, Tolerances, WorldBody, move_shape,
};
pub use glam::{BVec2, DAffine2, DVec2, Vec2};
pub use navigation::{Path, Plan, PredictionInput, Predictor, is_within_reach, start_plan};
pub use settings::{Limits, OutOfRangeError, Setting, Settings};
pub use simulation::{Character, CharacterController, Landing, State, StepContacts};
pub use snapshot::SnapshotError;
pub use state::{BodyConfig, Controls, CoreState, Event, Events, Frame, JumpKind, MotionState, PlatformOnLeave};
pub use trajectory::{MAX_SPEED, Tuning};
