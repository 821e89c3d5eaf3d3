//! Prints an error once, however often a script repeats its cause.

use std::sync::{Mutex, PoisonError};

use godot::classes::Engine;
use godot::prelude::*;

/// An error is forgotten after this many physics frames without it.
const TIMEOUT_FRAME_COUNT: u64 = 60;
/// A tween through invalid values makes a new message in each frame; this many frames are printed.
const MAX_FRAME_COUNT: u32 = 4;

struct RecentError {
    topic: &'static str,
    message: String,
    last_frame: u64,
    frame_count: u32,
}

#[derive(Default)]
pub struct ErrorThrottle(Mutex<Vec<RecentError>>);

impl ErrorThrottle {
    /// Prints `label: message` as an error, unless it repeats the last one on `topic`.
    #[cold]
    pub fn report(&self, topic: &'static str, message: String, get_label: impl FnOnce() -> String) {
        let frame = Engine::singleton().get_physics_frames();
        let mut errors = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        errors.retain(|error| frame - error.last_frame <= TIMEOUT_FRAME_COUNT);
        if let Some(previous) = errors.iter_mut().find(|error| error.topic == topic) {
            previous.frame_count = previous.frame_count.saturating_add((previous.last_frame != frame).into());
            previous.last_frame = frame;
            if previous.message == message || previous.frame_count > MAX_FRAME_COUNT {
                return;
            }
            previous.message.clone_from(&message);
        } else {
            errors.push(RecentError { topic, message: message.clone(), last_frame: frame, frame_count: 1 });
        }
        drop(errors);
        godot_error!("{}: {message}.", get_label());
    }
}
