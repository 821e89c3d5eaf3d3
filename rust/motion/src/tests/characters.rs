//! A whole character under random controls in random levels.

use proptest::prelude::*;

use super::create_seeded_config;
use super::geometry::{get_max_depth, measure_depth};
use super::playthrough::generate_playthrough;
use crate::{PredictionInput, Predictor, State};

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, ..create_seeded_config() })]

    #[test]
    fn a_character_is_never_inside_static_geometry(playthrough in generate_playthrough(3)) {
        let (mut character, mut world) = (playthrough.create_character(), playthrough.create_world());
        for (tick_index, controls) in playthrough.iterate_ticks() {
            playthrough.move_platforms(&mut world, tick_index);
            playthrough.step_character(&mut character, &world, controls);
            let position = character.state.core.position;
            let depth = measure_depth(&playthrough.solids, &playthrough.body, position);
            prop_assert!(
                position.is_finite() && depth <= get_max_depth(&character.shape),
                "tick {tick_index} ends {depth} px deep at {position}",
            );
        }
    }

    #[test]
    fn a_replay_from_a_saved_state_is_bit_identical(playthrough in generate_playthrough(3), load_interval in 1..8usize) {
        let (mut character, mut world) = (playthrough.create_character(), playthrough.create_world());
        let mut replay = playthrough.create_character();
        for (tick_index, controls) in playthrough.iterate_ticks() {
            if tick_index % load_interval == 0 {
                replay = playthrough.create_character();
                replay.state = State::from_bytes(&character.state.to_bytes(), &playthrough.settings)?;
            }
            playthrough.move_platforms(&mut world, tick_index);
            playthrough.step_character(&mut character, &world, controls);
            playthrough.step_character(&mut replay, &world, controls);
            prop_assert!(
                replay.state.to_bytes() == character.state.to_bytes(),
                "tick {tick_index} gives {:?}, expected {:?}", replay.state, character.state,
            );
        }
    }

    #[test]
    fn a_prediction_equals_the_real_steps(
        playthrough in generate_playthrough(0),
        sideways in -1.0..=1.0,
        hold_tick_count in 0..40u32,
    ) {
        let (mut character, world, tick) = (playthrough.create_character(), playthrough.create_world(), playthrough.tick);
        for (_, controls) in playthrough.iterate_ticks() {
            playthrough.step_character(&mut character, &world, controls);
        }
        let (start, input) = (character.state.clone(), PredictionInput { sideways, hold_time: tick * f64::from(hold_tick_count) });
        let path = character.control(&world, |controller| Predictor::new(controller, tick, tick).predict_jump(input))?;
        prop_assert_eq!(&character.state, &start);
        prop_assert!(path.points.len() > 1 && path.points[0] == start.core.position);

        character.state.core.controls.sideways = sideways;
        character.state.core.press_jump(false);
        for (tick_index, &predicted) in (0..).zip(&path.points[1..]) {
            if tick_index >= hold_tick_count {
                character.state.core.release_jump();
            }
            character.step(&world, tick)?;
            prop_assert_eq!(character.state.core.position, predicted, "tick {}", tick_index);
        }
    }
}
