//! Which players `EventSink::iter_visible_to` shows each event to.

use std::collections::BTreeSet;

use serde_json::json;
use spoils::event::EventSink;
use spoils::war::Relations;
use spoils::{Command, Event, PlayerId};

use crate::support::{CommandGenerator, GameFixture, RED};

/// Returns the fields that name the only players who see the event, or `None` if it is public.
fn find_audience_fields(event_type: &str) -> Option<&'static [&'static str]> {
    match event_type {
        "gold_changed" | "civilian_posture_changed" => Some(&["player_id"]),
        "order_given"
        | "order_ended"
        | "attack_failed"
        | "mission_ended"
        | "squad_formed"
        | "squad_changed"
        | "squad_ended"
        | "posture_needed"
        | "unit_data_changed"
        | "unit_scheduled"
        | "unit_turn_changed"
        | "posture_override_changed" => Some(&["owner"]),
        "unit_ransom_offered" | "unit_ransom_accepted" | "unit_ransom_expired" => {
            Some(&["owner", "captor"])
        }
        _ => None,
    }
}

fn is_visible_to(event: &Event, player_id: PlayerId, relations: &Relations) -> bool {
    let is_party = |field: &&str| {
        let party_id = serde_json::from_value(json!(event)[field].take()).unwrap();
        let team = relations.get_team(player_id);
        party_id == player_id || team != 0 && team == relations.get_team(party_id)
    };
    find_audience_fields(event.get_type()).is_none_or(|fields| fields.iter().any(is_party))
}

#[test]
fn gold_order_posture_and_offer_events_are_private_to_a_team_and_all_others_public() {
    let (mut sink, mut emitted_types) = (EventSink::default(), BTreeSet::new());
    for seed in 0..160 {
        let mut generator = CommandGenerator::new(seed);
        let mut game = generator.generate_game();
        for _ in 0..250 {
            let relations = game.get_view().get_relations().clone();
            if let Ok(command) =
                spoils::json::from_value::<Command>(generator.generate_command(&game))
            {
                game.execute_command(&command, &mut sink).ok();
            }
            for player in game.get_view().get_players() {
                let mut relations = &relations;
                let expected = sink.get_events().iter().filter(|event| {
                    if event.get_type() == "team_changed" {
                        relations = game.get_view().get_relations();
                    }
                    is_visible_to(event, player.id, relations)
                });
                assert_eq!(
                    Vec::from_iter(sink.iter_visible_to(player.id)),
                    Vec::from_iter(expected),
                    "seed {seed}, player {}",
                    player.id
                );
            }
            emitted_types.extend(sink.get_events().iter().map(Event::get_type));
            sink.clear();
        }
    }
    for event_type in Event::TYPES {
        let is_private = find_audience_fields(event_type).is_some();
        assert!(
            !is_private || emitted_types.contains(event_type),
            "no game emitted {event_type}"
        );
    }
}

#[test]
fn out_of_range_player_id_sees_no_events() {
    let (mut game, mut sink) = (GameFixture::without_map().game, EventSink::default());
    game.execute_command(&Command::EndTurn { run_ai: false }, &mut sink)
        .unwrap();
    assert_eq!(sink.iter_visible_to(RED).count(), 1);
    for player_id in [65, u32::MAX].map(PlayerId) {
        assert_eq!(sink.iter_visible_to(player_id).count(), 0);
    }
}
