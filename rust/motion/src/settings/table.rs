/// Every feel setting, declared once. Calls `$callback! { { extra tokens } rows }`.
///
/// A row is the inspector group that it opens (if any), its help text, then
/// `name: type = default, limits, inspector hint "hint text";`.
///
/// Scenes do not store a value that equals its default, so a default here must never change.
#[macro_export]
macro_rules! with_settings {
    ($callback:ident $extra:tt) => {
        $callback! { $extra
            ["Jump"]
            /// How high a held jump rises above the take-off point. Gravity and launch speed follow
            /// from it and the two times. A jump in flight keeps the height that it began with.
            jump_height: f64 = 128.0, Limits::LENGTH, RANGE "1,512,0.01,or_greater,suffix:px";
            /// Time from take-off to the apex of a held jump. Shorter is snappier, longer is floatier.
            time_to_peak: f64 = 0.4, Limits::TIME, RANGE "0.05,2,0.001,or_greater,suffix:s";
            /// Time from the apex back down to take-off height. It sets the gravity of every fall.
            /// Shorter than `time_to_peak` feels weighty and makes landings easier to aim.
            time_to_descent: f64 = 0.3, Limits::TIME, RANGE "0.05,2,0.001,or_greater,suffix:s";
            /// When off, no ground, air, wall or planned jump starts. `launch()` still works.
            jump_enabled: bool = true, Limits::FRACTION, NONE "";
            /// When on, letting go early ends the jump lower, for finer control. When off, every
            /// jump is a full one.
            variable_height: bool = true, Limits::FRACTION, NONE "";
            /// The apex of the shortest tap, one of up to 1/30 s. From there the apex grows steadily
            /// with hold time. It never exceeds the jump's own height. 0 means a quarter of
            /// `jump_height`.
            min_jump_height: f64 = 0.0, Limits::LENGTH.or_zero(), RANGE "0,512,0.01,or_greater,suffix:px";
            /// Spends more of the air time near the top, which gives the player a moment to aim. The
            /// height and both times stay as set. 0 is a plain parabola.
            apex_hang: f64 = 0.0, Limits::FRACTION, RANGE "0,1,0.01";
            /// Extra jumps before landing: 1 is a double jump. 0 is off.
            air_jumps: i64 = 0, Limits::COUNT, RANGE "0,5,1,or_greater";
            /// How high an air jump rises from where it starts, whatever the speed then. 0 means
            /// three quarters of `jump_height`.
            air_jump_height: f64 = 0.0, Limits::LENGTH.or_zero(), RANGE "0,512,0.01,or_greater,suffix:px";

            ["Fall"]
            /// Terminal speed, which keeps long falls readable. It wins over `time_to_descent`. 0 is
            /// no limit.
            max_fall_speed: f64 = 0.0, Limits::SPEED, RANGE "0,2000,0.01,or_greater,suffix:px/s";
            /// Multiplies gravity, for water and ladders. Jumps keep their height and change their
            /// pace. 0 leaves vertical speed to the script. Project and Area2D gravity do not apply.
            gravity_scale: f64 = 1.0, Limits::between(1e-9, 1000.0).or_zero(), RANGE "0,4,0.001,or_greater";
            /// Multiplies falling gravity and terminal speed while down is held, so that the player
            /// can land sooner. 1 is off.
            fast_fall_scale: f64 = 1.0, Limits::SCALE, RANGE "1,4,0.01,or_greater";

            ["Assists"]
            /// A ground or wall jump still works this long after leaving the ledge or wall, which
            /// forgives a late press. 0 is off.
            coyote_time: f64 = 0.1, Limits::WINDOW, RANGE "0,0.5,0.001,or_greater,suffix:s";
            /// A press this long before landing still jumps, and remembers its release, which
            /// forgives an early press. 0 is off.
            jump_buffer_time: f64 = 0.1, Limits::WINDOW, RANGE "0,0.5,0.001,or_greater,suffix:s";
            /// A rising head that clips a corner by at most this much, and at most a quarter of the
            /// body's width, is moved around it instead of bumping. 0 is off.
            corner_correction: f64 = 4.0, Limits::LENGTH.or_zero(), RANGE "0,16,0.01,or_greater,suffix:px";

            ["Run"]
            /// When off, sideways velocity is the script's own, and the node gives just the exact jump.
            run_enabled: bool = true, Limits::FRACTION, NONE "";
            /// Sideways speed at full input, on the ground and in the air. With the two jump times
            /// it sets how far a jump carries.
            run_speed: f64 = 300.0, Limits::SPEED, RANGE "0,1000,0.01,or_greater,suffix:px/s";
            /// Time from rest to `run_speed`. Longer feels heavier. 0 is instant.
            time_to_full_speed: f64 = 0.1, Limits::WINDOW, RANGE "0,1,0.001,or_greater,suffix:s";
            /// Time from `run_speed` to rest. Longer feels like ice. 0 is instant.
            time_to_stop: f64 = 0.08, Limits::WINDOW, RANGE "0,1,0.001,or_greater,suffix:s";
            /// The share of both rates that applies in the air. 1 steers as on the ground, and 0
            /// commits the player to the jump.
            air_control: f64 = 0.65, Limits::FRACTION, RANGE "0,1,0.01";

            ["Wall"]
            /// Fall speed while pushing into a wall. Slower gives more time to plan a wall jump. 0
            /// is off.
            wall_slide_speed: f64 = 0.0, Limits::SPEED, RANGE "0,500,0.01,or_greater,suffix:px/s";
            /// How high a held jump off a wall rises. 0 is off.
            wall_jump_height: f64 = 0.0, Limits::LENGTH.or_zero(), RANGE "0,512,0.01,or_greater,suffix:px";
            /// Speed away from the wall in a wall jump. Faster crosses wider shafts.
            wall_jump_speed: f64 = 300.0, Limits::SPEED, RANGE "0,1000,0.01,or_greater,suffix:px/s";
            /// Steering is ignored this long after a wall jump. Longer makes a single wall harder
            /// to climb.
            wall_jump_lock_time: f64 = 0.15, Limits::WINDOW, RANGE "0,1,0.001,or_greater,suffix:s";

            ["Dash"]
            /// How far a dash carries, with gravity suspended. It ends at no more than `run_speed`.
            /// 0 is off.
            dash_distance: f64 = 0.0, Limits::LENGTH.or_zero(), RANGE "0,512,0.01,or_greater,suffix:px";
            /// How long a dash takes. Shorter is faster and sharper.
            dash_duration: f64 = 0.15, Limits::TIME, RANGE "0.02,1,0.001,or_greater,suffix:s";
            /// Time from the end of one dash until the next may start. Longer makes each dash count.
            dash_cooldown: f64 = 0.2, Limits::WINDOW, RANGE "0,2,0.001,or_greater,suffix:s";
            /// Dashes in the air before landing. 0 allows ground dashes only.
            air_dashes: i64 = 1, Limits::COUNT, RANGE "0,5,1,or_greater";
        }
    };
}
