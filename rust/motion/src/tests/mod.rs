//! Tests of the crate with no engine. Those of collision alone are in `collision::tests`.

mod arcs;
mod characters;
mod events;
pub(crate) mod geometry;
mod playthrough;
mod settings;
mod snapshots;
pub(crate) mod strategies;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Settings, Tuning};

pub(crate) fn create_seeded_config() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(512) }
}

fn create_tuning(settings: Settings) -> Tuning {
    Tuning::new(settings).unwrap()
}

prop_compose! {
    /// Any jump that a game might have.
    fn generate_jump_settings()(
        jump_height in 1.0..2000.0,
        time_to_peak in 0.02..3.0,
        time_to_descent in 0.02..3.0,
        apex_hang in prop_oneof![Just(0.0), 0.0..=1.0],
    ) -> Settings {
        Settings { jump_height, time_to_peak, time_to_descent, apex_hang, ..Settings::default() }
    }
}
