//! Where a jump will go.

use glam::{DVec2, Vec2};

use crate::simulation::{CharacterController, Landing, State};
use crate::state::GroundState;
use crate::trajectory::TIME_EPSILON;

/// A path that does not land ends after this many ticks or casts, or this far below its start.
const MAX_TICK_COUNT: usize = 7200;
const MAX_CAST_COUNT: u32 = 32_768;
const MAX_DROP: f64 = 2048.0;
/// Obstacles are built this far ahead of a flight, in px.
const LOAD_MARGIN: f64 = 48.0;

/// The input during a predicted jump.
#[derive(Clone, Copy, Debug)]
pub struct PredictionInput {
    /// From -1 to 1, held throughout.
    pub sideways: f64,
    pub hold_time: f64,
}

#[derive(Clone, Debug)]
pub struct Path {
    /// The start, then one for each tick.
    pub points: Vec<DVec2>,
    /// Up to the first floor contact, or else to the last point.
    pub duration: f64,
    pub landing: Option<Landing>,
}

/// Simulates a character in steps of `tick` seconds, and restores its state when dropped.
pub struct Predictor<'c, 'a> {
    pub controller: &'c mut CharacterController<'a>,
    pub(super) tick: f64,
    world_tick: f64,
    original_state: State,
}

impl<'c, 'a> Predictor<'c, 'a> {
    /// `world_tick` is the time that passes for conveyors in each tick.
    pub fn new(controller: &'c mut CharacterController<'a>, tick: f64, world_tick: f64) -> Self {
        controller.environment.is_prediction = true;
        controller.get_resolver().set_load_margin(LOAD_MARGIN);
        Self { original_state: controller.state.clone(), controller, tick, world_tick }
    }

    /// Resets the character to stand still at `position`, with every move available.
    pub fn stand_at(&mut self, position: DVec2) {
        let frame = self.controller.state.core.frame;
        *self.controller.state = State::new(self.controller.get_tuning().settings(), position);
        self.controller.state.core.frame = frame;
        let core = self.controller.split_grounded().0.core;
        if !core.is_on_floor() {
            core.ground = GroundState::Floor { normal: Vec2::Y, velocity: Vec2::ZERO };
        }
    }

    /// Presses jump, and returns the path that follows.
    pub fn predict_jump(&mut self, input: PredictionInput) -> Path {
        let core = &mut self.controller.state.core;
        core.controls.sideways = input.sideways;
        core.press_jump(false);
        self.trace_path(|state, elapsed| {
            if elapsed >= input.hold_time - TIME_EPSILON {
                state.core.release_jump();
            }
            true
        })
    }

    /// Steps until the body lands. `steer` receives the state and the elapsed time before each step,
    /// and ends the path by returning `false`.
    pub fn trace_path(&mut self, mut steer: impl FnMut(&mut State, f64) -> bool) -> Path {
        let controller = &mut *self.controller;
        let (tuning, start) = (controller.get_tuning(), controller.state.core.position);
        let max_drop = MAX_DROP.max(4.0 * tuning.settings.jump_height);
        let last_cast = controller.get_resolver().get_cast_count().saturating_add(MAX_CAST_COUNT);
        let mut path = Path { points: Vec::with_capacity(64), duration: 0.0, landing: None };
        path.points.push(start);
        while path.points.len() <= MAX_TICK_COUNT
            && controller.get_resolver().get_cast_count() < last_cast
            && steer(controller.state, path.duration)
        {
            controller.state.core.take_events();
            let contacts = controller.step(self.tick, self.world_tick);
            let core = &controller.state.core;
            path.points.push(core.position);
            // A press that is still buffered jumps from this landing, and that is the requested jump.
            let will_jump = core.jump_press.is_some();
            if let Some(landing) = contacts.landing.filter(|_| !will_jump) {
                path.duration += landing.time;
                path.landing = Some(landing);
                break;
            }
            path.duration += self.tick;
            let is_stationary = core.ground.is_supported() || (!tuning.has_gravity() && core.rise.is_none());
            let drop = (start - core.position).dot(core.frame.get_up());
            if drop > max_drop || contacts.is_buried || (is_stationary && !will_jump) {
                break;
            }
        }
        path
    }
}

impl Drop for Predictor<'_, '_> {
    fn drop(&mut self) {
        self.controller.state.clone_from(&self.original_state);
        self.controller.environment.is_prediction = false;
    }
}
