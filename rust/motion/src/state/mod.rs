//! The data that all moves and simulation stages share.

mod body_config;
mod context;
mod controls;
mod core_state;
mod event;
mod frame;
mod ground;
mod rise;
mod timer;

pub use body_config::{BodyConfig, PlatformOnLeave};
pub(crate) use context::{CONTACT_REACH, Context};
pub use controls::Controls;
pub(crate) use controls::{JumpPress, get_side};
pub use core_state::CoreState;
pub(crate) use core_state::{ActiveMove, WallContact, clamp_from_zero, is_within};
pub use event::{Event, Events, JumpKind, MotionState};
pub use frame::Frame;
pub(crate) use ground::{GroundState, PlatformAnchor, PlatformTiming};
pub(crate) use rise::{Rise, RiseCut};
pub(crate) use timer::Timer;
