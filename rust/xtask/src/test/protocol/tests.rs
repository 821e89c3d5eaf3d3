use super::*;
use crate::test::report::Status;
use std::process::ExitStatus;

fn parse_with_termination(output: &str, termination: Termination) -> Vec<TestResult> {
    let mut parser = Parser::default();
    let mut results: Vec<_> = output.lines().filter_map(|line| parser.parse_line(line)).collect();
    results.extend(parser.handle_termination(termination));
    results
}

fn parse_output(output: &str) -> Vec<TestResult> {
    parse_with_termination(output, Termination::Exited(ExitStatus::default()))
}

fn get_pass_flags(results: &[TestResult]) -> Vec<(&str, bool)> {
    let flags = results.iter().map(|result| (result.name.as_str(), result.failures.is_empty()));
    flags.collect()
}

/// Returns the failures of one test that prints `body`.
fn get_failures(body: &str) -> Vec<String> {
    let mut results = parse_output(&format!("TEST a\n{body}\nEND\nDONE"));
    assert_eq!(results.len(), 1);
    results.remove(0).failures
}

fn create_crash_termination() -> Termination {
    #[cfg(unix)]
    use std::os::unix::process::ExitStatusExt;
    #[cfg(windows)]
    use std::os::windows::process::ExitStatusExt;
    Termination::Exited(ExitStatus::from_raw(11))
}

#[test]
fn passing_tests_keep_their_notes() {
    let results = parse_output("Godot Engine v4.3\n\nTEST a\nNOTE 0.07 px\nhello\nEND\nTEST b\nEND\nDONE");
    assert_eq!(get_pass_flags(&results), [("a", true), ("b", true)]);
    assert_eq!(results[0].notes, ["0.07 px", "hello"]);
}

#[test]
fn a_failed_assertion_fails_only_its_test() {
    let results = parse_output("TEST a\nFAIL too low\nEND\nTEST b\nEND\nDONE");
    assert_eq!(get_pass_flags(&results), [("a", false), ("b", true)]);
    assert_eq!(results[0].failures, ["too low"]);
}

#[test]
fn every_kind_of_message_fails_and_keeps_its_backtrace() {
    for kind in ["ERROR", "WARNING", "SCRIPT ERROR", "USER ERROR", "USER WARNING", "USER SCRIPT ERROR"] {
        let message = format!("{kind}: oops\n   at: f (a.gd:3)");
        assert_eq!(get_failures(&message), [message]);
    }
}

#[test]
fn expect_matches_exactly_one_later_message() {
    assert!(get_failures("EXPECT bad\nERROR: a bad value\n   at: f").is_empty());
    assert!(get_failures("EXPECT bad\nEXPECT bad\nERROR: bad\nWARNING: bad").is_empty());
    assert_eq!(get_failures("EXPECT bad\nERROR: bad 1\nERROR: bad 2"), ["ERROR: bad 2"]);
    assert!(get_failures("EXPECT bad\nbad")[0].contains("none was output"));
    assert_eq!(get_failures("ERROR: bad\nEXPECT bad").len(), 2);
}

#[test]
fn allow_matches_any_number_of_messages() {
    assert!(get_failures("ALLOW bad").is_empty());
    assert_eq!(get_failures("ALLOW bad\nERROR: bad\nERROR: bad\nERROR: other"), ["ERROR: other"]);
}

#[test]
fn allow_is_scoped_to_its_test() {
    let results = parse_output("TEST a\nALLOW bad\nEND\nTEST b\nERROR: bad\nEND\nDONE");
    assert_eq!(get_pass_flags(&results), [("a", true), ("b", false)]);
}

#[test]
fn allow_without_text_is_rejected() {
    assert_eq!(get_failures("ALLOW\nERROR: bad").len(), 2);
}

