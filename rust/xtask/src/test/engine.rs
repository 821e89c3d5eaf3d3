//! Runs the tests in godot-project/tests, in headless Godot.

use super::platform::TestPlatform;
use super::protocol::Parser;
use super::{Options, Suite};
use crate::process::ChildProcess;
use anyhow::Result;
use duct::Expression;
use std::time::{Duration, Instant};

pub const RUNNER_SCENE: &str = "res://tests/runner.tscn";
const TIMEOUT: Duration = Duration::from_secs(15 * 60);
/// For `--long` and `--platform`.
const LONG_TIMEOUT: Duration = Duration::from_secs(3 * 3600);
/// The maximum time without output outside a test. Godot never exits if the runner's own script fails.
const IDLE_TIMEOUT: Duration = Duration::from_secs(45);

pub fn run_tests(suite: &mut Suite) -> Result<()> {
    let project = suite.workspace.get_sample_project();
    suite.godot.import_if_stale(&project)?;
    let command = suite.godot.create_headless_command(&project, RUNNER_SCENE, &get_runner_args(suite.options));
    run_test_runner(suite, &command)
}

pub fn get_runner_args(options: &Options) -> Vec<String> {
    options.long.then(|| "--long".to_owned()).into_iter().chain(options.filters.clone()).collect()
}

/// Runs `command`, which starts `RUNNER_SCENE`, and reports its results.
pub fn run_test_runner(suite: &mut Suite, command: &Expression) -> Result<()> {
    eprintln!("Running the engine tests");
    let is_long = suite.options.long || suite.options.platform.is_some();
    let deadline = Instant::now() + if is_long { LONG_TIMEOUT } else { TIMEOUT };
    let parser = match suite.options.platform {
        Some(TestPlatform::Web) => Parser::for_single_threaded_engine(),
        Some(TestPlatform::Windows) | None => Parser::default(),
    };
    suite.report.collect_results(&ChildProcess::spawn(command)?, parser, |parser| {
        if parser.is_in_test() { deadline } else { deadline.min(Instant::now() + IDLE_TIMEOUT) }
    })
}
