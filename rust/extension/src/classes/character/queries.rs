//! The methods that change nothing.

use godot::prelude::*;
use motion::{Frame, Limits, Plan, PredictionInput, Predictor, Vec2};

use super::JumpCharacter;
use crate::classes::path::JumpPath;
use crate::classes::plan::JumpPlan;
use crate::convert::{from_godot, to_godot};

const TIMES: Limits = Limits::between(0.0, 1e6);

#[godot_api(secondary)]
impl JumpCharacter {
    /// The gravity that applies now, in px/s², positive. It is 0 in a dash. On the ground it is the
    /// gravity that a fall would start with.
    #[func]
    fn get_custom_gravity(&self) -> f64 {
        self.run_query("get_custom_gravity", |controller| controller.state.get_gravity(&self.tuning)).unwrap_or(0.0)
    }

    /// The take-off speed of a full ground jump, in px/s, positive. Setting `velocity.y` to minus
    /// this flies the exact arc.
    #[func]
    fn get_launch_speed(&self) -> f64 {
        self.tuning.launch_speed()
    }

    /// The height of a full jump `time` seconds after take-off, with nothing in the way. It is
    /// negative once the jump has fallen below its start.
    #[func]
    fn get_height_at(&self, time: f64) -> f64 {
        if self.validate(TIMES, "get_height_at() time", time) { self.tuning.height_at(time) } else { 0.0 }
    }

    /// One of the `STATE_` constants, for choosing an animation.
    #[func]
    fn get_motion_state(&self) -> i64 {
        self.state.core.get_motion_state(&self.tuning) as i64
    }

    /// Whether a press now would jump: from the ground, in coyote time, off a wall or in the air.
    #[func]
    fn can_jump(&self) -> bool {
        self.run_query("can_jump", |controller| controller.can_jump()) == Some(true)
    }

    /// Add this to a global point on a level surface to get the position of the body standing there.
    #[func]
    pub(super) fn get_feet_offset(&self) -> Vector2 {
        let offset = self.run_query("get_feet_offset", |controller| {
            let up = controller.state.core.get_frame().get_up();
            -controller.get_resolver().get_shape().get_feet(up) + 0.0
        });
        to_godot(offset.unwrap_or_default())
    }

    /// Where a jump would go through the real level, with `move_input` held throughout and the
    /// button for `hold_time`. `from` is a global point to start from, standing still;
    /// `Vector2.INF` means here and now, where a press that cannot jump gives the path without it.
    /// Moving platforms count as standing still. Returns `null` only after an error.
    #[func]
    fn predict_jump(
        &self,
        #[opt(default = 0.0)] move_input: f64,
        #[opt(default = f64::INFINITY)] hold_time: f64,
        #[opt(default = Vector2::INF)] from: Vector2,
    ) -> Option<Gd<JumpPath>> {
        let sideways = self.validate_move_input("predict_jump() move_input", move_input)?;
        if hold_time != f64::INFINITY && !self.validate(TIMES, "predict_jump() hold_time", hold_time) {
            return None;
        }
        let input = PredictionInput { sideways, hold_time };
        let path =
            self.run_prediction("predict_jump", to_start(from), |predictor| Some(predictor.predict_jump(input)))?;
        Some(JumpPath::new(&path))
    }

    /// A jump that lands the body's origin on the global point `target`, clear of walls and
    /// ceilings and within `jump_height` and `run_speed`; or `null` if there is none. The body must
    /// be able to stand at `target`: see `get_feet_offset()`. `from` is a global point to start
    /// from, standing; `Vector2.INF` means here and now, which needs the ground or coyote time.
    #[func]
    fn solve_jump(&self, target: Vector2, #[opt(default = Vector2::INF)] from: Vector2) -> Option<Gd<JumpPlan>> {
        self.find_plan("solve_jump", target, to_start(from)).map(|plan| JumpPlan::new(&plan))
    }
}

fn to_start(from: Vector2) -> Option<Vector2> {
    (from != Vector2::INF).then_some(from)
}

impl JumpCharacter {
    pub(super) fn find_plan(&self, method: &'static str, target: Vector2, from: Option<Vector2>) -> Option<Plan> {
        if !self.validate_vector("target", target)
            || from.is_some_and(|from| !self.validate_vector("from", from))
            || !self.validate_thread(method)
        {
            return None;
        }
        // Most pairs in a jump graph are out of reach, and need no physics query.
        let up = self.base().get_up_direction();
        let offset = from_godot(target - from.unwrap_or_else(|| self.base().get_global_position()));
        if !motion::is_within_reach(&self.tuning, Frame::new(Vec2::new(up.x, up.y)).to_local(offset)) {
            return None;
        }
        self.run_prediction(method, from, |predictor| predictor.solve_jump(from_godot(target)))
    }

    /// Calls `operation` with a predictor that stands at `from`, or else has the current state.
    pub(super) fn run_prediction<R>(
        &self,
        method: &'static str,
        from: Option<Vector2>,
        operation: impl FnOnce(&mut Predictor) -> Option<R>,
    ) -> Option<R> {
        if from.is_some_and(|from| !self.validate_vector("from", from)) {
            return None;
        }
        let context = self.create_context(method).filter(|context| self.validate_space(method, context))?;
        let (tick, world_tick) = self.get_tick_lengths();
        self.simulate_copy(&context, |controller| {
            let mut predictor = Predictor::new(controller, tick, world_tick);
            if let Some(from) = from {
                predictor.stand_at(from_godot(from));
            }
            operation(&mut predictor)
        })?
    }
}
