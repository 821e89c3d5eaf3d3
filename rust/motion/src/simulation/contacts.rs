use glam::DVec2;

use crate::collision::{BodyId, Contact};

/// The first floor contact of a step that began in the air.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub position: DVec2,
    /// From the start of the step.
    pub time: f64,
    pub body: BodyId,
}

/// The result of a step.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepContacts {
    /// The floor that the body stands on at the end of the step.
    pub floor: Option<Contact>,
    /// The wall that blocked the body, if they are still in contact.
    pub wall: Option<Contact>,
    /// The ceiling that blocked the body.
    pub ceiling: Option<Contact>,
    pub landing: Option<Landing>,
    /// Whether the body is inside static geometry, with no free position nearby.
    pub is_buried: bool,
}
