use std::fmt;

/// The values that a number may take. They are far beyond any real game's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub min: f64,
    pub max: f64,
    /// Zero is allowed as well, and means off, instant or automatic.
    or_zero: bool,
}

impl Limits {
    pub const LENGTH: Self = Self::between(0.001, 1e6);
    pub const TIME: Self = Self::between(0.001, 3600.0);
    pub const WINDOW: Self = Self::between(0.0, 3600.0);
    pub const SPEED: Self = Self::between(0.0, 1e6);
    pub const FRACTION: Self = Self::between(0.0, 1.0);
    pub const COUNT: Self = Self::between(0.0, 1e6);
    pub const SCALE: Self = Self::between(0.001, 1000.0);

    pub const fn between(min: f64, max: f64) -> Self {
        Self { min, max, or_zero: false }
    }

    pub const fn or_zero(self) -> Self {
        Self { or_zero: true, ..self }
    }

    pub fn contains(self, value: f64) -> bool {
        (self.min..=self.max).contains(&value) || (self.or_zero && value == 0.0)
    }

    pub fn validate(self, name: &'static str, value: f64) -> Result<f64, OutOfRangeError> {
        if self.contains(value) { Ok(value) } else { Err(OutOfRangeError { name, value, limits: self }) }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let zero = if self.or_zero { "0 or " } else { "" };
        write!(f, "{zero}from {} to {}", self.min, self.max)
    }
}

/// A value outside its limits.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{name} must be {limits}, not {value:?}")]
pub struct OutOfRangeError {
    pub name: &'static str,
    pub value: f64,
    pub limits: Limits,
}
