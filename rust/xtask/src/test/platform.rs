//! Runs the engine tests in an exported game: in Chromium, or on Windows or Wine.

use super::{Suite, engine};
use crate::export::{Exporter, Launcher, Platform, Preset, Profile};
use crate::godot::TemporaryProject;
use crate::host::Host;
use crate::library::{self, ReleaseBuilder, Target, Variant};
use anyhow::Result;

/// The feature tag with which the test runner skips the tests that require threads.
/// Godot ignores its own tag, `nothreads`, as a custom feature.
const NO_THREADS_TAG: &str = "main_thread_only";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum TestPlatform {
    Web,
    Windows,
}

pub fn run_tests(suite: &mut Suite, test_platform: TestPlatform) -> Result<()> {
    let workspace = suite.workspace;
    let windows = Platform::Desktop(Host::WindowsX86_64);
    let (platform, target, launcher) = match test_platform {
        TestPlatform::Web => (Platform::Web, Some(Target::Web), Launcher::find_chromium(workspace)?),
        TestPlatform::Windows if cfg!(windows) => (windows, None, Launcher::Native),
        TestPlatform::Windows => (windows, Some(Target::WindowsGnu), Launcher::find_wine()?),
    };
    let builder = ReleaseBuilder::new(workspace, target, &suite.options.cargo_args)?;
    let preset = Preset { include_filter: "tests/fixtures/*", ..Preset::new(platform, Profile::Debug) };
    let mut exporter = Exporter::new(&suite.godot, preset)?;

    let project = TemporaryProject::copy_from(&workspace.get_sample_project())?;
    let artifact = builder.install_variant(Variant::Game, &library::get_directory(project.get_path()))?;
    if !artifact.supports_threads {
        exporter.preset.custom_features = NO_THREADS_TAG;
    }
    project.set_main_scene(engine::RUNNER_SCENE)?;
    // Tests read fixture scenes and resources as text.
    project.override_setting("editor", "export/convert_text_resources_to_binary", "false")?;
    let game = exporter.export_game(&project)?;
    let command = launcher.create_command(&game, &engine::get_runner_args(suite.options))?;
    engine::run_test_runner(suite, &command)
}
