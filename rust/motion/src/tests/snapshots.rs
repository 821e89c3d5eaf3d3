use proptest::prelude::*;

use super::create_seeded_config;
use crate::state::Rise;
use crate::{DVec2, Frame, Settings, SnapshotError, State, Tuning, Vec2};

fn create_rising_state() -> State {
    let tuning = Tuning::default();
    let mut state = State::new(tuning.settings(), DVec2::new(12.5, -80.0));
    state.core.leave_ground();
    state.core.set_rise(&tuning, Rise::new(50.0, None));
    state.core.press_jump(false);
    state
}

fn load_state(bytes: &[u8]) -> Result<State, SnapshotError> {
    State::from_bytes(bytes, &Settings::default())
}

#[test]
fn a_state_round_trips() {
    assert_eq!(load_state(&create_rising_state().to_bytes()), Ok(create_rising_state()));
}

#[test]
fn every_truncation_and_bit_flip_is_rejected() {
    let bytes = create_rising_state().to_bytes();
    for index in 0..bytes.len() {
        assert_eq!(load_state(&bytes[..index]), Err(SnapshotError::Damaged));
        for bit in 0..8 {
            let mut flipped = bytes.clone();
            flipped[index] ^= 1 << bit;
            assert_eq!(load_state(&flipped), Err(SnapshotError::Damaged));
        }
    }
}

#[test]
fn an_invalid_state_with_a_valid_checksum_is_rejected() {
    let mutations: [fn(&mut State); 4] = [
        |state| state.core.position.x = f64::NAN,
        |state| state.core.frame = Frame::new(Vec2::ZERO),
        |state| state.core.velocity = DVec2::INFINITY,
        |state| state.core.facing = 0,
    ];
    for mutate in mutations {
        let mut state = create_rising_state();
        mutate(&mut state);
        assert_eq!(load_state(&state.to_bytes()), Err(SnapshotError::Damaged));
    }
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn a_loaded_state_has_a_finite_displacement(edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let mut bytes = create_rising_state().to_bytes();
        bytes.truncate(bytes.len() - 4);
        for (index, byte) in edits {
            *index.get_mut(&mut bytes) = byte;
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        if let Ok(mut state) = load_state(&bytes) {
            prop_assert!(state.integrate(&Tuning::default(), 1.0).is_finite());
        }
    }
}
