//! Settings that are valid individually, but conflict.

use motion::{Settings, Tuning};

/// A descent that exceeds `time_to_descent` by at most this many seconds causes no warning.
const DESCENT_TOLERANCE: f64 = 0.005;

pub fn find_conflicts(tuning: &Tuning) -> impl Iterator<Item = String> {
    let settings = tuning.settings();
    [
        check_tap_height(settings),
        check_descent_time(settings),
        check_wall_slide_speed(settings),
        check_dash_speed(settings),
    ]
    .into_iter()
    .flatten()
}

fn check_tap_height(settings: &Settings) -> Option<String> {
    (settings.jump_enabled && settings.variable_height && settings.min_jump_height >= settings.jump_height).then(|| {
        "Min Jump Height is not below Jump Height, so a tap jumps as high as a hold. Lower Min Jump Height, or turn \
         off Variable Height."
            .into()
    })
}

fn check_descent_time(settings: &Settings) -> Option<String> {
    let capped = Tuning::new(Settings { gravity_scale: 1.0, ..*settings }).ok()?;
    let uncapped = Tuning::new(Settings { max_fall_speed: 0.0, ..*capped.settings() }).ok()?;
    let (height, duration) = (settings.jump_height, settings.jump_duration());
    let descent = capped.flight_time(height, height) - settings.time_to_peak;
    (descent > settings.time_to_descent + DESCENT_TOLERANCE).then(|| {
        let interval = settings.time_to_descent * 1e-4;
        let landing_speed = (uncapped.height_at(duration - interval) - uncapped.height_at(duration)) / interval;
        format!(
            "Max Fall Speed makes the descent take {descent:.2} s, but Time to Descent is {:.2} s. Raise Max Fall \
             Speed to {:.0} px/s, or lengthen Time to Descent.",
            settings.time_to_descent,
            landing_speed.ceil()
        )
    })
}

fn check_wall_slide_speed(settings: &Settings) -> Option<String> {
    (settings.max_fall_speed > 0.0 && settings.wall_slide_speed >= settings.max_fall_speed).then(|| {
        "Wall Slide Speed is not below Max Fall Speed, so a wall does not slow the fall. Lower Wall Slide Speed.".into()
    })
}

fn check_dash_speed(settings: &Settings) -> Option<String> {
    let speed = settings.dash_distance / settings.dash_duration;
    (speed > 0.0 && settings.run_enabled && speed < settings.run_speed).then(|| {
        format!(
            "A dash travels at {speed:.0} px/s, which is slower than Run Speed. Raise Dash Distance, or shorten Dash \
             Duration."
        )
    })
}
