//! The 2D editor's grid. Godot has no API for it, so this reads what the editor shows and saves.

use godot::classes::{Button, ConfigFile, EditorInterface, SpinBox};
use godot::global::Error;
use godot::prelude::*;

use super::edited_scene::find_descendants;

#[derive(Clone, Copy)]
pub struct Grid {
    offset: Vector2,
    step: Vector2,
}

impl Grid {
    /// Returns the edited scene's grid, if Use Grid Snap is on.
    pub fn find_active() -> Option<Self> {
        let icon = EditorInterface::singleton().get_editor_theme()?.get_icon("SnapGrid", "EditorIcons")?;
        let mut buttons = find_descendants::<Button>(find_canvas_editor()?).into_iter();
        let is_enabled = buttons.any(|button| button.get_button_icon().as_ref() == Some(&icon) && button.is_pressed());
        is_enabled
            .then(|| Self::load_from_dialog().or_else(Self::load_from_scene_state).or_else(Self::load_from_project))
            .flatten()
    }

    pub fn snap_point(self, point: Vector2) -> Vector2 {
        (point - self.offset).snapped(self.step) + self.offset
    }

    /// Call when Configure Snap is confirmed: each open scene has its own grid, in memory only.
    pub fn store_dialog_values() -> Option<()> {
        let mut dialog = find_snap_dialog()?;
        let fields: Vec<f32> =
            find_descendants::<SpinBox>(dialog.clone()).iter().map(|field| field.get_value() as f32).collect();
        let &[x, y, step_x, step_y] = fields.first_chunk()?;
        // The dialog's metadata survives a hot reload.
        dialog.set_meta(&get_scene_key()?, &Rect2::from_components(x, y, step_x, step_y).to_variant());
        Some(())
    }

    fn load_from_dialog() -> Option<Self> {
        let (dialog, key) = (find_snap_dialog()?, get_scene_key()?);
        let fields: Rect2 = dialog.has_meta(&key).then(|| dialog.get_meta(&key))?.try_to().ok()?;
        Some(Self { offset: fields.position, step: fields.size })
    }

    fn load_from_scene_state() -> Option<Self> {
        let editor = EditorInterface::singleton();
        let scene = editor.get_edited_scene_root()?.get_scene_file_path();
        let directory = editor.get_editor_paths()?.get_project_settings_dir();
        let mut file = ConfigFile::new_gd();
        let path = format!("{directory}/{}-editstate-{}.cfg", scene.get_file(), scene.md5_text());
        if file.load(&path) != Error::OK || !file.has_section_key("editor_states", "2D") {
            return None;
        }
        let state: VarDictionary = file.get_value("editor_states", "2D").try_to().ok()?;
        Some(Self { offset: state.get("grid_offset")?.try_to().ok()?, step: state.get("grid_step")?.try_to().ok()? })
    }

    fn load_from_project() -> Option<Self> {
        let settings = EditorInterface::singleton().get_editor_settings()?;
        let read_vector = |key: &str, default: Vector2| {
            settings.get_project_metadata_ex("2d_editor", key).default(&default.to_variant()).done().try_to().ok()
        };
        Some(Self {
            offset: read_vector("grid_offset", Vector2::ZERO)?,
            step: read_vector("grid_step", Vector2::splat(8.0))?,
        })
    }
}

pub fn find_snap_dialog() -> Option<Gd<Node>> {
    find_canvas_editor()?.get_children().iter_shared().find(|child| child.is_class("SnapDialog"))
}

fn find_canvas_editor() -> Option<Gd<Node>> {
    let screens = EditorInterface::singleton().get_editor_main_screen()?.get_children();
    screens.iter_shared().find(|screen| screen.is_class("CanvasItemEditor"))
}

fn get_scene_key() -> Option<String> {
    let scene = EditorInterface::singleton().get_edited_scene_root()?;
    Some(format!("jump_character_grid_of_{}", scene.instance_id()))
}
