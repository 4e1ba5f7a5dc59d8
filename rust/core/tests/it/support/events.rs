//! Queries on a list of events.

use serde_json::Value;
use spoils::Event;
use spoils::event::{AttackSummary, Outcome};

pub fn list_event_types(events: &[Event]) -> Vec<&'static str> {
    events.iter().map(Event::get_type).collect()
}

pub fn get_outcome(events: &[Event]) -> Outcome {
    AttackSummary::from_events(events).unwrap().outcome
}

/// Returns the only event of type `name` as JSON. Panics unless there is exactly one.
pub fn get_single_event(events: &[Event], name: &str) -> Value {
    let matches: Vec<_> = events
        .iter()
        .filter(|event| event.get_type() == name)
        .collect();
    assert_eq!(matches.len(), 1, "{name} in {:?}", list_event_types(events));
    serde_json::to_value(matches[0]).unwrap()
}

pub fn count_events(events: &[Event], name: &str) -> usize {
    events
        .iter()
        .filter(|event| event.get_type() == name)
        .count()
}

/// Returns `reason` and `cause` of the only event of type `name`, which must have high priority.
pub fn get_reason_and_cause(events: &[Event], name: &str) -> [Value; 2] {
    let event = get_single_event(events, name);
    assert_eq!(event["priority"], "high");
    [event["reason"].clone(), event["cause"].clone()]
}
