//! Any input is either rejected, or decodes to a state that round-trips and has a finite velocity and gravity.

#![no_main]

use motion::{State, Tuning};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let tuning = Tuning::default();
    let load_state = |bytes: &[u8]| State::from_bytes(bytes, tuning.settings());
    // Without a valid checksum, almost no input would reach the decoder.
    let checksummed = [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    for state in [bytes, &checksummed].map(load_state).into_iter().flatten() {
        assert!(state.core.get_velocity().is_finite() && state.get_gravity(&tuning).is_finite());
        assert_eq!(load_state(&state.to_bytes()), Ok(state));
    }
});
