use godot::classes::notify::ObjectNotification;
use godot::prelude::*;
use motion::{OutOfRangeError, Settings, Tuning};

use super::settings_class::settings_class;
#[cfg(feature = "editor")]
use crate::editor::property_visibility;
use crate::error_throttle::ErrorThrottle;

motion::with_settings!(settings_class {
    /// A feel, as a resource: every Jump, Fall, Assists, Run, Wall and Dash setting of a
    /// [JumpCharacter].
    ///
    /// Make one with **Save Preset** at the top of a character's inspector, or with
    /// [method JumpCharacter.capture_preset]. Use it with **Apply Preset**, or with
    /// [method JumpCharacter.apply_preset]. Five come in `res://addons/jump_character/presets/`.
    #[derive(GodotClass)]
    #[class(tool, init, base = Resource)]
    pub struct JumpPreset {
        tuning: Tuning,
        errors: ErrorThrottle,
        /// A loader sets a resource's properties before its path, which the errors must name.
        pending_errors: Vec<OutOfRangeError>,
        base: Base<Resource>,
    }
    impl {}
});

/// A notification that no engine class uses.
const NOTIFICATION_REPORT_ERRORS: i32 = 0x4A43;

#[godot_api]
impl IResource for JumpPreset {
    fn on_notification(&mut self, what: ObjectNotification) {
        if matches!(what, ObjectNotification::Unknown(NOTIFICATION_REPORT_ERRORS) | ObjectNotification::PREDELETE) {
            self.report_pending_errors();
        }
    }

    #[cfg(feature = "editor")]
    fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
        property_visibility::hide_if_disabled(property, self.get_settings(), false);
    }

    #[cfg(feature = "editor")]
    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        property_visibility::get_revert_value(&property, self.get_settings())
    }
}

impl JumpPreset {
    pub fn from_tuning(tuning: Tuning) -> Gd<Self> {
        let mut preset = Self::new_gd();
        preset.bind_mut().tuning = tuning;
        preset
    }

    pub fn get_settings(&self) -> &Settings {
        self.tuning.settings()
    }

    pub fn get_tuning(&self) -> &Tuning {
        &self.tuning
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings) -> Result<(), OutOfRangeError>) {
        let mut settings = *self.get_settings();
        match change(&mut settings).and_then(|()| Tuning::new(settings)) {
            Ok(tuning) => {
                #[cfg(feature = "editor")]
                property_visibility::handle_settings_change(&self.base(), self.get_settings(), &settings);
                self.tuning = tuning;
                self.base_mut().emit_changed();
            }
            Err(error) => {
                self.pending_errors.retain(|pending| pending.name != error.name);
                self.pending_errors.push(error);
                if self.base().get_path().is_empty() {
                    self.base_mut().call_deferred("notification", vslice![NOTIFICATION_REPORT_ERRORS]);
                } else {
                    self.report_pending_errors();
                }
            }
        }
    }

    fn report_pending_errors(&mut self) {
        for error in std::mem::take(&mut self.pending_errors) {
            self.errors.report(error.name, error.to_string(), || format!("JumpPreset \"{}\"", self.base().get_path()));
        }
    }
}
