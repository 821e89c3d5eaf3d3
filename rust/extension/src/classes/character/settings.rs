//! Changing the feel settings, one at a time or as a preset.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use godot::prelude::*;
use motion::{OutOfRangeError, Settings, Tuning};

use super::JumpCharacter;
use crate::classes::preset::JumpPreset;

#[godot_api(secondary)]
impl JumpCharacter {
    /// A new resource that holds this character's feel: its Jump, Fall, Assists, Run, Wall and Dash
    /// settings.
    #[func]
    fn capture_preset(&self) -> Gd<JumpPreset> {
        JumpPreset::from_tuning(*self.get_tuning())
    }

    /// Copies every setting of `preset`. Later changes to the preset do not follow.
    #[func]
    fn apply_preset(&mut self, preset: Option<Gd<JumpPreset>>) {
        let Some(preset) = preset else {
            return self.report_error("apply_preset", "apply_preset() needs a JumpPreset, not null".into());
        };
        let preset_settings = *preset.bind().get_settings();
        self.change_settings(|settings| {
            *settings = preset_settings;
            Ok(())
        });
    }
}

impl JumpCharacter {
    pub fn get_settings(&self) -> &Settings {
        self.tuning.settings()
    }

    pub fn get_tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The input actions, unless a script supplies the input.
    #[cfg(feature = "editor")]
    pub fn get_player_input(&self) -> Option<&crate::input::PlayerInput> {
        self.player_controlled.then_some(&self.input)
    }

    /// Characters of one kind tend to enter the tree together, and tick faster with one tuning
    /// between them in the processor's cache.
    pub(super) fn share_tuning(&mut self) {
        thread_local! {
            static LATEST: RefCell<Weak<Tuning>> = const { RefCell::new(Weak::new()) };
        }
        match LATEST.with_borrow(Weak::upgrade) {
            Some(latest) if latest.settings() == self.get_settings() => self.tuning = latest,
            _ => LATEST.set(Arc::downgrade(&self.tuning)),
        }
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings) -> Result<(), OutOfRangeError>) {
        let mut settings = *self.get_settings();
        match change(&mut settings).and_then(|()| Tuning::new(settings)) {
            Ok(tuning) => {
                #[cfg(feature = "editor")]
                crate::editor::property_visibility::handle_settings_change(
                    &self.base(),
                    self.get_settings(),
                    &settings,
                );
                self.state.core.apply_settings_change(self.tuning.settings(), &settings);
                *Arc::make_mut(&mut self.tuning) = tuning;
            }
            Err(error) => self.report_stored_value_error(error),
        }
    }
}
