use serde::{Deserialize, Serialize};

/// What the player or a script is holding. Each value stays until it is changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// From -1 (left) to 1 (right).
    pub sideways: f64,
    pub up: bool,
    pub down: bool,
    pub jump: bool,
    pub dash: bool,
}

impl Controls {
    /// -1, 0 or 1.
    pub(crate) fn get_side(&self) -> i8 {
        get_side(self.sideways)
    }
}

pub(crate) fn get_side(value: f64) -> i8 {
    i8::from(value > 0.0) - i8::from(value < 0.0)
}

/// A jump press that no move has used yet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct JumpPress {
    pub age: f64,
    /// Jumps without a floor.
    pub is_forced: bool,
    /// Makes the jump a tap.
    pub is_released: bool,
}
