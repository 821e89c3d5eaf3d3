//! The checkout's paths and Cargo metadata.

use anyhow::{Context, Result};
use cargo_metadata::MetadataCommand;
use duct::Expression;
use std::ffi::OsString;
use std::path::PathBuf;

/// The extension's Cargo package.
pub const PACKAGE_NAME: &str = "jump_character";
/// The addon's directory, relative to a Godot project and to the root of the zip.
pub const ADDON_DIRECTORY: &str = "addons/jump_character";
/// The file that maps feature tags to libraries, relative to a Godot project.
pub const GDEXTENSION_PATH: &str = "addons/jump_character/jump_character.gdextension";

pub struct Workspace {
    pub root: PathBuf,
    pub target_directory: PathBuf,
    pub version: String,
}

impl Workspace {
    pub fn locate() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let extension = metadata.root_package().context("the workspace has no root package")?;
        Ok(Self {
            version: extension.version.to_string(),
            root: metadata.workspace_root.into(),
            target_directory: metadata.target_directory.into(),
        })
    }

    pub fn get_sample_project(&self) -> PathBuf {
        self.root.join("godot-project")
    }

    pub fn create_cargo_command(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Expression {
        // `cargo run` sets these for xtask. If inherited, they rerun the build scripts that watch them.
        let is_package_variable = |name: &OsString| {
            let name = name.to_string_lossy();
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        };
        let variable_names = std::env::vars_os().map(|(name, _)| name);
        let command = duct::cmd("cargo", args).dir(&self.root);
        variable_names.filter(is_package_variable).fold(command, |command, name| command.env_remove(name))
    }
}
