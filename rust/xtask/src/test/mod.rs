//! `cargo xtask test`.

#[cfg(target_os = "linux")]
mod editor;
mod engine;
mod git_dependency;
mod package;
mod platform;
mod protocol;
mod reference;
mod report;
mod typing;
mod unit;

use crate::godot::Godot;
use crate::library;
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use platform::TestPlatform;
use report::{Report, TestResult};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Options {
    /// Run only the tests whose names contain one of these
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Run only the engine tests
    #[arg(long)]
    engine: bool,
    /// Run the engine's stress tests at full length
    #[arg(long)]
    long: bool,
    /// Run only the engine tests, in a game exported for this platform
    #[arg(long)]
    platform: Option<TestPlatform>,
    /// Extra arguments for the cargo command that builds the platform's library
    #[arg(last = true, requires = "platform")]
    cargo_args: Vec<String>,
}

impl Options {
    fn is_selected(&self, test_name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| test_name.contains(filter))
    }
}

pub fn run_tests(workspace: &Workspace, options: &Options) -> Result<ExitCode> {
    let godot = Godot::find()?;
    library::install_dev_library(workspace)?;
    let mut suite = Suite { workspace, options, godot, report: Report::default() };
    if let Some(platform) = options.platform {
        platform::run_tests(&mut suite, platform)?;
    } else if options.engine {
        engine::run_tests(&mut suite)?;
    } else {
        unit::run_tests(&mut suite)?;
        typing::run_tests(&mut suite);
        reference::run_tests(&mut suite);
        engine::run_tests(&mut suite)?;
        #[cfg(target_os = "linux")]
        editor::run_tests(&mut suite)?;
        package::run_tests(&mut suite);
        git_dependency::run_tests(&mut suite);
    }
    ensure!(!suite.report.is_empty(), "no test name contains any of {:?}", options.filters);
    Ok(suite.report.print_summary())
}

/// The state that every test group shares.
struct Suite<'a> {
    workspace: &'a Workspace,
    options: &'a Options,
    godot: Godot,
    report: Report,
}

impl Suite<'_> {
    /// Runs and reports `test`, if the filters select `name`.
    fn run_test(&mut self, name: &str, test: impl FnOnce(&Self) -> Result<()>) {
        if self.options.is_selected(name) {
            let failure = test(self).err().map(|error| format!("{error:#}"));
            self.report.add_result(TestResult::new(name, failure));
        }
    }

    fn get_fixture_path(&self, relative_path: &str) -> PathBuf {
        self.workspace.root.join("rust/xtask/fixtures").join(relative_path)
    }
}
