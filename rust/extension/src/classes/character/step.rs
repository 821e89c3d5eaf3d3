//! Automatic and manual steps.

use godot::classes::Engine;
use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;
use motion::{CharacterController, Limits, StepContacts};

use super::JumpCharacter;
use super::lifecycle::NOTIFICATION_STEPS_FINISHED;
use super::script_writes::ScriptWrites;
use crate::convert::to_godot;
use crate::physics::{BodyContext, publish_position};

const DELTAS: Limits = Limits::between(0.0, 10.0);
/// The limit on a step's length on the character's own clock, at any time scale, in seconds.
const MAX_STEP_TIME: f64 = 100.0;
/// A signal handler may step, but one that steps on every `stepped` must not recurse without end.
const MAX_NESTING_DEPTH: u8 = 3;

#[godot_api(secondary)]
impl JumpCharacter {
    /// Advances by `delta` seconds (0 to 10), times `time_scale`. Call it any number of times a
    /// frame, usually with `auto_step` off; a platform carries the body by as much as it has moved.
    /// Other bodies collide with the character where it then is.
    #[func]
    fn step(&mut self, delta: f64) {
        if !self.validate(DELTAS, "step() delta", delta) || is_editor_hint() {
            return;
        }
        if self.nesting_depth >= MAX_NESTING_DEPTH {
            let message = format!("step() was called from its own signals more than {MAX_NESTING_DEPTH} deep");
            return self.report_error("step", message);
        }
        let Some(context) = self.begin_move("step").filter(|context| self.validate_space("step", context)) else {
            return;
        };
        if delta > 0.0 {
            self.manual_delta = Some(delta);
        }
        let is_first_in_frame = self.last_step_frame != Some(context.frame.frame);
        let world_delta = if delta == 0.0 && is_first_in_frame { context.frame.delta } else { delta };
        let mut writes = self.read_script_writes(&context);
        if self.player_controlled && !self.is_remote() {
            self.read_input(&context, &mut writes);
        }
        self.simulate_step(&context, &writes, delta, world_delta);
        publish_position(&context.node);
        if self.frame_travel.add_step(context.node.get_global_position() - context.transform.global.origin) {
            self.defer_notification(NOTIFICATION_STEPS_FINISHED);
        }
        self.emit_step_signals();
    }
}

impl JumpCharacter {
    pub(super) fn run_auto_step(&mut self) {
        if !self.auto_step || is_editor_hint() {
            return;
        } else if !is_main_thread() {
            return self.report_error(
                "auto_step",
                "auto_step needs the main thread, so process_thread_group must not be Sub Thread".into(),
            );
        }
        let context = BodyContext::new(self.base().clone());
        let (delta, mut writes) = (context.frame.delta, self.read_script_writes(&context));
        // The authority matters only for input and for written positions, and is slow to read.
        let is_remote =
            (self.player_controlled || writes.position.is_some() || self.replica.is_some()) && self.is_remote();
        if self.player_controlled && !is_remote {
            if self.input.has_missed_frames(context.frame.frame.number) {
                self.input.resume();
            }
            self.read_input(&context, &mut writes);
        }
        if delta <= 0.0 {
            self.apply_operation(&context, &writes, false, |_| {});
            return self.write_properties(&context, false);
        }
        match self.update_replica(&context, &writes, is_remote) {
            Some((position, velocity)) => {
                let writes = ScriptWrites { frame: writes.frame, ..ScriptWrites::default() };
                self.move_node(&context, &writes, |controller| {
                    controller.follow(position, controller.state.core.get_frame().to_local(velocity))
                });
            }
            None => self.simulate_step(&context, &writes, delta, delta),
        }
        self.emit_step_signals();
    }

    fn read_input(&mut self, context: &BodyContext, writes: &mut ScriptWrites) {
        // The keys are mapped through the up direction, so a written one must apply first.
        if let Some(frame) = writes.frame.take() {
            self.apply_operation(context, &ScriptWrites::default(), false, |controller| controller.write_frame(frame));
        }
        let can_dash = self.get_settings().dash_distance > 0.0;
        if let Some(warning) =
            self.input.poll(&mut self.state.core, &context.node, context.frame.frame.number, can_dash)
        {
            godot_warn!("{}: {warning}", self.get_label());
        }
    }

    fn simulate_step(&mut self, context: &BodyContext, writes: &ScriptWrites, delta: f64, world_delta: f64) {
        let own_delta = (delta * self.time_scale).min(MAX_STEP_TIME);
        self.move_node(context, writes, |controller| controller.step(own_delta, world_delta));
        self.last_step_frame = Some(context.frame.frame);
    }

    /// Runs `step`, and makes the node and the engine describe its result.
    fn move_node(
        &mut self,
        context: &BodyContext,
        writes: &ScriptWrites,
        step: impl Fn(&mut CharacterController) -> StepContacts,
    ) {
        let original_state = self.state.clone();
        let start = to_godot(writes.position.unwrap_or(self.state.core.position));
        let mut is_transform_dirty = false;
        // The first attempt assumes that the level and the collision exceptions have not changed
        // since they were read. If the engine disagrees, the step is repeated without that.
        for is_first_attempt in [true, false] {
            let Some(contacts) = self.apply_operation(context, writes, is_first_attempt, &step) else { break };
            let end = to_godot(self.state.core.position);
            let physics = self.get_physics_body();
            if is_first_attempt && physics.is_asleep(context, end, &contacts) {
                break;
            }
            is_transform_dirty = true;
            if physics.report(context, [start, end], &contacts) {
                break;
            } else if is_first_attempt {
                self.state.clone_from(&original_state);
                context.invalidate_level();
            } else if cfg!(debug_assertions) {
                godot_error!("{}: the engine's flags differ from {contacts:?}.", self.get_label());
            }
        }
        self.write_properties(context, is_transform_dirty);
    }

    /// Returns the length of this character's steps on its own clock, and on the world's.
    pub(super) fn get_tick_lengths(&self) -> (f64, f64) {
        let engine = Engine::singleton();
        let engine_tick = 1.0 / f64::from(engine.get_physics_ticks_per_second());
        let world_tick = match self.manual_delta {
            Some(delta) if !self.auto_step => delta,
            _ => engine_tick * engine.get_time_scale(),
        };
        let tick = world_tick * self.time_scale;
        // Near a time scale of 0, one point for each tick would be too many.
        if tick >= 1e-3 { (tick.min(MAX_STEP_TIME), world_tick) } else { (engine_tick, engine_tick) }
    }
}
