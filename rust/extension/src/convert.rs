//! Conversions between Godot's f32 types and the `motion` crate's f64 types.

use godot::builtin::{Transform2D, Vector2};
use motion::{DAffine2, DVec2};

pub fn to_godot(vector: DVec2) -> Vector2 {
    Vector2::new(vector.x as f32, vector.y as f32)
}

pub fn from_godot(vector: Vector2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

pub fn to_affine(transform: Transform2D) -> DAffine2 {
    DAffine2::from_cols(from_godot(transform.a), from_godot(transform.b), from_godot(transform.origin))
}

/// Returns `transform` without its translation.
pub fn get_basis(transform: Transform2D) -> Transform2D {
    Transform2D { origin: Vector2::ZERO, ..transform }
}
