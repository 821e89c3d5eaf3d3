//! Sliding down walls and jumping off them.

use serde::{Deserialize, Serialize};

use super::hooks::{Forces, Move};
use super::jump::{get_usable_press, start_jump};
use crate::state::{CONTACT_REACH, Context, CoreState, GroundState, JumpKind, Timer};
use crate::trajectory::Tuning;

/// A wall within this distance can be jumped from without pushing into it, in px.
const JUMP_REACH: f64 = 2.0;

/// Returns the side of the wall that a wall jump would start from.
pub(crate) fn find_jump_wall(context: &mut Context) -> Option<i8> {
    if context.tuning.settings.wall_jump_height <= 0.0 {
        return None;
    }
    let (facing, known_side) = (context.core.facing, context.core.wall.map(|wall| wall.side));
    known_side.or_else(|| [facing, -facing].into_iter().find(|&side| context.find_wall(side, JUMP_REACH).is_some()))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WallMoves;

impl Move for WallMoves {
    fn begin_step(&mut self, context: &mut Context) {
        let Some(side) = get_usable_press(context.core).and_then(|_| find_jump_wall(context)) else { return };
        let settings = &context.tuning.settings;
        start_jump(context, JumpKind::Wall, settings.wall_jump_height, 0.0);
        let core = &mut *context.core;
        (core.ground, core.wall, core.facing) = (GroundState::AIR, None, -side);
        core.velocity.x = f64::from(-side) * settings.wall_jump_speed;
        core.steering_lock = Timer::new(settings.wall_jump_lock_time);
    }

    fn apply_forces(&self, core: &CoreState, tuning: &Tuning, forces: &mut Forces) {
        if let Some(gravity) = forces.gravity.as_mut().filter(|_| core.is_wall_sliding(tuning)) {
            gravity.terminal_speed = gravity.terminal_speed.min(tuning.settings.wall_slide_speed);
        }
    }

    /// The slide that follows renews the contact if it persists.
    fn advance_timers(&mut self, core: &mut CoreState, _: &Tuning, time: f64, _: f64) {
        if let Some(wall) = &mut core.wall {
            wall.is_touching = false;
            wall.grace.advance(time);
        }
    }

    fn end_step(&mut self, context: &mut Context, _: f64) {
        let Some(wall) = context.core.wall.filter(|wall| !wall.is_touching) else { return };
        let is_airborne = context.core.ground.is_air();
        // With `air_control` 0, input toward the wall moves nothing, and causes no collision.
        let is_pushing = is_airborne
            && context.tuning.settings.wall_slide_speed > 0.0
            && context.core.controls.get_side() == wall.side;
        if let Some(contact) = is_pushing.then(|| context.find_wall(wall.side, CONTACT_REACH)).flatten() {
            let normal = context.get_local_normal(&contact);
            context.core.touch_wall(context.tuning, normal);
        } else if !is_airborne || !wall.grace.is_running() {
            context.core.wall = None;
        }
    }
}
