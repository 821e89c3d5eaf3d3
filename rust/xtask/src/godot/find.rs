//! Selects the Godot executable: `GODOT4_BIN`, then `GODOT4_VERSION`, then PATH, then a download.

use super::official::{self, Release};
use super::{Godot, Version, debian, get_cache_directory, suppress_root_warning};
use crate::host::Host;
use crate::process;
use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

const EXECUTABLE_NAMES: [&str; 2] = ["godot4", "godot"];
const REMEDY: &str = "Install Godot 4.3 or later from https://godotengine.org/download and set \
                      GODOT4_BIN to its executable";

impl Godot {
    pub fn find() -> Result<Self> {
        let configured_path = env::var_os("GODOT4_BIN").filter(|path| !path.is_empty());
        let configured_version = env::var("GODOT4_VERSION").ok().filter(|version| !version.is_empty());
        let godot = match (configured_path, configured_version) {
            (None, Some(version)) => fetch_official_editor(&version)
                .and_then(validate_executable)
                .with_context(|| format!("cannot use GODOT4_VERSION={version}"))?,
            (configured_path, _) => {
                let candidates = EXECUTABLE_NAMES.iter().flat_map(which::which_all).flatten();
                select_executable(configured_path, candidates, fetch_default_editor)?
            }
        };
        eprintln!("Using Godot {} at {}", godot.version, godot.executable.display());
        Ok(godot)
    }
}

fn select_executable(
    configured_path: Option<OsString>,
    candidates: impl IntoIterator<Item = PathBuf>,
    fetch_editor: impl FnOnce() -> Result<PathBuf>,
) -> Result<Godot> {
    if let Some(path) = configured_path {
        let executable = which::which(&path).map_err(Into::into);
        return executable
            .and_then(validate_executable)
            .with_context(|| format!("GODOT4_BIN={} is invalid. {REMEDY}", path.display()));
    }
    for executable in candidates {
        match validate_executable(executable) {
            Ok(godot) => return Ok(godot),
            Err(error) => eprintln!("Skipping the Godot on PATH: {error:#}"),
        }
    }
    fetch_editor()
        .and_then(validate_executable)
        .with_context(|| format!("Godot is not installed, and the download failed. {REMEDY}"))
}

fn validate_executable(executable: PathBuf) -> Result<Godot> {
    let mut version = None;
    let command = suppress_root_warning(duct::cmd!(&executable, "--version"));
    // The exit status is ignored: Godot 3 prints its version and then exits with a nonzero status.
    process::stream_lines(&command, Duration::from_secs(60), |line| {
        version = version.take().or(line.parse::<Version>().ok());
    })?;
    let path = executable.display();
    let version = version.with_context(|| format!("{path} --version prints no Godot version"))?;
    ensure!(version.is_supported(), "{path} is Godot {version}, which is unsupported");
    Ok(Godot { executable, version })
}

fn fetch_default_editor() -> Result<PathBuf> {
    if os_info::get().os_type() == os_info::Type::Debian {
        debian::fetch_editor(&get_cache_directory()?)
    } else {
        fetch_official_editor(official::DEFAULT_VERSION)
    }
}

fn fetch_official_editor(version: &str) -> Result<PathBuf> {
    Release::new(official::BASE_URL, &version.parse()?, &get_cache_directory()?).fetch_editor(Host::detect()?)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::fs::PermissionsExt;
    use tempfile::TempDir;

    /// Creates an executable that prints `version`. A child process writes it: if another test forked
    /// while this process had the file open for writing, executing it would fail with ETXTBSY.
    fn create_mock_godot(directory: &TempDir, version: &str) -> PathBuf {
        let path = directory.path().join(version);
        let script = format!("#!/bin/sh\necho {version}\nexit 255\n");
        duct::cmd!("tee", &path).stdin_bytes(script).stdout_null().run().unwrap();
        fs_err::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
        path
    }

    fn fail_download() -> Result<PathBuf> {
        anyhow::bail!("no network")
    }

    #[test]
    fn environment_variable_takes_precedence_over_path() {
        let directory = TempDir::new().unwrap();
        let configured_path = create_mock_godot(&directory, "4.3.stable");
        let candidates = [create_mock_godot(&directory, "4.6.stable")];
        let godot = select_executable(Some(configured_path.clone().into()), candidates, fail_download).unwrap();
        assert_eq!(godot.executable, configured_path);
    }

    #[test]
    fn godot_3_on_path_is_skipped() {
        let directory = TempDir::new().unwrap();
        let [godot_3, godot_4] = ["3.6.stable", "4.4.stable"].map(|version| create_mock_godot(&directory, version));
        let found = select_executable(None, [godot_3.clone(), godot_4.clone()], fail_download).unwrap();
        let fetched = select_executable(None, [godot_3], || Ok(godot_4.clone())).unwrap();
        assert_eq!([&found.executable, &fetched.executable], [&godot_4, &godot_4]);
    }

    #[test]
    fn each_error_contains_cause_and_remedy() {
        let directory = TempDir::new().unwrap();
        for (configured_path, expected_cause) in [
            (Some(create_mock_godot(&directory, "3.6.stable")), "is Godot 3.6.stable, which is unsupported"),
            (Some(create_mock_godot(&directory, "hello")), "prints no Godot version"),
            (Some(directory.path().join("absent")), "absent is invalid"),
            (None, "no network"),
        ] {
            let error = select_executable(configured_path.map(Into::into), [], fail_download).unwrap_err();
            let message = format!("{error:#}");
            assert!(message.contains(expected_cause) && message.contains(REMEDY), "{message}");
        }
    }
}
