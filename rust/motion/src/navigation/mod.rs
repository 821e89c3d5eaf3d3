//! Queries that run the step on a copy of a character's state.

mod prediction;
mod solver;

pub use prediction::{Path, PredictionInput, Predictor};
pub use solver::{Plan, is_within_reach, start_plan};
