//! The classes that scripts and scenes use.

mod character;
mod path;
mod plan;
mod preset;
mod settings_class;

#[cfg(feature = "editor")]
pub use character::JumpCharacter;
pub use character::release_signal_names;
#[cfg(feature = "editor")]
pub use preset::JumpPreset;
