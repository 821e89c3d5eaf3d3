//! The geometry of a `move_and_slide()` call that has a given displacement and ends in a given contact.
//!
//! The engine reports a contact if the move starts within the margin of any surface or is blocked,
//! and ends deeper than the contact depth (`GodotSpace2D::test_body_motion`). Its normal is the
//! difference of two f32 points that are that depth apart, so an accurate one needs a wide margin.
//! The body is scaled down to make room for it.

use motion::{BodyShape, DVec2};

use super::source::{MIN_CONTACT_DEPTH, get_min_margin, get_rounding_error};

/// Scales the body for one call, about a point of the side that touches the surface.
#[derive(Clone, Copy)]
pub struct Inset {
    pub scale: f64,
    /// From 0 to 1 along that side.
    pub pivot: f64,
    /// As a fraction of the body's size.
    pub margin: f64,
}

/// The first suits most steps. The others reach a surface that touches only an end of the side, and
/// the narrow margins tell apart two surfaces that are close together.
pub const INSETS: [Inset; 6] = [
    Inset { scale: 0.5, pivot: 0.5, margin: 1.0 / 8.0 },
    Inset { scale: 0.5, pivot: 0.0, margin: 1.0 / 8.0 },
    Inset { scale: 0.5, pivot: 1.0, margin: 1.0 / 8.0 },
    Inset { scale: 127.0 / 128.0, pivot: 0.5, margin: 1.0 / 512.0 },
    Inset { scale: 0.125, pivot: 0.0, margin: 1.0 / 512.0 },
    Inset { scale: 0.125, pivot: 1.0, margin: 1.0 / 512.0 },
];

/// A straight move of the inset body.
#[derive(Clone, Copy)]
pub struct SlidePlan {
    pub from: DVec2,
    pub motion: DVec2,
    pub margin: f64,
    /// Whether a surface ends the move, so that `from` and not `motion` determines the travel.
    pub is_blocked: bool,
}

impl SlidePlan {
    /// Compensates for `error`, the travel of a call with this plan minus the intended one.
    pub fn correct(&mut self, error: DVec2) {
        self.motion -= error;
        if self.is_blocked {
            self.from += error;
        }
    }
}

/// A contact of the inset body.
#[derive(Clone, Copy)]
pub struct Surface {
    pub normal: DVec2,
    /// An origin at which the inset body touches the surface.
    pub position: DVec2,
    pub margin: f64,
}

impl Surface {
    /// `position` is an origin at which `shape` touches a surface with `normal`.
    pub fn new(shape: &BodyShape, position: DVec2, normal: DVec2, inset: Inset) -> Self {
        let margin = (shape.get_tolerances().size * inset.margin).max(get_min_margin(position));
        Self { normal, position: position + get_pivot(shape, -normal, inset.pivot) * (1.0 - inset.scale), margin }
    }

    /// Moves the position along the surface until the margin is clear of `other`.
    pub fn move_clear_of(&mut self, other: &Self) {
        let deficit = 1.25 * self.margin - (self.position - other.position).dot(other.normal);
        let direction = other.normal.reject_from_normalized(self.normal).normalize_or_zero();
        self.position += direction * deficit.max(0.0) / direction.dot(other.normal).max(0.25);
    }

    /// Starts just outside the contact depth and ends inside it, which costs the engine least.
    pub fn plan_graze(&self, displacement: DVec2) -> SlidePlan {
        let (normal, noise) = (self.normal, get_rounding_error(self.position));
        let approach = -displacement.dot(normal);
        let press = if displacement == DVec2::ZERO { 0.0 } else { (2.0 * noise - approach).max(0.0) };
        let start_gap = self.margin * (1.0 - MIN_CONTACT_DEPTH) + noise;
        let from = self.position + normal * (start_gap - approach) - displacement;
        SlidePlan { from, motion: displacement - normal * press, margin: self.margin, is_blocked: false }
    }

    /// Starts outside the margin, and continues slightly past the surface.
    pub fn plan_impact(&self, displacement: DVec2) -> SlidePlan {
        let approach = -displacement.dot(self.normal);
        let overshoot = (4.0 * get_rounding_error(self.position) / approach).max(1.0 / 64.0);
        let (motion, margin) = (displacement * (1.0 + overshoot), self.margin.min(approach) / 4.0);
        SlidePlan { from: self.position - displacement, motion, margin, is_blocked: true }
    }

    /// Starts and ends well inside the margin. The engine first moves the body out of it, so the
    /// plan needs a correction. A concave polygon ignores the margin unless it is touched
    /// (`GodotCollisionSolver2D::solve_concave`), and so needs `is_touching`.
    pub fn plan_overlap(&self, displacement: DVec2, is_touching: bool) -> SlidePlan {
        let approach = (-displacement.dot(self.normal)).clamp(-8.0 * self.margin, 4.0 * self.margin);
        let gap = if is_touching { -2.0 * get_rounding_error(self.position) } else { self.margin / 8.0 };
        let gap = gap + (-approach).max(0.0);
        let from = self.position + self.normal * gap - displacement;
        SlidePlan { from, motion: displacement, margin: self.margin + approach.abs(), is_blocked: false }
    }

    /// Collides with this surface, and slides along it into `other`.
    pub fn plan_corner(&self, other: &Self, displacement: DVec2) -> SlidePlan {
        let margin = self.margin / 8.0;
        let solve = |gap: f64, other_gap: f64| {
            (other.normal.perp() * gap - self.normal.perp() * other_gap) / self.normal.dot(other.normal.perp())
        };
        let corner = self.position + solve(0.0, (other.position - self.position).dot(other.normal));
        let gaps = [self, other].map(|surface| (-displacement.dot(surface.normal)).max(margin / 64.0));
        // The engine moves the start out of both margins, and the motion still has to reach both.
        let motion = -solve(gaps[0] + 4.0 * margin, gaps[1] + 4.0 * margin);
        SlidePlan { from: corner + solve(gaps[0], gaps[1]), motion, margin, is_blocked: true }
    }
}

/// Returns the point at `fraction` of the farthest side of `shape` along `direction`. The ends of
/// that side are the one-sided derivatives of the support function.
fn get_pivot(shape: &BodyShape, direction: DVec2, fraction: f64) -> DVec2 {
    const ANGLE: f64 = 1e-4;
    let (tangent, support) = (direction.perp(), shape.get_support(direction));
    let [first, last] =
        [-ANGLE, ANGLE].map(|angle| (shape.get_support((direction + tangent * angle).normalize()) - support) / angle);
    direction * support + tangent * (first + (last - first) * fraction)
}
