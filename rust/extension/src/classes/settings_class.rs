/// Declares a class with one property for each row of `motion::with_settings!`, and the properties
/// that follow from those.
///
/// The class supplies `get_settings()`, `get_tuning()` and `change_settings()`. Its other properties and its
/// signals pass through here because the bindings require them in one block.
macro_rules! settings_class {
    ({
        $(#[$($attribute:tt)*])*
        pub struct $class:ident { $($field:tt)* }
        impl { $($item:tt)* }
    } $(
        $([$group:tt])?
        $(#[doc = $doc:tt])*
        $name:ident: $type:tt = $default:expr, $limits:expr, $hint:ident $hint_text:tt;
    )*) => {
        pastey::paste! {
            settings_class! {
                @with_derived { $(#[$($attribute)*])* } $class
                [$({
                    $(#[doc = $doc])*
                    $(#[export_group(name = $group)])?
                    #[export]
                    #[var(get, set, hint = $hint, hint_string = $hint_text)]
                    $name: PhantomVar<$type>,
                })*]
                { $($field)* }
                {
                    $(
                        #[func]
                        fn [<get_ $name>](&self) -> $type {
                            self.get_settings().$name
                        }

                        #[func]
                        fn [<set_ $name>](&mut self, value: $type) {
                            self.change_settings(|settings| {
                                settings.$name = value;
                                Ok(())
                            });
                        }
                    )*
                    $($item)*
                }
            }
        }
    };

    // The inspector shows what is derived right under the three settings that it comes from.
    (
        @with_derived { $($attribute:tt)* } $class:ident
        [{ $($height:tt)* } { $($peak:tt)* } { $($descent:tt)* } $({ $($setting:tt)* })*]
        { $($field:tt)* }
        { $($item:tt)* }
    ) => {
        $($attribute)*
        pub struct $class {
            $($height)*
            $($peak)*
            $($descent)*
            /// `time_to_peak` plus `time_to_descent`. Setting it scales both, which changes the pace
            /// of the jump and keeps its shape. Derived, and not stored.
            #[export]
            #[var(get, set, hint = RANGE, hint_string = "0.1,4,0.001,or_greater,suffix:s", usage_flags = [EDITOR])]
            jump_duration: PhantomVar<f64>,
            /// How far a full jump carries at full speed on level ground: `run_speed` times
            /// `jump_duration`. Setting it sets `run_speed`. Derived, and not stored.
            #[export]
            #[var(get, set, hint = RANGE, hint_string = "0,1000,0.01,or_greater,suffix:px", usage_flags = [EDITOR])]
            jump_distance: PhantomVar<f64>,
            /// The take-off speed of a full ground jump. A higher jump or a shorter `time_to_peak`
            /// raises it. Derived, and read-only.
            #[export]
            #[var(get, no_set, hint = RANGE, hint_string = "0,1,0.1,or_greater,hide_slider,suffix:px/s", usage_flags = [EDITOR, READ_ONLY])]
            jump_launch_speed: PhantomVar<f64>,
            /// The gravity at take-off, with `gravity_scale` and `apex_hang` allowed for. A higher
            /// jump or a shorter `time_to_peak` raises it. Derived, and read-only.
            #[export]
            #[var(get, no_set, hint = RANGE, hint_string = "0,1,0.1,or_greater,hide_slider,suffix:px/s²", usage_flags = [EDITOR, READ_ONLY])]
            jump_rise_gravity: PhantomVar<f64>,
            /// The gravity of a long fall, with `gravity_scale` and `apex_hang` allowed for. A higher
            /// jump or a shorter `time_to_descent` raises it. Derived, and read-only.
            #[export]
            #[var(get, no_set, hint = RANGE, hint_string = "0,1,0.1,or_greater,hide_slider,suffix:px/s²", usage_flags = [EDITOR, READ_ONLY])]
            jump_fall_gravity: PhantomVar<f64>,
            $($($setting)*)*
            $($field)*
        }

        #[godot_api]
        impl $class {
            #[func]
            fn get_jump_duration(&self) -> f64 {
                self.get_settings().jump_duration()
            }

            #[func]
            fn set_jump_duration(&mut self, value: f64) {
                self.change_settings(|settings| settings.set_jump_duration(value));
            }

            #[func]
            fn get_jump_distance(&self) -> f64 {
                self.get_settings().jump_distance()
            }

            #[func]
            fn set_jump_distance(&mut self, value: f64) {
                self.change_settings(|settings| settings.set_jump_distance(value));
            }

            #[func]
            fn get_jump_launch_speed(&self) -> f64 {
                self.get_tuning().launch_speed()
            }

            #[func]
            fn get_jump_rise_gravity(&self) -> f64 {
                if self.get_settings().gravity_scale > 0.0 { self.get_tuning().rise_gravity() } else { 0.0 }
            }

            #[func]
            fn get_jump_fall_gravity(&self) -> f64 {
                if self.get_settings().gravity_scale > 0.0 { self.get_tuning().fall_gravity() } else { 0.0 }
            }

            $($item)*
        }
    };
}

pub(crate) use settings_class;
