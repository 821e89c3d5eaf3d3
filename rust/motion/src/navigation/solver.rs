//! Finds a jump that lands on a point.
//!
//! The apex height determines the flight time and so the horizontal speed, which leaves one number
//! to search. A candidate is accepted only after it has been simulated.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use glam::DVec2;

use super::prediction::{Path, Predictor};
use crate::moves::{JumpArc, get_ground_jump_kind};
use crate::simulation::{CharacterController, State};
use crate::state::{ActiveMove, Event};
use crate::trajectory::Tuning;

/// A target may be this far above or inside its floor, in px.
const TARGET_TOLERANCE: f64 = 0.9;
/// The least height of an arc above its start and its target, in px.
const MIN_CLEARANCE: f64 = 0.25;
const MAX_CANDIDATE_COUNT: usize = 96;
const MAX_CAST_COUNT: u32 = 131_072;
/// Intervals are bisected to this depth always, and deeper only if their ends fail differently.
const MIN_BISECTION_DEPTH: u32 = 3;
const HEIGHT_RESOLUTION: f64 = 0.1;

/// A jump that has been simulated to its target.
#[derive(Clone, Debug)]
pub struct Plan {
    arc: JumpArc,
    pub path: Path,
}

impl Plan {
    pub fn get_height(&self) -> f64 {
        self.arc.height
    }

    pub fn get_duration(&self) -> f64 {
        self.arc.duration
    }

    /// Positive to the right.
    pub fn get_horizontal_speed(&self) -> f64 {
        self.arc.speed
    }
}

/// End position of a simulated arc with apex `height` that missed the target.
#[derive(Clone, Copy)]
struct Miss {
    height: f64,
    position: DVec2,
    is_at_ceiling: bool,
}

struct Search<'a> {
    tuning: &'a Tuning,
    start: State,
    target: DVec2,
    /// From the start to the target, in the local frame.
    offset: DVec2,
}

/// Returns false only if no jump covers the local `offset`, even with no obstacle.
pub fn is_within_reach(tuning: &Tuning, offset: DVec2) -> bool {
    let settings = &tuning.settings;
    let max_height = settings.jump_height + TARGET_TOLERANCE;
    settings.jump_enabled
        && tuning.has_gravity()
        && offset.y <= max_height
        && offset.x.abs() <= settings.run_speed * tuning.flight_time(max_height, max_height - offset.y)
}

/// Takes off on `plan`, which must have been solved from the controller's current state.
pub fn start_plan(controller: &mut CharacterController, plan: &Plan) {
    start_arc(controller, plan.arc);
}

fn start_arc(controller: &mut CharacterController, arc: JumpArc) {
    let (context, moves) = controller.split_grounded();
    moves.planned_jump.start(context.core, context.tuning, arc);
}

impl Predictor<'_, '_> {
    /// Returns a jump from the current state that lands the body's origin on `target`.
    pub fn solve_jump(&mut self, target: DVec2) -> Option<Plan> {
        let (tuning, frame) = (self.controller.get_tuning(), self.controller.state.core.frame);
        if !is_within_reach(tuning, frame.to_local(target - self.controller.state.core.position)) {
            return None;
        }
        get_ground_jump_kind(self.controller.split_grounded().0.core)?;
        let (start, target) = (self.controller.state.clone(), self.find_resting_position(target)?);
        let search = Search { tuning, offset: frame.to_local(target - start.core.position), start, target };
        let (min_height, max_height) = search.find_height_range()?;
        // An arc with some clearance looks intentional, and tolerates small errors.
        let clearance = (search.offset.x.abs() / 4.0).max(tuning.settings.jump_height / 8.0);
        let preferred_height = (search.offset.y.max(0.0) + clearance).clamp(min_height, max_height);
        self.search_heights(&search, preferred_height, [max_height, min_height]).break_value()
    }

