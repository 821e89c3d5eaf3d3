//! The shape and the inherited settings of the character that moves.

use godot::classes::character_body_2d::PlatformOnLeave as EnginePlatformOnLeave;
use godot::classes::{CharacterBody2D, PhysicsServer2D};
use godot::init::is_main_thread;
use godot::prelude::*;
use motion::{BodyConfig, BodyShape, PlatformOnLeave, ShapeLimitError};

use super::shape_list::{BodyOwner, ShapeList};
use crate::convert::get_basis;

pub struct OwnShape {
    pub list: ShapeList,
    owner: Option<BodyOwner>,
    basis: Transform2D,
    pub shape: Result<BodyShape, ShapeLimitError>,
}

impl Default for OwnShape {
    fn default() -> Self {
        Self { list: ShapeList::default(), owner: None, basis: Transform2D::IDENTITY, shape: Ok(BodyShape::default()) }
    }
}

impl OwnShape {
    /// Rebuilds the shape if it or the basis of `transform` has changed, and returns whether it has.
    pub fn refresh(&mut self, node: &Gd<CharacterBody2D>, rid: Rid, transform: Transform2D) -> bool {
        let basis = get_basis(transform);
        let has_changed = if is_main_thread() {
            let owner = self.owner.get_or_insert_with(|| BodyOwner::Node(node.clone().upcast()));
            self.list.refresh(&PhysicsServer2D::singleton(), rid, owner)
        } else {
            self.list = ShapeList::read_resources(&node.clone().upcast());
            true
        };
        if std::mem::replace(&mut self.basis, basis) == basis && !has_changed {
            return false;
        }
        let records = self.list.records.iter().filter(|record| !record.is_disabled());
        self.shape = BodyShape::with_rays(
            records.clone().flat_map(|record| record.build_shapes(basis)),
            records.filter_map(|record| record.build_ray(basis)),
        );
        true
    }
}

pub fn read_body_config(node: &Gd<CharacterBody2D>) -> BodyConfig {
    let to_length = |length: f32| if length.is_nan() { 0.0 } else { f64::from(length).clamp(0.0, 1e6) };
    BodyConfig {
        min_floor_cosine: BodyConfig::get_floor_cosine(node.get_floor_max_angle().into()),
        floor_snap_length: to_length(node.get_floor_snap_length()),
        max_stair_height: to_length(node.get_safe_margin()),
        floor_constant_speed: node.is_floor_constant_speed_enabled(),
        floor_stop_on_slope: node.is_floor_stop_on_slope_enabled(),
        floor_block_on_wall: node.is_floor_block_on_wall_enabled(),
        slide_on_ceiling: node.is_slide_on_ceiling_enabled(),
        platform_on_leave: match node.get_platform_on_leave() {
            EnginePlatformOnLeave::ADD_VELOCITY => PlatformOnLeave::AddVelocity,
            EnginePlatformOnLeave::ADD_UPWARD_VELOCITY => PlatformOnLeave::AddUpwardVelocity,
            _ => PlatformOnLeave::DoNothing,
        },
        platform_floor_layers: node.get_platform_floor_layers(),
        platform_wall_layers: node.get_platform_wall_layers(),
    }
}
