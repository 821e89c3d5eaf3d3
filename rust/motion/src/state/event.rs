use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum JumpKind {
    Ground,
    Coyote,
    Air,
    Wall,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum MotionState {
    #[default]
    Idle,
    Running,
    Rising,
    Falling,
    WallSliding,
    Dashing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Jumped(JumpKind),
    ApexReached,
    Landed { impact_speed: f32 },
    LeftFloor,
    BumpedCeiling,
    Dashed,
    PlanFinished { arrived: bool },
    StateChanged { from: MotionState, to: MotionState },
}

impl Event {
    fn changes_ground_state(&self) -> bool {
        matches!(self, Self::Landed { .. } | Self::LeftFloor)
    }
}

/// What has happened since the last step ended, in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Events(ArrayVec<Event, 12>);

impl Events {
    /// Only a step of many jumps' length repeats events. Repeats merge, so the list has a fixed
    /// size, and landing still alternates with leaving the floor.
    pub(crate) fn push(&mut self, event: Event) {
        if event.changes_ground_state() {
            let second_change = self.0.iter().enumerate().filter(|(_, earlier)| earlier.changes_ground_state()).nth(1);
            if let Some((previous_index, _)) = second_change {
                self.0.remove(previous_index);
                return;
            }
        } else if self.0.contains(&event) {
            return;
        }
        self.0.try_push(event).ok();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Event> {
        self.0.iter().copied()
    }
}
