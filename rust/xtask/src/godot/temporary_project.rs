//! Temporary Godot projects, outside the checkout.

use crate::files;
use anyhow::Result;
use fs_err as fs;
use std::io::Write;
use std::path::Path;
use tempfile::TempDir;

/// A modifiable copy of a project, deleted when dropped.
pub struct TemporaryProject(TempDir);

impl TemporaryProject {
    pub fn copy_from(project: &Path) -> Result<Self> {
        let directory = TempDir::with_prefix("jump_character_")?;
        files::copy_directory(project, directory.path())?;
        Ok(Self(directory))
    }

    pub fn get_path(&self) -> &Path {
        self.0.path()
    }

    /// Appends a setting to project.godot, in which the last value of a key takes precedence.
    pub fn override_setting(&self, section: &str, key: &str, literal: &str) -> Result<()> {
        let mut settings = fs::OpenOptions::new().append(true).open(self.get_path().join("project.godot"))?;
        Ok(writeln!(settings, "\n[{section}]\n{key}={literal}")?)
    }

    /// Makes an exported game run `scene` and flush each line. A release template accepts no scene argument.
    pub fn set_main_scene(&self, scene: &str) -> Result<()> {
        self.override_setting("application", "run/main_scene", &format!("\"{scene}\""))?;
        self.override_setting("application", "run/flush_stdout_on_print", "true")
    }
}
