//! The compilation targets, and the libraries that the zip holds for each.

use crate::host::Host;
use crate::workspace::PACKAGE_NAME;

#[derive(Debug, Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Target {
    #[value(name = "x86_64-unknown-linux-gnu")]
    LinuxX86_64,
    #[value(name = "aarch64-unknown-linux-gnu")]
    LinuxArm64,
    #[value(name = "x86_64-pc-windows-msvc")]
    WindowsMsvc,
    #[value(name = "x86_64-pc-windows-gnu")]
    WindowsGnu,
    #[value(name = "universal-apple-darwin")]
    MacOs,
    #[value(name = "wasm32-unknown-emscripten")]
    Web,
    #[value(name = "aarch64-linux-android")]
    Android,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Variant {
    /// Includes the F1 help and the editor tools. The editor binary loads it, also to run a game.
    Editor,
    /// Loaded by an exported game. On the web, by one exported without thread support.
    Game,
    /// Loaded by a web game exported with thread support.
    ThreadedWebGame,
}

impl From<Host> for Target {
    fn from(host: Host) -> Self {
        match host {
            Host::LinuxX86_64 => Self::LinuxX86_64,
            Host::LinuxArm64 => Self::LinuxArm64,
            Host::WindowsX86_64 if cfg!(target_env = "gnu") => Self::WindowsGnu,
            Host::WindowsX86_64 => Self::WindowsMsvc,
            Host::MacOs => Self::MacOs,
        }
    }
}

impl Target {
    /// Returns the rustc target triples. A universal macOS library combines two.
    pub fn get_triples(self) -> &'static [&'static str] {
        match self {
            Self::LinuxX86_64 => &["x86_64-unknown-linux-gnu"],
            Self::LinuxArm64 => &["aarch64-unknown-linux-gnu"],
            Self::WindowsMsvc => &["x86_64-pc-windows-msvc"],
            Self::WindowsGnu => &["x86_64-pc-windows-gnu"],
            Self::MacOs => &["aarch64-apple-darwin", "x86_64-apple-darwin"],
            Self::Web => &["wasm32-unknown-emscripten"],
            Self::Android => &["aarch64-linux-android"],
        }
    }

    pub fn get_variants(self) -> &'static [Variant] {
        match self {
            Self::Web => &[Variant::Game, Variant::ThreadedWebGame],
            Self::Android => &[Variant::Game],
            _ => &[Variant::Editor, Variant::Game],
        }
    }

    pub fn get_file_extension(self) -> &'static str {
        match self {
            Self::LinuxX86_64 | Self::LinuxArm64 | Self::Android => "so",
            Self::WindowsMsvc | Self::WindowsGnu => "dll",
            Self::MacOs => "dylib",
            Self::Web => "wasm",
        }
    }

    /// Returns the library's file name, which contains its Godot feature tags, as `build.rs` requires.
    pub fn get_file_name(self, variant: Variant) -> String {
        let (prefix, os_tag, architecture_tag) = match self {
            Self::LinuxX86_64 => ("lib", "linux", ".x86_64"),
            Self::LinuxArm64 => ("lib", "linux", ".arm64"),
            Self::WindowsMsvc | Self::WindowsGnu => ("", "windows", ".x86_64"),
            Self::MacOs => ("lib", "macos", ""),
            Self::Web => ("", "web", ".wasm32"),
            Self::Android => ("lib", "android", ".arm64"),
        };
        let variant_tag = match variant {
            Variant::Editor => ".editor",
            Variant::Game => "",
            Variant::ThreadedWebGame => ".threads",
        };
        format!("{prefix}{PACKAGE_NAME}.{os_tag}{variant_tag}{architecture_tag}.{}", self.get_file_extension())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::ValueEnum;
    use std::collections::BTreeSet;

    #[test]
    fn file_names_equal_the_gdextension_entries() {
        let source = include_str!("../../../../godot-project/addons/jump_character/jump_character.gdextension");
        let config = ini::Ini::load_from_str(source).unwrap();
        let entries = config.section(Some("libraries")).unwrap().iter();
        let expected: BTreeSet<_> = entries.map(|(_, path)| path.rsplit('/').next().unwrap().to_owned()).collect();
        let actual: BTreeSet<_> = Target::value_variants()
            .iter()
            .flat_map(|target| target.get_variants().iter().map(|variant| target.get_file_name(*variant)))
            .collect();
        assert_eq!(actual, expected);
    }
}
