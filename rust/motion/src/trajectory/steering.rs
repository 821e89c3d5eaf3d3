use super::ramp::Ramp;

/// Sideways acceleration toward a target speed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steering {
    pub target: f64,
    pub acceleration: f64,
    pub braking: f64,
}

impl Steering {
    /// The distance covered in `time`, and the speed then.
    pub fn advance(self, speed: f64, time: f64) -> (f64, f64) {
        let mut ramp = Ramp::new(speed, time);
        if speed * self.target < 0.0 {
            // Turning round is never slower than letting go, nor than setting off.
            ramp.accelerate_to(0.0, self.braking.max(self.acceleration));
        }
        let too_fast = ramp.speed.abs() > self.target.abs();
        ramp.accelerate_to(self.target, if too_fast { self.braking } else { self.acceleration });
        ramp.coast()
    }
}
