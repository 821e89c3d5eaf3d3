//! The script template. Without it, Godot offers one that calls `move_and_slide()`.

use std::path::PathBuf;

use godot::classes::{DisplayServer, EditorInterface};
use godot::prelude::*;

const SOURCE: &str = include_str!("template.gd");

/// Godot looks for templates in one directory of the project and one of the editor, and never in an
/// addon. Writing to the editor's directory keeps the file out of the project's version control.
pub fn install_template() {
    // An import or an export on a build server should write nothing outside the project.
    if DisplayServer::singleton().get_name() == "headless" {
        return;
    }
    let Some(paths) = EditorInterface::singleton().get_editor_paths() else { return };
    let directory = PathBuf::from(paths.get_config_dir().to_string()).join("script_templates/JumpCharacter");
    let file = directory.join("jump_character_addon.gd");
    if std::fs::read_to_string(&file).is_ok_and(|installed| installed == SOURCE) {
        return;
    }
    if let Err(error) = std::fs::create_dir_all(&directory).and_then(|()| std::fs::write(&file, SOURCE)) {
        godot_warn!("JumpCharacter cannot write its script template to {}: {error}.", file.display());
    }
}
