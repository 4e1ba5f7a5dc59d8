//! Properties of the chronicle in random games.

use std::collections::BTreeSet;

use spoils::report::chronicle::{Filter, SPECTATOR};
use spoils::{Event, Session};

use crate::support::CommandGenerator;

fn generate_session(seed: u64) -> Session {
    let mut generator = CommandGenerator::new(seed);
    let mut session = Session::from(generator.generate_game());
    generator.submit_commands(&mut session, 250);
    session
}

#[test]
fn every_entry_is_fully_formatted_and_private_entries_reach_only_participants() {
    let mut event_types = BTreeSet::new();
    for session in (0..60).map(generate_session) {
        let (chronicle, view) = (session.get_chronicle(), session.game().get_view());
        for viewer in view
            .get_players()
            .iter()
            .map(|player| player.id)
            .chain([SPECTATOR])
        {
            let entries: Vec<_> = chronicle.iter_entries(view, viewer, 0).collect();
            assert_eq!(
                entries.len(),
                chronicle.count_entries(viewer, &Filter::default())
            );
            for entry in entries {
                let text = entry.text.to_string();
                let is_winner = matches!(&entry.event, Event::GameOver { winner_ids, .. } if winner_ids.contains(&viewer));
                let is_participant = is_winner || [entry.by, entry.to].contains(&Some(viewer));
                let is_public = matches!(
                    entry.event,
                    Event::CityConquered { .. }
                        | Event::PlayerEliminated { .. }
                        | Event::ObjectiveChanged { .. }
                        | Event::GameOver { .. }
                );
                assert!(is_participant || is_public || viewer == SPECTATOR, "{text}");
                assert!(
                    is_participant || !text.to_lowercase().contains("you"),
                    "{text}"
                );
                assert!(!text.contains('{'), "{text}");
                event_types.insert(entry.event.get_type());
            }
        }
    }
    assert!(
        event_types.len() >= 18,
        "expected at least 18 event types, got {event_types:?}"
    );
}
