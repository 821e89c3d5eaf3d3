//! Checks with Godot that every script outside tests/ parses and is statically typed.

use super::Suite;
use crate::godot::{TemporaryProject, log};
use crate::{files, process};
use anyhow::{Result, ensure};
use fs_err as fs;
use std::time::Duration;

pub fn run_tests(suite: &mut Suite) {
    suite.run_test("typing/scripts_are_statically_typed", |suite| {
        let project = create_strict_project(suite)?;
        log::ensure_no_errors("The script loader", &load_scripts(suite, &project)?)
    });
    suite.run_test("typing/invalid_scripts_are_rejected", verify_invalid_scripts_are_rejected);
}

fn verify_invalid_scripts_are_rejected(suite: &Suite) -> Result<()> {
    let invalid_scripts = [
        ("untyped_variable.gd", "extends Node\nvar speed = 1\n"),
        ("addons/untyped_function.gd", "extends Node\nfunc run():\n\tpass\n"),
        ("unparsable.gd", "extends Node\nfunc (\n"),
    ];
    let project = create_strict_project(suite)?;
    for (path, source) in invalid_scripts {
        fs::write(project.get_path().join(path), source)?;
    }
    let output = load_scripts(suite, &project)?;
    for (path, _) in invalid_scripts {
        let is_rejected = output.iter().any(|line| log::is_error_or_warning(line) && line.contains(path));
        ensure!(is_rejected, "{path} was not rejected:\n{}", output.join("\n"));
    }
    Ok(())
}

/// Copies the sample project, and makes untyped declarations errors.
fn create_strict_project(suite: &Suite) -> Result<TemporaryProject> {
    let project = TemporaryProject::copy_from(&suite.workspace.get_sample_project())?;
    fs::remove_dir_all(project.get_path().join("tests"))?;
    project.override_setting("debug", "gdscript/warnings/untyped_declaration", "2")?;
    project.override_setting("debug", "gdscript/warnings/exclude_addons", "false")?;
    Ok(project)
}

fn load_scripts(suite: &Suite, project: &TemporaryProject) -> Result<Vec<String>> {
    suite.godot.import_project(project.get_path())?;
    let loader = suite.get_fixture_path("typing/load_scripts.gd");
    let mut args = vec!["--headless".into(), "--script".into(), loader, "--".into()];
    let mut scripts = files::list_files(project.get_path())?;
    scripts.retain(|file| file.extension() == Some("gd".as_ref()));
    args.extend(scripts);
    let command = suite.godot.create_command(project.get_path(), args);
    process::capture_lines("The script loader", &command, Duration::from_secs(120))
}
