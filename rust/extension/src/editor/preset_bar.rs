//! Apply Preset and Save Preset, at the top of a character's inspector.

use godot::classes::control::SizeFlags;
use godot::classes::editor_file_dialog::FileMode;
use godot::classes::resource_loader::CacheMode;
use godot::classes::{
    Button, ClassDb, EditorFileDialog, EditorFileSystemDirectory, EditorInspectorPlugin, EditorInterface,
    EditorUndoRedoManager, HBoxContainer, IEditorInspectorPlugin, MenuButton, PopupMenu, ResourceLoader, ResourceSaver,
};
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use crate::classes::{JumpCharacter, JumpPreset};

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub struct JumpInspectorPlugin {
    history: Option<Gd<EditorUndoRedoManager>>,
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for JumpInspectorPlugin {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| object.try_cast::<JumpCharacter>().is_ok())
    }

    fn parse_category(&mut self, object: Option<Gd<Object>>, category: GString) {
        let Some(character) = object.filter(|_| category == "JumpCharacter") else { return };
        let mut bar = HBoxContainer::new_alloc();

        let mut apply = MenuButton::new_alloc();
        let mut menu = apply.get_popup().expect("a MenuButton has a popup");
        apply.connect("about_to_popup", &self.base().callable("list_presets").bind(vslice![menu]));
        let apply_preset = self.base().callable("apply_preset").bind(vslice![menu, character]);
        menu.connect("index_pressed", &apply_preset);
        apply.set_flat(false);
        configure_button(
            &mut apply,
            "Apply Preset",
            "Load",
            "Copy the settings of a JumpPreset in the project to this character.",
        );
        bar.add_child(&apply);

        let mut save = Button::new_alloc();
        save.connect("pressed", &self.base().callable("show_save_dialog").bind(vslice![character]));
        configure_button(&mut save, "Save Preset", "Save", "Save this character's settings as a JumpPreset file.");
        bar.add_child(&save);

        self.base_mut().add_custom_control(&bar);
    }
}

#[godot_api]
impl JumpInspectorPlugin {
    #[func]
    fn list_presets(mut menu: Gd<PopupMenu>) {
        menu.clear();
        let files = EditorInterface::singleton().get_resource_filesystem();
        for path in files.and_then(|files| files.get_filesystem()).map(find_preset_paths).unwrap_or_default() {
            let Ok(preset) = try_load::<JumpPreset>(&path) else { continue };
            let (name, index) = (preset.get_name(), menu.get_item_count());
            menu.add_item(&if name.is_empty() { path.get_file().get_basename().capitalize() } else { name });
            menu.set_item_tooltip(index, &path);
            menu.set_item_metadata(index, &preset.to_variant());
        }
        if menu.get_item_count() == 0 {
            menu.add_item("The project has no JumpPreset");
            menu.set_item_disabled(0, true);
        }
    }

    /// Sets each property separately, since the editor forwards property changes to a running game.
    #[func]
    fn apply_preset(&mut self, index: i32, menu: Gd<PopupMenu>, character: Gd<JumpCharacter>) {
        let (Some(mut history), Ok(preset)) = (self.history.clone(), menu.get_item_metadata(index).try_to()) else {
            return;
        };
        let preset: Gd<JumpPreset> = preset;
        let _reentry = self.base_mut();
        history.create_action(&format!("Apply Preset {}", menu.get_item_text(index)));
        for name in get_setting_names() {
            history.add_do_property(&character, &name, &preset.get(&name));
            history.add_undo_property(&character, &name, &character.get(&name));
        }
        history.commit_action();
    }

    #[func]
    fn show_save_dialog(&self, character: Gd<JumpCharacter>) {
        let Some(mut editor) = EditorInterface::singleton().get_base_control() else { return };
        let mut dialog = EditorFileDialog::new_alloc();
        dialog.set_file_mode(FileMode::SAVE_FILE);
        dialog.set_title("Save Preset");
        dialog.add_filter_ex("*.tres").description("JumpPreset").done();
        dialog.set_current_file(&format!("{}_preset.tres", character.get_name().to_snake_case()));
        let preset = JumpPreset::from_tuning(*character.bind().get_tuning());
        dialog.connect("file_selected", &self.base().callable("save_preset").bind(vslice![preset]));
        let close = dialog.callable("queue_free");
        dialog.connect("file_selected", &close.unbind(1));
        dialog.connect("canceled", &close);
        editor.add_child(&dialog);
        dialog.popup_file_dialog();
    }

    #[func]
    fn save_preset(path: GString, preset: Gd<JumpPreset>) {
        let result = ResourceSaver::singleton().save_ex(&preset).path(&path).done();
        if result != Error::OK {
            godot_error!("Cannot save the preset to {path}: {}.", godot::global::error_string(result.ord().into()));
            return;
        }
        // Updates the cached resource, if the file replaced one that is loaded.
        ResourceLoader::singleton().load_ex(&path).cache_mode(CacheMode::REPLACE).done();
    }
}

impl JumpInspectorPlugin {
    pub fn new(history: Option<Gd<EditorUndoRedoManager>>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { history, base })
    }
}

fn configure_button(button: &mut Button, text: &str, icon: &str, tooltip: &str) {
    button.set_text(text);
    button.set_tooltip_text(tooltip);
    button.set_h_size_flags(SizeFlags::EXPAND_FILL);
    button.set_clip_text(true);
    if let Some(theme) = EditorInterface::singleton().get_editor_theme() {
        button.set_button_icon(theme.get_icon(icon, "EditorIcons").as_ref());
    }
}

fn find_preset_paths(directory: Gd<EditorFileSystemDirectory>) -> Vec<GString> {
    let file_indices = (0..directory.get_file_count()).filter(|&index| directory.get_file_type(index) == "JumpPreset");
    let subdirectories = (0..directory.get_subdir_count()).filter_map(|index| directory.clone().get_subdir(index));
    file_indices.map(|index| directory.get_file_path(index)).chain(subdirectories.flat_map(find_preset_paths)).collect()
}

fn get_setting_names() -> Vec<StringName> {
    let properties = ClassDb::singleton().class_get_property_list_ex("JumpPreset").no_inheritance(true).done();
    let is_stored =
        |property: &VarDictionary| property.at("usage").to::<PropertyUsageFlags>().is_set(PropertyUsageFlags::STORAGE);
    properties
        .iter_shared()
        .filter(is_stored)
        .map(|property| StringName::from(&property.at("name").stringify()))
        .collect()
}
