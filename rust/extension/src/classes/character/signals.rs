//! Emits a step's events as signals.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;
use motion::Event;

use super::JumpCharacter;

/// Creating a `StringName` takes a global lock, so each is created once.
struct SignalNames {
    jumped: StringName,
    apex_reached: StringName,
    landed: StringName,
    left_floor: StringName,
    bumped_ceiling: StringName,
    dashed: StringName,
    jump_to_finished: StringName,
    motion_state_changed: StringName,
    stepped: StringName,
}

thread_local! {
    static NAMES: RefCell<Option<Rc<SignalNames>>> = const { RefCell::new(None) };
}

/// Frees the names. Call it on the main thread, before the engine shuts down.
pub fn release_signal_names() {
    NAMES.take();
}

impl SignalNames {
    fn new() -> Self {
        Self {
            jumped: "jumped".into(),
            apex_reached: "apex_reached".into(),
            landed: "landed".into(),
            left_floor: "left_floor".into(),
            bumped_ceiling: "bumped_ceiling".into(),
            dashed: "dashed".into(),
            jump_to_finished: "jump_to_finished".into(),
            motion_state_changed: "motion_state_changed".into(),
            stepped: "stepped".into(),
        }
    }

    fn emit_event(&self, object: &mut Object, event: Event) {
        match event {
            Event::Jumped(kind) => object.emit_signal(&self.jumped, vslice![kind as i64]),
            Event::ApexReached => object.emit_signal(&self.apex_reached, &[]),
            Event::Landed { impact_speed } => object.emit_signal(&self.landed, vslice![impact_speed]),
            Event::LeftFloor => object.emit_signal(&self.left_floor, &[]),
            Event::BumpedCeiling => object.emit_signal(&self.bumped_ceiling, &[]),
            Event::Dashed => object.emit_signal(&self.dashed, &[]),
            Event::PlanFinished { arrived } => object.emit_signal(&self.jump_to_finished, vslice![arrived]),
            Event::StateChanged { from, to } => {
                object.emit_signal(&self.motion_state_changed, vslice![from as i64, to as i64])
            }
        };
    }
}

impl JumpCharacter {
    pub(super) fn emit_step_signals(&mut self) {
        let names = NAMES.with_borrow_mut(|names| Rc::clone(names.get_or_insert_with(|| Rc::new(SignalNames::new()))));
        let events = self.state.core.take_events();
        self.nesting_depth += 1;
        // While this guard lives, handlers may call the node.
        let mut node = self.base_mut();
        for event in events.iter().flat_map(|events| events.iter()) {
            names.emit_event(&mut node, event);
        }
        node.emit_signal(&names.stepped, &[]);
        drop(node);
        self.nesting_depth -= 1;
    }
}
