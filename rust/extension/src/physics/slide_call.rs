//! One call of `move_and_slide()` or `apply_floor_snap()`, with inherited properties overridden.

use std::f32::consts::{FRAC_PI_2, PI};

use godot::classes::CharacterBody2D;
use godot::classes::character_body_2d::MotionMode;
use godot::prelude::*;

use super::probe::Probe;

type Node = Gd<CharacterBody2D>;

/// Calls `$operation` with a property set to `$value`, and then restores the property.
macro_rules! with_property {
    ($node:ident, $get:ident, $set:ident, $value:expr, $operation:expr) => {{
        let (original, value) = ($node.$get(), $value);
        if original != value {
            $node.$set(value);
        }
        let result = $operation;
        if original != value {
            $node.$set(original);
        }
        result
    }};
}

/// The flags that a call is to set.
#[derive(Clone, Copy, PartialEq)]
pub enum SlideKind {
    Floor,
    /// The floor of the previous call carries the body first.
    CarriedFloor,
    Wall,
    Ceiling,
    WallAndCeiling,
}

#[derive(Clone, Copy)]
pub struct SlideCall {
    pub kind: SlideKind,
    pub from: Transform2D,
    pub velocity: Vector2,
    pub margin: f32,
}

impl SlideCall {
    /// Returns whether the body collided.
    pub fn run(&self, node: &mut Node) -> bool {
        node.set_global_transform(self.from);
        node.set_velocity(self.velocity);
        // In floating mode, every collision is a wall.
        let mode = if self.kind == SlideKind::Wall { MotionMode::FLOATING } else { MotionMode::GROUNDED };
        let slide_count = if self.kind == SlideKind::WallAndCeiling { 4 } else { 1 };
        with_property!(node, get_safe_margin, set_safe_margin, self.margin, {
            with_property!(node, get_motion_mode, set_motion_mode, mode, {
                with_property!(node, get_max_slides, set_max_slides, slide_count, {
                    // Stopping on a slope discards a travel that is within the margin.
                    with_property!(node, is_floor_stop_on_slope_enabled, set_floor_stop_on_slope_enabled, false, {
                        self.run_for_kind(node)
                    })
                })
            })
        })
    }

    fn run_for_kind(&self, node: &mut Node) -> bool {
        match self.kind {
            SlideKind::Wall => slide_without_platform(node),
            SlideKind::Floor => with_no_walls(node, slide_without_platform),
            SlideKind::CarriedFloor => with_no_walls(node, |node| {
                with_property!(
                    node,
                    get_platform_floor_layers,
                    set_platform_floor_layers,
                    u32::MAX,
                    node.move_and_slide()
                )
            }),
            SlideKind::Ceiling => with_property!(node, get_floor_snap_length, set_floor_snap_length, 0.0, {
                with_no_walls(node, slide_without_platform)
            }),
            SlideKind::WallAndCeiling => with_property!(node, get_floor_snap_length, set_floor_snap_length, 0.0, {
                with_property!(node, is_floor_block_on_wall_enabled, set_floor_block_on_wall_enabled, false, {
                    with_property!(node, is_slide_on_ceiling_enabled, set_slide_on_ceiling_enabled, true, {
                        slide_without_platform(node)
                    })
                })
            }),
        }
    }
}

/// Calls `slide` while every surface is a floor or a ceiling, whatever the rounding of its normal.
fn with_no_walls(node: &mut Node, slide: impl FnOnce(&mut Node) -> bool) -> bool {
    with_property!(node, get_floor_max_angle, set_floor_max_angle, FRAC_PI_2 - 0.02, slide(node))
}

/// The engine adds the motion of the last floor or wall to a move, unless no layer is a platform.
pub fn slide_without_platform(node: &mut Node) -> bool {
    if node.is_on_floor() {
        with_property!(node, get_platform_floor_layers, set_platform_floor_layers, 0, node.move_and_slide())
    } else {
        with_property!(node, get_platform_wall_layers, set_platform_wall_layers, 0, node.move_and_slide())
    }
}

/// Moves from the node's transform at `velocity` with no collision, which clears the flags.
pub fn slide_freely(node: &mut Node, probe: &mut Probe, velocity: Vector2) {
    let rid = node.get_rid();
    let mask = probe.server.body_get_collision_mask(rid);
    probe.server.body_set_collision_mask(rid, 0);
    probe.wait_for_commands();
    node.set_velocity(velocity);
    slide_without_platform(node);
    probe.server.body_set_collision_mask(rid, mask);
    probe.wait_for_commands();
}

/// Sets the floor flag, and no other, if anything is within `length` below `from`.
pub fn snap_to_floor(node: &mut Node, from: Transform2D, margin: f32, length: f32) {
    node.set_global_transform(from);
    with_property!(node, get_safe_margin, set_safe_margin, margin, {
        with_property!(node, get_floor_snap_length, set_floor_snap_length, length, {
            with_property!(node, get_floor_max_angle, set_floor_max_angle, PI, node.apply_floor_snap())
        })
    });
}
