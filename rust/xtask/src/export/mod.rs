//! Exports a project as a game, and runs the result.

mod game;
mod preset;
mod web_server;

pub use game::{Game, Launcher};
pub use preset::{Platform, Preset, Profile};
pub use web_server::WebServer;

use crate::godot::{Godot, TemporaryProject, log};
use crate::host::Host;
use crate::process;
use anyhow::{Result, ensure};
use fs_err as fs;
use preset::PRESET_NAME;
use std::path::PathBuf;
use std::time::Duration;
use tempfile::TempDir;

/// An export preset and its template.
pub struct Exporter<'a> {
    godot: &'a Godot,
    template: PathBuf,
    pub preset: Preset,
}

impl<'a> Exporter<'a> {
    /// Finds the template for `preset`: the one named by its environment variable, or the official one.
    pub fn new(godot: &'a Godot, preset: Preset) -> Result<Self> {
        let template = if let Some(variable) = preset.get_template_variable()
            && let Some(path) = std::env::var_os(variable).filter(|path| !path.is_empty())
        {
            let path = std::path::absolute(path)?;
            ensure!(path.is_file(), "{variable}={} is not a file", path.display());
            path
        } else {
            godot.find_template(&preset.get_official_template_name())?
        };
        Ok(Self { godot, template, preset })
    }

    pub fn for_host_release(godot: &'a Godot) -> Result<Self> {
        Self::new(godot, Preset::new(Platform::Desktop(Host::detect()?), Profile::Release))
    }

    /// Exports `project`, which must contain the host's editor library and the platform's game library.
    pub fn export_game(&self, project: &TemporaryProject) -> Result<Game> {
        let Self { godot, template, preset } = self;
        fs::write(project.get_path().join("export_presets.cfg"), preset.serialize(template))?;
        if preset.platform == Platform::Desktop(Host::MacOs) {
            // A macOS export names its executable after the project, and requires this texture format.
            project.override_setting("application", "config/name", "\"game\"")?;
            project.override_setting("rendering", "textures/vram_compression/import_etc2_astc", "true")?;
        }
        godot.import_project(project.get_path())?;

        eprintln!("Exporting a game with {}", template.display());
        let directory = TempDir::with_prefix("jump_character_game_")?;
        let export_option = format!("--export-{}", preset.profile.get_name());
        let output_path = directory.path().join(preset.get_output_name());
        let args = ["--headless".into(), export_option.into(), PRESET_NAME.into(), output_path];
        let command = godot.create_command(project.get_path(), args);
        let output = process::capture_lines("Godot's export", &command, Duration::from_secs(600))?;
        log::ensure_no_errors("Godot's export", &output)?;
        let entry_point = match preset.platform {
            Platform::Desktop(Host::MacOs) => "game.app/Contents/MacOS/game",
            _ => preset.get_output_name(),
        };
        Ok(Game { directory, entry_point })
    }
}
