//! Unpacks Debian's own Godot 4 into a private directory, without root.
//!
//! Debian 12 and 13 provide only Godot 3, so the packages come from a newer suite, along with the
//! libraries that they require. The system is not modified.

use crate::{files, process};
use anyhow::{Context, Result};
use duct::{Expression, cmd};
use fs_err as fs;
use std::env::consts::ARCH;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

const SUITE: &str = "forky";
const APT_TIMEOUT: Duration = Duration::from_secs(3600);
/// The name of Debian's release export template, and of its package.
pub const TEMPLATE_NAME: &str = "godot-template-release";
const PACKAGES: [&str; 6] = ["godot", TEMPLATE_NAME, "patchelf", "libgl1", "libglx-mesa0", "libgl1-mesa-dri"];
const LAUNCHER_SCRIPT: &str = r#"#!/bin/sh
home=$(dirname "$(readlink -f "$0")")/..
LIBGL_DRIVERS_PATH="$home/root/usr/lib/$(uname -m)-linux-gnu/dri" exec "$home/bin/godot-editor" "$@"
"#;

/// Returns the path of the editor's launcher script. The export template is in the same directory.
pub fn fetch_editor(cache: &Path) -> Result<PathBuf> {
    let install_directory = cache.join(format!("debian-{SUITE}"));
    let _lock = files::lock_directory(cache)?;
    let launcher = install_directory.join("bin/godot");
    if launcher.exists() {
        return Ok(launcher);
    }
    eprintln!("Fetching Godot from Debian {SUITE} into {} (first run only)", install_directory.display());
    if install_directory.exists() {
        fs::remove_dir_all(&install_directory)?;
    }
    let root = install_directory.join("root");
    fs::create_dir_all(install_directory.join("bin"))?;
    download_packages(&install_directory.join("apt"))?;
    extract_packages(&install_directory.join("apt"), &root)?;
    patch_executables(&root, &install_directory.join("bin"))?;
    // Created last, because its existence marks the installation as complete.
    let temporary_path = install_directory.join("launcher");
    fs::write(&temporary_path, LAUNCHER_SCRIPT)?;
    cmd!("chmod", "+x", &temporary_path).run()?;
    fs::rename(temporary_path, &launcher)?;
    Ok(launcher)
}

fn download_packages(apt_directory: &Path) -> Result<()> {
    fs::create_dir_all(apt_directory.join("lists/partial"))?;
    fs::create_dir_all(apt_directory.join("cache/archives/partial"))?;
    fs::write(apt_directory.join("status"), "")?;
    let source = format!("deb {} {SUITE} main\n", get_system_mirror()?);
    fs::write(apt_directory.join("sources.list"), source)?;
    // The system's hooks would act on the system's own lists and cache.
    let settings = format!(
        "#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n\
         Dir::Etc::sourcelist \"{apt}/sources.list\";\nDir::Etc::sourceparts \"-\";\n\
         Dir::State::lists \"{apt}/lists\";\nDir::State::status \"{apt}/status\";\n\
         Dir::Cache \"{apt}/cache\";\nAPT::Sandbox::User \"{user}\";\n\
         APT::Install-Recommends \"false\";\nAPT::Update::Error-Mode \"any\";\n",
        apt = apt_directory.display(),
        user = cmd!("id", "-un").read()?,
    );
    let config = apt_directory.join("apt.conf");
    fs::write(&config, settings)?;
    let run_apt_get = |args: &[&str]| {
        let mut all_args = vec![OsStr::new("--config-file"), config.as_os_str()];
        all_args.extend(args.iter().map(OsStr::new));
        process::capture_lines("apt-get", &cmd("apt-get", all_args), APT_TIMEOUT)
    };
    run_apt_get(&["update"])?;
    run_apt_get(&[&["install", "--yes", "--download-only"], &PACKAGES[..]].concat())?;
    Ok(())
}

fn get_system_mirror() -> Result<String> {
    let sources = cmd!("apt-get", "indextargets", "--no-release-info", "--format=$(REPO_URI)").read()?;
    // Debian's cloud images name a file that lists their mirrors.
    let is_main_archive = |uri: &&str| uri.ends_with("/debian/") || uri.ends_with("/debian.list/");
    let mirror = sources.lines().find(is_main_archive);
    Ok(mirror.context("apt's sources contain no Debian mirror")?.to_owned())
}

fn extract_packages(apt_directory: &Path, root: &Path) -> Result<()> {
    for entry in fs::read_dir(apt_directory.join("cache/archives"))? {
        let path = entry?.path();
        if path.extension() == Some("deb".as_ref()) {
            cmd!("dpkg-deb", "--extract", path, root).run()?;
        }
    }
    Ok(fs::remove_dir_all(apt_directory)?)
}

/// Godot finds its game data and restarts itself through its own path, so it must be the process's
/// real executable: the private loader is patched in instead of being used to start it.
fn patch_executables(root: &Path, bin: &Path) -> Result<()> {
    let libraries = root.join(format!("usr/lib/{ARCH}-linux-gnu"));
    let loader = libraries.join(match ARCH {
        "aarch64" => "ld-linux-aarch64.so.1",
        _ => "ld-linux-x86-64.so.2",
    });
    let patchelf = root.join("usr/bin/patchelf");
    let create_patchelf_command = |options: &[&OsStr], file: &Path| -> Expression {
        let loader_args = ["--library-path".as_ref(), libraries.as_os_str(), patchelf.as_os_str()];
        cmd(&loader, [&loader_args, options, &[file.as_os_str()]].concat())
    };
    // A library's RUNPATH would take precedence over the executable's RPATH.
    for entry in fs::read_dir(&libraries)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let has_search_path = name.starts_with("libpulse") || name.starts_with("libLLVM.so");
        if has_search_path && entry.file_type()?.is_file() {
            create_patchelf_command(&["--remove-rpath".as_ref()], &entry.path()).run()?;
        }
    }
    let search_path = std::env::join_paths([&libraries, &libraries.join("pulseaudio")])?;
    let options = [
        "--set-interpreter".as_ref(),
        loader.as_os_str(),
        "--force-rpath".as_ref(),
        "--set-rpath".as_ref(),
        &search_path,
    ];
    for (packaged, installed) in [("godot", "godot-editor"), (TEMPLATE_NAME, TEMPLATE_NAME)] {
        fs::rename(root.join("usr/bin").join(packaged), bin.join(installed))?;
        create_patchelf_command(&options, &bin.join(installed)).run()?;
    }
    Ok(())
}
