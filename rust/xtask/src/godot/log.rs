//! Classifies the lines of Godot's output.

use crate::process;
use anyhow::{Result, ensure};
use duct::Expression;
use std::time::Duration;

/// Whether `line` starts an engine error or warning, which includes leak reports.
pub fn is_diagnostic(line: &str) -> bool {
    let line = line.strip_prefix("USER ").unwrap_or(line);
    ["ERROR:", "WARNING:", "SCRIPT ERROR:", "SHADER ERROR:"].iter().any(|prefix| line.starts_with(prefix))
}

/// Whether `line` reports a Rust panic, through the bindings or from the standard library.
pub fn is_panic(line: &str) -> bool {
    (is_diagnostic(line) && line.contains("[panic")) || (line.starts_with("thread '") && line.contains(" panicked at "))
}

pub fn is_error_or_warning(line: &str) -> bool {
    is_diagnostic(line) || is_panic(line)
}

/// Whether `line` is the startup banner of the engine or of the bindings.
pub fn is_banner(line: &str) -> bool {
    line.starts_with("Godot Engine v") || line.starts_with("Initialize godot-rust ")
}

/// Runs `command` and prints its output. Fails on an error or warning, which Godot's exit status ignores.
pub fn forward_output(description: &str, command: &Expression, timeout: Duration) -> Result<()> {
    let mut has_errors = false;
    let termination = process::stream_lines(command, timeout, |line| {
        has_errors |= is_error_or_warning(&line);
        println!("{line}");
    })?;
    ensure!(termination.is_success(), "{description} {termination}");
    ensure!(!has_errors, "{description} printed an error or a warning");
    Ok(())
}

/// Fails, with all of `lines`, if one of them is an error or a warning.
pub fn ensure_no_errors(description: &str, lines: &[String]) -> Result<()> {
    let has_errors = lines.iter().any(|line| is_error_or_warning(line));
    ensure!(!has_errors, "{description} printed an error or a warning:\n{}", lines.join("\n"));
    Ok(())
}
