//! Export presets.

use crate::host::Host;
use std::path::Path;

pub const PRESET_NAME: &str = "game";

#[derive(Clone, Copy, PartialEq)]
pub enum Platform {
    Desktop(Host),
    /// Without thread support, so that the server needs no cross-origin isolation headers.
    Web,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// Reports script errors, which a release template does not.
    Debug,
    Release,
}

impl Profile {
    pub fn get_name(self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Release => "release",
        }
    }
}

pub struct Preset {
    pub platform: Platform,
    pub profile: Profile,
    /// Comma-separated feature tags, for `OS.has_feature()`.
    pub custom_features: &'static str,
    /// Comma-separated glob patterns of files to export although they are not resources.
    pub include_filter: &'static str,
    /// Comma-separated glob patterns of files to omit.
    pub exclude_filter: &'static str,
}

impl Preset {
    pub fn new(platform: Platform, profile: Profile) -> Self {
        Self { platform, profile, custom_features: "", include_filter: "", exclude_filter: "" }
    }

    /// Returns the environment variable that overrides the official template, if there is one.
    pub fn get_template_variable(&self) -> Option<&'static str> {
        match self.platform {
            Platform::Web => Some("GODOT4_WEB_TEMPLATE"),
            Platform::Desktop(Host::WindowsX86_64) => Some("GODOT4_WINDOWS_TEMPLATE"),
            Platform::Desktop(_) => None,
        }
    }

    pub fn get_official_template_name(&self) -> String {
        let profile = self.profile.get_name();
        match self.platform {
            Platform::Desktop(Host::LinuxX86_64) => format!("linux_{profile}.x86_64"),
            Platform::Desktop(Host::LinuxArm64) => format!("linux_{profile}.arm64"),
            Platform::Desktop(Host::WindowsX86_64) => format!("windows_{profile}_x86_64.exe"),
            Platform::Desktop(Host::MacOs) => "macos.zip".to_owned(),
            Platform::Web => format!("web_dlink_nothreads_{profile}.zip"),
        }
    }

    /// Returns the file name to pass to Godot's `--export-*` option.
    pub fn get_output_name(&self) -> &'static str {
        match self.platform {
            Platform::Desktop(Host::LinuxX86_64 | Host::LinuxArm64) => "game",
            Platform::Desktop(Host::WindowsX86_64) => "game.exe",
            Platform::Desktop(Host::MacOs) => "game.app",
            Platform::Web => "index.html",
        }
    }

    /// Returns the contents of export_presets.cfg. Scripts are exported as text.
    pub fn serialize(&self, template: &Path) -> String {
        let (platform_name, options) = match self.platform {
            Platform::Desktop(Host::LinuxX86_64) => ("Linux", "binary_format/architecture=\"x86_64\""),
            Platform::Desktop(Host::LinuxArm64) => ("Linux", "binary_format/architecture=\"arm64\""),
            Platform::Desktop(Host::WindowsX86_64) => {
                ("Windows Desktop", "application/modify_resources=false\ndebug/export_console_wrapper=0")
            }
            Platform::Desktop(Host::MacOs) => (
                "macOS",
                "application/bundle_identifier=\"org.example.game\"\n\
                 codesign/entitlements/disable_library_validation=true",
            ),
            Platform::Web => ("Web", "variant/extensions_support=true\nvariant/thread_support=false"),
        };
        let Self { custom_features, include_filter, exclude_filter, .. } = self;
        let profile = self.profile.get_name();
        format!(
            "[preset.0]\nname=\"{PRESET_NAME}\"\nplatform=\"{platform_name}\"\nrunnable=true\n\
             custom_features=\"{custom_features}\"\nscript_export_mode=0\nexport_filter=\"all_resources\"\n\
             include_filter=\"{include_filter}\"\nexclude_filter=\"{exclude_filter}\"\n\
             [preset.0.options]\ncustom_template/{profile}={template:?}\n{options}\n"
        )
    }
}
