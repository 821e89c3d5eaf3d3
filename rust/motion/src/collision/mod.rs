//! Collision detection and response for a translating body. All vectors are in the world's axes.
//!
//! A [`Resolver`] reduces the body to a point: each pair of a body part and a nearby collider
//! becomes one convex obstacle, their Minkowski difference. A cast is then a ray against obstacles.

mod body_shape;
mod bounds;
mod collider;
mod contact;
mod convex;
mod obstacle;
mod overlap;
mod resolver;
mod seam;
mod shape;
mod slide;
#[cfg(test)]
mod tests;
mod world;

pub use body_shape::{BodyShape, ShapeLimitError, Tolerances};
pub use bounds::Bounds;
pub use collider::{Collider, ColliderSet, OneWay};
pub use contact::{CastFilter, Contact};
pub use resolver::{CollisionSource, Resolver, ResolverBuffers};
pub use shape::Shape;
pub use slide::{MoveResult, move_shape};
pub use world::{BodyId, BodyKind, CollisionWorld, WorldBody};
