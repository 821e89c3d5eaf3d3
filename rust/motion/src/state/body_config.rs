/// The part of a moving floor's velocity that a body keeps when it leaves that floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlatformOnLeave {
    AddVelocity,
    /// All but a downward component.
    AddUpwardVelocity,
    DoNothing,
}

/// How a body responds to surfaces. The fields mirror those of Godot's CharacterBody2D.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyConfig {
    /// The cosine of the steepest floor's angle.
    pub min_floor_cosine: f64,
    /// A walking body follows a floor that is at most this far below it, in px.
    pub floor_snap_length: f64,
    /// A walking body climbs a ledge that is at most this high, in px.
    pub max_stair_height: f64,
    pub floor_constant_speed: bool,
    pub floor_stop_on_slope: bool,
    pub floor_block_on_wall: bool,
    pub slide_on_ceiling: bool,
    pub platform_on_leave: PlatformOnLeave,
    /// The layers whose floors carry the body.
    pub platform_floor_layers: u32,
    /// The layers whose walls carry the body.
    pub platform_wall_layers: u32,
}

impl BodyConfig {
    /// Returns `min_floor_cosine` for a `floor_max_angle` in radians, with Godot's allowance of 0.01.
    pub fn get_floor_cosine(floor_max_angle: f64) -> f64 {
        libm::cos((floor_max_angle + 0.01).min(std::f64::consts::FRAC_PI_2)).max(1e-3)
    }
}

impl Default for BodyConfig {
    fn default() -> Self {
        Self {
            min_floor_cosine: Self::get_floor_cosine(std::f64::consts::FRAC_PI_4),
            floor_snap_length: 1.0,
            max_stair_height: 0.078125,
            floor_constant_speed: true,
            floor_stop_on_slope: true,
            floor_block_on_wall: true,
            slide_on_ceiling: true,
            platform_on_leave: PlatformOnLeave::AddUpwardVelocity,
            platform_floor_layers: u32::MAX,
            platform_wall_layers: 0,
        }
    }
}
