use super::TIME_EPSILON;

/// Spends a span of time on one axis, in pieces of constant acceleration.
pub(super) struct Ramp {
    pub speed: f64,
    distance: f64,
    time_left: f64,
}

impl Ramp {
    pub fn new(speed: f64, time: f64) -> Self {
        Self { speed, distance: 0.0, time_left: time }
    }

    /// Accelerates until the speed is `target` or the time is up. `rate` may be infinite.
    pub fn accelerate_to(&mut self, target: f64, rate: f64) {
        let gap = target - self.speed;
        if gap == 0.0 || self.time_left <= 0.0 {
            return;
        }
        let needed = gap.abs() / rate;
        let time = needed.min(self.time_left);
        let reached = if needed <= time + TIME_EPSILON { target } else { self.speed + (rate * time).copysign(gap) };
        self.distance += (self.speed + reached) / 2.0 * time;
        self.speed = reached;
        self.time_left -= time;
    }

    /// Keeps the speed for the rest of the time. Returns the whole distance and that speed.
    pub fn coast(self) -> (f64, f64) {
        (self.distance + self.speed * self.time_left, self.speed)
    }
}
