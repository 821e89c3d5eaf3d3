//! Runs the crates' unit, property and documentation tests.

use super::Suite;
use super::report::{Status, TestResult};
use crate::process;
use anyhow::Result;
use std::time::Duration;

/// Excludes the extension, whose code runs only inside Godot.
const CRATES: [&str; 2] = ["motion", "xtask"];
const TIMEOUT: Duration = Duration::from_secs(30 * 60);

pub fn run_tests(suite: &mut Suite) -> Result<()> {
    let Suite { workspace, options, report, .. } = suite;
    for name in CRATES {
        eprintln!("Running the tests of {name}");
        let args = ["test", "--no-fail-fast", "--package", name, "--", "--color=never"];
        let command =
            workspace.create_cargo_command(args.into_iter().chain(options.filters.iter().map(String::as_str)));
        let mut has_failures = false;
        let termination = process::stream_lines(&command, TIMEOUT, |line| {
            println!("{line}");
            if let Some((test, status)) = parse_result_line(&line) {
                has_failures |= status == Status::Failed;
                report.count_result(format!("{name}: {test}"), status);
            }
        })?;
        if !termination.is_success() && !has_failures {
            report.add_result(TestResult::new(name, Some(format!("cargo test {termination}"))));
        }
    }
    Ok(())
}

/// Returns the test name and status, if `line` is a libtest result.
fn parse_result_line(line: &str) -> Option<(&str, Status)> {
    match line.strip_prefix("test ")?.rsplit_once(" ... ")? {
        (name, "ok") => Some((name, Status::Passed)),
        (name, "FAILED") => Some((name, Status::Failed)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_tests_that_ran_are_counted() {
        assert_eq!(parse_result_line("test a::b ... ok"), Some(("a::b", Status::Passed)));
        assert_eq!(parse_result_line("test lib.rs - (line 3) ... FAILED"), Some(("lib.rs - (line 3)", Status::Failed)));
        assert_eq!(parse_result_line("test a::b ... ignored"), None);
        assert_eq!(parse_result_line("test result: ok. 1 passed; 0 failed"), None);
    }
}
