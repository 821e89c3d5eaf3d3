//! Keeps one body of a `CollisionWorld` equal to a body in the physics server.

use godot::classes::physics_server_2d::{BodyMode, BodyState};
use godot::classes::{
    CharacterBody2D, CollisionObject2D, Engine, PhysicsDirectSpaceState2D, PhysicsServer2D, StaticBody2D,
};
use godot::init::GdextBuild;
use godot::prelude::*;
use motion::{BodyId, BodyKind, Collider, CollisionWorld, DVec2, OneWay, Shape, WorldBody};

use super::probe::Probe;
use super::shape_list::{BodyOwner, ShapeList, ShapeRecord};
use crate::convert::{from_godot, get_basis, to_affine};

/// The default of `one_way_collision_margin`, for shapes whose margin cannot be read.
const DEFAULT_ONE_WAY_MARGIN: f32 = 1.0;
/// The limit on the gap that is left to a plain CharacterBody2D, in px.
const MAX_PADDING: f32 = 1.0;
/// A static body that moves farther than this in one frame, in px, has been placed there.
const MIN_TELEPORT_DISTANCE: f32 = 64.0;
/// A move between two reads at most this many frames apart is a displacement. Netcode may step less
/// often than the engine ticks.
const MAX_READ_INTERVAL: u64 = 8;

pub fn to_body_id(rid: Rid) -> BodyId {
    BodyId(rid.to_u64())
}

pub fn to_rid(id: BodyId) -> Rid {
    Rid::new(id.0)
}

/// Returns the object that `body`, which must exist in the server, reports as its collider.
pub fn get_body_owner(body: BodyId) -> Option<InstanceId> {
    InstanceId::try_from_i64(PhysicsServer2D::singleton().body_get_object_instance_id(to_rid(body)) as i64)
}

pub struct CachedBody {
    rid: Rid,
    owner: BodyOwner,
    shapes: ShapeList,
    basis: Transform2D,
    pub is_jump_character: bool,
    /// The server is a tick behind, which matters for a JumpCharacter and for a teleported static body.
    is_read_from_node: bool,
    is_character_body: bool,
    /// The `safe_margin` of a plain CharacterBody2D, which is stuck if it is given less room.
    padding: f64,
    /// The cache's epoch at the last refresh.
    pub epoch: u64,
    /// The physics frames of the last refresh and of the last displacement.
    refresh_frame: Option<u64>,
    displacement_frame: u64,
}

/// What a refresh reads from and writes to.
pub struct RefreshContext<'a> {
    pub probe: &'a mut Probe,
    pub space_state: &'a mut Gd<PhysicsDirectSpaceState2D>,
    pub world: &'a mut CollisionWorld,
}

impl CachedBody {
    pub fn new(rid: Rid) -> Self {
        let object = get_body_owner(to_body_id(rid)).and_then(|id| Gd::<Object>::try_from_instance_id(id).ok());
        let is_class = |name: &str| object.as_ref().is_some_and(|object| object.is_class(name));
        let node = object.clone().and_then(|object| object.try_cast::<CollisionObject2D>().ok());
        let owner = match node.filter(|node| node.get_rid() == rid) {
            Some(node) => BodyOwner::Node(node),
            None if is_class("TileMapLayer") || is_class("TileMap") => BodyOwner::Tiles,
            None => BodyOwner::Server,
        };
        let is_jump_character = matches!(owner, BodyOwner::Node(_)) && is_class("JumpCharacter");
        let character = object.and_then(|object| object.try_cast::<CharacterBody2D>().ok());
        let margin = character.as_ref().filter(|_| !is_jump_character).map_or(0.0, |node| node.get_safe_margin());
        Self {
            rid,
            is_jump_character,
            is_read_from_node: false,
            is_character_body: character.is_some(),
            padding: if margin > 0.0 { margin.min(MAX_PADDING).into() } else { 0.0 },
            owner,
            shapes: ShapeList::default(),
            basis: Transform2D::IDENTITY,
            epoch: 0,
            refresh_frame: None,
            displacement_frame: 0,
        }
    }

