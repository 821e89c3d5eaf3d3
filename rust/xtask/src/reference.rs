//! `cargo xtask reference`.

use crate::godot::{Godot, log};
use crate::workspace::Workspace;
use crate::{files, library, process};
use anyhow::Result;
use fs_err as fs;
use std::path::Path;
use std::time::Duration;

pub const PAGE_PATH: &str = "docs/reference.md";
const GENERATOR_PATH: &str = "rust/xtask/reference/page.gd";

pub fn write_page(workspace: &Workspace) -> Result<()> {
    let godot = Godot::find()?;
    library::install_dev_library(workspace)?;
    files::write_if_changed(&workspace.root.join(PAGE_PATH), generate_page(workspace, &godot)?)?;
    println!("Wrote {PAGE_PATH}");
    Ok(())
}

/// Returns the page's Markdown. Fails if a class or one of its members has no doc comment.
pub fn generate_page(workspace: &Workspace, godot: &Godot) -> Result<String> {
    let project = workspace.get_sample_project();
    godot.import_if_stale(&project)?;
    let output_directory = tempfile::tempdir()?;
    let (script, output_path) = (workspace.root.join(GENERATOR_PATH), output_directory.path().join("reference.md"));
    let args: [&Path; _] =
        ["--headless".as_ref(), "--script".as_ref(), &script, "--".as_ref(), &workspace.root, &output_path];
    let command = godot.create_command(&project, args);
    log::ensure_no_errors(GENERATOR_PATH, &process::capture_lines(GENERATOR_PATH, &command, Duration::from_secs(60))?)?;
    Ok(fs::read_to_string(output_path)?)
}
