//! The action properties, their defaults and their fallbacks.

use godot::prelude::*;

/// One of a character's `action_*` properties.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Dash,
}

impl Action {
    pub const ALL: [Self; 6] = [Self::Left, Self::Right, Self::Up, Self::Down, Self::Jump, Self::Dash];

    pub fn get_property_name(self) -> &'static str {
        ["action_left", "action_right", "action_up", "action_down", "action_jump", "action_dash"][self as usize]
    }

    fn get_default_name(self) -> &'static str {
        ["move_left", "move_right", "move_up", "move_down", "jump", "dash"][self as usize]
    }

    /// Returns the built-in action that is read while the Input Map lacks the default name.
    pub(super) fn get_fallback_name(self) -> Option<&'static str> {
        ["ui_left", "ui_right", "ui_up", "ui_down", "ui_accept"].get(self as usize).copied()
    }
}

/// The values of the `action_*` properties.
pub(super) struct ActionNames([StringName; 6]);

impl Default for ActionNames {
    fn default() -> Self {
        Self(Action::ALL.map(|action| action.get_default_name().into()))
    }
}

impl ActionNames {
    pub fn get_name(&self, action: Action) -> &StringName {
        &self.0[action as usize]
    }

    pub fn set_name(&mut self, action: Action, name: StringName) {
        self.0[action as usize] = name;
    }

    /// Returns the action whose fallback applies to the name in `action`'s property.
    pub fn find_fallback(&self, action: Action) -> Option<Action> {
        find_default_action(self.get_name(action))
            .filter(|default| default.get_fallback_name().is_some() && !self.has_own_actions())
    }

    /// Whether it is a mistake if the Input Map lacks the name in `action`'s property. A game may
    /// leave the default up, down and dash actions undefined.
    pub fn is_required(&self, action: Action) -> bool {
        let name = self.get_name(action);
        let is_optional = action != Action::Jump && *name == action.get_default_name();
        !name.is_empty() && !is_optional && self.find_fallback(action).is_none()
    }

    /// Whether the character has a custom action and runs with no shared one. The built-in actions
    /// may then be another player's keys.
    fn has_own_actions(&self) -> bool {
        let is_shared = |name: &StringName| find_default_action(name).is_some() || name.begins_with("ui_");
        ![Action::Left, Action::Right].into_iter().any(|action| is_shared(self.get_name(action)))
            && self.0.iter().any(|name| !name.is_empty() && !is_shared(name))
    }
}

fn find_default_action(name: &StringName) -> Option<Action> {
    Action::ALL.into_iter().find(|action| *name == action.get_default_name())
}
