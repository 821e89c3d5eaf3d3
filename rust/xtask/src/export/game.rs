//! Runs an exported game headless: natively, under Wine or in Chromium.

use super::WebServer;
use crate::files;
use crate::godot::{HEADLESS_ARGS, suppress_root_warning};
use crate::process::{self, find_program};
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use duct::Expression;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

/// An exported game, deleted when dropped.
pub struct Game {
    pub(super) directory: TempDir,
    /// The executable or the HTML page, relative to `directory`.
    pub(super) entry_point: &'static str,
}

impl Game {
    pub fn get_directory(&self) -> &Path {
        self.directory.path()
    }
}

pub enum Launcher {
    Native,
    Wine { wine: PathBuf },
    Chromium { node: PathBuf, script: PathBuf, chromium: PathBuf },
}

impl Launcher {
    pub fn find_wine() -> Result<Self> {
        Ok(Self::Wine { wine: find_configured_program("WINE_BIN", "wine", "apt install wine")? })
    }

    /// Also installs the npm dependencies of rust/xtask/browser, under the target directory.
    pub fn find_chromium(workspace: &Workspace) -> Result<Self> {
        const INSTALL_NODE: &str = "Node.js 26, from https://nodejs.org";
        let chromium = find_configured_program("CHROMIUM_BIN", "chromium", "apt install chromium")?;
        let (node, npm) = (find_program("node", INSTALL_NODE)?, find_program("npm", INSTALL_NODE)?);
        let directory = workspace.target_directory.join("browser");
        files::copy_directory(&workspace.root.join("rust/xtask/browser"), &directory)?;
        let install_command = duct::cmd!(npm, "ci", "--no-audit", "--no-fund").dir(&directory);
        process::capture_lines("npm ci", &install_command, Duration::from_secs(600))?;
        Ok(Self::Chromium { node, script: directory.join("run_game.mjs"), chromium })
    }

    /// Returns the command that runs the main scene of `game` with `HEADLESS_ARGS`. For Chromium, this
    /// also starts a web server, which runs until xtask exits.
    pub fn create_command(&self, game: &Game, user_args: &[String]) -> Result<Expression> {
        let entry_point = game.get_directory().join(game.entry_point);
        let (program, mut args): (&Path, Vec<OsString>) = match self {
            Self::Native => (&entry_point, Vec::new()),
            Self::Wine { wine } => (wine, vec![entry_point.clone().into()]),
            Self::Chromium { node, script, chromium } => {
                let server = WebServer::start(game.get_directory(), 0)?;
                (node, vec![script.into(), chromium.into(), server.url.into()])
            }
        };
        args.extend(HEADLESS_ARGS.into_iter().chain(["--"]).map(OsString::from));
        args.extend(user_args.iter().map(OsString::from));
        Ok(suppress_root_warning(duct::cmd(program, args)).dir(game.get_directory()))
    }
}

/// Returns the program that `variable` names, or `default_name` on PATH if it is unset.
fn find_configured_program(variable: &str, default_name: &str, install_command: &str) -> Result<PathBuf> {
    match env::var_os(variable).filter(|path| !path.is_empty()) {
        Some(path) => which::which(&path).with_context(|| format!("{variable}={} is invalid", path.display())),
        None => find_program(default_name, install_command),
    }
}
