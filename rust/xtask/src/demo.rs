//! `cargo xtask demo`.

use crate::export::{Exporter, Platform, Preset, Profile, WebServer};
use crate::files;
use crate::godot::{Godot, TemporaryProject, log};
use crate::library::{self, ReleaseBuilder, Target, Variant};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::time::Duration;

const HEADLESS_SCENE: &str = "res://demo/headless_jump.tscn";
/// Relative to Cargo's target directory.
const WEB_OUTPUT_DIRECTORY: &str = "web-demo";

#[derive(clap::Args)]
pub struct Options {
    /// Open the project in the editor instead
    #[arg(long, conflicts_with = "web")]
    editor: bool,
    /// Export the project for the web, and serve it on 127.0.0.1
    #[arg(long)]
    web: bool,
    /// The port to serve on; 0 selects a free one
    #[arg(long, requires = "web", default_value_t = 0)]
    port: u16,
    /// Write the web export to this directory instead of serving it
    #[arg(long, requires = "web", conflicts_with = "port", value_name = "DIRECTORY")]
    output: Option<PathBuf>,
    /// Extra arguments for the cargo command that builds the web library
    #[arg(last = true, requires = "web")]
    cargo_args: Vec<String>,
}

pub fn run_demo(workspace: &Workspace, options: &Options) -> Result<()> {
    if options.web { run_web_demo(workspace, options) } else { run_native_demo(workspace, options.editor) }
}

fn run_native_demo(workspace: &Workspace, opens_editor: bool) -> Result<()> {
    ensure!(has_display() || !opens_editor, "--editor requires a display, but DISPLAY and WAYLAND_DISPLAY are unset");
    let godot = Godot::find()?;
    let project = workspace.get_sample_project();
    library::install_dev_library(workspace)?;
    godot.import_if_stale(&project)?;
    if has_display() {
        godot.create_command(&project, opens_editor.then_some("--editor")).run()?;
        Ok(())
    } else {
        eprintln!("No display: running a scripted jump headless");
        let command = godot.create_headless_command(&project, HEADLESS_SCENE, &[]);
        log::forward_output("the demo", &command, Duration::from_secs(60))
    }
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn run_web_demo(workspace: &Workspace, options: &Options) -> Result<()> {
    // Not a temporary directory: Ctrl+C stops the server without running destructors.
    let default_directory = workspace.target_directory.join(WEB_OUTPUT_DIRECTORY);
    let output_directory = options.output.as_ref().unwrap_or(&default_directory);
    let godot = Godot::find()?;
    let preset = Preset { exclude_filter: "tests/*,bench/*", ..Preset::new(Platform::Web, Profile::Release) };
    let builder = ReleaseBuilder::new(workspace, Some(Target::Web), &options.cargo_args)?;
    let exporter = Exporter::new(&godot, preset)?;
    library::install_dev_library(workspace)?;
    {
        let project = TemporaryProject::copy_from(&workspace.get_sample_project())?;
        builder.install_variant(Variant::Game, &library::get_directory(project.get_path()))?;
        files::copy_directory(exporter.export_game(&project)?.get_directory(), output_directory)?;
    }
    if options.output.is_some() {
        println!("Wrote {}", output_directory.display());
        return Ok(());
    }
    let server = WebServer::start(output_directory, options.port)?;
    println!("Serving the demo at {} (Ctrl+C stops it)", server.url);
    server.wait_for_exit()
}
