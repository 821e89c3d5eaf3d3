//! Motion in closed form. No result depends on how time is divided into steps.

mod gravity;
mod ramp;
mod steering;
mod tuning;

pub(crate) use gravity::Gravity;
pub(crate) use steering::Steering;
pub use tuning::Tuning;

/// The terminal speed when none is set, and the limit on any velocity. It keeps every sum finite.
pub const MAX_SPEED: f64 = 1e12;
/// Durations that differ by less than this many seconds are equal.
pub(crate) const TIME_EPSILON: f64 = 1e-9;
