//! Tests the zip, extracted into a new project outside the checkout.

use super::Suite;
use crate::export::{Exporter, Launcher};
use crate::godot::{TemporaryProject, log};
use crate::library::ReleaseBuilder;
use crate::workspace::{ADDON_DIRECTORY, GDEXTENSION_PATH};
use crate::{files, package, process};
use anyhow::{Context, Result, anyhow, bail, ensure};
use duct::Expression;
use fs_err as fs;
use ini::Ini;
use std::cell::LazyCell;
use std::io::Cursor;
use std::path::Path;
use std::time::Duration;
use zip::ZipArchive;

/// The preset that fixtures/new_project applies.
const PRESET_PATH: &str = "presets/classic.tres";
/// In pixels. The fixture samples the height once per tick, and so misses the exact apex.
const APEX_TOLERANCE: f64 = 0.2;

pub fn run_tests(suite: &mut Suite) {
    let workspace = suite.workspace;
    let zip = LazyCell::new(|| {
        let library_directory = tempfile::tempdir()?;
        ReleaseBuilder::new(workspace, None, &[])?.install_all_variants(library_directory.path())?;
        package::create_zip(workspace, library_directory.path())
    });
    let create_project = |suite: &Suite| -> Result<TemporaryProject> {
        let zip = zip.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let project = TemporaryProject::copy_from(&suite.get_fixture_path("new_project"))?;
        ZipArchive::new(Cursor::new(zip))?.extract(project.get_path())?;
        Ok(project)
    };
    suite.run_test("package/zip_is_complete", |suite| verify_contents(suite, create_project(suite)?.get_path()));
    suite.run_test("package/works_in_the_editor_binary", |suite| {
        let project = create_project(suite)?;
        let path = project.get_path();
        log::ensure_no_errors("The editor", &suite.godot.import_project(path)?)?;
        verify_jump_output(path, &suite.godot.create_headless_command(path, "res://main.tscn", &[]))
    });
    suite.run_test("package/works_in_an_exported_game", |suite| {
        let project = create_project(suite)?;
        let game = Exporter::for_host_release(&suite.godot)?.export_game(&project)?;
        verify_jump_output(project.get_path(), &Launcher::Native.create_command(&game, &[])?)
    });
}

fn verify_contents(suite: &Suite, project: &Path) -> Result<()> {
    let fixture_files = files::list_files(&suite.get_fixture_path("new_project"))?;
    for path in files::list_files(project)? {
        let is_expected = path.starts_with(ADDON_DIRECTORY) || fixture_files.contains(&path);
        ensure!(is_expected, "{} is outside {ADDON_DIRECTORY}", path.display());
    }
    let config = Ini::load_from_file(project.join(GDEXTENSION_PATH))?;
    let reloadable = config.get_from(Some("configuration"), "reloadable");
    ensure!(reloadable == Some("false"), "reloadable must be false for release libraries, got {reloadable:?}");
    for section in ["libraries", "icons"] {
        for (_, path) in config.section(Some(section)).context(section)? {
            let exists = project.join(path.trim_start_matches("res://")).exists();
            ensure!(exists, "{path} is listed, but is not in the zip");
        }
    }
    // Cargo writes both variants to the same path, so one could be packaged under the other's name.
    for (tags, path) in config.section(Some("libraries")).context("libraries")? {
        let library = fs::read(project.join(path.trim_start_matches("res://")))?;
        let has_help = String::from_utf8_lossy(&library).contains("<brief_description>");
        ensure!(has_help == tags.contains(".editor"), "only editor libraries must contain the help: {path}");
    }
    for (file_name, expected_text) in [
        ("README.md", "JumpCharacter"),
        ("LICENSE", "MIT License"),
        ("THIRD_PARTY_NOTICES.txt", "https://github.com/godot-rust/gdext"),
        ("THIRD_PARTY_NOTICES.txt", "Mozilla Public License Version 2.0"),
    ] {
        let text = fs::read_to_string(project.join(ADDON_DIRECTORY).join(file_name))?;
        ensure!(text.contains(expected_text), "{file_name} does not contain {expected_text:?}");
    }
    Ok(())
}

/// Checks that `command` prints the two banners, an apex equal to the preset's height, and nothing else.
fn verify_jump_output(project: &Path, command: &Expression) -> Result<()> {
    let preset = Ini::load_from_file(project.join(ADDON_DIRECTORY).join(PRESET_PATH))?;
    let expected_apex: f64 =
        preset.get_from(Some("resource"), "jump_height").context("the preset has no jump_height")?.parse()?;
    let mut output = process::capture_lines("The game", command, Duration::from_secs(60))?;
    output.retain(|line| !line.is_empty());
    let apex_line = match output.as_slice() {
        [first, second, apex_line] if log::is_banner(first) && log::is_banner(second) => apex_line,
        _ => bail!("expected two banners and the apex, got:\n{}", output.join("\n")),
    };
    let apex: f64 = apex_line.trim_start_matches("apex ").parse().context(apex_line.clone())?;
    ensure!((apex - expected_apex).abs() <= APEX_TOLERANCE, "expected an apex of {expected_apex} px, got {apex}");
    Ok(())
}
