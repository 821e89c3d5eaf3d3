//! Builds the extension's libraries.

mod target;
mod toolchain;

pub use target::{Target, Variant};

use crate::files;
use crate::host::Host;
use crate::workspace::{ADDON_DIRECTORY, PACKAGE_NAME, Workspace};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Message;
use fs_err as fs;
use std::path::{Path, PathBuf};
use toolchain::Toolchain;

/// Returns the directory of `project` that contains the addon's libraries.
pub fn get_directory(project: &Path) -> PathBuf {
    project.join(ADDON_DIRECTORY).join("bin")
}

/// Builds the editor library with the dev profile, and copies it into the sample project.
pub fn install_dev_library(workspace: &Workspace) -> Result<()> {
    eprintln!("Building the editor library");
    let target = Target::from(Host::detect()?);
    let artifact = run_cargo(workspace, target, &Toolchain::default(), &["--features=editor"])?;
    let path = get_directory(&workspace.get_sample_project()).join(target.get_file_name(Variant::Editor));
    files::write_if_changed(&path, fs::read(artifact.path)?)
}

/// A library that cargo has built.
pub struct Artifact {
    path: PathBuf,
    /// Whether it has the `threads` Cargo feature.
    pub supports_threads: bool,
}

/// Builds the libraries of one target with the release profile.
pub struct ReleaseBuilder<'a> {
    workspace: &'a Workspace,
    target: Target,
    /// Whether to omit `--target`, and so link against the host's own glibc without zig.
    is_native_linux: bool,
    cargo_args: &'a [String],
}

impl<'a> ReleaseBuilder<'a> {
    /// A `target` of `None` selects the host. `cargo_args` are appended to each cargo command.
    /// Fails if the toolchain is missing.
    pub fn new(workspace: &'a Workspace, target: Option<Target>, cargo_args: &'a [String]) -> Result<Self> {
        let is_native_linux = target.is_none() && cfg!(target_os = "linux");
        let target = target.map_or_else(|| Host::detect().map(Target::from), Ok)?;
        let builder = Self { workspace, target, is_native_linux, cargo_args };
        builder.find_toolchain(Variant::Game)?;
        Ok(builder)
    }

    pub fn install_all_variants(&self, output_directory: &Path) -> Result<()> {
        for variant in self.target.get_variants() {
            self.install_variant(*variant, output_directory)?;
        }
        Ok(())
    }

    pub fn install_variant(&self, variant: Variant, output_directory: &Path) -> Result<Artifact> {
        let toolchain = self.find_toolchain(variant)?;
        let file_name = self.target.get_file_name(variant);
        eprintln!("Building {file_name} for release");
        let mut artifacts = Vec::new();
        for triple in self.target.get_triples() {
            let triple = format!("{triple}{}", toolchain.triple_suffix);
            let mut args = vec!["--release"];
            if !self.is_native_linux {
                args.extend(["--target", &triple]);
            }
            if variant == Variant::Editor {
                args.push("--features=editor");
            }
            args.extend(self.cargo_args.iter().map(String::as_str));
            artifacts.push(run_cargo(self.workspace, self.target, &toolchain, &args)?);
        }
        let mut artifact = artifacts.swap_remove(0);
        if let Some(other_architecture) = artifacts.pop() {
            let universal_path = self.workspace.target_directory.join(&file_name);
            let lipo = toolchain::find_lipo()?;
            duct::cmd!(lipo, "-create", artifact.path, other_architecture.path, "-output", &universal_path).run()?;
            artifact.path = universal_path;
        }
        files::write_if_changed(&output_directory.join(file_name), fs::read(&artifact.path)?)?;
        Ok(artifact)
    }

    fn find_toolchain(&self, variant: Variant) -> Result<Toolchain> {
        if self.is_native_linux {
            return Ok(Toolchain::default());
        }
        let toolchain = Toolchain::find(self.target, variant)?;
        // With -Zbuild-std, cargo itself prints the command that installs a missing rust-src.
        let mut args = toolchain.cargo_args.iter().copied().chain(self.cargo_args.iter().map(String::as_str));
        if !args.any(|arg| arg.starts_with("-Zbuild-std")) {
            toolchain::ensure_standard_library(self.target)?;
        }
        Ok(toolchain)
    }
}

fn run_cargo(workspace: &Workspace, target: Target, toolchain: &Toolchain, extra_args: &[&str]) -> Result<Artifact> {
    let subcommand = if toolchain.uses_zig { "zigbuild" } else { "build" };
    let common_args = [subcommand, "--message-format=json-render-diagnostics", "--package", PACKAGE_NAME];
    let args = [&common_args, toolchain.cargo_args.as_slice(), extra_args].concat();
    let command = workspace.create_cargo_command(args);
    let output = toolchain.apply_environment(command).stdout_capture().unchecked().run()?;
    ensure!(output.status.success(), "cargo {subcommand} ended with {}", output.status);
    let extension = target.get_file_extension();
    for message in Message::parse_stream(output.stdout.as_slice()) {
        if let Message::CompilerArtifact(artifact) = message?
            && artifact.target.name == PACKAGE_NAME
        {
            let path = artifact.filenames.into_iter().find(|path| path.extension() == Some(extension));
            return Ok(Artifact {
                path: path.with_context(|| format!("cargo {subcommand} produced no .{extension} file"))?.into(),
                supports_threads: artifact.features.iter().any(|feature| feature == "threads"),
            });
        }
    }
    bail!("cargo {subcommand} reported no artifact for {PACKAGE_NAME}")
}
