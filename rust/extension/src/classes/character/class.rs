//! The node's properties, constants and signals. Its methods are in the files beside this one.

use std::sync::{Arc, Mutex};

use godot::classes::CharacterBody2D;
use godot::prelude::*;
use motion::{DVec2, JumpKind, Limits, MotionState, OutOfRangeError, Settings, State, Tuning};

use super::replica::Replica;
use super::script_writes::SyncedProperties;
use crate::classes::settings_class::settings_class;
use crate::error_throttle::ErrorThrottle;
use crate::input::{Action, PlayerInput};
use crate::physics::{FrameId, FrameTravel, PhysicsBody};

const TIME_SCALES: Limits = Limits::between(0.0, 1000.0);

motion::with_settings!(settings_class {
    /// A platformer body whose jump is exactly as high and as long as you set it, at any tick rate.
    ///
    /// Give it a collision shape and it plays. It steps after an attached script's own
    /// `_physics_process()`, and calls `move_and_slide()` itself, so the script must not.
    ///
    /// Lengths are global pixels and times are seconds. "Up" is `up_direction`, and "right" is a
    /// quarter turn clockwise from it. Any property may change at any time, and a script may write
    /// `velocity` or `position`: the next step continues from there.
    #[derive(GodotClass)]
    #[class(tool, init, base = CharacterBody2D)]
    pub struct JumpCharacter {
        /// When on, the actions below fill the input properties before each step. Turn it off for
        /// enemies, cutscenes and netcode; that clears the input properties and the jump buffer.
        #[export_group(name = "Input")]
        #[export]
        #[var(set)]
        #[init(val = true)]
        pub(super) player_controlled: bool,
        /// The action that runs left. If the Input Map has no `move_left`, it falls back to `ui_left`.
        #[export]
        #[var(get, set)]
        action_left: PhantomVar<StringName>,
        /// The action that runs right. If the Input Map has no `move_right`, it falls back to `ui_right`.
        #[export]
        #[var(get, set)]
        action_right: PhantomVar<StringName>,
        /// The action that aims a dash up. If the Input Map has no `move_up`, it falls back to `ui_up`.
        #[export]
        #[var(get, set)]
        action_up: PhantomVar<StringName>,
        /// The action that falls fast, aims a dash down and, with jump, drops through a platform.
        /// If the Input Map has no `move_down`, it falls back to `ui_down`.
        #[export]
        #[var(get, set)]
        action_down: PhantomVar<StringName>,
        /// The action that jumps. If the Input Map has no `jump`, it falls back to `ui_accept` and the
        /// gamepad's bottom button.
        #[export]
        #[var(get, set)]
        action_jump: PhantomVar<StringName>,
        /// The action that dashes. It has no fallback.
        #[export]
        #[var(get, set)]
        action_dash: PhantomVar<StringName>,

        /// When off, the node moves only in `step()`, for netcode and turn-based games.
        #[export_group(name = "Simulation")]
        #[export]
        #[init(val = true)]
        pub(super) auto_step: bool,
        /// The speed of this character's own clock. The path and `velocity` stay the same. At 0 it
        /// only rides its platform.
        #[export]
        #[var(set, hint = RANGE, hint_string = "0,4,0.001,or_greater")]
        #[init(val = 1.0)]
        pub(super) time_scale: f64,
        /// Draws, in the running game, the trail behind the feet and the arc ahead of them: the
        /// rest of the flight in the air, and a full jump on the ground. It costs nothing while off.
        #[export]
        #[var(set)]
        pub(super) debug_draw: bool,

        /// From -1 (left) to 1 (right); more is taken as full. Kept until changed.
        #[var(get, set)]
        move_input: PhantomVar<f64>,
        /// Whether jump is held. The node finds the presses and releases, so recorded input replays
        /// as it is.
        #[var(get, set)]
        jump_input: PhantomVar<bool>,
        /// Whether dash is held. A press dashes in one of eight directions, aimed by the other inputs.
        #[var(get, set)]
        dash_input: PhantomVar<bool>,
        /// Whether up is held. It aims a dash.
        #[var(get, set)]
        up_input: PhantomVar<bool>,
        /// Whether down is held. It falls fast, aims a dash, and turns a jump on a one-way platform
        /// into a drop.
        #[var(get, set)]
        down_input: PhantomVar<bool>,
        /// 1 when facing right, -1 when facing left. Steering, dashes and wall jumps change it.
        #[var(get, set)]
        facing: PhantomVar<i64>,
        /// Air jumps that remain. Landing, `launch()` and `teleport()` refill it to `air_jumps`.
        #[var(get, set)]
        air_jumps_left: PhantomVar<i64>,
        /// Air dashes that remain. Landing, `launch()` and `teleport()` refill it to `air_dashes`.
        #[var(get, set)]
        air_dashes_left: PhantomVar<i64>,
        /// `save_state()` and `load_state()` as a property, for netcode addons.
        #[var(get, set)]
        rollback_state: PhantomVar<PackedByteArray>,

        pub(super) tuning: Arc<Tuning>,
        #[init(val = State::new(&Settings::default(), DVec2::ZERO))]
        pub(super) state: State,
        pub(super) base: Base<CharacterBody2D>,
        #[init(val = super::lifecycle::initialize_node(base.to_init_gd()))]
        pub(super) synced: SyncedProperties,
        /// Locked by queries, which take `&self`.
        pub(super) physics: Mutex<PhysicsBody>,
        pub(super) frame_travel: FrameTravel,
        pub(super) input: PlayerInput,
        pub(super) replica: Option<Replica>,
        pub(super) errors: ErrorThrottle,
        /// Errors from before the node had a name, as while a scene is instantiated.
        pub(super) pending_errors: Vec<OutOfRangeError>,
        pub(super) has_warned_of_second_move: bool,
        /// The number of steps under way, each called from a signal handler of the previous one.
        pub(super) nesting_depth: u8,
        /// Set while a script is notified of the node's move.
        pub(super) is_moving: bool,
        pub(super) last_step_frame: Option<FrameId>,
        /// The `delta` of the last manual step, which queries take as the tick.
        pub(super) manual_delta: Option<f64>,
    }
    impl {
        /// A jump from the floor, a forced jump, or a planned one.
        #[constant]
        const JUMP_GROUND: i64 = JumpKind::Ground as i64;
        /// A jump within `coyote_time` of walking off a ledge.
        #[constant]
        const JUMP_COYOTE: i64 = JumpKind::Coyote as i64;
        /// One of the `air_jumps`.
        #[constant]
        const JUMP_AIR: i64 = JumpKind::Air as i64;
        /// A jump off a wall.
        #[constant]
        const JUMP_WALL: i64 = JumpKind::Wall as i64;
        /// On the ground, with no speed of its own.
        #[constant]
        const STATE_IDLE: i64 = MotionState::Idle as i64;
        /// On the ground, and moving along it.
        #[constant]
        const STATE_RUNNING: i64 = MotionState::Running as i64;
        /// In the air, and going up.
        #[constant]
        const STATE_RISING: i64 = MotionState::Rising as i64;
        /// In the air, and not going up.
        #[constant]
        const STATE_FALLING: i64 = MotionState::Falling as i64;
        /// Falling while pushing into a wall, with `wall_slide_speed` on.
        #[constant]
        const STATE_WALL_SLIDING: i64 = MotionState::WallSliding as i64;
        /// In a dash.
        #[constant]
        const STATE_DASHING: i64 = MotionState::Dashing as i64;

        /// A jump has begun; `kind` is one of the `JUMP_` constants. Stretch the sprite here. Like
        /// every signal of this node, it fires after the step, so a handler may call anything.
        #[signal]
        fn jumped(kind: i64);
        /// Gravity has turned a rise into a fall. A rise that a ceiling ends does not emit it.
        #[signal]
        fn apex_reached();
        /// The body has come down, falling at `impact_speed` px/s: scale squash, dust and damage by
        /// it. A body placed or teleported onto the floor does not emit it.
        #[signal]
        fn landed(impact_speed: f64);
        /// The body has left the floor by jumping, falling or being thrown.
        #[signal]
        fn left_floor();
        /// The head has hit a ceiling that corner correction could not get around.
        #[signal]
        fn bumped_ceiling();
        /// A dash has begun.
        #[signal]
        fn dashed();
        /// A `jump_to()` is over: on its target if `arrived`, or else cancelled.
        #[signal]
        fn jump_to_finished(arrived: bool);
        /// `get_motion_state()` has changed. Switch animations here.
        #[signal]
        fn motion_state_changed(from: i64, to: i64);
        /// A step has finished, and its other signals have fired. Follow the body here.
        #[signal]
        fn stepped();

        #[func]
        fn set_player_controlled(&mut self, value: bool) { self.change_controller(value) }
        #[func]
        fn get_action_left(&self) -> StringName { self.input.get_action_name(Action::Left) }
        #[func]
        fn set_action_left(&mut self, value: StringName) { self.input.set_action_name(Action::Left, value) }
        #[func]
        fn get_action_right(&self) -> StringName { self.input.get_action_name(Action::Right) }
        #[func]
        fn set_action_right(&mut self, value: StringName) { self.input.set_action_name(Action::Right, value) }
        #[func]
        fn get_action_up(&self) -> StringName { self.input.get_action_name(Action::Up) }
        #[func]
        fn set_action_up(&mut self, value: StringName) { self.input.set_action_name(Action::Up, value) }
        #[func]
        fn get_action_down(&self) -> StringName { self.input.get_action_name(Action::Down) }
        #[func]
        fn set_action_down(&mut self, value: StringName) { self.input.set_action_name(Action::Down, value) }
        #[func]
        fn get_action_jump(&self) -> StringName { self.input.get_action_name(Action::Jump) }
        #[func]
        fn set_action_jump(&mut self, value: StringName) { self.input.set_action_name(Action::Jump, value) }
        #[func]
        fn get_action_dash(&self) -> StringName { self.input.get_action_name(Action::Dash) }
        #[func]
        fn set_action_dash(&mut self, value: StringName) { self.input.set_action_name(Action::Dash, value) }

        #[func]
        fn set_time_scale(&mut self, value: f64) {
            match TIME_SCALES.validate("time_scale", value) {
                Ok(_) => self.time_scale = value,
                Err(error) => self.report_stored_value_error(error),
            }
        }

        #[func]
        fn set_debug_draw(&mut self, value: bool) { self.switch_debug_draw(value) }

        #[func]
        fn get_move_input(&self) -> f64 { self.state.core.controls.sideways }
        #[func]
        fn set_move_input(&mut self, value: f64) {
            if let Some(sideways) = self.validate_move_input("move_input", value) {
                self.state.core.controls.sideways = sideways;
                self.input.record_script_write(sideways);
            }
        }
        #[func]
        fn get_jump_input(&self) -> bool { self.state.core.controls.jump }
        #[func]
        fn set_jump_input(&mut self, value: bool) { self.state.core.controls.jump = value }
        #[func]
        fn get_dash_input(&self) -> bool { self.state.core.controls.dash }
        #[func]
        fn set_dash_input(&mut self, value: bool) { self.state.core.controls.dash = value }
        #[func]
        fn get_up_input(&self) -> bool { self.state.core.controls.up }
        #[func]
        fn set_up_input(&mut self, value: bool) { self.state.core.controls.up = value }
        #[func]
        fn get_down_input(&self) -> bool { self.state.core.controls.down }
        #[func]
        fn set_down_input(&mut self, value: bool) { self.state.core.controls.down = value }

        #[func]
        fn get_facing(&self) -> i64 { self.state.core.facing.into() }
        #[func]
        fn set_facing(&mut self, value: i64) {
            match value {
                -1 | 1 => self.state.core.facing = value as i8,
                _ => self.report_error("facing", format!("facing must be -1 or 1, not {value}")),
            }
        }
        #[func]
        fn get_air_jumps_left(&self) -> i64 { self.state.core.air_jumps_left.into() }
        #[func]
        fn set_air_jumps_left(&mut self, value: i64) {
            if self.validate(Limits::COUNT, "air_jumps_left", value as f64) {
                self.state.core.air_jumps_left = value as u32;
            }
        }
        #[func]
        fn get_air_dashes_left(&self) -> i64 { self.state.core.air_dashes_left.into() }
        #[func]
        fn set_air_dashes_left(&mut self, value: i64) {
            if self.validate(Limits::COUNT, "air_dashes_left", value as f64) {
                self.state.core.air_dashes_left = value as u32;
            }
        }

        #[func]
        fn get_rollback_state(&self) -> PackedByteArray { self.save_state() }
        #[func]
        fn set_rollback_state(&mut self, value: PackedByteArray) { self.load_state(value); }
    }
});
