//! The formats of `PhysicsServer2D.shape_get_data()`.

use godot::classes::physics_server_2d::ShapeType;
use godot::classes::{
    CapsuleShape2D, CircleShape2D, ConcavePolygonShape2D, ConvexPolygonShape2D, RectangleShape2D, SegmentShape2D,
    SeparationRayShape2D, Shape2D,
};
use godot::prelude::*;
use motion::{DVec2, Shape};

use crate::convert::from_godot;

/// Returns the convex parts of a shape.
pub fn decode_shape(shape_type: ShapeType, data: &Variant) -> Option<Vec<Shape>> {
    let read_polygon = |points: &[Vector2]| Shape::from_points(points.iter().map(|&point| from_godot(point)), 0.0);
    let shape = match shape_type {
        ShapeType::RECTANGLE => {
            let half_size = from_godot(data.try_to().ok()?);
            Shape::from_corners(-half_size, half_size)
        }
        ShapeType::CIRCLE => Shape::from_points([DVec2::ZERO], data.try_to().ok()?),
        ShapeType::CAPSULE => {
            let [height, radius] = from_godot(data.try_to().ok()?).to_array();
            let end = DVec2::Y * (height / 2.0 - radius).max(0.0);
            Shape::from_points([-end, end], radius)
        }
        ShapeType::SEGMENT => {
            let Rect2 { position, size } = data.try_to().ok()?;
            read_polygon(&[position, size])
        }
        ShapeType::WORLD_BOUNDARY => {
            let values = data.try_to::<VarArray>().ok()?;
            let normal = from_godot(values.get(0)?.try_to().ok()?);
            Shape::from_half_plane(normal * values.get(1)?.try_to::<f64>().ok()?, normal)
        }
        ShapeType::CONVEX_POLYGON => read_polygon(data.try_to::<PackedVector2Array>().ok()?.as_slice()),
        ShapeType::CONCAVE_POLYGON => {
            let points = data.try_to::<PackedVector2Array>().ok()?;
            return Some(points.as_slice().as_chunks::<2>().0.iter().filter_map(|ends| read_polygon(ends)).collect());
        }
        _ => None,
    };
    Some(vec![shape?])
}

/// Returns what the server holds for `shape`, or `None` for a kind that a moving body ignores.
pub fn encode_shape(shape: Gd<Shape2D>) -> Option<(ShapeType, Variant)> {
    match_class! { shape,
        shape @ RectangleShape2D => Some((ShapeType::RECTANGLE, (shape.get_size() / 2.0).to_variant())),
        shape @ CircleShape2D => Some((ShapeType::CIRCLE, shape.get_radius().to_variant())),
        shape @ CapsuleShape2D => Some((ShapeType::CAPSULE, Vector2::new(shape.get_height(), shape.get_radius()).to_variant())),
        shape @ SegmentShape2D => Some((ShapeType::SEGMENT, Rect2::new(shape.get_a(), shape.get_b()).to_variant())),
        shape @ ConvexPolygonShape2D => Some((ShapeType::CONVEX_POLYGON, shape.get_points().to_variant())),
        shape @ ConcavePolygonShape2D => Some((ShapeType::CONCAVE_POLYGON, shape.get_segments().to_variant())),
        shape @ SeparationRayShape2D => Some((ShapeType::SEPARATION_RAY, vdict! { "length" => shape.get_length() }.to_variant())),
        _ => None,
    }
}
