//! Godot's version strings.

use anyhow::{Context, Result};
use std::fmt;
use std::str::FromStr;

#[derive(Debug, Clone, PartialEq)]
pub struct Version {
    /// Major, minor, and the patch unless it is zero.
    numbers: Vec<u32>,
    /// `stable`, `rc1` and so on.
    status: String,
}

impl Version {
    pub fn is_supported(&self) -> bool {
        self.numbers >= vec![4, 3]
    }

    /// Returns the tag of the official release, such as `4.3-stable`.
    pub fn get_release_tag(&self) -> String {
        format!("{}-{}", self.format_numbers(), self.status)
    }

    fn format_numbers(&self) -> String {
        let numbers: Vec<_> = self.numbers.iter().map(u32::to_string).collect();
        numbers.join(".")
    }
}

/// Formats the name of the export template directory, such as `4.3.stable`.
impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.format_numbers(), self.status)
    }
}

impl FromStr for Version {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split('.');
        let numbers: Vec<_> = parts.clone().map_while(|part| part.parse().ok()).collect();
        let status = parts.clone().nth(numbers.len());
        let status = status.filter(|_| numbers.len() >= 2).map(str::to_owned);
        let status = status.with_context(|| format!("{text:?} is not a Godot version"))?;
        Ok(Self { numbers, status })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_formats_as_directory_name_and_release_tag() {
        for (text, directory_name, tag) in [
            ("4.3.stable.official.77dcf97d8", "4.3.stable", "4.3-stable"),
            ("4.6.3.stable.debian4.6.3+ds-2", "4.6.3.stable", "4.6.3-stable"),
            ("4.7.rc1.official.abc", "4.7.rc1", "4.7-rc1"),
        ] {
            let version: Version = text.parse().unwrap();
            assert_eq!(version.to_string(), directory_name);
            assert_eq!(version.get_release_tag(), tag);
        }
    }

    #[test]
    fn support_starts_at_4_3() {
        let is_supported = |text: &str| text.parse::<Version>().unwrap().is_supported();
        assert!(!is_supported("3.6.stable") && !is_supported("4.2.2.stable"));
        assert!(is_supported("4.3.stable") && is_supported("4.10.stable"));
    }

    #[test]
    fn invalid_version_is_rejected() {
        for text in ["", "bash 5.2", "4.3", "4.stable"] {
            assert!(text.parse::<Version>().is_err(), "{text}");
        }
    }
}
