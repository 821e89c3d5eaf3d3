//! The step: moves begin, the platform carries the body, and the body travels in substeps.

mod air;
mod character;
mod contacts;
mod controller;
mod corner_correction;
mod ground;
mod overlap;
mod platform;
mod state;
mod step;
mod walk;

pub use character::Character;
pub use contacts::{Landing, StepContacts};
pub use controller::CharacterController;
pub use state::State;
