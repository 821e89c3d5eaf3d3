use godot::prelude::*;
use motion::Path;

use crate::convert::to_godot;
use crate::physics::get_body_owner;

/// Where a jump goes, from `JumpCharacter.predict_jump()` or a `JumpPlan`.
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct JumpPath {
    /// Global positions of the body's origin: the start, then one for each tick.
    #[var(no_set)]
    pub points: PackedVector2Array,
    /// Seconds until the first floor contact, or until the last point if there is none.
    #[var(no_set)]
    pub duration: f64,
    /// False if the path ends over a pit, or the character did not leave the ground.
    #[var(no_set)]
    pub landed: bool,
    /// The body's origin at the first floor contact. The last point if it did not land.
    #[var(no_set)]
    pub landing_position: Vector2,
    /// What the body lands on. `null` if it did not land, or that object has been freed.
    #[var(get, no_set)]
    collider: PhantomVar<Option<Gd<Object>>>,
    collider_id: Option<InstanceId>,
}

#[godot_api]
impl JumpPath {
    #[func]
    fn get_collider(&self) -> Option<Gd<Object>> {
        Gd::try_from_instance_id(self.collider_id?).ok()
    }
}

impl JumpPath {
    pub fn new(path: &Path) -> Gd<Self> {
        let end = path.landing.map(|landing| landing.position).or(path.points.last().copied()).unwrap_or_default();
        let points: Vec<Vector2> = path.points.iter().copied().map(to_godot).collect();
        Gd::from_object(Self {
            points: points.as_slice().into(),
            duration: path.duration,
            landed: path.landing.is_some(),
            landing_position: to_godot(end),
            collider: PhantomVar::default(),
            collider_id: path.landing.and_then(|landing| get_body_owner(landing.body)),
        })
    }
}
