//! The desktop platforms that xtask and the Godot editor run on.

use anyhow::{Result, bail};
use std::env::consts::{ARCH, OS};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Host {
    LinuxX86_64,
    LinuxArm64,
    WindowsX86_64,
    MacOs,
}

impl Host {
    pub fn detect() -> Result<Self> {
        Ok(match (OS, ARCH) {
            ("linux", "x86_64") => Self::LinuxX86_64,
            ("linux", "aarch64") => Self::LinuxArm64,
            ("windows", "x86_64") => Self::WindowsX86_64,
            ("macos", _) => Self::MacOs,
            _ => bail!("unsupported host platform: {OS} on {ARCH}"),
        })
    }
}
