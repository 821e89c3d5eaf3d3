use glam::DVec2;

use super::world::{BodyId, BodyKind};

/// A collision of the moving body with a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The body's origin when it touches the surface.
    pub position: DVec2,
    /// The surface's unit normal, toward the body.
    pub normal: DVec2,
    /// The length of the cast up to `position`.
    pub distance: f64,
    /// The distance between the body and the surface at `position`. Negative in an overlap.
    pub gap: f64,
    /// The radius of the arc that the body follows if it slides here, or 0 on a straight surface.
    pub curvature_radius: f64,
    pub body: BodyId,
    pub kind: BodyKind,
    /// False if the body touches a corner of the collider.
    pub is_face: bool,
    pub is_one_way: bool,
    /// Valid until the resolver's next cast.
    pub(crate) obstacle_index: usize,
}

/// Selects the colliders that block a cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CastFilter {
    All,
    /// All but one-way colliders.
    Solid,
    /// All but [`BodyKind::Movable`] bodies and the given one.
    LevelExcept(Option<BodyId>),
    Only(BodyId),
}
