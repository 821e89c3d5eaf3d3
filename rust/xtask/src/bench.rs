//! `cargo xtask bench`.

use crate::export::{Exporter, Launcher};
use crate::godot::{Godot, TemporaryProject, log};
use crate::library::{self, ReleaseBuilder, Variant};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use std::time::Duration;

const SCENE: &str = "bench/bench.tscn";
const TIMEOUT: Duration = Duration::from_secs(2 * 3600);

pub fn run_benchmark(workspace: &Workspace, args: &[String]) -> Result<()> {
    let scene_path = workspace.get_sample_project().join(SCENE);
    ensure!(scene_path.exists(), "{} is missing", scene_path.display());
    let godot = Godot::find()?;
    let exporter = Exporter::for_host_release(&godot)?;
    // The editor loads the editor library in order to export.
    library::install_dev_library(workspace)?;
    let project = TemporaryProject::copy_from(&workspace.get_sample_project())?;
    let library_directory = library::get_directory(project.get_path());
    ReleaseBuilder::new(workspace, None, &[])?.install_variant(Variant::Game, &library_directory)?;
    project.set_main_scene(&format!("res://{SCENE}"))?;
    let game = exporter.export_game(&project)?;
    log::forward_output("the benchmark", &Launcher::Native.create_command(&game, args)?, TIMEOUT)
}
