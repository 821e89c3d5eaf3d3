//! The Godot classes. All that decides how a character moves is in the `motion` crate.

#![expect(clippy::redundant_field_names, reason = "the GodotClass derive of godot 0.5.5 generates `base: base`")]

mod classes;
mod convert;
#[cfg(feature = "editor")]
mod editor;
mod error_throttle;
mod input;
mod physics;

use godot::init::InitStage;
use godot::prelude::*;

struct JumpCharacterExtension;

#[gdextension]
unsafe impl ExtensionLibrary for JumpCharacterExtension {
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            physics::release_cache();
            classes::release_signal_names();
        }
    }
}
