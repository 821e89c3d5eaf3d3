//! What the character stands on.

use glam::{DVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::collision::{BodyId, BodyKind, WorldBody};
use crate::trajectory::MAX_SPEED;

/// Vectors are in the character's frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum GroundState {
    /// Newly positioned. The next step detects the floor, and reports no event for it.
    Unknown,
    Air {
        /// The horizontal speed inherited from the last floor. Steering is relative to it.
        drift: f32,
    },
    Floor {
        normal: Vec2,
        velocity: Vec2,
    },
    /// Supported by two slopes that are too steep to be floor. `normal` is that of one of them.
    Wedged {
        normal: Vec2,
    },
}

impl GroundState {
    pub const AIR: Self = Self::Air { drift: 0.0 };

    pub fn is_air(self) -> bool {
        matches!(self, Self::Air { .. })
    }

    pub fn is_supported(self) -> bool {
        matches!(self, Self::Floor { .. } | Self::Wedged { .. })
    }

    pub fn get_floor_normal(self) -> Option<DVec2> {
        if let Self::Floor { normal, .. } = self { Some(normal.as_dvec2()) } else { None }
    }

    pub fn get_floor_velocity(self) -> DVec2 {
        if let Self::Floor { velocity, .. } = self { velocity.as_dvec2() } else { DVec2::ZERO }
    }

    pub fn get_drift(self) -> f64 {
        if let Self::Air { drift } = self { drift.into() } else { 0.0 }
    }

    pub fn is_valid(self) -> bool {
        match self {
            Self::Unknown => true,
            Self::Air { drift } => f64::from(drift).abs() <= MAX_SPEED,
            Self::Floor { normal, velocity } => normal.is_normalized() && f64::from(velocity.length()) <= MAX_SPEED,
            Self::Wedged { normal } => normal.is_normalized(),
        }
    }
}

/// The transform, as of the last step, of the body that carries the character.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PlatformAnchor {
    pub origin: Vec2,
    pub rotation: f32,
    pub kind: BodyKind,
    /// `Some` while the body has moved recently.
    pub timing: Option<PlatformTiming>,
    /// The inherited speed that the character still had when it landed in the last step.
    pub landing_drift: Option<f32>,
    /// Saves a search. It is not saved, and is found again by geometry.
    #[serde(skip)]
    pub body: Option<BodyId>,
}

/// When a platform last moved. One that moves once a frame is at rest in that frame's other steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PlatformTiming {
    /// The time since the last displacement.
    pub idle_time: f32,
    /// The time between the last two displacements.
    pub interval: f32,
}

impl PlatformAnchor {
    pub fn new(id: BodyId, body: &WorldBody) -> Self {
        Self {
            origin: body.origin.as_vec2(),
            rotation: body.rotation as f32,
            kind: body.kind,
            timing: None,
            landing_drift: None,
            body: Some(id),
        }
    }

    pub fn is_valid(&self) -> bool {
        let is_valid_time = |time: f32| (0.0..f32::INFINITY).contains(&time);
        self.origin.is_finite()
            && self.rotation.is_finite()
            && self.landing_drift.is_none_or(|drift| f64::from(drift).abs() <= MAX_SPEED)
            && self.timing.is_none_or(|timing| is_valid_time(timing.idle_time) && is_valid_time(timing.interval))
    }
}

impl PartialEq for PlatformAnchor {
    fn eq(&self, other: &Self) -> bool {
        let get_saved =
            |anchor: &Self| (anchor.origin, anchor.rotation, anchor.kind, anchor.timing, anchor.landing_drift);
        get_saved(self) == get_saved(other)
    }
}
