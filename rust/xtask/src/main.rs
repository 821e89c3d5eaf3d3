//! The project's commands. docs/building.md describes them.

mod bench;
#[cfg(test)]
mod build_script_tests;
mod demo;
mod export;
mod files;
mod godot;
mod host;
mod library;
mod lint;
mod package;
mod process;
mod reference;
mod test;
mod workspace;

use anyhow::Result;
use clap::Parser;
use std::process::ExitCode;
use workspace::Workspace;

/// Builds, runs, tests and packages JumpCharacter
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Build the library and run the sample project
    Demo(demo::Options),
    /// Run the tests
    Test(test::Options),
    /// Check formatting and style, with rustfmt, clippy and gdlint
    Lint,
    /// Write docs/reference.md from the text of the F1 help
    Reference,
    /// Build libraries into dist/libraries, and write the addon's zip with every library there
    Package(package::Options),
    /// Run the benchmark in an exported release game
    Bench {
        /// Arguments for the benchmark scene
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
}

fn main() -> ExitCode {
    run_command(Command::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run_command(command: Command) -> Result<ExitCode> {
    let workspace = Workspace::locate()?;
    match command {
        Command::Demo(options) => demo::run_demo(&workspace, &options)?,
        Command::Test(options) => return test::run_tests(&workspace, &options),
        Command::Lint => lint::run_linters(&workspace)?,
        Command::Reference => reference::write_page(&workspace)?,
        Command::Package(options) => package::write_zip(&workspace, &options)?,
        Command::Bench { args } => bench::run_benchmark(&workspace, &args)?,
    }
    Ok(ExitCode::SUCCESS)
}
