//! Downloads from Godot's official releases, checked against their published SHA-512 sums.

use super::Version;
use crate::files;
use crate::host::Host;
use anyhow::{Context, Result, ensure};
use fs_err as fs;
use sha2::{Digest, Sha512};
use std::ffi::OsStr;
use std::io::{Cursor, IsTerminal};
use std::path::{Path, PathBuf};
use zip::ZipArchive;

pub const BASE_URL: &str = "https://github.com/godotengine/godot-builds/releases/download";
pub const DEFAULT_VERSION: &str = "4.6.3.stable";
const CHECKSUM_FILE: &str = "SHA512-SUMS.txt";

pub struct Release {
    url: String,
    /// The common prefix of the release's file names.
    file_prefix: String,
    directory: PathBuf,
}

impl Release {
    pub fn new(base_url: &str, version: &Version, cache: &Path) -> Self {
        let tag = version.get_release_tag();
        Self {
            url: format!("{base_url}/{tag}"),
            file_prefix: format!("Godot_v{tag}"),
            directory: cache.join(format!("official-{tag}")),
        }
    }

    /// Returns the path of the editor executable, and downloads it if it is not cached.
    pub fn fetch_editor(&self, host: Host) -> Result<PathBuf> {
        let file_prefix = &self.file_prefix;
        let (build, executable) = match host {
            Host::LinuxX86_64 => ("linux.x86_64", format!("{file_prefix}_linux.x86_64")),
            Host::LinuxArm64 => ("linux.arm64", format!("{file_prefix}_linux.arm64")),
            Host::WindowsX86_64 => ("win64.exe", format!("{file_prefix}_win64_console.exe")),
            Host::MacOs => ("macos.universal", "Godot.app/Contents/MacOS/Godot".into()),
        };
        let directory = self.fetch_archive(&format!("{file_prefix}_{build}.zip"), "editor")?;
        Ok(directory.join(executable))
    }

    /// Returns the export template directory, and downloads it if it is not cached.
    pub fn fetch_templates(&self) -> Result<PathBuf> {
        let archive = format!("{}_export_templates.tpz", self.file_prefix);
        Ok(self.fetch_archive(&archive, "export")?.join("templates"))
    }

    fn fetch_archive(&self, archive: &str, directory_name: &str) -> Result<PathBuf> {
        let _lock = files::lock_directory(&self.directory)?;
        let directory = self.directory.join(directory_name);
        if !directory.exists() {
            let bytes = self.download_and_verify(archive)?;
            // Renamed after extraction, so that an interrupted run leaves no partial directory.
            let temporary_directory = tempfile::tempdir_in(&self.directory)?;
            ZipArchive::new(Cursor::new(bytes))?.extract(temporary_directory.path())?;
            fs::rename(temporary_directory.keep(), &directory)?;
        }
        Ok(directory)
    }

    fn download_and_verify(&self, name: &str) -> Result<Vec<u8>> {
        let sums = String::from_utf8(self.download_file(CHECKSUM_FILE)?)?;
        let mut entries = sums.lines().filter_map(|line| line.split_once("  "));
        let (expected_checksum, _) =
            entries.find(|(_, file)| *file == name).with_context(|| format!("{CHECKSUM_FILE} does not list {name}"))?;
        let bytes = self.download_file(name)?;
        ensure!(
            hex::encode(Sha512::digest(&bytes)) == expected_checksum,
            "{name} does not match its published SHA-512 sum"
        );
        Ok(bytes)
    }

    fn download_file(&self, name: &str) -> Result<Vec<u8>> {
        let url = format!("{}/{name}", self.url);
        eprintln!("Downloading {url}");
        let temporary_directory = tempfile::tempdir_in(&self.directory)?;
        run_curl(&url, &temporary_directory.path().join(name)).with_context(|| format!("cannot download {url}"))
    }
}

/// Every platform provides curl. An HTTP crate would add a TLS library's C sources to xtask's build.
fn run_curl(url: &str, file: &Path) -> Result<Vec<u8>> {
    let progress = if std::io::stderr().is_terminal() { "--progress-bar" } else { "--no-progress-meter" };
    let options = ["--fail", "--location", progress, "--connect-timeout", "30", "--speed-time", "60"];
    let options = options.into_iter().chain(["--write-out", "%{http_code}", url, "--output"]);
    let curl = duct::cmd("curl", options.map(OsStr::new).chain([file.as_os_str()]));
    let output = curl.stdout_capture().unchecked().run().context("cannot run curl")?;
    let http_status = String::from_utf8_lossy(&output.stdout);
    ensure!(output.status.success(), "curl ended with {}, HTTP status {http_status}", output.status);
    Ok(fs::read(file)?)
}

#[cfg(test)]
mod tests;
