//! File operations that several commands share.

use anyhow::{Context, Result};
use fs_err as fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Returns the sorted relative paths of the files under `directory`, excluding `.godot`.
pub fn list_files(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    let entries = WalkDir::new(directory).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| entry.file_name() != ".godot") {
        let entry = entry?;
        if entry.file_type().is_file() {
            paths.push(entry.path().strip_prefix(directory)?.to_owned());
        }
    }
    Ok(paths)
}

/// Returns the git-tracked files that match `pathspecs`, relative to `directory`, with `/` separators.
pub fn list_tracked_files(directory: &Path, pathspecs: &[&str]) -> Result<Vec<String>> {
    let command = duct::cmd("git", [&["ls-files", "-z"], pathspecs].concat()).dir(directory);
    let paths = command.read().context("git ls-files failed: git and a git checkout are required")?;
    Ok(paths.split_terminator('\0').map(str::to_owned).collect())
}

pub fn copy_files(source: &Path, relative_paths: &[impl AsRef<Path>], destination: &Path) -> Result<()> {
    for path in relative_paths {
        let output_path = destination.join(path);
        create_parent_directory(&output_path)?;
        fs::copy(source.join(path), output_path)?;
    }
    Ok(())
}

pub fn copy_directory(source: &Path, destination: &Path) -> Result<()> {
    copy_files(source, &list_files(source)?, destination)
}

/// Replaces `path` atomically, and only if `contents` differ: a running Godot may have the old file
/// mapped, and reloads a library whose modification time changes.
pub fn write_if_changed(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if path.exists() && fs::read(path)? == contents.as_ref() {
        return Ok(());
    }
    let directory = create_parent_directory(path)?;
    let temporary_file = tempfile::Builder::new().make_in(directory, |path| fs::write(path, &contents))?;
    temporary_file.into_temp_path().persist(path).with_context(|| format!("cannot replace {}", path.display()))
}

/// Blocks until it holds the exclusive lock on `directory`. Dropping the result releases the lock.
pub fn lock_directory(directory: &Path) -> Result<std::fs::File> {
    fs::create_dir_all(directory)?;
    let file = fs::File::create(directory.join("xtask.lock"))?.into_file();
    file.lock()?;
    Ok(file)
}

fn create_parent_directory(path: &Path) -> Result<&Path> {
    let directory = path.parent().with_context(|| format!("{} has no parent directory", path.display()))?;
    fs::create_dir_all(directory)?;
    Ok(directory)
}