    /// Returns the position of the surface with `normal` in the server, minus its position in the world.
    pub fn get_server_offset(&self, server: &Gd<PhysicsServer2D>, body: &WorldBody, normal: DVec2) -> DVec2 {
        if self.is_read_from_node {
            from_godot(self.get_server_transform(server).origin) - body.origin
        } else {
            -normal * self.padding
        }
    }

    fn get_server_transform(&self, server: &Gd<PhysicsServer2D>) -> Transform2D {
        server.body_get_state(self.rid, BodyState::TRANSFORM).try_to().unwrap_or_default()
    }

    /// Returns the transform to collide with, and whether it is the node's. The server learns of a
    /// node's move only after the frame's scripts.
    fn read_transform(&self, server: &Gd<PhysicsServer2D>) -> (Transform2D, bool) {
        let BodyOwner::Node(node) = &self.owner else { return (self.get_server_transform(server), false) };
        let node_transform = node.get_global_transform();
        if self.is_jump_character {
            return (node_transform, true);
        }
        let transform = self.get_server_transform(server);
        let is_teleported = node_transform.origin.distance_squared_to(transform.origin) > MIN_TELEPORT_DISTANCE.powi(2)
            && server.body_get_mode(self.rid) == BodyMode::STATIC;
        if is_teleported { (node_transform, true) } else { (transform, false) }
    }

    /// Updates the body in the world. It must exist in the server.
    pub fn refresh(&mut self, context: &mut RefreshContext) {
        let (server, id) = (context.probe.server.clone(), to_body_id(self.rid));
        let transform;
        (transform, self.is_read_from_node) = self.read_transform(&server);
        if !transform.is_finite() {
            self.refresh_frame = None;
            return context.world.remove_body(id);
        }
        let (origin, basis) = (from_godot(transform.origin), get_basis(transform));
        let frame = Engine::singleton().get_physics_frames();
        let last_frame = self.refresh_frame.replace(frame);
        let has_rotated = std::mem::replace(&mut self.basis, basis) != basis;
        let has_changed = self.shapes.refresh(&server, self.rid, &self.owner);
        // The flags of a server-made shape are known only from queries, which building repeats.
        let is_stale = has_changed || has_rotated || last_frame.is_none() || matches!(self.owner, BodyOwner::Server);
        let colliders = is_stale.then(|| self.build_colliders(context, origin));
        if last_frame.is_none() {
            context.world.insert_body(id, WorldBody { origin, ..WorldBody::new(BodyKind::Static, [] as [Shape; 0]) });
        }
        let is_continuous = last_frame.is_some_and(|last_frame| frame <= last_frame + MAX_READ_INTERVAL);
        context.world.update_body(id, |body| {
            if let Some(colliders) = colliders {
                body.colliders = colliders.into_iter().collect();
                body.rotation = libm::atan2(basis.a.y.into(), basis.a.x.into());
            }
            // A character's displacement is not in a saved state, so it must not affect motion.
            if origin != body.origin && is_continuous && !self.is_jump_character {
                (body.displacement, self.displacement_frame) = (origin - body.origin, frame);
            } else if self.displacement_frame != frame {
                body.displacement = DVec2::ZERO;
            }
            body.origin = origin;
            body.layers = server.body_get_collision_layer(self.rid);
            body.kind = match server.body_get_mode(self.rid) {
                BodyMode::STATIC => BodyKind::Static,
                BodyMode::KINEMATIC if !self.is_character_body => BodyKind::Kinematic,
                _ => BodyKind::Movable,
            };
            let is_at_rest = is_continuous && !has_rotated && body.displacement == DVec2::ZERO;
            (body.surface_velocity, body.surface_angular_velocity) =
                self.read_surface_velocity(&server, body.kind, is_at_rest).unwrap_or_default();
        });
    }

