//! The `JumpCharacter` node.

mod class;
mod debug_draw;
mod lifecycle;
mod moves;
mod operation;
mod queries;
mod replica;
mod rollback;
mod script_writes;
mod settings;
mod signals;
mod step;
mod validation;

pub use class::JumpCharacter;
pub use signals::release_signal_names;
