use std::ops::Deref;

use glam::DVec2;

use super::body_config::{BodyConfig, PlatformOnLeave};
use super::core_state::{CoreState, is_upright};
use super::ground::GroundState;
use super::timer::Timer;
use crate::collision::{CastFilter, Contact, Resolver};
use crate::trajectory::Tuning;

/// A newly positioned body is in contact with a floor or wall that is at most this far away, in px.
pub(crate) const CONTACT_REACH: f64 = 0.25;

/// A character's shared state, with the settings and the world that it moves in.
pub(crate) struct Context<'a, 'w> {
    pub core: &'a mut CoreState,
    pub tuning: &'a Tuning,
    /// Dereferenced only on contact, so that a caller can read it lazily.
    pub config: &'a dyn Deref<Target = BodyConfig>,
    pub resolver: &'a mut Resolver<'w>,
    /// The motion of the platform that the body has yet to follow, in the world's axes.
    pub platform_displacement: DVec2,
}

impl Context<'_, '_> {
    pub fn get_local_normal(&self, contact: &Contact) -> DVec2 {
        self.core.frame.to_local(contact.normal)
    }

    pub fn is_floor(&self, contact: &Contact) -> bool {
        self.get_local_normal(contact).y >= self.config.min_floor_cosine
    }

    pub fn is_ceiling(&self, contact: &Contact) -> bool {
        -self.get_local_normal(contact).y >= self.config.min_floor_cosine
    }

    /// Returns the floor that is at most `reach` below `origin`.
    pub fn find_floor(&mut self, origin: DVec2, reach: f64, filter: CastFilter) -> Option<Contact> {
        let up = self.core.frame.get_up();
        let first = self.resolver.cast(origin, -up * reach, filter)?;
        if self.is_floor(&first) {
            return Some(first);
        }
        // At the foot of a steep slope, the slope can be nearer than the floor by a tolerance.
        let along_slope = (-up).reject_from_normalized(first.normal).try_normalize()?;
        let second = self.resolver.cast(first.position, along_slope * self.resolver.get_tolerances().touch, filter)?;
        self.is_floor(&second).then_some(Contact { distance: first.distance + second.distance, ..second })
    }

    /// Returns the upright wall that is at most `reach` from the body on `side`, -1 or 1.
    pub fn find_wall(&mut self, side: i8, reach: f64) -> Option<Contact> {
        let displacement = self.core.frame.get_right() * f64::from(side) * reach;
        let contact = self.resolver.cast(self.core.position, displacement, CastFilter::All)?;
        is_upright(self.get_local_normal(&contact)).then_some(contact)
    }

    /// Leaves the ground with the horizontal velocity of the floor. Returns its upward velocity.
    pub fn take_off(&mut self) -> f64 {
        let floor_velocity = self.core.ground.get_floor_velocity();
        self.core.leave_ground();
        if floor_velocity == DVec2::ZERO {
            return 0.0;
        }
        let inherited = match self.config.platform_on_leave {
            PlatformOnLeave::AddVelocity => floor_velocity,
            PlatformOnLeave::AddUpwardVelocity => floor_velocity.with_y(floor_velocity.y.max(0.0)),
            PlatformOnLeave::DoNothing => DVec2::ZERO,
        };
        self.core.ground = GroundState::Air { drift: inherited.x as f32 };
        self.core.velocity.x += inherited.x;
        inherited.y
    }

    /// Leaves the ground with the velocity of the floor, and starts coyote time.
    pub fn walk_off(&mut self) {
        self.core.velocity.y += self.take_off();
        self.core.coyote = Timer::new(self.tuning.settings.coyote_time);
    }
}
