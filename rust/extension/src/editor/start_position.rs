//! Finds the floor for a node that is positioned approximately.

use motion::{CharacterController, DVec2};

/// The number of offsets, up to the body's height, at which the body is tested to leave the floor.
const LIFT_COUNT: u32 = 8;

/// Returns the nearest position on a floor that the body overlaps, or is above by at most
/// `jump_height` or twice its own height.
pub fn find_start_position(controller: &mut CharacterController) -> Option<DVec2> {
    let (position, up) = (controller.state.core.position, controller.state.core.get_frame().get_up());
    let body_height = controller.get_resolver().get_shape().get_extent(up);
    let max_drop = controller.get_tuning().settings().jump_height.max(2.0 * body_height);
    let lifts = (0..=LIFT_COUNT).map(|index| body_height * f64::from(index) / f64::from(LIFT_COUNT));
    // A cast that starts inside a one-way platform passes through it, so the lifts come first.
    lifts.map(|lift| (lift, lift + 1.0)).chain([(0.0, max_drop)]).find_map(|(lift, drop)| {
        let floor = controller.find_floor(position + up * lift, drop)?;
        (!controller.get_resolver().is_overlapping(floor.position)).then_some(floor.position)
    })
}
