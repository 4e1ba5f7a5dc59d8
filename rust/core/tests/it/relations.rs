//! The stance between two players, and the predicates that follow from it.

use serde_json::json;
use spoils::PlayerId;
use spoils::war::{MAX_PLAYERS, Stance};

use crate::support::{BLUE, GREEN, GameFixture, RED, load_session};

#[test]
fn predicates_follow_the_stance_in_both_directions() {
    let mut fixture = GameFixture::without_map();
    fixture.make_peace(RED, GREEN);
    let relations = fixture.game.get_view().get_relations();
    for (other_id, stance, expected) in [
        (RED, Some(Stance::Own), [false, true, true]),
        (BLUE, Some(Stance::War), [true, false, false]),
        (GREEN, Some(Stance::Peace), [false; 3]),
        (PlayerId::NONE, None, [false; 3]),
        (PlayerId(4), None, [false; 3]),
        (PlayerId(u32::MAX), None, [false; 3]),
    ] {
        for (from, to) in [(RED, other_id), (other_id, RED)] {
            assert_eq!(relations.get_stance(from, to), stance, "{from}, {to}");
            let actual = [
                relations.can_attack(from, to),
                relations.can_pass(from, to),
                relations.shares_vision(from, to),
            ];
            assert_eq!(actual, expected, "{from}, {to}");
        }
    }
}

#[test]
fn set_at_war_changes_only_its_pair_up_to_the_player_limit() {
    let mut fixture = GameFixture::without_map();
    for _ in 3..MAX_PLAYERS {
        fixture.submit_json(json!({"type": "add_player", "name": "Extra"}));
    }
    let last_id = PlayerId(MAX_PLAYERS);
    for (at_war, expected) in [(false, Stance::Peace), (true, Stance::War)] {
        fixture.submit_json(json!({"type": "set_at_war", "player_id": last_id, "other_player_id": RED, "at_war": at_war}));
        let restored = load_session(&spoils::Session::from(fixture.game.clone()).save_text());
        for game in [&fixture.game, restored.game()] {
            let relations = game.get_view().get_relations();
            assert_eq!(relations.get_stance(RED, last_id), Some(expected));
            assert_eq!(relations.get_stance(last_id, RED), Some(expected));
            assert!(
                (2..MAX_PLAYERS)
                    .map(PlayerId)
                    .all(|id| relations.can_attack(id, last_id) && relations.can_attack(id, RED))
            );
        }
    }
}
