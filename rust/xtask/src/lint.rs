//! `cargo xtask lint`.

use crate::process::find_program;
use crate::workspace::{PACKAGE_NAME, Workspace};
use anyhow::{Result, ensure};

pub fn run_linters(workspace: &Workspace) -> Result<()> {
    let gdlint = find_program("gdlint", "pip install -r .ci/requirements.txt")?;
    let create_clippy_command = |package_args: &[&'static str]| {
        let args = [&["clippy", "--all-targets"], package_args, &["--", "--deny=warnings"]];
        workspace.create_cargo_command(args.concat())
    };
    let linters = [
        ("rustfmt", workspace.create_cargo_command(["fmt", "--all", "--check"])),
        ("gdlint", duct::cmd!(gdlint, "godot-project", "rust/xtask").dir(&workspace.root)),
        ("clippy", create_clippy_command(&["--workspace", "--exclude", PACKAGE_NAME])),
        ("clippy on the editor library", create_clippy_command(&["--package", PACKAGE_NAME, "--features=editor"])),
        // The feature reuses the editor library's build of the bindings, which saves a minute.
        (
            "clippy on the game library",
            create_clippy_command(&["--package", PACKAGE_NAME, "--features=godot/register-docs"]),
        ),
    ];
    let mut failed_linters = Vec::new();
    for (name, command) in linters {
        eprintln!("Running {name}");
        if !command.unchecked().run()?.status.success() {
            failed_linters.push(name);
        }
    }
    ensure!(failed_linters.is_empty(), "linters failed: {}", failed_linters.join(", "));
    Ok(())
}
