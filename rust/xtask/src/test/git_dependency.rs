//! Builds a Rust game that depends on `motion` by git URL.

use super::Suite;
use crate::files;
use anyhow::{Result, ensure};
use fs_err as fs;
use std::path::Path;

pub fn run_tests(suite: &mut Suite) {
    suite.run_test("package/motion_works_by_git_url", verify_git_dependency);
}

fn verify_git_dependency(suite: &Suite) -> Result<()> {
    let workspace = suite.workspace;
    // A fixed path, because Cargo caches a clone of every git URL indefinitely.
    let directory = workspace.target_directory.join("git-dependency");
    let _lock = files::lock_directory(&directory)?;
    let repository = directory.join("repository");
    commit_working_tree(&workspace.root, &repository)?;
    let url = format!("file://{}", repository.display());

    let game = tempfile::tempdir()?;
    let manifest = game.path().join("Cargo.toml");
    let lock_path = game.path().join("Cargo.lock");
    fs::write(
        &manifest,
        format!(
            "[package]\nname = \"game\"\nedition = \"2024\"\n\
             [dependencies]\nmotion = {{ git = {url:?} }}\n"
        ),
    )?;
    fs::copy(workspace.root.join("Cargo.lock"), &lock_path)?;
    files::copy_files(&suite.get_fixture_path("rust_game"), &["src/main.rs"], game.path())?;
    let command = workspace.create_cargo_command(["run".as_ref(), "--manifest-path".as_ref(), manifest.as_os_str()]);
    command.env("CARGO_TARGET_DIR", directory.join("target")).run()?;
    let depends_on_godot = fs::read_to_string(lock_path)?.contains("name = \"godot");
    ensure!(!depends_on_godot, "motion depends on the Godot bindings");
    Ok(())
}

/// Commits the tracked sources to a new `repository`: the checkout may be dirty or shallow.
fn commit_working_tree(root: &Path, repository: &Path) -> Result<()> {
    if repository.exists() {
        fs::remove_dir_all(repository)?;
    }
    files::copy_files(root, &files::list_tracked_files(root, &["Cargo.toml", "build.rs", "rust"])?, repository)?;
    let run_git = |args: &[&str]| {
        let mut command = duct::cmd("git", args).dir(repository);
        // Makes the commit hash deterministic, so that Cargo's build cache applies.
        for role in ["AUTHOR", "COMMITTER"] {
            command = command
                .env(format!("GIT_{role}_NAME"), "test")
                .env(format!("GIT_{role}_EMAIL"), "test@example.org")
                .env(format!("GIT_{role}_DATE"), "2000-01-01T00:00:00Z");
        }
        command.run()
    };
    run_git(&["init", "--quiet"])?;
    run_git(&["add", "."])?;
    run_git(&["commit", "--quiet", "--no-gpg-sign", "--message=Snapshot"])?;
    Ok(())
}
