use super::ramp::Ramp;

/// The share of each half of a full jump's time in which apex hang softens gravity.
const HANG_TIME_FRACTION: f64 = 0.4;
/// How much of gravity a full apex hang takes away there.
const HANG_GRAVITY_REDUCTION: f64 = 0.75;

/// Gravity on one side of the apex.
///
/// It depends on speed alone, so a body follows the designed arc however it came by its speed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfArcGravity {
    strong: f64,
    soft: f64,
    /// The soft gravity applies below this speed.
    soft_speed: f64,
}

impl HalfArcGravity {
    /// The gravity that covers `height` in `time`, from or to rest.
    pub fn new(height: f64, time: f64, hang: f64) -> Self {
        let (share, softness) = (HANG_TIME_FRACTION, 1.0 - HANG_GRAVITY_REDUCTION * hang);
        let rest = 1.0 - share;
        let strong = 2.0 * height / (time * time * (softness * (1.0 - rest * rest) + rest * rest));
        let soft = strong * softness;
        Self { strong, soft, soft_speed: soft * share * time }
    }

    /// The same arc at another pace.
    pub fn scale(self, scale: f64) -> Self {
        Self { strong: self.strong * scale, soft: self.soft * scale, soft_speed: self.soft_speed * scale.sqrt() }
    }

    pub fn get_acceleration(self, speed: f64) -> f64 {
        if speed < self.soft_speed { self.soft } else { self.strong }
    }

    /// The distance between the apex and the point where the speed is `speed`.
    pub fn get_height(self, speed: f64) -> f64 {
        let slow = speed.min(self.soft_speed);
        (slow * slow / self.soft + (speed * speed - slow * slow) / self.strong) / 2.0
    }

    /// The time between the apex and the point where the speed is `speed`.
    pub fn get_time(self, speed: f64) -> f64 {
        let slow = speed.min(self.soft_speed);
        slow / self.soft + (speed - slow) / self.strong
    }

    /// The speed at `height` below the apex.
    pub fn get_speed(self, height: f64) -> f64 {
        let near = height.min(self.soft_speed * self.soft_speed / (2.0 * self.soft));
        (2.0 * (self.soft * near + self.strong * (height - near))).sqrt()
    }
}

/// Vertical acceleration over a whole flight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gravity {
    pub rise: HalfArcGravity,
    pub fall: HalfArcGravity,
    pub terminal_speed: f64,
}

impl Gravity {
    /// The height gained in `time`, and the upward speed then.
    pub fn advance(&self, speed: f64, time: f64) -> (f64, f64) {
        let mut ramp = Ramp::new(speed.max(-self.terminal_speed), time);
        for (until, rate) in [
            (self.rise.soft_speed, self.rise.strong),
            (0.0, self.rise.soft),
            (-self.fall.soft_speed.min(self.terminal_speed), self.fall.soft),
            (-self.terminal_speed, self.fall.strong),
        ] {
            if ramp.speed > until {
                ramp.accelerate_to(until, rate);
            }
        }
        ramp.coast()
    }

    pub fn get_acceleration(&self, speed: f64) -> f64 {
        if speed > 0.0 { self.rise.get_acceleration(speed) } else { self.fall.get_acceleration(-speed) }
    }

    /// The time of a jump that rises `height` and then falls `drop`.
    pub fn flight_time(&self, height: f64, drop: f64) -> f64 {
        let top_speed = self.fall.get_speed(drop).min(self.terminal_speed);
        let at_top_speed = (drop - self.fall.get_height(top_speed)).max(0.0) / self.terminal_speed;
        self.rise.get_time(self.rise.get_speed(height)) + self.fall.get_time(top_speed) + at_top_speed
    }
}
