//! Dragging a handle, from the press to the entry in the undo history.

use godot::classes::EditorUndoRedoManager;
use godot::prelude::*;
use motion::Limits;

use super::grid::Grid;
use super::preview_view::PreviewView;
use crate::classes::JumpCharacter;

#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    Apex,
    /// The point at which the jump returns to take-off height.
    Reach,
}

impl Handle {
    /// Returns the stored property that the handle sets. Undo restores it exactly, unlike a derived one.
    fn get_property_name(self) -> &'static str {
        match self {
            Self::Apex => "jump_height",
            Self::Reach => "run_speed",
        }
    }
}

pub struct Drag {
    pub handle: Handle,
    character: Gd<JumpCharacter>,
    old_value: Variant,
    /// From the mouse to the handle's center at the press, so that the press does not move the handle.
    grab_offset: Vector2,
    grid: Option<Grid>,
}

impl Drag {
    pub fn new(character: Gd<JumpCharacter>, handle: Handle, grab_offset: Vector2) -> Self {
        Self {
            handle,
            old_value: character.get(handle.get_property_name()),
            character,
            grab_offset,
            grid: Grid::find_active(),
        }
    }

    /// Sets the property from `mouse_position`. Returns the jump's new side, -1 or 1, if it has one.
    pub fn update_property(&mut self, mouse_position: Vector2, view: &PreviewView) -> Option<f64> {
        let grid_point = view.grid_to_screen.affine_inverse() * (mouse_position + self.grab_offset);
        // Rounding to whole pixels also removes the gap between the body and its floor.
        let point = view.grid_to_preview(self.grid.map_or(grid_point, |grid| grid.snap_point(grid_point))).round();
        let (value, side) = match self.handle {
            Handle::Apex => (point.y.clamp(1.0, Limits::LENGTH.max), None),
            Handle::Reach => (
                (point.x.abs() / view.preview.flight_time).min(Limits::SPEED.max),
                (point.x != 0.0).then(|| point.x.signum()),
            ),
        };
        self.character.set(self.handle.get_property_name(), &value.to_variant());
        side
    }

    pub fn revert_property(mut self) {
        if self.character.is_instance_valid() {
            self.character.set(self.handle.get_property_name(), &self.old_value);
        }
    }

    pub fn commit_property(self, history: &mut EditorUndoRedoManager) {
        let property = self.handle.get_property_name();
        let new_value = self.character.get(property);
        if new_value == self.old_value {
            return;
        }
        history.create_action(match self.handle {
            Handle::Apex => "Set Jump Height",
            Handle::Reach => "Set Jump Distance",
        });
        history.add_do_property(&self.character, property, &new_value);
        history.add_undo_property(&self.character, property, &self.old_value);
        history.commit_action();
    }
}