#[test]
fn allow_does_not_match_a_panic() {
    for panic in ["ERROR: [panic src/lib.rs:3]", "thread 'main' (7) panicked at src/lib.rs:3:1:"] {
        assert_eq!(get_failures(&format!("ALLOW lib.rs\n{panic}")), [panic]);
    }
}

#[test]
fn errors_outside_tests_are_separate_failures() {
    let results = parse_output("ERROR: no library\nTEST a\nEND\nEND\nDONE\nWARNING: ObjectDB instances leaked at exit");
    let expected = [("(Godot's start)", false), ("a", true), ("(after a)", false), ("(Godot's exit)", false)];
    assert_eq!(get_pass_flags(&results), expected);
}

#[test]
fn a_crash_or_timeout_fails_the_test_that_was_running() {
    for termination in [create_crash_termination(), Termination::TimedOut] {
        let results = parse_with_termination("TEST a\nEND\nTEST b", termination);
        assert_eq!(get_pass_flags(&results), [("a", true), ("b", false)]);
        assert_eq!(results[1].failures, [format!("Godot {termination}, before DONE")]);
    }
}

#[test]
fn skip_marks_only_its_test() {
    let results = parse_output("TEST a\nSKIP requires the editor\nEND\nTEST b\nEND\nDONE");
    assert_eq!(results.iter().map(TestResult::get_status).collect::<Vec<_>>(), [Status::Skipped, Status::Passed]);
    assert_eq!(results[0].skip_reason.as_deref(), Some("requires the editor"));
}

#[test]
fn skip_does_not_hide_a_failure() {
    assert_eq!(parse_output("TEST a\nERROR: bad\nSKIP reason\nEND\nDONE")[0].get_status(), Status::Failed);
}

#[test]
fn skip_without_reason_or_outside_a_test_fails() {
    assert_eq!(get_failures("SKIP"), ["SKIP requires an argument"]);
    assert_eq!(parse_output("SKIP reason\nDONE")[0].failures, ["SKIP outside a test"]);
}

#[test]
fn a_crash_after_done_fails() {
    assert_eq!(
        get_pass_flags(&parse_with_termination("DONE", create_crash_termination())),
        [("(Godot's exit)", false)]
    );
}

#[test]
fn a_missing_done_or_end_fails() {
    assert_eq!(get_pass_flags(&parse_output("")), [("(Godot's start)", false)]);
    assert_eq!(get_pass_flags(&parse_output("TEST a\nEND")), [("a", true), ("(after a)", false)]);
    assert_eq!(get_pass_flags(&parse_output("TEST a\nTEST b\nDONE")), [("a", false), ("b", false)]);
}

#[test]
fn failure_list_is_truncated() {
    let failures = get_failures(&"ERROR: again\n".repeat(MAX_FAILURES + 500));
    assert_eq!(failures[MAX_FAILURES..], ["and 500 more"]);
}

#[test]
fn only_the_task_group_leak_of_a_single_threaded_engine_is_skipped() {
    let get_statuses = |mut parser: Parser, output: String| {
        let mut results: Vec<_> = output.lines().filter_map(|line| parser.parse_line(line)).collect();
        results.extend(parser.handle_termination(Termination::Exited(ExitStatus::default())));
        results.iter().map(TestResult::get_status).collect::<Vec<_>>()
    };
    let create_parser = Parser::for_single_threaded_engine;
    assert_eq!(get_statuses(create_parser(), format!("DONE\n{TASK_GROUP_LEAK}\n   at: x")), [Status::Skipped]);
    assert_eq!(get_statuses(Parser::default(), format!("DONE\n{TASK_GROUP_LEAK}")), [Status::Failed]);
    assert_eq!(get_statuses(create_parser(), format!("{TASK_GROUP_LEAK}\nDONE")), [Status::Failed]);
    let output = format!("DONE\n{TASK_GROUP_LEAK}\nERROR: 1 RID allocations were leaked at exit.");
    assert_eq!(get_statuses(create_parser(), output), [Status::Skipped, Status::Failed]);
}
