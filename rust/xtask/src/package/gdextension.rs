//! Generates the zip's .gdextension file.

use crate::workspace::ADDON_DIRECTORY;
use anyhow::{Result, ensure};
use ini::{Ini, LineSeparator, ParseOption, WriteOption};

/// Returns `source` with only the libraries in `file_names`, and with hot reload disabled.
pub fn create_release_config(source: &str, file_names: &[String]) -> Result<Vec<u8>> {
    ensure!(!file_names.is_empty(), "there are no libraries to package");
    // Godot requires the quotes, so they remain part of the values.
    let parse_options = ParseOption { enabled_quote: false, ..Default::default() };
    let mut config = Ini::load_from_str_opt(source, parse_options)?;
    // godot-rust enables its Linux hot reload workaround only with debug assertions: see
    // `default_set_hot_reload` in godot-ffi/src/linux_reload_workaround.rs.
    config.with_section(Some("configuration")).set("reloadable", "false");

    let all_libraries = config.delete(Some("libraries")).unwrap_or_default();
    let format_path = |file_name: &String| format!("\"res://{ADDON_DIRECTORY}/bin/{file_name}\"");
    for file_name in file_names {
        let is_listed = all_libraries.iter().any(|(_, path)| path == format_path(file_name));
        ensure!(is_listed, "the .gdextension lists no library named {file_name}");
    }
    let (included, omitted): (Vec<_>, Vec<_>) =
        all_libraries.iter().partition(|(_, path)| file_names.iter().any(|name| format_path(name) == *path));
    // Godot would load the platform's other variant instead of a missing one.
    let get_platform_tags = |tags: &str| tags.replace(".editor", "").replace(".threads", "");
    for (tags, path) in included {
        for (omitted_tags, omitted_path) in &omitted {
            let is_same_platform = get_platform_tags(tags) == get_platform_tags(omitted_tags);
            ensure!(!is_same_platform, "the library for {tags} also requires {omitted_path}");
        }
        config.with_section(Some("libraries")).set(tags, path);
    }

    let mut output = Vec::new();
    // rust-ini's `CR` writes a line feed.
    config.write_to_opt(&mut output, WriteOption { line_separator: LineSeparator::CR, ..Default::default() })?;
    Ok(output)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = r#"[configuration]
entry_symbol="init"
reloadable=true
[libraries]
linux.editor="res://addons/jump_character/bin/editor.so"
linux="res://addons/jump_character/bin/game.so"
android="res://addons/jump_character/bin/android.so"
macos.editor="res://addons/jump_character/bin/editor.dylib"
macos="res://addons/jump_character/bin/game.dylib"
web="res://addons/jump_character/bin/game.wasm"
web.threads="res://addons/jump_character/bin/threads.wasm"
"#;

    fn create_config(file_names: &[&str]) -> Result<String> {
        let file_names: Vec<_> = file_names.iter().map(ToString::to_string).collect();
        Ok(String::from_utf8(create_release_config(SOURCE, &file_names)?)?)
    }

    #[test]
    fn absent_libraries_are_removed_and_hot_reload_is_disabled() {
        let config = create_config(&["android.so", "editor.so", "game.so"]).unwrap();
        let actual: Vec<_> = config.lines().filter(|line| !line.is_empty()).collect();
        let source = SOURCE.replace("reloadable=true", "reloadable=false");
        let expected: Vec<_> = source.lines().take_while(|line| !line.starts_with("macos")).collect();
        assert_eq!(actual, expected);
    }

    #[test]
    fn incomplete_or_unknown_libraries_are_rejected() {
        for (file_names, expected_cause) in [
            (&[][..], "no libraries"),
            (&["editor.so", "game.so", "notes.txt"], "no library named notes.txt"),
            (&["editor.so", "game.so", "game.dylib"], "macos also requires \"res://addons/jump_character/bin/editor"),
            (&["game.wasm"], "web also requires \"res://addons/jump_character/bin/threads.wasm"),
        ] {
            let message = create_config(file_names).unwrap_err().to_string();
            assert!(message.contains(expected_cause), "{message}");
        }
    }
}
