//! The state that a player-controlled character keeps between polls.

use std::cell::LazyCell;

use godot::classes::{CharacterBody2D, Input, InputMap};
use godot::prelude::*;
use motion::CoreState;

use super::action::{Action, ActionNames};
use super::binding::{Binding, ResolvedBinding};
use super::button::{ButtonEdge, ButtonState};
use super::screen_axis::{AxisDirections, ScreenAxis, get_screen_directions};
use super::text_focus::is_typing;
use crate::convert::to_godot;

const OVERWRITE_WARNING: &str = "a script sets move_input, but player_controlled is on, so the input actions \
     overwrite it before each step. Turn off player_controlled to steer from a script.";

pub(super) struct Listener {
    bindings: [Binding; 6],
    jump: ButtonState,
    dash: ButtonState,
    horizontal_axis: ScreenAxis,
    vertical_axis: ScreenAxis,
    pub last_frame: Option<u64>,
    /// Applies to the next poll only.
    pub ignores_presses: bool,
    /// The value that a script has written to `move_input` since the last poll.
    pub written_sideways: Option<f64>,
    has_reported_overwrite: bool,
}

impl Listener {
    pub fn new(names: &ActionNames) -> Self {
        Self {
            bindings: Action::ALL.map(|action| Binding::new(names, action)),
            jump: ButtonState::Up,
            dash: ButtonState::Up,
            horizontal_axis: ScreenAxis::default(),
            vertical_axis: ScreenAxis::default(),
            last_frame: None,
            ignores_presses: false,
            written_sideways: None,
            has_reported_overwrite: false,
        }
    }

    /// Rebuilds every binding, since the name of `changed_action` can affect the others' fallbacks.
    pub fn update_bindings(&mut self, names: &ActionNames, changed_action: Action) {
        for (binding, action) in self.bindings.iter_mut().zip(Action::ALL) {
            let has_warned = binding.has_warned && action != changed_action;
            *binding = Binding::new(names, action);
            binding.has_warned = has_warned;
        }
    }

    /// Discards the previous polls, and takes the buttons' current state without their edges.
    pub fn reset_state(&mut self) {
        let (input, mut map) = (Input::singleton(), InputMap::singleton());
        for (button, action) in [(&mut self.jump, Action::Jump), (&mut self.dash, Action::Dash)] {
            button.poll_edge(&input, self.bindings[action as usize].resolve_actions(&mut map), false);
        }
        (self.horizontal_axis, self.vertical_axis) = Default::default();
        (self.last_frame, self.written_sideways) = (None, None);
    }

    pub fn poll_actions(
        &mut self,
        core: &mut CoreState,
        node: &Gd<CharacterBody2D>,
        frame: u64,
        can_dash: bool,
    ) -> Option<String> {
        let (input, mut map) = (Input::singleton(), InputMap::singleton());
        let is_new_frame = self.last_frame.replace(frame) != Some(frame);
        let is_typing = is_typing(node, frame);
        // The key that ends typing, such as Enter, is read in the first poll without the focus.
        let accepts_presses = !std::mem::replace(&mut self.ignores_presses, is_typing) && !is_typing;
        let resolved = self.bindings.each_ref().map(|binding| binding.resolve_actions(&mut map));
        let [left, right, up, down, jump, dash] = resolved;

        let (sideways, is_up, is_down) = if is_typing {
            (0.0, false, false)
        } else {
            (right.get_strength(&input) - left.get_strength(&input), up.is_tilted(&input), down.is_tilted(&input))
        };
        let screen = LazyCell::new(|| get_screen_directions(node));
        let body = core.get_frame();
        let is_mirrored = self
            .horizontal_axis
            .update_reversal(sideways, || AxisDirections { body: to_godot(body.get_right()), screen: screen[0] });
        let is_inverted = self.vertical_axis.update_reversal(f32::from(is_up) - f32::from(is_down), || {
            AxisDirections { body: to_godot(body.get_up()), screen: screen[1] }
        });
        core.controls.sideways = if is_mirrored { -sideways } else { sideways }.clamp(-1.0, 1.0).into();
        (core.controls.up, core.controls.down) = if is_inverted { (is_down, is_up) } else { (is_up, is_down) };

        match self.jump.poll_edge(&input, jump, is_new_frame) {
            Some(ButtonEdge::Press) if accepts_presses => core.press_jump(false),
            Some(ButtonEdge::Tap) if accepts_presses => core.tap_jump(),
            Some(_) => core.release_jump(),
            None => {}
        }
        match self.dash.poll_edge(&input, dash, is_new_frame) {
            Some(ButtonEdge::Press | ButtonEdge::Tap) if accepts_presses && can_dash => core.press_dash(),
            Some(_) => core.controls.dash = false,
            None => {}
        }
        let is_missing = resolved.map(ResolvedBinding::is_missing);
        self.take_overwrite_warning(core.controls.sideways).or_else(|| self.take_missing_action_warning(is_missing))
    }

    fn take_overwrite_warning(&mut self, polled_sideways: f64) -> Option<String> {
        let is_overwritten = self.written_sideways.take().is_some_and(|written| written != polled_sideways);
        (is_overwritten && !std::mem::replace(&mut self.has_reported_overwrite, true)).then(|| OVERWRITE_WARNING.into())
    }

    /// `is_missing` is indexed by [`Action`].
    fn take_missing_action_warning(&mut self, is_missing: [bool; 6]) -> Option<String> {
        let (binding, action) = (self.bindings.iter_mut().zip(Action::ALL))
            .find(|(binding, action)| is_missing[*action as usize] && binding.is_required && !binding.has_warned)?;
        binding.has_warned = true;
        Some(format!(
            "{} is \"{}\", which is not in the Input Map. Add it in Project Settings, or name another action.",
            action.get_property_name(),
            binding.name
        ))
    }
}
