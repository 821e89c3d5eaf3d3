//! Child processes whose output is read line by line, with a timeout.

use anyhow::{Context, Result, bail};
use duct::{Expression, ReaderHandle};
use std::fmt;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::ExitStatus;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

/// Bounds memory use when a process prints faster than its lines are consumed.
const MAX_BUFFERED_LINES: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Termination {
    Exited(ExitStatus),
    TimedOut,
}

impl Termination {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }
}

impl fmt::Display for Termination {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(status) => write!(f, "ended with {status}"),
            Self::TimedOut => write!(f, "timed out"),
        }
    }
}

pub enum Event {
    Line(String),
    Terminated(Termination),
}

/// A running process, with its stdout and stderr merged. Dropping this kills the process.
pub struct ChildProcess {
    handle: Arc<ReaderHandle>,
    lines: mpsc::Receiver<String>,
}

impl ChildProcess {
    pub fn spawn(command: &Expression) -> Result<Self> {
        let handle = Arc::new(command.stdin_null().stderr_to_stdout().unchecked().reader()?);
        let output = Arc::clone(&handle);
        let (sender, lines) = mpsc::sync_channel(MAX_BUFFERED_LINES);
        std::thread::spawn(move || {
            BufReader::new(&*output)
                .split(b'\n')
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim_end().into()))
        });
        Ok(Self { handle, lines })
    }

    pub fn wait_for_event(&self, deadline: Instant) -> Result<Event> {
        let Some(timeout) = deadline.checked_duration_since(Instant::now()) else {
            return Ok(Event::Terminated(Termination::TimedOut));
        };
        Ok(match self.lines.recv_timeout(timeout) {
            Ok(line) => Event::Line(line),
            Err(mpsc::RecvTimeoutError::Timeout) => Event::Terminated(Termination::TimedOut),
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                let output = self.handle.try_wait()?.context("cannot read the output of a running process")?;
                Event::Terminated(Termination::Exited(output.status))
            }
        })
    }
}

impl Drop for ChildProcess {
    fn drop(&mut self) {
        if let Err(error) = self.handle.kill() {
            eprintln!("Cannot kill process {:?}: {error}", self.handle.pids());
        }
    }
}

/// Returns the path of `name` on PATH, or an error that contains `install_command`.
pub fn find_program(name: &str, install_command: &str) -> Result<PathBuf> {
    which::which(name).ok().with_context(|| format!("{name} is not on PATH. Install it: {install_command}"))
}

/// Runs `command`, and calls `on_line` for each line of output.
pub fn stream_lines(command: &Expression, timeout: Duration, mut on_line: impl FnMut(String)) -> Result<Termination> {
    let deadline = Instant::now() + timeout;
    let process = ChildProcess::spawn(command)?;
    loop {
        match process.wait_for_event(deadline)? {
            Event::Line(line) => on_line(line),
            Event::Terminated(termination) => return Ok(termination),
        }
    }
}

/// Runs `command` and returns its output. On failure, the error contains `description` and the output.
pub fn capture_lines(description: &str, command: &Expression, timeout: Duration) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let termination = stream_lines(command, timeout, |line| lines.push(line))?;
    if !termination.is_success() {
        bail!("{description} {termination}:\n{}", lines.join("\n"));
    }
    Ok(lines)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn create_shell_command(script: &str) -> Expression {
        duct::cmd!("sh", "-c", script)
    }

    #[test]
    fn stdout_and_stderr_are_merged_in_order() {
        let command = create_shell_command("echo a; echo b >&2; printf c");
        let lines = capture_lines("sh", &command, Duration::from_secs(30)).unwrap();
        assert_eq!(lines, ["a", "b", "c"]);
    }

    #[test]
    fn error_contains_exit_status_and_output() {
        let result = capture_lines("sh", &create_shell_command("echo cause; exit 3"), Duration::from_secs(30));
        assert_eq!(result.unwrap_err().to_string(), "sh ended with exit status: 3:\ncause");
    }

    #[test]
    fn timeout_applies_with_and_without_output() {
        for script in ["exec sleep 60", "exec yes"] {
            let termination = stream_lines(&create_shell_command(script), Duration::from_millis(100), drop).unwrap();
            assert_eq!(termination, Termination::TimedOut, "{script}");
        }
    }

    #[test]
    fn missing_program_error_contains_install_command() {
        let error = find_program("absent-program", "apt install absent").unwrap_err();
        assert_eq!(format!("{error:#}"), "absent-program is not on PATH. Install it: apt install absent");
    }
}
