//! Converts between a preview's coordinates and those of the editor's 2D view.

use godot::classes::{EditorInterface, Node2D};
use godot::prelude::*;
use motion::DVec2;

use super::drag::Handle;
use super::preview::JumpPreview;
use crate::convert::{from_godot, to_godot};

/// In unscaled editor pixels.
const GRAB_RADIUS: f32 = 12.0;

pub struct PreviewView<'a> {
    pub preview: &'a JumpPreview,
    /// From the node's global coordinates to those of the editor's grid. They differ under a CanvasLayer.
    pub global_to_grid: Transform2D,
    pub grid_to_screen: Transform2D,
    /// The editor's display scale.
    pub scale: f32,
}

impl<'a> PreviewView<'a> {
    /// Returns `None` if `node` is hidden, or has a scale of 0.
    pub fn new(preview: &'a JumpPreview, node: &Node2D) -> Option<Self> {
        if !node.is_visible_in_tree() || node.get_screen_transform().determinant() == 0.0 {
            return None;
        }
        let editor = EditorInterface::singleton();
        Some(Self {
            preview,
            global_to_grid: node.get_screen_transform() * node.get_global_transform().affine_inverse(),
            grid_to_screen: editor.get_editor_viewport_2d()?.get_global_canvas_transform(),
            scale: editor.get_editor_scale(),
        })
    }

    pub fn get_global_to_screen(&self) -> Transform2D {
        self.grid_to_screen * self.global_to_grid
    }

    pub fn to_screen(&self, point: DVec2) -> Vector2 {
        self.get_global_to_screen() * to_godot(self.preview.frame.to_world(self.preview.take_off + point))
    }

    pub fn grid_to_preview(&self, grid_point: Vector2) -> DVec2 {
        self.preview.frame.to_local(from_godot(self.global_to_grid.affine_inverse() * grid_point))
            - self.preview.take_off
    }

    /// Returns the handles and their screen positions. Returns none if both are so near the take-off
    /// point that they would prevent dragging the node.
    pub fn get_handles(&self) -> Vec<(Handle, Vector2)> {
        let handles = [(Handle::Apex, self.preview.apex), (Handle::Reach, self.preview.reach)];
        let handles = handles.map(|(handle, point)| (handle, self.to_screen(point)));
        let take_off = self.to_screen(DVec2::ZERO);
        let is_large_enough =
            handles.iter().any(|(_, position)| position.distance_to(take_off) > 2.0 * GRAB_RADIUS * self.scale);
        if is_large_enough { handles.into() } else { Vec::new() }
    }

    pub fn find_handle_at(&self, mouse_position: Vector2) -> Option<(Handle, Vector2)> {
        let get_distance = |handle: &(Handle, Vector2)| handle.1.distance_to(mouse_position);
        let nearest = self.get_handles().into_iter().min_by(|a, b| get_distance(a).total_cmp(&get_distance(b)));
        nearest.filter(|handle| get_distance(handle) <= GRAB_RADIUS * self.scale)
    }
}
