//! The feel settings, generated from the one table that declares them.

mod limits;
mod table;

pub use limits::{Limits, OutOfRangeError};

/// A type that a setting may have.
pub trait Setting: Copy {
    fn to_f64(self) -> f64;
}

impl Setting for f64 {
    fn to_f64(self) -> f64 {
        self
    }
}

impl Setting for i64 {
    fn to_f64(self) -> f64 {
        self as f64
    }
}

impl Setting for bool {
    fn to_f64(self) -> f64 {
        self.into()
    }
}

macro_rules! declare_settings {
    ({} $(
        $([$group:tt])?
        $(#[doc = $doc:tt])*
        $name:ident: $type:tt = $default:expr, $limits:expr, $hint:ident $hint_text:tt;
    )*) => {
        /// How a character feels. Values that conflict are kept as given, and settled where used.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Settings {
            $($(#[doc = $doc])* pub $name: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Settings {
            /// Fails on the first value that is outside its limits.
            pub fn validate(&self) -> Result<(), OutOfRangeError> {
                $($limits.validate(stringify!($name), self.$name.to_f64())?;)*
                Ok(())
            }
        }
    };
}

crate::with_settings!(declare_settings {});

impl Settings {
    pub fn jump_duration(&self) -> f64 {
        self.time_to_peak + self.time_to_descent
    }

    pub fn jump_distance(&self) -> f64 {
        self.run_speed * self.jump_duration()
    }

    /// Scales both times, keeping their ratio.
    pub fn set_jump_duration(&mut self, duration: f64) -> Result<(), OutOfRangeError> {
        let whole = self.jump_duration();
        let [short, long] = [f64::min, f64::max].map(|pick| pick(self.time_to_peak, self.time_to_descent));
        let Limits { min, max, .. } = Limits::TIME;
        Limits::between(min * whole / short, max * whole / long).validate("jump_duration", duration)?;
        for time in [&mut self.time_to_peak, &mut self.time_to_descent] {
            *time = (*time * duration / whole).clamp(min, max);
        }
        Ok(())
    }

    /// Sets `run_speed`.
    pub fn set_jump_distance(&mut self, distance: f64) -> Result<(), OutOfRangeError> {
        let duration = self.jump_duration();
        Limits::between(0.0, Limits::SPEED.max * duration).validate("jump_distance", distance)?;
        self.run_speed = (distance / duration).min(Limits::SPEED.max);
        Ok(())
    }

    /// The apex of the shortest tap, with the automatic value filled in.
    pub fn tap_height(&self) -> f64 {
        if self.min_jump_height > 0.0 { self.min_jump_height } else { self.jump_height / 4.0 }
    }

    /// The height of an air jump, with the automatic value filled in.
    pub fn extra_jump_height(&self) -> f64 {
        if self.air_jump_height > 0.0 { self.air_jump_height } else { self.jump_height * 0.75 }
    }
}
