//! A character whose multiplayer authority is another peer, and whose position that peer sends.

use godot::classes::multiplayer_peer::ConnectionStatus;
use godot::classes::{CharacterBody2D, Node};
use godot::prelude::*;
use motion::DVec2;

use super::JumpCharacter;
use super::script_writes::ScriptWrites;
use crate::physics::BodyContext;

/// The longest time between two positions of one continuous motion, in seconds.
const MAX_INTERVAL: f64 = 0.25;
/// The interval that is assumed until one has been measured, in seconds.
const DEFAULT_INTERVAL: f64 = 0.05;
/// A faster change of position is a teleport, in px/s.
const MAX_SPEED: f64 = 5000.0;

/// Estimates the velocity from the written positions.
pub struct Replica {
    /// The time since the last written position.
    elapsed_time: f64,
    /// The time between the last two positions of a continuous motion.
    interval: Option<f64>,
    velocity: DVec2,
    /// False until the positions are known to come from the authority. A single write may be a
    /// respawn in a game where every peer simulates.
    is_following: bool,
}

impl Replica {
    fn record_position(&mut self, displacement: DVec2) {
        let elapsed_time = std::mem::take(&mut self.elapsed_time);
        let is_continuous = elapsed_time <= MAX_INTERVAL;
        let interval = if is_continuous { elapsed_time } else { self.interval.unwrap_or(DEFAULT_INTERVAL) };
        self.interval = is_continuous.then_some(interval).or(self.interval);
        self.is_following |= is_continuous;
        if displacement.length() <= MAX_SPEED * interval {
            self.velocity = displacement / interval;
        }
    }
}

impl JumpCharacter {
    /// Whether the multiplayer authority is another peer.
    pub(super) fn is_remote(&self) -> bool {
        let node = self.base();
        let peer = node.get_multiplayer().and_then(|multiplayer| multiplayer.get_multiplayer_peer());
        peer.is_some_and(|peer| {
            peer.get_connection_status() != ConnectionStatus::DISCONNECTED
                && peer.get_unique_id() != node.get_multiplayer_authority()
        })
    }

    /// Returns the global position and velocity to follow in this tick, or `None` to simulate.
    pub(super) fn update_replica(
        &mut self,
        context: &BodyContext,
        writes: &ScriptWrites,
        is_remote: bool,
    ) -> Option<(DVec2, DVec2)> {
        if !is_remote {
            self.replica = None;
            return None;
        }
        let replica = self.replica.get_or_insert_with(|| {
            // What the local player held before the authority changed must not stay held.
            if self.player_controlled {
                self.state.core.clear_controls();
            }
            Replica { elapsed_time: f64::INFINITY, interval: None, velocity: DVec2::ZERO, is_following: false }
        });
        let (delta, old_position) = (context.frame.delta, self.state.core.position);
        replica.elapsed_time += delta;
        if let Some(position) = writes.position.filter(|_| self.synced.position.is_some()) {
            replica.record_position(position - old_position);
            replica.is_following = replica.is_following || has_position_synchronizer(&context.node);
        } else if replica.elapsed_time > 1.5 * replica.interval.unwrap_or(MAX_INTERVAL) + delta {
            // An unchanged position is not visible as a write.
            replica.velocity = DVec2::ZERO;
        }
        replica.velocity = writes.velocity.map_or(replica.velocity, |[_, velocity]| velocity);
        replica.is_following.then(|| (writes.position.unwrap_or(old_position), replica.velocity))
    }
}

/// Whether a child MultiplayerSynchronizer replicates a position. Its module may be absent from an
/// export template, so it is accessed by name.
fn has_position_synchronizer(node: &Gd<CharacterBody2D>) -> bool {
    let get_paths = |child: Gd<Node>| {
        let mut config: Gd<Object> = child.get("replication_config").try_to().ok()?;
        config.call("get_properties", &[]).try_to::<Array<NodePath>>().ok()
    };
    let synchronizers =
        node.get_children().iter_shared().filter(|child| child.is_class("MultiplayerSynchronizer")).collect::<Vec<_>>();
    synchronizers.into_iter().filter_map(get_paths).any(|paths| {
        paths.iter_shared().any(|path| {
            let property = path.get_concatenated_subnames().to_string();
            path.get_name_count() <= 1 && (property.contains("position") || property.contains("transform"))
        })
    })
}
