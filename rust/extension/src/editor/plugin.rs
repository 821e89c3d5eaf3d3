//! Connects the tools to the editor. Godot registers an extension's plugin automatically.

use std::collections::HashSet;

use godot::classes::notify::NodeNotification;
use godot::classes::{
    Control, EditorInterface, EditorPlugin, IEditorPlugin, InputEvent, InputEventKey, InputEventMouseButton,
    InputEventMouseMotion, ProjectSettings,
};
use godot::global::{Key, MouseButton};
use godot::prelude::*;
use motion::Settings;

use super::drag::{Drag, Handle};
use super::grid::{self, Grid};
use super::preset_bar::JumpInspectorPlugin;
use super::preview::JumpPreview;
use super::preview_view::PreviewView;
use super::renderer::PreviewRenderer;
use super::{edited_scene, property_visibility, template};
use crate::classes::JumpCharacter;

/// The inputs of a preview that a drag or a tool script can change with no entry in the undo history.
#[derive(Clone, Copy, PartialEq)]
struct PreviewKey {
    settings: Settings,
    transform: Transform2D,
    up_direction: Vector2,
    side: f64,
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct JumpEditorPlugin {
    selected: Option<Gd<JumpCharacter>>,
    preview: Option<JumpPreview>,
    preview_key: Option<PreviewKey>,
    is_level_stale: bool,
    /// The characters whose jump was last dragged to the left.
    left_facing_ids: HashSet<InstanceId>,
    hovered_handle: Option<Handle>,
    drag: Option<Drag>,
    inspector: Option<Gd<JumpInspectorPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for JumpEditorPlugin {
    fn enter_tree(&mut self) {
        template::install_template();
        let inspector = JumpInspectorPlugin::new(self.base_mut().get_undo_redo());
        self.base_mut().add_inspector_plugin(&inspector);
        self.inspector = Some(inspector);
        self.connect_signals();
        self.base_mut().call_deferred("resume_editing", &[]);
    }

    fn exit_tree(&mut self) {
        if let Some(inspector) = self.inspector.take() {
            self.base_mut().remove_inspector_plugin(&inspector);
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        // A script may have been saved in another editor.
        self.is_level_stale |= what == NodeNotification::APPLICATION_FOCUS_IN;
    }

    fn handles(&self, object: Gd<Object>) -> bool {
        object.try_cast::<JumpCharacter>().is_ok()
    }

    fn edit(&mut self, object: Option<Gd<Object>>) {
        self.cancel_drag();
        self.selected = object.and_then(|object| object.try_cast().ok());
        (self.preview, self.hovered_handle, self.is_level_stale) = (None, None, true);
        self.base().update_overlays();
    }

    fn process(&mut self, _delta: f64) {
        property_visibility::refresh_stale_inspectors();
        if std::mem::take(&mut self.is_level_stale) {
            edited_scene::refresh_bodies();
            self.preview_key = None;
        }
        let Some(character) = self.get_character() else { return };
        let side = if self.left_facing_ids.contains(&character.instance_id()) { -1.0 } else { 1.0 };
        let key = PreviewKey {
            settings: *character.bind().get_settings(),
            transform: character.get_global_transform(),
            up_direction: character.get_up_direction(),
            side,
        };
        if self.preview_key.replace(key) != Some(key) {
            self.preview = (key.transform.determinant() != 0.0)
                .then(|| JumpPreview::simulate_jumps(&character.bind(), side))
                .flatten();
            self.base().update_overlays();
        }
    }

    fn forward_canvas_draw_over_viewport(&mut self, canvas: Option<Gd<Control>>) {
        if let (Some(canvas), Some(view), Some(character)) = (canvas, self.get_view(), self.get_character()) {
            let highlighted = self.drag.as_ref().map(|drag| drag.handle).or(self.hovered_handle);
            PreviewRenderer { canvas, view }.draw_preview(&character.upcast(), highlighted);
        }
    }

    fn forward_canvas_gui_input(&mut self, event: Option<Gd<InputEvent>>) -> bool {
        let Some(event) = event else { return false };
        match_class! { event,
            motion @ InputEventMouseMotion => self.handle_mouse_motion(motion.get_position()),
            click @ InputEventMouseButton => match (click.get_button_index(), click.is_pressed()) {
                (MouseButton::LEFT, true) => self.begin_drag(click.get_position()),
                (MouseButton::LEFT, false) => self.commit_drag(),
                (MouseButton::RIGHT, true) => self.cancel_drag(),
                _ => false,
            },
            key @ InputEventKey => key.get_keycode() == Key::ESCAPE && self.cancel_drag(),
            _ => false,
        }
    }
}

#[godot_api]
impl JumpEditorPlugin {
    #[func]
    fn mark_level_stale(&mut self) {
        self.is_level_stale = true;
    }

    #[func]
    fn store_grid() {
        Grid::store_dialog_values();
    }

    /// After a hot reload the plugin is a new instance, and `edit` is not called for the selection.
    #[func]
    fn resume_editing() {
        let mut editor = EditorInterface::singleton();
        let edited = editor.get_inspector().and_then(|inspector| inspector.get_edited_object());
        if let Some(mut character) = edited.and_then(|object| object.try_cast::<JumpCharacter>().ok()) {
            editor.edit_node(&character);
            character.notify_property_list_changed();
        }
    }
}

impl JumpEditorPlugin {
    /// Connects by method name, since a closure would dangle after the library is unloaded.
    fn connect_signals(&mut self) {
        let mark_stale = self.base().callable("mark_level_stale");
        if let Some(mut history) = self.base_mut().get_undo_redo() {
            history.connect("history_changed", &mark_stale);
            history.connect("version_changed", &mark_stale);
        }
        ProjectSettings::singleton().connect("settings_changed", &mark_stale);
        for signal in ["resource_saved", "scene_saved", "scene_changed"] {
            self.base_mut().connect(signal, &mark_stale.unbind(1));
        }
        if let Some(mut dialog) = grid::find_snap_dialog() {
            dialog.connect("confirmed", &self.base().callable("store_grid"));
        }
    }

    fn get_character(&self) -> Option<Gd<JumpCharacter>> {
        self.selected.as_ref().filter(|node| node.is_instance_valid() && node.is_inside_tree()).cloned()
    }

    fn get_view(&self) -> Option<PreviewView<'_>> {
        PreviewView::new(self.preview.as_ref()?, self.get_character()?.upcast_ref())
    }

    fn begin_drag(&mut self, mouse_position: Vector2) -> bool {
        let grabbed = self.get_view().and_then(|view| view.find_handle_at(mouse_position)).zip(self.get_character());
        self.drag =
            grabbed.map(|((handle, position), character)| Drag::new(character, handle, position - mouse_position));
        self.drag.is_some()
    }

    fn handle_mouse_motion(&mut self, mouse_position: Vector2) -> bool {
        let Some((character, preview)) = self.get_character().zip(self.preview.as_ref()) else { return false };
        let Some(view) = PreviewView::new(preview, &character) else { return false };
        let Some(drag) = &mut self.drag else {
            let hovered_handle = view.find_handle_at(mouse_position).map(|(handle, _)| handle);
            if std::mem::replace(&mut self.hovered_handle, hovered_handle) != hovered_handle {
                self.base().update_overlays();
            }
            return false;
        };
        match drag.update_property(mouse_position, &view) {
            Some(..0.0) => self.left_facing_ids.insert(character.instance_id()),
            Some(_) => self.left_facing_ids.remove(&character.instance_id()),
            None => false,
        };
        true
    }

    fn cancel_drag(&mut self) -> bool {
        self.drag.take().map(Drag::revert_property).is_some()
    }

    fn commit_drag(&mut self) -> bool {
        let Some(drag) = self.drag.take() else { return false };
        // Committing calls back into this plugin.
        let plugin = self.base_mut();
        if let Some(mut history) = plugin.get_undo_redo() {
            drag.commit_property(&mut history);
        }
        plugin.update_overlays();
        true
    }
}
