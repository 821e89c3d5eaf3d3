//! Dropping through the one-way platform under the body.

use serde::{Deserialize, Serialize};

use super::hooks::Move;
use super::jump::get_usable_press;
use crate::collision::CastFilter;
use crate::state::{CONTACT_REACH, Context};

/// Moves the body just inside the one-way platform that it stands on. Returns false if any of its
/// floor is solid.
pub(crate) fn drop_through(context: &mut Context) -> bool {
    let Some(normal) = context.core.ground.get_floor_normal() else { return false };
    let floor_speed = context.core.ground.get_floor_velocity().y;
    let origin = context.core.position + context.platform_displacement;
    let gap = context.find_floor(origin, CONTACT_REACH, CastFilter::All).map_or(0.0, |floor| floor.distance);
    let depth = gap + context.resolver.get_tolerances().touch / normal.y.max(0.1);
    let displacement = -context.core.frame.get_up() * depth;
    if context.resolver.cast(origin, displacement, CastFilter::Solid).is_some() {
        return false;
    }
    context.core.cancel_move(context.tuning);
    context.take_off();
    let core = &mut *context.core;
    core.position += displacement;
    // A descending platform would otherwise move out from around the body, which would land on it.
    core.velocity.y = floor_speed.min(0.0);
    (core.is_dropping, core.jump_press) = (true, None);
    true
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DropThrough;

impl Move for DropThrough {
    fn begin_step(&mut self, context: &mut Context) {
        if context.core.controls.down && get_usable_press(context.core).is_some_and(|press| !press.is_forced) {
            drop_through(context);
        }
    }
}
