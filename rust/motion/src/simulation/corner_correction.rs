//! Moves a rising body around a corner that it barely clips.

use glam::DVec2;

use crate::collision::{CastFilter, Contact};
use crate::state::{ActiveMove, Context};

/// Returns the position nearest to that of `contact`, horizontally, from which the body can rise
/// past the collider. `contact` must be the result of the latest cast.
pub(super) fn find_corrected_position(context: &mut Context, contact: &Contact) -> Option<DVec2> {
    let (allowed, frame) = (context.tuning.settings.corner_correction, context.core.frame);
    if allowed <= 0.0 || context.core.active_move == Some(ActiveMove::Plan) {
        return None;
    }
    let resolver = &mut *context.resolver;
    let (tolerances, width) = (resolver.get_tolerances(), resolver.get_shape().get_extent(frame.get_right()));
    let max_shift = allowed.min(width / 4.0) + tolerances.touch;
    let facing = frame.get_right() * f64::from(context.core.facing);
    let mut shifts = [facing, -facing].map(|side| (side, resolver.get_clearance(contact, contact.position, side)));
    shifts.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    // A round head is clear only once its widest part has passed.
    let ascent = frame.get_up() * contact.curvature_radius.min(width / 2.0).max(tolerances.size / 16.0);
    shifts.into_iter().find_map(|(side, mut shift)| {
        while shift <= max_shift {
            let offset = side * (shift + tolerances.skin);
            if resolver.cast(contact.position, offset, CastFilter::All).is_some() {
                break;
            }
            let Some(next) = resolver.cast(contact.position + offset, ascent, CastFilter::All) else {
                return Some(contact.position + offset);
            };
            shift = resolver.get_clearance(&next, contact.position, side).max(shift + max_shift / 16.0);
        }
        None
    })
}
