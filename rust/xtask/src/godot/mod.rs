//! Finds, fetches and runs Godot.

mod debian;
mod find;
pub mod import;
pub mod log;
mod official;
mod template;
mod temporary_project;
mod version;

pub use temporary_project::TemporaryProject;

use anyhow::{Context, Result};
use duct::Expression;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use version::Version;

/// Runs without a window and without frame rate limiting, at a fixed time step.
pub const HEADLESS_ARGS: [&str; 3] = ["--headless", "--fixed-fps", "60"];

/// A Godot editor binary of a supported version.
#[derive(Debug)]
pub struct Godot {
    executable: PathBuf,
    version: Version,
}

impl Godot {
    pub fn create_command(&self, project: &Path, args: impl IntoIterator<Item = impl Into<OsString>>) -> Expression {
        let mut all_args: Vec<OsString> = vec!["--path".into(), project.into()];
        all_args.extend(args.into_iter().map(Into::into));
        suppress_root_warning(duct::cmd(&self.executable, all_args))
    }

    /// Returns the command that runs `scene` with `HEADLESS_ARGS`.
    pub fn create_headless_command(&self, project: &Path, scene: &str, user_args: &[String]) -> Expression {
        let args = HEADLESS_ARGS.into_iter().chain([scene, "--"]);
        self.create_command(project, args.chain(user_args.iter().map(String::as_str)))
    }
}

/// Containers run as root, and Godot's warning about that would fail every test.
pub fn suppress_root_warning(command: Expression) -> Expression {
    command.env("GODOT_SILENCE_ROOT_WARNING", "1")
}

fn get_cache_directory() -> Result<PathBuf> {
    let directory = dirs::cache_dir().context("cannot determine the user's cache directory")?;
    Ok(directory.join("jump_character"))
}
