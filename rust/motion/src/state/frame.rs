use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Converts between the world's axes (`y` down) and a character's own (`x` right, `y` up).
///
/// The default, with up along `-y`, is saved as one byte.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Option<Vec2>", into = "Option<Vec2>")]
pub struct Frame {
    up: DVec2,
    /// The argument of [`Self::new`], from which an identical frame can be built.
    up_direction: Vec2,
}

impl Frame {
    pub fn new(up_direction: Vec2) -> Self {
        Self { up: up_direction.as_dvec2().normalize(), up_direction }
    }

    pub fn get_up_direction(self) -> Vec2 {
        self.up_direction
    }

    pub fn get_up(self) -> DVec2 {
        self.up
    }

    pub fn get_right(self) -> DVec2 {
        self.up.perp()
    }

    pub fn to_local(self, world: DVec2) -> DVec2 {
        DVec2::new(world.dot(self.get_right()), world.dot(self.up))
    }

    pub fn to_world(self, local: DVec2) -> DVec2 {
        self.get_right() * local.x + self.up * local.y
    }
}

impl From<Option<Vec2>> for Frame {
    fn from(up_direction: Option<Vec2>) -> Self {
        Self::new(up_direction.unwrap_or(Vec2::NEG_Y))
    }
}

impl From<Frame> for Option<Vec2> {
    fn from(frame: Frame) -> Self {
        (frame.up_direction != Vec2::NEG_Y).then_some(frame.up_direction)
    }
}
