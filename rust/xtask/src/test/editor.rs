//! Drives the real editor with mouse and keyboard, on a private X display.
//!
//! The tests are the scripts in fixtures/editor/cases. A plugin in that project runs them, and
//! reports in the engine tests' protocol.

use super::Suite;
use super::protocol::Parser;
use super::report::TestResult;
use crate::files;
use crate::godot::{TemporaryProject, import};
use crate::process::{self, ChildProcess, Event};
use crate::workspace::ADDON_DIRECTORY;
use anyhow::{Result, bail};
use fs_err as fs;
use std::time::{Duration, Instant};

const EDITOR_ARGS: &str =
    "--editor --single-window --maximized --display-driver x11 --audio-driver Dummy --language en";
const STARTUP_TIMEOUT: Duration = Duration::from_secs(30);
/// The maximum time without output from the editor.
const IDLE_TIMEOUT: Duration = Duration::from_secs(120);
/// Diagnostics that the editor prints on a display without a GPU.
const ALLOWED_DIAGNOSTICS: [&str; 3] = ["V-Sync", "VK_KHR_surface", "Condition \"err != OK\" is true. Returning: err"];

pub fn run_tests(suite: &mut Suite) -> Result<()> {
    let mut names = list_test_names(suite)?;
    names.retain(|name| suite.options.is_selected(name));
    if !names.is_empty()
        && let Err(error) = run_editor(suite, &names)
    {
        suite.report.add_result(TestResult::new("editor/", Some(format!("{error:#}"))));
    }
    Ok(())
}

fn list_test_names(suite: &Suite) -> Result<Vec<String>> {
    let cases = suite.get_fixture_path("editor/cases");
    let mut names = Vec::new();
    for file in files::list_files(&cases)? {
        let Some(case) = file.to_str().and_then(|name| name.strip_suffix("_test.gd")) else { continue };
        let source = fs::read_to_string(cases.join(&file))?;
        let tests = source.lines().filter_map(|line| line.strip_prefix("func test_")?.strip_suffix("():"));
        names.extend(tests.map(|test| format!("editor/{case}.{test}")));
    }
    Ok(names)
}

fn run_editor(suite: &mut Suite, names: &[String]) -> Result<()> {
    for program in ["Xvfb", "openbox", "xdotool"] {
        process::find_program(program, "apt install xvfb openbox xdotool")?;
    }
    eprintln!("Running the editor tests");
    let project = TemporaryProject::copy_from(&suite.get_fixture_path("editor"))?;
    let addon = suite.workspace.get_sample_project().join(ADDON_DIRECTORY);
    files::copy_directory(&addon, &project.get_path().join(ADDON_DIRECTORY))?;
    import::register_extension(project.get_path())?;

    // Isolates the editor settings and the script template from the user's.
    let home_directory = tempfile::tempdir()?;
    let create_command = |args: &[&str]| {
        let variables = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"].into_iter();
        variables.fold(suite.godot.create_command(project.get_path(), args), |command, name| {
            command.env(name, home_directory.path().join(name))
        })
    };
    // This also builds Godot's help cache. The editor process that builds it shows no extension's help.
    process::capture_lines("Godot's import", &create_command(&["--headless", "--import"]), IDLE_TIMEOUT)?;

    let virtual_display = VirtualDisplay::start()?;
    let screenshot_directory = suite.workspace.target_directory.join("editor-failures");
    fs::create_dir_all(&screenshot_directory)?;
    let args: Vec<&str> = EDITOR_ARGS.split(' ').chain(["--"]).chain(names.iter().map(String::as_str)).collect();
    let command = create_command(&args)
        .env("DISPLAY", &virtual_display.display)
        .env("SCREENSHOT_DIRECTORY", screenshot_directory);
    let editor = ChildProcess::spawn(&command)?;
    let mut parser = Parser::default();
    for diagnostic in ALLOWED_DIAGNOSTICS {
        parser.parse_line(&format!("ALLOW {diagnostic}"));
    }
    suite.report.collect_results(&editor, parser, |_| Instant::now() + IDLE_TIMEOUT)
}

/// A virtual screen with a window manager, without which no window receives keyboard focus.
struct VirtualDisplay {
    display: String,
    _window_manager: ChildProcess,
    _server: ChildProcess,
}

impl VirtualDisplay {
    fn start() -> Result<Self> {
        let args = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"];
        let server = ChildProcess::spawn(&duct::cmd("Xvfb", args))?;
        let display = format!(":{}", wait_for_line(&server, "Xvfb", |line| line.parse::<u32>().is_ok())?);
        let window_manager = ChildProcess::spawn(
            &duct::cmd!("openbox", "--sm-disable", "--startup", "echo ready").env("DISPLAY", &display),
        )?;
        wait_for_line(&window_manager, "openbox", |line| line == "ready")?;
        Ok(Self { display, _window_manager: window_manager, _server: server })
    }
}

fn wait_for_line(process: &ChildProcess, description: &str, predicate: impl Fn(&str) -> bool) -> Result<String> {
    let deadline = Instant::now() + STARTUP_TIMEOUT;
    let mut output = Vec::new();
    loop {
        match process.wait_for_event(deadline)? {
            Event::Line(line) if predicate(&line) => return Ok(line),
            Event::Line(line) => output.push(line),
            Event::Terminated(termination) => bail!("{description} {termination}:\n{}", output.join("\n")),
        }
    }
}
