//! Updates a project's cache of imported files and class names.

use super::{Godot, log};
use crate::workspace::GDEXTENSION_PATH;
use crate::{files, library, process};
use anyhow::Result;
use fs_err as fs;
use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

/// Adds the extension to extension_list.cfg. Godot aborts at exit if an import discovers a new extension.
pub fn register_extension(project: &Path) -> Result<()> {
    files::write_if_changed(&project.join(".godot/extension_list.cfg"), format!("res://{GDEXTENSION_PATH}\n"))
}

impl Godot {
    /// Imports `project` and returns Godot's output.
    pub fn import_project(&self, project: &Path) -> Result<Vec<String>> {
        eprintln!("Importing {}", project.display());
        register_extension(project)?;
        let command = self.create_command(project, ["--headless", "--import"]);
        process::capture_lines("Godot's import", &command, Duration::from_secs(300))
    }

    /// Imports `project` if its fingerprint has changed since the previous import.
    pub fn import_if_stale(&self, project: &Path) -> Result<()> {
        let cache_directory = project.join(".godot");
        let _lock = files::lock_directory(&cache_directory)?;
        let fingerprint_path = cache_directory.join("xtask_imported.txt");
        let fingerprint = self.compute_fingerprint(project)?;
        if fingerprint_path.exists() && fs::read_to_string(&fingerprint_path)? == fingerprint {
            return Ok(());
        }
        for line in self.import_project(project)? {
            if log::is_error_or_warning(&line) {
                eprintln!("{line}");
            }
        }
        files::write_if_changed(&fingerprint_path, fingerprint)
    }

    /// Lists the Godot version and the modification time of each file except libraries and import outputs.
    fn compute_fingerprint(&self, project: &Path) -> Result<String> {
        let mut fingerprint = format!("{}\n", self.version);
        let library_directory = library::get_directory(project);
        for relative_path in files::list_files(project)? {
            let path = project.join(relative_path);
            let is_output = path.extension().is_some_and(|extension| extension == "uid" || extension == "import");
            if !is_output && !path.starts_with(&library_directory) {
                writeln!(fingerprint, "{} {:?}", path.display(), fs::metadata(&path)?.modified()?)?;
            }
        }
        Ok(fingerprint)
    }
}
