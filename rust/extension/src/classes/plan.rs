use godot::prelude::*;
use motion::Plan;

use super::path::JumpPath;

/// A jump that lands on a point, from `JumpCharacter.solve_jump()`.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct JumpPlan {
    /// Seconds from take-off to the target.
    #[var(no_set)]
    duration: f64,
    /// The apex above the take-off point. At most `jump_height`.
    #[var(no_set)]
    height: f64,
    /// Sideways speed from take-off to landing, positive to the right. At most `run_speed` either way.
    #[var(no_set)]
    horizontal_speed: f64,
    /// The flight through the level.
    #[var(no_set)]
    path: Gd<JumpPath>,
}

impl JumpPlan {
    pub fn new(plan: &Plan) -> Gd<Self> {
        Gd::from_object(Self {
            duration: plan.get_duration(),
            height: plan.get_height(),
            horizontal_speed: plan.get_horizontal_speed(),
            path: JumpPath::new(&plan.path),
        })
    }
}
