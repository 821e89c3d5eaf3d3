//! Format version 1, and its migration. It shares the types whose layout has not changed since.

use glam::{DVec2, Vec2};
use serde::Deserialize;

use crate::moves::{DashMotion, PlanProgress};
use crate::settings::Settings;
use crate::simulation::State;
use crate::state::{
    ActiveMove, Controls, CoreState, Events, Frame, GroundState, JumpPress, MotionState, Rise, RiseCut, Timer,
    WallContact,
};

#[derive(Deserialize)]
pub(super) struct Snapshot {
    position: Vec2,
    frame: Frame,
    velocity: DVec2,
    ground: GroundState,
    /// Two flags about the engine's collision margin, which no longer affects motion.
    _margin_flags: (bool, bool),
    is_against_ceiling: bool,
    controls: Controls,
    was_jump_held: bool,
    was_dash_held: bool,
    facing: i8,
    air_jumps_left: u32,
    air_dashes_left: u32,
    jump_press: Option<JumpPress>,
    coyote: Timer,
    /// The remaining height, and the gained height while a release can cut the rise.
    rise: Option<(f64, Option<f64>)>,
    wall: Option<WallContact>,
    steering_lock: Timer,
    dash: Option<DashMotion>,
    /// Stopped during a dash.
    dash_cooldown: Timer,
    /// Its target is in the character's frame.
    plan: Option<PlanProgress>,
    reported_state: MotionState,
    events: Events,
}

pub(super) fn migrate(old: Snapshot, settings: &Settings) -> State {
    let mut state = State::new(settings, old.position.as_dvec2());
    state.core = CoreState {
        frame: old.frame,
        velocity: old.velocity,
        ground: old.ground,
        wall: old.wall,
        is_against_ceiling: old.is_against_ceiling,
        controls: old.controls,
        was_jump_held: old.was_jump_held,
        was_dash_held: old.was_dash_held,
        facing: old.facing,
        air_jumps_left: old.air_jumps_left,
        air_dashes_left: old.air_dashes_left,
        jump_press: old.jump_press,
        coyote: old.coyote,
        rise: old.rise.map(|(remaining_height, gained_height)| Rise {
            remaining_height,
            cut: gained_height.map(|gained_height| RiseCut { gained_height, min_height: 0.0 }),
        }),
        steering_lock: old.steering_lock,
        active_move: old.dash.map(|_| ActiveMove::Dash).or(old.plan.map(|_| ActiveMove::Plan)),
        reported_state: old.reported_state,
        events: old.events,
        ..state.core
    };
    state.moves.dash.motion = old.dash;
    state.moves.dash.cooldown = if old.dash.is_some() { Timer::new(settings.dash_cooldown) } else { old.dash_cooldown };
    state.moves.planned_jump.progress =
        old.plan.map(|plan| PlanProgress { target: old.frame.to_world(plan.target.as_dvec2()).as_vec2(), ..plan });
    state
}
