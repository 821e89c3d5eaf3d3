use serde::{Deserialize, Serialize};

use crate::trajectory::TIME_EPSILON;

/// A countdown in seconds. It is 0 once stopped, and is then saved as one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "Option<f64>", try_from = "Option<f64>")]
pub(crate) struct Timer(f64);

impl Timer {
    pub const STOPPED: Self = Self(0.0);

    pub fn new(seconds: f64) -> Self {
        if seconds > TIME_EPSILON { Self(seconds) } else { Self::STOPPED }
    }

    pub fn get_remaining(self) -> Option<f64> {
        self.is_running().then_some(self.0)
    }

    pub fn is_running(self) -> bool {
        self.0 > 0.0
    }

    pub fn advance(&mut self, seconds: f64) {
        *self = Self::new(self.0 - seconds);
    }
}

impl From<Timer> for Option<f64> {
    fn from(timer: Timer) -> Self {
        timer.get_remaining()
    }
}

impl TryFrom<Option<f64>> for Timer {
    type Error = String;

    fn try_from(remaining: Option<f64>) -> Result<Self, Self::Error> {
        match remaining {
            None => Ok(Self::STOPPED),
            Some(remaining) if remaining > 0.0 && remaining.is_finite() => Ok(Self(remaining)),
            Some(value) => Err(format!("timer remaining time must be finite and > 0, got {value}")),
        }
    }
}
