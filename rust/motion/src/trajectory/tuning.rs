use super::MAX_SPEED;
use super::gravity::{Gravity, HalfArcGravity};
use crate::settings::{OutOfRangeError, Settings};

/// Validated settings, with the rates that follow from them.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub(crate) settings: Settings,
    /// At a `gravity_scale` of 0 this is the unscaled gravity, so a jump off a ladder has a speed.
    pub(crate) gravity: Gravity,
    /// On the ground. Either may be infinite.
    pub(crate) acceleration: f64,
    pub(crate) braking: f64,
}

impl Tuning {
    pub fn new(settings: Settings) -> Result<Self, OutOfRangeError> {
        settings.validate()?;
        let scale = if settings.gravity_scale > 0.0 { settings.gravity_scale } else { 1.0 };
        let get_gravity = |time| HalfArcGravity::new(settings.jump_height, time, settings.apex_hang).scale(scale);
        let gravity = Gravity {
            rise: get_gravity(settings.time_to_peak),
            fall: get_gravity(settings.time_to_descent),
            terminal_speed: if settings.max_fall_speed > 0.0 { settings.max_fall_speed } else { MAX_SPEED },
        };
        // A character that cannot run must still come to rest after a knockback.
        let full_speed = if settings.run_speed > 0.0 { settings.run_speed } else { Settings::default().run_speed };
        let [acceleration, braking] =
            [settings.time_to_full_speed, settings.time_to_stop].map(|time| full_speed / time.abs());
        Ok(Self { settings, gravity, acceleration, braking })
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The upward speed that rises exactly `height`.
    pub fn speed_for_height(&self, height: f64) -> f64 {
        self.gravity.rise.get_speed(height)
    }

    /// The take-off speed of a full ground jump.
    pub fn launch_speed(&self) -> f64 {
        self.speed_for_height(self.settings.jump_height)
    }

    /// The gravity at take-off.
    pub fn rise_gravity(&self) -> f64 {
        self.gravity.get_acceleration(self.launch_speed())
    }

    /// The gravity of a long fall.
    pub fn fall_gravity(&self) -> f64 {
        self.gravity.get_acceleration(-MAX_SPEED)
    }

    /// The height of a full jump `time` after take-off.
    pub fn height_at(&self, time: f64) -> f64 {
        self.gravity.advance(self.launch_speed(), time).0
    }

    /// The time of a jump that rises `height` and then falls `drop`.
    pub fn flight_time(&self, height: f64, drop: f64) -> f64 {
        self.gravity.flight_time(height, drop)
    }

    pub(crate) fn has_gravity(&self) -> bool {
        self.settings.gravity_scale > 0.0
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::new(Settings::default()).expect("the defaults are within their limits")
    }
}
