//! The methods that make the character do something.

use godot::prelude::*;
use motion::{Limits, StepContacts};

use super::JumpCharacter;
use crate::convert::from_godot;

#[godot_api(secondary)]
impl JumpCharacter {
    /// Presses jump, and holds it until `release_jump()` or the action's release. It acts in the
    /// next step, and is buffered like a key press. With `force` it needs no floor, as on a ladder.
    #[func]
    fn jump(&mut self, #[opt(default = false)] force: bool) {
        self.state.core.press_jump(force);
    }

    /// Releases jump. With `variable_height` on, a jump that is still rising ends lower.
    #[func]
    fn release_jump(&mut self) {
        self.state.core.release_jump();
    }

    /// Rises exactly `height` from here, on the ground or not, for springs and stomps. A release
    /// does not cut it. It ends a dash or planned jump, and refills air jumps and dashes.
    #[func]
    fn launch(&mut self, height: f64) {
        if self.validate(Limits::LENGTH, "launch() height", height) {
            self.run_operation("launch", |controller| controller.launch(height));
        }
    }

    /// Throws the body at the global `velocity`. It ends a dash or planned jump, and suspends
    /// steering and braking for `lock_time`.
    #[func]
    fn knockback(&mut self, velocity: Vector2, lock_time: f64) {
        if self.validate_vector("knockback() velocity", velocity)
            && self.validate(Limits::WINDOW, "knockback() lock_time", lock_time)
        {
            self.run_operation("knockback", |controller| {
                controller.knock_back(controller.state.core.get_frame().to_local(from_godot(velocity)), lock_time);
            });
        }
    }

    /// Dashes `dash_distance` in the global `direction`; zero means the way it faces. Returns false
    /// if dashing is off, under way or cooling down, or no air dash is left.
    #[func]
    fn dash(&mut self, #[opt(default = Vector2::ZERO)] direction: Vector2) -> bool {
        self.validate_vector("dash() direction", direction)
            && self.run_operation("dash", |controller| {
                controller.dash(controller.state.core.get_frame().to_local(from_godot(direction)))
            }) == Some(true)
    }

    /// Drops through the one-way platform underfoot, and only that one. Returns false on solid
    /// ground or in the air. Down plus jump does the same.
    #[func]
    fn drop_through(&mut self) -> bool {
        self.run_operation("drop_through", |controller| controller.drop_through()) == Some(true)
    }

    /// Moves to the global point `to`, at rest. It clears the floor, the platform, the timers and
    /// physics interpolation, and refills air jumps and dashes.
    #[func]
    fn teleport(&mut self, to: Vector2) {
        if !self.validate_vector("teleport() target", to) {
            return;
        }
        let Some(context) = self.begin_move("teleport") else { return };
        let writes = self.read_script_writes(&context);
        self.apply_operation(&context, &writes, false, |_| {});
        self.state.teleport(&self.tuning, from_godot(to));
        self.place_node(&context, &StepContacts::default());
        self.base_mut().reset_physics_interpolation();
    }

    /// Solves a jump to the global point `target` and flies it, ignoring `move_input`, then stops
    /// there and emits `jump_to_finished`. A collision or another move cancels it. Returns false, and does
    /// nothing, where `solve_jump()` returns `null`.
    #[func]
    fn jump_to(&mut self, target: Vector2) -> bool {
        let plan = self.find_plan("jump_to", target, None);
        plan.and_then(|plan| self.run_operation("jump_to", |controller| motion::start_plan(controller, &plan)))
            .is_some()
    }
}
