//! Detects the presses and releases of an action between two polls.

use godot::classes::Input;

use super::binding::ResolvedBinding;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum ButtonState {
    #[default]
    Up,
    Down,
    /// Pressed and released between the last two polls.
    Tapped,
}

pub(super) enum ButtonEdge {
    Press,
    Release,
    Tap,
}

impl ButtonState {
    /// Edges follow from the pressed state. After `Input.action_press()`, "just pressed" comes a tick
    /// later than that state, so it is used only for a pair of edges, and only if `is_new_frame`.
    pub fn poll_edge(&mut self, input: &Input, binding: ResolvedBinding, is_new_frame: bool) -> Option<ButtonEdge> {
        let is_down = binding.is_pressed(input);
        let previous = std::mem::replace(self, if is_down { Self::Down } else { Self::Up });
        let is_just_pressed = || is_new_frame && binding.is_just_pressed(input);
        match (previous, is_down) {
            (Self::Down, false) => Some(ButtonEdge::Release),
            (Self::Down, true) => (is_just_pressed() && binding.is_just_released(input)).then_some(ButtonEdge::Press),
            (_, true) => Some(ButtonEdge::Press),
            (_, false) if is_just_pressed() => {
                *self = Self::Tapped;
                Some(ButtonEdge::Tap)
            }
            (Self::Tapped, false) => Some(ButtonEdge::Release),
            (Self::Up, false) => None,
        }
    }
}
