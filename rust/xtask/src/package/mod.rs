//! `cargo xtask package`.

mod gdextension;
mod notices;

use crate::files;
use crate::library::{ReleaseBuilder, Target};
use crate::workspace::{ADDON_DIRECTORY, GDEXTENSION_PATH, PACKAGE_NAME, Workspace};
use anyhow::{Result, ensure};
use fs_err as fs;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;
use zip::write::{SimpleFileOptions, ZipWriter};

#[derive(clap::Args)]
pub struct Options {
    /// The target to build for [default: the host]
    #[arg(long, value_name = "TRIPLE")]
    target: Option<Target>,
    /// Build nothing, and write the zip from the libraries already in dist/libraries
    #[arg(long, conflicts_with_all = ["target", "cargo_args"])]
    no_build: bool,
    /// Extra arguments for each cargo command that builds a library
    #[arg(last = true)]
    cargo_args: Vec<String>,
}

pub fn write_zip(workspace: &Workspace, options: &Options) -> Result<()> {
    let output_directory = workspace.root.join("dist");
    let library_directory = output_directory.join("libraries");
    if !options.no_build {
        ReleaseBuilder::new(workspace, options.target, &options.cargo_args)?
            .install_all_variants(&library_directory)?;
    }
    ensure!(library_directory.is_dir(), "{} does not exist. Run without --no-build", library_directory.display());
    let zip_path = output_directory.join(format!("{PACKAGE_NAME}-{}.zip", workspace.version));
    files::write_if_changed(&zip_path, create_zip(workspace, &library_directory)?)?;
    println!("Wrote {} with:", zip_path.display());
    for file_name in files::list_files(&library_directory)? {
        println!("  {}", file_name.display());
    }
    Ok(())
}

/// Returns the bytes of the addon's zip, with every library in `library_directory`.
pub fn create_zip(workspace: &Workspace, library_directory: &Path) -> Result<Vec<u8>> {
    let project = workspace.get_sample_project();
    let mut entries = BTreeMap::new();
    for path in files::list_tracked_files(&project, &[ADDON_DIRECTORY])? {
        entries.insert(path.clone(), fs::read(project.join(path))?);
    }

    let mut library_names = Vec::new();
    for path in files::list_files(library_directory)? {
        let file_name = path.display().to_string();
        entries.insert(format!("{ADDON_DIRECTORY}/bin/{file_name}"), fs::read(library_directory.join(path))?);
        library_names.push(file_name);
    }
    let source = fs::read_to_string(project.join(GDEXTENSION_PATH))?;
    entries.insert(GDEXTENSION_PATH.to_owned(), gdextension::create_release_config(&source, &library_names)?);

    let notices = notices::generate_notices(workspace)?.into_bytes();
    entries.insert(format!("{ADDON_DIRECTORY}/THIRD_PARTY_NOTICES.txt"), notices);
    entries.insert(format!("{ADDON_DIRECTORY}/LICENSE"), fs::read(workspace.root.join("LICENSE"))?);

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in entries {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(&contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