    /// The server reports the sum of a kinematic body's surface velocity and its real velocity.
    fn read_surface_velocity(
        &self,
        server: &Gd<PhysicsServer2D>,
        kind: BodyKind,
        is_at_rest: bool,
    ) -> Option<(DVec2, f64)> {
        let (linear, angular): (Vector2, f32) = match (&self.owner, kind) {
            (_, BodyKind::Movable) => return None,
            (BodyOwner::Node(node), BodyKind::Kinematic) => {
                let node = node.clone().try_cast::<StaticBody2D>().ok()?;
                (node.get_constant_linear_velocity(), node.get_constant_angular_velocity())
            }
            (_, BodyKind::Kinematic) if !is_at_rest => return None,
            _ => (
                server.body_get_state(self.rid, BodyState::LINEAR_VELOCITY).try_to().ok()?,
                server.body_get_state(self.rid, BodyState::ANGULAR_VELOCITY).try_to().ok()?,
            ),
        };
        (linear.is_finite() && angular.is_finite()).then(|| (from_godot(linear), angular.into()))
    }

    fn build_colliders(&self, context: &mut RefreshContext, origin: DVec2) -> Vec<Collider> {
        let records = self.shapes.records.iter().filter(|record| !record.is_disabled());
        let mut entries: Vec<_> = records.map(|record| (record, record.build_shapes(self.basis))).collect();
        entries.retain(|(record, shapes)| {
            shapes.first().is_some_and(|shape| {
                let point = origin + shape.get_interior_point();
                !matches!(self.owner, BodyOwner::Server)
                    || context.probe.is_enabled(context.space_state, (self.rid, record.index), point)
            })
        });
        let mut probe_one_way = |record: &ShapeRecord, shapes: &[Shape]| {
            let direction = self.get_direction(record, Vector2::DOWN);
            // The oblique directions find a side that no other shape of the body covers.
            let directions = [0.0, 4.0, -4.0].map(|slope| (direction + direction.perp() * slope).normalize());
            let mut candidates = shapes.iter().flat_map(|shape| directions.map(|direction| (shape, direction)));
            candidates.find_map(|(shape, exit)| {
                shape.find_exit(exit).filter(|(_, normal)| normal.dot(direction) > 0.0)?;
                context.probe.is_one_way((self.rid, record.index), shape, origin, exit)
            })
        };
        // From Godot 4.5, all the merged tiles of one body have the same flag.
        let shared_flag = (matches!(self.owner, BodyOwner::Tiles) && GdextBuild::since_api("4.5"))
            .then(|| entries.iter().find_map(|(record, shapes)| probe_one_way(record, shapes)).unwrap_or(false));
        let mut colliders = Vec::new();
        for (record, shapes) in entries {
            let one_way = record.flags.map(|flags| flags.one_way).unwrap_or_else(|| {
                let is_one_way = shared_flag.or_else(|| probe_one_way(record, &shapes)) == Some(true);
                is_one_way.then_some((Vector2::DOWN, DEFAULT_ONE_WAY_MARGIN))
            });
            let one_way = one_way.map(|(direction, margin)| OneWay {
                direction: self.get_direction(record, direction),
                margin: margin.into(),
            });
            let shapes = one_way
                .and_then(|one_way| record.build_facing_segments(self.basis, one_way.direction))
                .unwrap_or(shapes);
            colliders.extend(shapes.into_iter().map(|shape| Collider { shape: shape.inflate(self.padding), one_way }));
        }
        colliders
    }

    /// Converts `direction` from the axes of the shape to a unit vector in the world's.
    fn get_direction(&self, record: &ShapeRecord, direction: Vector2) -> DVec2 {
        (to_affine(self.basis) * to_affine(record.transform))
            .transform_vector2(from_godot(direction))
            .normalize_or(DVec2::Y)
    }
}
