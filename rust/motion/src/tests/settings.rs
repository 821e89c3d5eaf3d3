use approx::assert_relative_eq;
use proptest::prelude::*;

use super::{create_seeded_config, create_tuning, generate_jump_settings};
use crate::{Limits, Settings, Tuning};

#[test]
fn an_out_of_range_error_names_the_setting_its_range_and_the_value() {
    let error = Tuning::new(Settings { dash_distance: f64::NAN, ..Settings::default() }).unwrap_err();
    assert_eq!(error.to_string(), "dash_distance must be 0 or from 0.001 to 1000000, not NaN");
}

#[test]
fn extreme_settings_give_a_finite_arc() {
    let get_extremes = |limits: Limits| [limits.min, limits.max];
    for jump_height in get_extremes(Limits::LENGTH) {
        for time in get_extremes(Limits::TIME) {
            for gravity_scale in [0.0, 1e-9, 1000.0] {
                let times = Settings { time_to_peak: time, time_to_descent: time, ..Settings::default() };
                let tuning = create_tuning(Settings { jump_height, gravity_scale, apex_hang: 1.0, ..times });
                let values = [tuning.launch_speed(), tuning.height_at(1e6), tuning.flight_time(jump_height, 1e9)];
                assert!(values.iter().all(|value| value.is_finite()), "{values:?} from {tuning:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn a_new_duration_keeps_the_ratio_of_the_times(before in generate_jump_settings(), duration in 0.2..20.0) {
        let mut after = before;
        after.set_jump_duration(duration).unwrap();
        assert_relative_eq!(after.jump_duration(), duration, max_relative = 1e-12);
        let get_ratio = |settings: Settings| settings.time_to_peak / settings.time_to_descent;
        assert_relative_eq!(get_ratio(after), get_ratio(before), max_relative = 1e-12);
    }

    #[test]
    fn a_derived_setting_is_rejected_or_leaves_the_rest_in_range(mut settings in generate_jump_settings(), value in any::<f64>()) {
        let before = settings;
        for set in [Settings::set_jump_duration, Settings::set_jump_distance] {
            settings = before;
            let outcome = set(&mut settings, value);
            prop_assert!(settings.validate().is_ok() && (outcome.is_ok() || settings == before));
        }
    }
}
