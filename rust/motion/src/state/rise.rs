use serde::{Deserialize, Serialize};

/// A rise is never cut to less than this height, so that it still passes through an apex.
const MIN_HEIGHT: f64 = 1e-12;
const MAX_HEIGHT: f64 = 1e40;

/// An ascent with a fixed apex. The vertical speed follows from `remaining_height`, so a change of
/// gravity does not move the apex.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rise {
    pub remaining_height: f64,
    /// `Some` while a release of the jump button can lower the apex.
    pub cut: Option<RiseCut>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RiseCut {
    pub gained_height: f64,
    /// The lowest apex that a release may give, above the start of the rise.
    pub min_height: f32,
}

impl Rise {
    pub fn new(remaining_height: f64, cut: Option<RiseCut>) -> Self {
        Self { remaining_height: remaining_height.max(MIN_HEIGHT), cut }
    }

    /// Returns the rise after a gain of `height` that leaves `remaining_height`.
    pub fn advance(self, height: f64, remaining_height: f64) -> Self {
        Self::new(remaining_height, self.cut.map(|cut| RiseCut { gained_height: cut.gained_height + height, ..cut }))
    }

    pub fn is_valid(self) -> bool {
        self.remaining_height > 0.0
            && self.remaining_height <= MAX_HEIGHT
            && self.cut.is_none_or(|cut| cut.gained_height.abs() <= MAX_HEIGHT && cut.min_height.is_finite())
    }
}