    /// Returns where the body stands at `target`, if it can stand there.
    fn find_resting_position(&mut self, target: DVec2) -> Option<DVec2> {
        let frame = self.controller.state.core.frame;
        let touch = self.controller.get_resolver().get_tolerances().touch;
        // Under a low ceiling, the body does not fit above the target. A jump can land on the very
        // edge of a ledge, where the body can stand only slightly farther in.
        let offsets = [0.0, -touch, touch].into_iter().flat_map(|shift| [(shift, TARGET_TOLERANCE), (shift, 0.0)]);
        offsets.into_iter().find_map(|(shift, height)| {
            let floor = self
                .controller
                .find_floor(target + frame.to_world(DVec2::new(shift, height)), height + TARGET_TOLERANCE)?;
            (!self.controller.get_resolver().is_overlapping(floor.position)).then_some(floor.position)
        })
    }

    /// Bisects the intervals between misses, widest first.
    fn search_heights(&mut self, search: &Search, preferred_height: f64, limits: [f64; 2]) -> ControlFlow<Plan> {
        let first = self.try_height(search, preferred_height)?;
        let mut intervals = VecDeque::new();
        for limit in limits.into_iter().filter(|&limit| limit != preferred_height) {
            intervals.push_back((first, self.try_height(search, limit)?, 0));
        }
        let mut candidate_count = 1 + intervals.len();
        while let Some((a, b, depth)) = intervals.pop_front() {
            let width = (a.height - b.height).abs();
            // Arcs that one obstacle stops end near each other, and so do the arcs between them.
            let is_different =
                a.is_at_ceiling != b.is_at_ceiling || a.position.distance(b.position) > 4.0 * width + 8.0;
            let has_budget = candidate_count < MAX_CANDIDATE_COUNT
                && self.controller.get_resolver().get_cast_count() < MAX_CAST_COUNT;
            if width > HEIGHT_RESOLUTION && (is_different || depth < MIN_BISECTION_DEPTH) && has_budget {
                candidate_count += 1;
                let middle = self.try_height(search, f64::midpoint(a.height, b.height))?;
                intervals.extend([(a, middle, depth + 1), (middle, b, depth + 1)]);
            }
        }
        ControlFlow::Continue(())
    }

    fn try_height(&mut self, search: &Search, height: f64) -> ControlFlow<Plan, Miss> {
        let arc = search.get_arc(height);
        self.controller.state.clone_from(&search.start);
        start_arc(self.controller, arc);
        let path = self.trace_path(|state, _| state.core.active_move == Some(ActiveMove::Plan));
        let core = &self.controller.state.core;
        if core.events.iter().any(|event| event == Event::PlanFinished { arrived: true }) {
            return ControlFlow::Break(Plan { arc, path });
        }
        ControlFlow::Continue(Miss { height, position: core.position, is_at_ceiling: core.is_against_ceiling })
    }
}

impl Search<'_> {
    fn get_arc(&self, height: f64) -> JumpArc {
        let duration = self.tuning.flight_time(height, (height - self.offset.y).max(0.0));
        let run_speed = self.tuning.settings.run_speed;
        JumpArc {
            target: self.target,
            height,
            duration,
            speed: (self.offset.x / duration).clamp(-run_speed, run_speed),
        }
    }

    /// Returns the heights of the lowest arc that needs at most `run_speed`, and of the highest.
    fn find_height_range(&self) -> Option<(f64, f64)> {
        let settings = &self.tuning.settings;
        let get_shortfall = |height| self.offset.x.abs() - settings.run_speed * self.get_arc(height).duration;
        let (max_height, ascent) = (settings.jump_height, self.offset.y.max(0.0));
        if ascent > max_height + MIN_CLEARANCE || get_shortfall(max_height) > TARGET_TOLERANCE / 2.0 {
            return None;
        }
        let mut too_low = (ascent + MIN_CLEARANCE).min(max_height);
        let mut min_height = if get_shortfall(too_low) <= 0.0 { too_low } else { max_height };
        while min_height - too_low > 1e-3 {
            let middle = f64::midpoint(too_low, min_height);
            if get_shortfall(middle) <= 0.0 { min_height = middle } else { too_low = middle }
        }
        Some((min_height, max_height))
    }
}
