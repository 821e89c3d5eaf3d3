//! Maps a pair of keys from the screen's directions to the character's.

use godot::classes::CanvasItem;
use godot::prelude::*;

/// A body axis counts as opposite to a direction if the cosine between them is below this. It is
/// below 0 so that a quarter turn is never opposite.
const MAX_OPPOSITE_COSINE: f32 = -0.1;

/// The world's directions for one pair of keys. Both are unit vectors, or zero.
#[derive(Clone, Copy)]
pub(super) struct AxisDirections {
    /// The character's right or up.
    pub body: Vector2,
    /// The screen's right or up.
    pub screen: Vector2,
}

#[derive(Clone, Copy)]
struct HeldKey {
    is_positive: bool,
    is_reversed: bool,
    directions: AxisDirections,
}

/// A new press follows the screen. A held key does too when the body flips or the camera turns,
/// but keeps its direction relative to a body that turns gradually, as around a planet.
#[derive(Default)]
pub(super) struct ScreenAxis {
    held_key: Option<HeldKey>,
}

impl ScreenAxis {
    /// Returns whether the keys' `value` must be negated to be relative to the body.
    /// `get_directions` is called only if `value` is not 0.
    pub fn update_reversal(&mut self, value: f32, get_directions: impl FnOnce() -> AxisDirections) -> bool {
        let previous = self.held_key.take();
        if value == 0.0 {
            return false;
        }
        let (is_positive, directions) = (value > 0.0, get_directions());
        let is_opposite = |direction: Vector2| directions.body.dot(direction) < MAX_OPPOSITE_COSINE;
        let is_reversed_on_screen = is_opposite(directions.screen);
        let is_reversed = match previous.filter(|key| key.is_positive == is_positive) {
            Some(key) if is_opposite(key.directions.screen) == is_reversed_on_screen => {
                key.is_reversed != is_opposite(key.directions.body)
            }
            _ => is_reversed_on_screen,
        };
        self.held_key = Some(HeldKey { is_positive, is_reversed, directions });
        is_reversed
    }
}

/// Returns the directions of the screen's right and up in the world.
pub(super) fn get_screen_directions(node: &CanvasItem) -> [Vector2; 2] {
    let Transform2D { a, b, .. } = node.get_canvas_transform();
    [Vector2::new(a.x, b.x), -Vector2::new(a.y, b.y)].map(Vector2::normalized_or_zero)
}
