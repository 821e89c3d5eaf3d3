use approx::{assert_abs_diff_eq, assert_relative_eq};
use proptest::prelude::*;

use super::{create_seeded_config, create_tuning, generate_jump_settings};
use crate::state::{GroundState, Rise};
use crate::{DVec2, Event, Frame, Settings, State, Tuning, Vec2, is_within_reach};

fn create_takeoff_state(tuning: &Tuning) -> State {
    let mut state = State::new(tuning.settings(), DVec2::ZERO);
    state.core.ground = GroundState::AIR;
    state.core.set_rise(tuning, Rise::new(tuning.settings().jump_height, None));
    state
}

#[test]
fn speed_and_gravities_follow_from_height_and_times() {
    let tuning = create_tuning(Settings { jump_height: 100.0, ..Settings::default() });
    assert_relative_eq!(tuning.launch_speed(), 500.0, max_relative = 1e-12);
    assert_relative_eq!(tuning.rise_gravity(), 1250.0, max_relative = 1e-12);
    assert_relative_eq!(tuning.fall_gravity(), 200.0 / 0.09, max_relative = 1e-12);
}

#[test]
fn reversing_brakes_and_then_accelerates() {
    let tuning = create_tuning(Settings { air_control: 1.0, ..Settings::default() });
    let mut state = create_takeoff_state(&tuning);
    state.core.velocity.x = -300.0;
    state.core.controls.sideways = 1.0;
    // 0.08 s to stop, 0.1 s to full speed, and 0.02 s at it.
    assert_relative_eq!(state.integrate(&tuning, 0.2).x, -12.0 + 15.0 + 6.0, max_relative = 1e-12);
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn a_jump_keeps_its_height_and_both_times(settings in generate_jump_settings()) {
        let tuning = create_tuning(settings);
        assert_relative_eq!(tuning.height_at(settings.time_to_peak), settings.jump_height, max_relative = 1e-6);
        assert_abs_diff_eq!(tuning.height_at(settings.jump_duration()), 0.0, epsilon = 1e-4);
    }

    #[test]
    fn equal_times_give_the_textbook_parabola(height in 1.0..2000.0f64, whole in 0.05..4.0f64, fraction in 0.0..2.0f64) {
        let half = whole / 2.0;
        let tuning = create_tuning(Settings { jump_height: height, time_to_peak: half, time_to_descent: half, ..Settings::default() });
        let (gravity, speed, time) = (8.0 * height / (whole * whole), 4.0 * height / whole, fraction * whole);
        assert_abs_diff_eq!(tuning.height_at(time), speed * time - gravity * time * time / 2.0, epsilon = 1e-4);
    }

    #[test]
    fn integration_is_independent_of_step_size(
        settings in generate_jump_settings(),
        max_fall_speed in prop_oneof![Just(0.0), 10.0..1000.0],
        sideways in -1.0..=1.0,
        speed in -600.0..600.0,
        ticks in prop::collection::vec(0.0001..0.1, 1..80),
    ) {
        let tuning = create_tuning(Settings { max_fall_speed, ..settings });
        let mut divided = create_takeoff_state(&tuning);
        (divided.core.controls.sideways, divided.core.velocity.x) = (sideways, speed);
        let mut whole = divided.clone();
        let in_ticks: DVec2 = ticks.iter().map(|&tick| divided.integrate(&tuning, tick)).sum();
        let at_once = whole.integrate(&tuning, ticks.iter().sum());
        prop_assert!(in_ticks.distance(at_once) < 1e-4 + 1e-9 * at_once.length(), "{in_ticks} != {at_once}");
        let count_apexes = |state: &State| state.core.events.iter().filter(|&event| event == Event::ApexReached).count();
        prop_assert_eq!(count_apexes(&divided), count_apexes(&whole));
    }

    #[test]
    fn flight_time_ends_at_the_drop(settings in generate_jump_settings(), max_fall_speed in 0.0..1000.0, drop in 0.0..3000.0) {
        let tuning = create_tuning(Settings { max_fall_speed, ..settings });
        let time = tuning.flight_time(settings.jump_height, drop);
        assert_abs_diff_eq!(tuning.height_at(time), settings.jump_height - drop, epsilon = 1e-4);
    }

    #[test]
    fn a_rise_keeps_its_height_when_the_settings_change(first in generate_jump_settings(), second in generate_jump_settings(), fraction in 0.0..1.0) {
        let (before, after) = (create_tuning(first), create_tuning(second));
        let mut state = create_takeoff_state(&before);
        let gained = state.integrate(&before, fraction * first.time_to_peak).y;
        let rest = state.integrate(&after, after.flight_time(first.jump_height - gained, 0.0)).y;
        assert_relative_eq!(gained + rest, first.jump_height, max_relative = 1e-6);
    }

    #[test]
    fn reach_check_accepts_the_longest_jump_and_rejects_targets_beyond_it(settings in generate_jump_settings(), drop in 0.0..500.0f64) {
        let tuning = create_tuning(settings);
        let reach = settings.run_speed * tuning.flight_time(settings.jump_height, settings.jump_height + drop);
        prop_assert!(is_within_reach(&tuning, DVec2::new(-reach, -drop)));
        prop_assert!(!is_within_reach(&tuning, DVec2::new(2.0 * reach, -drop)));
        prop_assert!(!is_within_reach(&tuning, DVec2::Y * (settings.jump_height + 1.0)));
    }

    #[test]
    fn frame_conversion_round_trips(angle in -4.0..4.0f32, x in -1e4..1e4, y in -1e4..1e4) {
        let (up, world) = (Vec2::from_angle(angle), DVec2::new(x, y));
        let frame = Frame::new(up);
        prop_assert!(frame.to_world(frame.to_local(world)).distance(world) < 2e-3);
        prop_assert!(frame.to_local(up.as_dvec2()).distance(DVec2::Y) < 1e-6);
    }
}
