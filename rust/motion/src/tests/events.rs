use proptest::prelude::*;

use super::create_seeded_config;
use crate::{Event, Events, JumpKind};

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn ground_events_alternate_after_merging(change_count in 1..40usize) {
        let get_ground_event = |index: usize| [Event::LeftFloor, Event::Landed { impact_speed: 1.0 }][index % 2];
        let mut events = Events::default();
        for index in 0..change_count {
            events.push(Event::Jumped(JumpKind::Ground));
            events.push(get_ground_event(index));
        }
        let retained: Vec<_> = events.iter().skip(1).collect();
        prop_assert_eq!(retained.len() % 2, change_count % 2);
        prop_assert!(retained.iter().enumerate().all(|(index, &event)| event == get_ground_event(index)), "{retained:?}");
    }
}
