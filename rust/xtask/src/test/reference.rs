//! Checks that docs/reference.md matches the F1 help.

use super::Suite;
use crate::reference::{self, PAGE_PATH};
use anyhow::ensure;
use fs_err as fs;

pub fn run_tests(suite: &mut Suite) {
    suite.run_test("manual/reference_is_up_to_date", |Suite { workspace, godot, .. }| {
        let is_current =
            fs::read_to_string(workspace.root.join(PAGE_PATH))? == reference::generate_page(workspace, godot)?;
        ensure!(is_current, "{PAGE_PATH} is stale. Run: cargo xtask reference");
        Ok(())
    });
}
