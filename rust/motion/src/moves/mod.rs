//! The moves. Each is one file that owns its state and implements the hooks that it needs, and one
//! field of [`MoveSet`].

mod dash;
mod drop_through;
mod fast_fall;
mod hooks;
mod impulse;
mod jump;
mod jump_buffer;
mod planned_jump;
mod run;
mod variable_height;
mod velocity_write;
mod wall;

use serde::{Deserialize, Serialize};

pub(crate) use dash::{Dash, DashMotion};
pub(crate) use drop_through::drop_through;
pub(crate) use hooks::Forces;
use hooks::Move;
pub(crate) use impulse::{knock_back, launch};
pub(crate) use jump::get_ground_jump_kind;
pub(crate) use planned_jump::{JumpArc, PlanProgress, PlannedJump};
pub(crate) use wall::find_jump_wall;

use crate::state::{Context, CoreState};
use crate::trajectory::Tuning;

macro_rules! declare_move_set {
    ($($name:ident: $type:ty,)*) => {
        /// The state of every move. The fields, in this order, are part of the saved format.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub(crate) struct MoveSet {
            $(pub $name: $type,)*
        }

        impl MoveSet {
            pub fn begin_step(&mut self, context: &mut Context) {
                $(self.$name.begin_step(context);)*
            }

            #[inline]
            pub fn get_forces(&self, core: &CoreState, tuning: &Tuning) -> Forces {
                let mut forces = Forces::new(core, tuning);
                $(self.$name.apply_forces(core, tuning, &mut forces);)*
                forces
            }

            pub fn advance_timers(&mut self, core: &mut CoreState, tuning: &Tuning, time: f64, height: f64) {
                $(self.$name.advance_timers(core, tuning, time, height);)*
            }

            pub fn end_step(&mut self, context: &mut Context, delta: f64) {
                $(self.$name.end_step(context, delta);)*
            }

            pub fn validate_state(&self, core: &CoreState) -> bool {
                $(self.$name.validate_state(core))&&*
            }
        }
    };
}

// An earlier move gets the jump press first, and a later one's forces take precedence.
declare_move_set! {
    jump_buffer: jump_buffer::JumpBuffer,
    dash: Dash,
    drop_through: drop_through::DropThrough,
    ground_jump: jump::GroundJump,
    wall: wall::WallMoves,
    air_jump: jump::AirJump,
    variable_height: variable_height::VariableHeight,
    run: run::Run,
    fast_fall: fast_fall::FastFall,
    planned_jump: PlannedJump,
    velocity_write: velocity_write::VelocityWrite,
}
