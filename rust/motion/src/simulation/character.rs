use glam::DVec2;

use super::contacts::StepContacts;
use super::controller::CharacterController;
use super::state::State;
use crate::collision::{BodyShape, CollisionWorld, Resolver, ResolverBuffers, ShapeLimitError};
use crate::state::BodyConfig;
use crate::trajectory::Tuning;

/// A complete character, for a game that keeps its level in a [`CollisionWorld`].
#[derive(Debug)]
pub struct Character {
    pub state: State,
    pub tuning: Tuning,
    pub shape: BodyShape,
    pub config: BodyConfig,
    buffers: ResolverBuffers,
}

impl Character {
    pub fn new(tuning: Tuning, shape: BodyShape, position: DVec2) -> Self {
        let state = State::new(tuning.settings(), position);
        Self { state, tuning, shape, config: BodyConfig::default(), buffers: ResolverBuffers::default() }
    }

    /// Advances by `delta` seconds under `state.core.controls`.
    pub fn step(&mut self, world: &CollisionWorld, delta: f64) -> Result<StepContacts, ShapeLimitError> {
        self.control(world, |controller| controller.step(delta, delta))
    }

    /// Calls `operation` with a controller of this character. On an error, the state is unchanged.
    pub fn control<R>(
        &mut self,
        mut world: &CollisionWorld,
        operation: impl FnOnce(&mut CharacterController) -> R,
    ) -> Result<R, ShapeLimitError> {
        let (mut state, config) = (self.state.clone(), &self.config);
        let resolver = Resolver::new(&mut world, &self.shape, &mut self.buffers);
        let mut controller = CharacterController::new(&mut state, &self.tuning, &config, resolver);
        let result = operation(&mut controller);
        controller.get_resolver().get_error().map_or(Ok(()), Err)?;
        self.state = state;
        Ok(result)
    }
}
