//! Parses the engine test runner's output into test results. docs/building.md defines the protocol.

use super::report::TestResult;
use crate::godot::log;
use crate::process::Termination;

/// The number of failures reported per test. An error may be output on every tick.
const MAX_FAILURES: usize = 12;
/// An engine built without threads reports this leak at exit, also in a project without extensions.
const TASK_GROUP_LEAK: &str = "ERROR: Pages in use exist at exit in PagedAllocator: N16WorkerThreadPool5GroupE";

#[derive(Default)]
pub struct Parser {
    test: Option<Section>,
    /// The output since the previous test ended.
    outside_section: Section,
    previous_test_name: Option<String>,
    is_done: bool,
    is_single_threaded_engine: bool,
}

impl Parser {
    /// Returns a parser that reports `TASK_GROUP_LEAK` after `DONE` as a skip instead of a failure.
    pub fn for_single_threaded_engine() -> Self {
        Self { is_single_threaded_engine: true, ..Self::default() }
    }

    pub fn is_in_test(&self) -> bool {
        self.test.is_some()
    }

    /// Returns the result that `line` completes, if any.
    pub fn parse_line(&mut self, line: &str) -> Option<TestResult> {
        if let Some(name) = line.strip_prefix("TEST ") {
            let previous = self.close_section("the next test began before this one's END");
            self.test = Some(Section::new(name));
            self.previous_test_name = Some(name.to_owned());
            previous
        } else if line == "END" && self.is_in_test() {
            self.test.take().map(Section::into_result)
        } else if line == "DONE" {
            let previous = self.close_section("DONE came before this test's END");
            self.is_done = true;
            previous
        } else if line == TASK_GROUP_LEAK && self.is_done && self.is_single_threaded_engine {
            let skip_reason = Some("requires threads: without them, the engine leaks its task groups".to_owned());
            Some(TestResult { skip_reason, ..TestResult::new("(WorkerThreadPool's leak check)", None) })
        } else if line.starts_with("SKIP ") && !self.is_in_test() {
            self.outside_section.add_failure("SKIP outside a test");
            None
        } else {
            self.get_current_section().parse_line(line);
            None
        }
    }

    /// Returns a final failed result if Godot crashed, timed out, or exited before `DONE`.
    pub fn handle_termination(mut self, termination: Termination) -> Option<TestResult> {
        let reason = format!("Godot {termination}{}", if self.is_done { "" } else { ", before DONE" });
        if !self.is_in_test() && (!self.is_done || !termination.is_success()) {
            self.outside_section.result.failures.push(reason.clone());
        }
        self.close_section(&reason)
    }

    fn get_current_section(&mut self) -> &mut Section {
        self.test.as_mut().unwrap_or(&mut self.outside_section)
    }

    /// Fails the open test with `reason`. Between tests, returns the failures outside a test, if any.
    fn close_section(&mut self, reason: &str) -> Option<TestResult> {
        if let Some(test) = self.test.take() {
            let mut result = test.into_result();
            result.failures.push(reason.to_owned());
            return Some(result);
        }
        let mut result = std::mem::take(&mut self.outside_section).into_result();
        result.name = match &self.previous_test_name {
            _ if self.is_done => "(Godot's exit)".to_owned(),
            Some(name) => format!("(after {name})"),
            None => "(Godot's start)".to_owned(),
        };
        (!result.failures.is_empty()).then_some(result)
    }
}

/// One test's output, or the output between two tests.
#[derive(Default)]
struct Section {
    result: TestResult,
    expected_messages: Vec<String>,
    allowed_messages: Vec<String>,
    omitted_failure_count: usize,
    /// Whether indented lines, such as a backtrace, belong to the previous failure.
    is_in_failure: bool,
}

impl Section {
    fn new(name: &str) -> Self {
        let mut section = Self::default();
        section.result.name = name.to_owned();
        section
    }

    fn parse_line(&mut self, line: &str) {
        let starts_backtrace = line == "[panic backtrace]" || line == "stack backtrace:";
        if line.is_empty() || line.starts_with(char::is_whitespace) || starts_backtrace {
            return self.append_to_failure(line);
        }
        self.is_in_failure = false;
        match line.split_once(' ').unwrap_or((line, "")) {
            ("EXPECT" | "ALLOW" | "SKIP", "") => self.add_failure(&format!("{line} requires an argument")),
            ("END", "") => self.add_failure("END outside a test"),
            ("EXPECT", text) => self.expected_messages.push(text.to_owned()),
            ("ALLOW", text) => self.allowed_messages.push(text.to_owned()),
            ("NOTE", text) => self.result.notes.push(text.to_owned()),
            ("SKIP", reason) => self.result.skip_reason = Some(reason.to_owned()),
            ("FAIL", text) => self.add_failure(text),
            _ if log::is_panic(line) => self.add_failure(line),
            _ if log::is_diagnostic(line) => self.match_diagnostic(line),
            _ if log::is_banner(line) => {}
            _ => self.result.notes.push(line.to_owned()),
        }
    }

    fn match_diagnostic(&mut self, line: &str) {
        let matches = |text: &String| line.contains(text);
        if let Some(index) = self.expected_messages.iter().position(matches) {
            self.expected_messages.remove(index);
        } else if !self.allowed_messages.iter().any(matches) {
            self.add_failure(line);
        }
    }

    fn add_failure(&mut self, failure: &str) {
        if self.result.failures.len() < MAX_FAILURES {
            self.result.failures.push(failure.to_owned());
            self.is_in_failure = true;
        } else {
            self.omitted_failure_count += 1;
        }
    }

    fn append_to_failure(&mut self, line: &str) {
        if self.is_in_failure
            && !line.is_empty()
            && let Some(failure) = self.result.failures.last_mut()
        {
            failure.extend(["\n", line]);
        }
    }

    fn into_result(mut self) -> TestResult {
        let failures = &mut self.result.failures;
        if self.omitted_failure_count > 0 {
            failures.push(format!("and {} more", self.omitted_failure_count));
        }
        for text in self.expected_messages {
            failures.push(format!("expected a message containing {text:?}, but none was output"));
        }
        self.result
    }
}

#[cfg(test)]
mod tests;
