//! Formats the licences of the extension's dependencies, which cargo-bundle-licenses collects.

use crate::workspace::Workspace;
use anyhow::{Context, Result};
use bundle_licenses_lib::bundle::BundleBuilder;
use bundle_licenses_lib::finalized_license::LICENSE_NOT_FOUNT_TEXT as LICENSE_NOT_FOUND_TEXT;
use std::collections::BTreeMap;
use std::fmt::Write;

/// The project's own crate, which the addon's LICENSE file covers.
const OWN_DEPENDENCY: &str = "motion";
const PREAMBLE: &str = "\
JumpCharacter's libraries contain, or were built with, the unmodified software listed here. The
source code of each, including that of the godot-rust crates under the Mozilla Public License 2.0, is
available from the address given. The licence texts follow the list.

The Rust standard library (MIT OR Apache-2.0), copyright The Rust Project Contributors
    https://github.com/rust-lang/rust
";

pub fn generate_notices(workspace: &Workspace) -> Result<String> {
    // cargo-bundle-licenses reads the package in the working directory.
    std::env::set_current_dir(&workspace.root)?;
    let bundle = BundleBuilder::new().features(&["editor".to_owned()]).exec()?;
    let mut notices = PREAMBLE.to_owned();
    let mut packages_by_text = BTreeMap::<&str, Vec<String>>::new();
    for package in bundle.third_party_libraries().iter().filter(|package| package.package_name != OWN_DEPENDENCY) {
        let title = format!("{} {}", package.package_name, package.package_version);
        writeln!(notices, "{title} ({})\n    {}", package.license, package.repository)?;
        for licence in &package.licenses {
            // Some crates, including godot-rust's, are published without a licence file.
            let text = if licence.text == LICENSE_NOT_FOUND_TEXT {
                let id = spdx::license_id(&licence.license);
                id.with_context(|| format!("{title} has no text for licence {}", licence.license))?.text()
            } else {
                &licence.text
            };
            packages_by_text.entry(text.trim()).or_default().push(title.clone());
        }
    }
    let separator = "=".repeat(80);
    for (text, titles) in packages_by_text {
        writeln!(notices, "\n{separator}\n{}\n{separator}\n\n{text}", titles.join("\n"))?;
    }
    Ok(notices)
}
