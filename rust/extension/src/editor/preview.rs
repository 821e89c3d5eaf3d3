//! The jumps to draw. Each is simulated with the step that the game uses.

use motion::{BVec2, BodyShape, Character, CharacterController, CollisionWorld, DVec2, Frame, Predictor};

use super::start_position::find_start_position;
use crate::classes::JumpCharacter;

/// The arc is the same at any tick rate, and this many ticks in a full rise draw it smoothly.
const TICKS_PER_RISE: f64 = 48.0;
const MAX_TICKS_PER_FLIGHT: f64 = 500.0;
/// In seconds.
const MAX_TICK_DURATION: f64 = 0.1;
const MAX_AIR_JUMP_COUNT: i64 = 8;
/// An upward speed of at most this fraction of the launch speed counts as the apex.
const APEX_SPEED_FRACTION: f64 = 1e-6;

/// The path of the feet, relative to the take-off point, with `x` right and `y` up.
pub struct JumpArc {
    pub points: Vec<DVec2>,
    /// Set if the last point is on a floor.
    pub landing_time: Option<f64>,
    /// The indices in `points` at which air jumps start.
    pub air_jump_indices: Vec<usize>,
}

pub struct JumpPreview {
    pub frame: Frame,
    /// The position of the feet at take-off, in `frame`.
    pub take_off: DVec2,
    /// From the body's origin to its feet, in `frame`.
    pub feet_offset: DVec2,
    /// The full jump in an empty world, down to take-off height. The next four fields describe it.
    pub unobstructed_arc: JumpArc,
    pub apex: DVec2,
    pub reach: DVec2,
    pub rise_time: f64,
    pub flight_time: f64,
    /// This arc and the next two collide with the level.
    pub full_arc: JumpArc,
    pub tap_arc: Option<JumpArc>,
    pub air_jump_arc: Option<JumpArc>,
}

#[derive(Clone, Copy, PartialEq)]
enum JumpInput {
    Held,
    Tapped,
    PressedAtEachApex,
}

/// The parameters that the arcs of one preview share.
#[derive(Clone, Copy)]
struct ArcParameters {
    /// The body's origin, in the world's axes.
    start: DVec2,
    side: f64,
    tick: f64,
}

impl JumpPreview {
    /// Simulates jumps at full speed toward `side`, which is -1 or 1. Returns `None` if
    /// `jump_enabled` is off, or if the simulation reports an error.
    pub fn simulate_jumps(character: &JumpCharacter, side: f64) -> Option<Self> {
        let (settings, tuning) = (character.get_settings(), character.get_tuning());
        if !settings.jump_enabled {
            return None;
        }
        let height = settings.jump_height;
        let (rise_time, flight_time) = (tuning.flight_time(height, 0.0), tuning.flight_time(height, height));
        let tick = (rise_time / TICKS_PER_RISE).max(flight_time / MAX_TICKS_PER_FLIGHT).min(MAX_TICK_DURATION);
        let reach = DVec2::X * side * settings.run_speed * flight_time;

        let parameters = ArcParameters { start: DVec2::ZERO, side, tick };
        let mut unobstructed_arc = Character::new(*tuning, BodyShape::default(), parameters.start)
            .control(&CollisionWorld::default(), |controller| {
                simulate_arc(controller, parameters, JumpInput::Held, flight_time - tick)
            })
            .ok()?;
        if settings.gravity_scale > 0.0 {
            unobstructed_arc.points.push(reach);
        }

        character.run_simulation(|controller| {
            let frame = controller.state.core.get_frame();
            let feet_offset = controller.get_resolver().get_shape().get_feet(frame.get_up());
            let start = find_start_position(controller).unwrap_or(controller.state.core.position);
            let mut simulate_input =
                |input| simulate_arc(controller, ArcParameters { start, ..parameters }, input, f64::INFINITY);
            let has_lower_tap = settings.variable_height && settings.tap_height() < height;
            Self {
                frame,
                take_off: frame.to_local(start + feet_offset),
                feet_offset: frame.to_local(feet_offset),
                unobstructed_arc,
                apex: DVec2::new(side * settings.run_speed * rise_time, height),
                reach,
                rise_time,
                flight_time,
                full_arc: simulate_input(JumpInput::Held),
                tap_arc: has_lower_tap.then(|| simulate_input(JumpInput::Tapped)),
                air_jump_arc: (settings.air_jumps > 0)
                    .then(|| simulate_input(JumpInput::PressedAtEachApex))
                    .filter(|arc| !arc.air_jump_indices.is_empty()),
            }
        })
    }
}

impl JumpArc {
    pub fn get_highest_point(&self) -> DVec2 {
        self.points.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default()
    }

    pub fn get_last_point(&self) -> DVec2 {
        self.points.last().copied().unwrap_or_default()
    }
}

/// Simulates one running jump until it lands, or for `max_duration` seconds.
fn simulate_arc(
    controller: &mut CharacterController,
    ArcParameters { start, side, tick }: ArcParameters,
    input: JumpInput,
    max_duration: f64,
) -> JumpArc {
    let (tuning, frame) = (controller.get_tuning(), controller.state.core.get_frame());
    let settings = tuning.settings();
    let mut predictor = Predictor::new(controller, tick, tick);
    predictor.stand_at(start);
    predictor.controller.write_velocity(DVec2::X * side * settings.run_speed, BVec2::new(true, false));
    let core = &mut predictor.controller.state.core;
    core.controls.sideways = side;
    if input == JumpInput::Tapped {
        core.tap_jump()
    } else {
        core.press_jump(false)
    }

    let air_jump_count = if input == JumpInput::PressedAtEachApex { settings.air_jumps } else { 0 };
    let air_jump_count = air_jump_count.min(MAX_AIR_JUMP_COUNT) as usize;
    let apex_speed = APEX_SPEED_FRACTION * tuning.launch_speed();
    let (mut tick_index, mut air_jump_indices) = (0, Vec::new());
    let path = predictor.trace_path(|state, elapsed| {
        if tick_index > 0 && air_jump_indices.len() < air_jump_count && state.core.get_velocity().y <= apex_speed {
            state.core.press_jump(false);
            air_jump_indices.push(tick_index);
        }
        tick_index += 1;
        elapsed <= max_duration
    });

    let mut points: Vec<DVec2> = path.points.iter().map(|&point| frame.to_local(point - start)).collect();
    if let Some(landing) = path.landing {
        points.pop();
        points.push(frame.to_local(landing.position - start));
    } else if let Some(index) = points.iter().position(|point| point.y < -settings.jump_height / 2.0) {
        // This depth is enough to show that there is no floor.
        points.truncate(index);
    }
    air_jump_indices.retain(|&index| index + 1 < points.len());
    JumpArc { points, landing_time: path.landing.map(|_| path.duration), air_jump_indices }
}
