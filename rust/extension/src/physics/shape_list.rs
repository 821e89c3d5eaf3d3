//! Reads the shapes of one body from the physics server, and detects changes to them.

use godot::classes::physics_server_2d::ShapeType;
use godot::classes::{CollisionObject2D, CollisionPolygon2D, PhysicsServer2D};
use godot::prelude::*;
use motion::{DVec2, Shape};

use super::shape_data::{decode_shape, encode_shape};
use crate::convert::{from_godot, to_affine};

/// One shape of a body in the server.
#[derive(Clone, PartialEq)]
pub struct ShapeRecord {
    pub index: i32,
    pub rid: Rid,
    /// Relative to the body.
    pub transform: Transform2D,
    shape_type: ShapeType,
    data: Variant,
    /// The server has no getters for these, so they are `None` unless a node owns the shape.
    pub flags: Option<ShapeFlags>,
    owner: u32,
    polling: Polling,
}

#[derive(Clone, Copy, PartialEq)]
pub struct ShapeFlags {
    pub is_disabled: bool,
    /// The direction, relative to the shape, and the margin.
    pub one_way: Option<(Vector2, f32)>,
}

/// How much of a record is compared with the server to detect a change.
#[derive(Clone, Copy, PartialEq)]
enum Polling {
    Nothing,
    /// For a shape that is replaced and never edited.
    AllButData,
    All,
}

/// The object that created a body.
pub enum BodyOwner {
    Node(Gd<CollisionObject2D>),
    /// A TileMapLayer or TileMap.
    Tiles,
    /// Code that calls the physics server.
    Server,
}

#[derive(Default)]
pub struct ShapeList {
    pub records: Vec<ShapeRecord>,
}

impl ShapeList {
    /// Reads the shapes of `body` again if they have changed, and returns whether they have.
    pub fn refresh(&mut self, server: &Gd<PhysicsServer2D>, body: Rid, owner: &BodyOwner) -> bool {
        let node = if let BodyOwner::Node(node) = owner { Some(node) } else { None };
        // A stale shape index aborts the engine, so the count is compared first.
        let count = server.body_get_shape_count(body);
        if count as usize == self.records.len()
            && self.records.iter().all(|record| record.is_current(server, body, node))
        {
            return false;
        }
        let polling = if matches!(owner, BodyOwner::Tiles) { Polling::Nothing } else { Polling::All };
        self.records = (0..count).map(|index| ShapeRecord::read(server, body, index, polling)).collect();
        if let Some(node) = node {
            let owner_ids = node.clone().get_shape_owners();
            owner_ids.as_slice().iter().for_each(|&owner_id| self.read_owner(node, owner_id as u32));
        } else if let (Polling::Nothing, Some(first)) = (polling, self.records.first_mut()) {
            // Before Godot 4.5, an edited tile keeps its body and gets other shapes.
            first.polling = Polling::AllButData;
        }
        true
    }

    /// Reads the shapes from the node's resources. On any thread but the main one, a getter of the
    /// server waits for the main thread (`server_wrap_mt_common.h`), which may be waiting for this one.
    pub fn read_resources(node: &Gd<CollisionObject2D>) -> Self {
        let mut records = Vec::new();
        for owner in node.clone().get_shape_owners().as_slice().iter().map(|&owner| owner as u32) {
            let (transform, flags) = (node.shape_owner_get_transform(owner), Some(read_flags(node, owner)));
            let shapes =
                (0..node.shape_owner_get_shape_count(owner)).map(|index| node.shape_owner_get_shape(owner, index));
            records.extend(shapes.flatten().filter_map(encode_shape).map(|(shape_type, data)| {
                let (rid, polling) = (Rid::Invalid, Polling::All);
                ShapeRecord { index: 0, rid, transform, shape_type, data, flags, owner, polling }
            }));
        }
        Self { records }
    }

    fn read_owner(&mut self, node: &Gd<CollisionObject2D>, owner: u32) {
        let flags = read_flags(node, owner);
        let is_polygon =
            node.shape_owner_get_owner(owner).is_some_and(|object| object.try_cast::<CollisionPolygon2D>().is_ok());
        for owner_index in 0..node.shape_owner_get_shape_count(owner) {
            let index = node.shape_owner_get_shape_index(owner, owner_index);
            let Some(record) = self.records.get_mut(index as usize) else { continue };
            (record.flags, record.owner) = (Some(flags), owner);
            if is_polygon {
                // A CollisionPolygon2D replaces all of its shapes together.
                record.polling = if owner_index == 0 { Polling::AllButData } else { Polling::Nothing };
            }
        }
    }
}

