//! Locates export templates.

use super::official::{self, Release};
use super::{Godot, debian, get_cache_directory};
use anyhow::{Context, Result};
use fs_err as fs;
use std::path::PathBuf;

impl Godot {
    /// Returns the path of the official template `file_name`, and downloads it if it is not installed.
    pub fn find_template(&self, file_name: &str) -> Result<PathBuf> {
        let debian_path = fs::canonicalize(&self.executable)?.with_file_name(debian::TEMPLATE_NAME);
        if file_name.starts_with("linux_release.") && debian_path.exists() {
            return Ok(debian_path);
        }
        let installed_path = dirs::data_dir()
            .context("cannot determine the user's data directory")?
            .join(if cfg!(target_os = "linux") { "godot" } else { "Godot" })
            .join("export_templates")
            .join(self.version.to_string())
            .join(file_name);
        if installed_path.exists() {
            return Ok(installed_path);
        }
        let release = Release::new(official::BASE_URL, &self.version, &get_cache_directory()?);
        let directory = release.fetch_templates().with_context(|| {
            format!(
                "export template {file_name} for Godot {} is not installed, and the download failed. \
                 Install it from the editor: Editor > Manage Export Templates",
                self.version
            )
        })?;
        Ok(directory.join(file_name))
    }
}
