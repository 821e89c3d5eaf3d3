//! Prints and counts test results.

use super::protocol::Parser;
use crate::process::{ChildProcess, Event};
use anyhow::Result;
use std::process::ExitCode;
use std::time::Instant;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Status {
    Passed,
    Failed,
    Skipped,
}

#[derive(Debug, Default, PartialEq)]
pub struct TestResult {
    pub name: String,
    pub failures: Vec<String>,
    pub skip_reason: Option<String>,
    /// Measurements, and the test's other output.
    pub notes: Vec<String>,
}

impl TestResult {
    pub fn new(name: &str, failure: Option<String>) -> Self {
        Self { name: name.to_owned(), failures: Vec::from_iter(failure), ..Self::default() }
    }

    /// A failure takes precedence over a skip.
    pub fn get_status(&self) -> Status {
        match (self.failures.is_empty(), &self.skip_reason) {
            (false, _) => Status::Failed,
            (true, Some(_)) => Status::Skipped,
            (true, None) => Status::Passed,
        }
    }
}

#[derive(Default)]
pub struct Report {
    passed_count: usize,
    skipped_count: usize,
    failed_names: Vec<String>,
}

impl Report {
    /// Prints and counts `result`.
    pub fn add_result(&mut self, result: TestResult) {
        let status = result.get_status();
        let label = match status {
            Status::Passed => "ok",
            Status::Failed => "FAILED",
            Status::Skipped => "skip",
        };
        println!("{label:6} {}", result.name);
        let details = result.skip_reason.iter().chain(&result.notes).chain(&result.failures);
        for line in details.flat_map(|text| text.lines()) {
            println!("         {line}");
        }
        self.count_result(result.name, status);
    }

    /// Adds the results that `runner` prints, until it exits or prints no line before `get_deadline`.
    pub fn collect_results(
        &mut self,
        runner: &ChildProcess,
        mut parser: Parser,
        get_deadline: impl Fn(&Parser) -> Instant,
    ) -> Result<()> {
        loop {
            match runner.wait_for_event(get_deadline(&parser))? {
                Event::Line(line) => parser.parse_line(&line).into_iter().for_each(|result| self.add_result(result)),
                Event::Terminated(termination) => {
                    parser.handle_termination(termination).into_iter().for_each(|result| self.add_result(result));
                    return Ok(());
                }
            }
        }
    }

    /// Counts a result without printing it.
    pub fn count_result(&mut self, name: String, status: Status) {
        match status {
            Status::Passed => self.passed_count += 1,
            Status::Skipped => self.skipped_count += 1,
            Status::Failed => self.failed_names.push(name),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.passed_count == 0 && self.skipped_count == 0 && self.failed_names.is_empty()
    }

    pub fn print_summary(self) -> ExitCode {
        println!();
        for name in &self.failed_names {
            println!("FAILED {name}");
        }
        println!("{}", self.format_counts());
        if self.failed_names.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    fn format_counts(&self) -> String {
        let counts = format!("{} passed, {} failed", self.passed_count, self.failed_names.len());
        if self.skipped_count == 0 { counts } else { format!("{counts}, {} skipped", self.skipped_count) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipped_count_is_printed_only_if_nonzero() {
        let mut report = Report::default();
        report.count_result("a".into(), Status::Passed);
        report.count_result("b".into(), Status::Failed);
        assert_eq!(report.format_counts(), "1 passed, 1 failed");
        report.count_result("c".into(), Status::Skipped);
        assert_eq!(report.format_counts(), "1 passed, 1 failed, 1 skipped");
    }
}