fn read_flags(node: &Gd<CollisionObject2D>, owner: u32) -> ShapeFlags {
    let one_way = node.is_shape_owner_one_way_collision_enabled(owner).then(|| {
        // Godot 4.7 adds this method.
        const METHOD: &str = "get_shape_owner_one_way_collision_direction";
        let direction = node.has_method(METHOD).then(|| node.clone().call(METHOD, vslice![owner]).try_to().ok());
        (direction.flatten().unwrap_or(Vector2::DOWN), node.get_shape_owner_one_way_collision_margin(owner))
    });
    ShapeFlags { is_disabled: node.is_shape_owner_disabled(owner), one_way }
}

impl ShapeRecord {
    fn read(server: &Gd<PhysicsServer2D>, body: Rid, index: i32, polling: Polling) -> Self {
        let rid = server.body_get_shape(body, index);
        let transform = server.body_get_shape_transform(body, index);
        let (shape_type, data) = (server.shape_get_type(rid), server.shape_get_data(rid));
        Self { index, rid, transform, shape_type, data, flags: None, owner: 0, polling }
    }

    fn is_current(&self, server: &Gd<PhysicsServer2D>, body: Rid, node: Option<&Gd<CollisionObject2D>>) -> bool {
        self.polling == Polling::Nothing
            || (server.body_get_shape(body, self.index) == self.rid
                && server.body_get_shape_transform(body, self.index) == self.transform
                && self.flags.zip(node).is_none_or(|(flags, node)| {
                    node.shape_find_owner(self.index) == self.owner && flags == read_flags(node, self.owner)
                })
                && (self.polling == Polling::AllButData || server.shape_get_data(self.rid) == self.data))
    }

    pub fn is_disabled(&self) -> bool {
        self.flags.is_some_and(|flags| flags.is_disabled)
    }

    /// Returns the convex parts of the shape, for a body with the transform `basis`.
    pub fn build_shapes(&self, basis: Transform2D) -> Vec<Shape> {
        let transform = to_affine(basis) * to_affine(self.transform);
        let shapes = decode_shape(self.shape_type, &self.data).unwrap_or_default();
        shapes.iter().filter_map(|shape| shape.transform(transform)).collect()
    }

    /// If the shape is a closed outline of segments, returns those that block the global `direction`
    /// from outside, so that a one-way outline acts as a filled polygon does.
    pub fn build_facing_segments(&self, basis: Transform2D, direction: DVec2) -> Option<Vec<Shape>> {
        (self.shape_type == ShapeType::CONCAVE_POLYGON).then_some(())?;
        let (transform, points) = (basis * self.transform, self.data.try_to::<PackedVector2Array>().ok()?);
        let segments = points.as_slice().as_chunks().0.iter();
        let segments: Vec<[DVec2; 2]> = segments.map(|ends| ends.map(|point| from_godot(transform * point))).collect();
        let is_closed = segments.iter().zip(segments.iter().cycle().skip(1)).all(|(first, next)| first[1] == next[0]);
        let area: f64 = segments.iter().map(|[start, end]| start.perp_dot(*end)).sum();
        let facing = segments.into_iter().filter(|[start, end]| area * (*end - *start).perp_dot(direction) >= 0.0);
        is_closed.then(|| facing.filter_map(|ends| Shape::from_points(ends, 0.0)).collect())
    }

    /// Returns the base and the tip of a separation ray, for a body with the transform `basis`.
    pub fn build_ray(&self, basis: Transform2D) -> Option<[DVec2; 2]> {
        (self.shape_type == ShapeType::SEPARATION_RAY).then_some(())?;
        let length: f64 = self.data.try_to::<VarDictionary>().ok()?.get("length")?.try_to().ok()?;
        let transform = to_affine(basis) * to_affine(self.transform);
        Some([DVec2::ZERO, DVec2::Y * length].map(|point| transform.transform_point2(point)))
    }
}
