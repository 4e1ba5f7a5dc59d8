//! Ransom offers and safe conduct.

use serde_json::json;
use spoils::event::Outcome;
use spoils::war::{Offer, Posture};
use spoils::{Command, PlayerId};

use crate::support::{
    BLUE, GREEN, GameFixture, RED, get_outcome, get_single_event, list_event_types,
};

fn add_captive(mut fixture: GameFixture, captor_type: &str) -> (GameFixture, Offer) {
    let (captor, worker) = (
        fixture.spawn_unit_at(captor_type, RED, 0, 0),
        fixture.spawn_unit_at("worker", BLUE, 1, 0),
    );
    let offer = fixture.demand_ransom(captor, worker);
    (fixture, offer)
}

fn create_offer() -> (GameFixture, Offer) {
    add_captive(GameFixture::without_map(), "warrior")
}

fn find_turns_left(fixture: &GameFixture, owner: PlayerId) -> Option<u32> {
    fixture
        .game
        .get_view()
        .iter_pending_offers(owner)
        .next()
        .map(|pending| pending.turns_left)
}

#[test]
fn accept_transfers_the_gold_and_closes_the_offer() {
    let (mut fixture, offer) = create_offer();
    assert_eq!(
        list_event_types(&fixture.pay_ransom(offer)),
        ["unit_ransom_accepted"]
    );
    assert_eq!(
        (
            fixture.get_gold(RED),
            fixture.get_gold(BLUE),
            fixture.get_unit(offer.unit_id).owner
        ),
        (60, 0, BLUE)
    );
    for answer in ["accept_ransom", "refuse_ransom"] {
        assert_eq!(
            fixture.get_refusal_code(json!({"type": answer, "offer_id": offer.id})),
            "unknown_offer"
        );
    }
}

#[test]
fn offer_stays_open_when_the_owner_cannot_pay() {
    let (mut fixture, offer) = create_offer();
    fixture.set_gold(BLUE, 59);
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "accept_ransom", "offer_id": offer.id})),
        "not_enough_gold"
    );
    assert!(!fixture.game.get_view().get_pending_offer(&offer).affordable);
    fixture.set_gold(BLUE, 60);
    assert!(fixture.game.get_view().get_pending_offer(&offer).affordable);
}

#[test]
fn refuse_captures_the_unit() {
    let (mut fixture, offer) = create_offer();
    let events = fixture.submit_command(Command::RefuseRansom { offer_id: offer.id });
    assert_eq!(
        list_event_types(&events),
        ["unit_ransom_expired", "unit_captured"]
    );
    assert_eq!(
        get_single_event(&events, "unit_ransom_expired")["reason"],
        "refused"
    );
    assert_eq!(fixture.get_unit(offer.unit_id).owner, RED);
}

#[test]
fn offer_expires_into_capture_after_the_configured_duration() {
    for duration in [1, 3, 5] {
        let fixture = GameFixture::with_balance(json!({"ransom_offer_duration_turns": duration}));
        let (mut fixture, offer) = add_captive(fixture, "warrior");
        for left in (2..=duration).rev() {
            assert_eq!(find_turns_left(&fixture, BLUE), Some(left));
            assert_eq!(list_event_types(&fixture.end_turn()), ["turn_started"]);
        }
        assert_eq!(find_turns_left(&fixture, BLUE), Some(1));
        let events = fixture.end_turn();
        assert_eq!(
            list_event_types(&events),
            ["turn_started", "unit_ransom_expired", "unit_captured"]
        );
        assert_eq!(
            get_single_event(&events, "unit_ransom_expired")["reason"],
            "timeout"
        );
        assert_eq!(
            (
                fixture.get_unit(offer.unit_id).owner,
                fixture.game.get_view().get_turn()
            ),
            (RED, offer.expires_turn)
        );
    }
}

#[test]
fn owner_has_three_turns_to_answer_in_any_turn_order() {
    for owner in [RED, GREEN] {
        let mut fixture = GameFixture::from_rows(&["..."]);
        let (captor, worker) = (
            fixture.spawn_unit_at("warrior", BLUE, 0, 0),
            fixture.spawn_unit_at("worker", owner, 1, 0),
        );
        fixture.end_turns_until(BLUE);
        let offer = fixture.demand_ransom(captor, worker);
        assert_eq!(find_turns_left(&fixture, owner), Some(3));
        let mut observed_turns_left = Vec::new();
        while fixture.count_offers() > 0 {
            if fixture.game.get_view().get_current_player_id() == owner {
                observed_turns_left.extend(find_turns_left(&fixture, owner));
            }
            fixture.end_turn();
        }
        assert_eq!(observed_turns_left, [3, 2, 1]);
        assert_eq!(
            (
                fixture.game.get_view().get_turn(),
                fixture.game.get_view().get_current_player_id()
            ),
            (offer.expires_turn, BLUE)
        );
    }
}

#[test]
fn captive_is_freed_on_every_kind_of_guard_loss() {
    let (mut fixture, offer) = add_captive(GameFixture::without_map(), "knight");
    let (guard, champion) = (offer.captor_unit_id, fixture.spawn_unit("champion", GREEN));
    let attack = |posture| json!({"type": "attack", "attacker_id": champion, "target_id": guard, "posture": posture});
    for command in [
        attack("destroy"),
        attack("capture"),
        attack("ransom"),
        json!({"type": "attack", "attacker_id": guard, "target_id": champion}),
        json!({"type": "remove_unit", "unit_id": guard}),
        json!({"type": "edit_unit", "unit_id": guard, "owner": GREEN}),
        json!({"type": "eliminate_player", "player_id": RED}),
    ] {
        let mut fixture = fixture.clone();
        assert_eq!(
            get_single_event(&fixture.submit_json(command), "captive_freed")["unit_id"],
            offer.unit_id.0
        );
        assert_eq!(
            (
                find_turns_left(&fixture, BLUE),
                fixture.get_unit(offer.unit_id).owner,
                fixture.get_gold(RED)
            ),
            (None, BLUE, 0)
        );
    }
}

#[test]
fn captor_captures_the_unit_of_an_eliminated_owner() {
    let (mut fixture, offer) = create_offer();
    let events = fixture.submit_command(Command::EliminatePlayer { player_id: BLUE });
    assert_eq!(
        list_event_types(&events),
        ["player_eliminated", "unit_ransom_expired", "unit_captured"]
    );
    assert_eq!(
        get_single_event(&events, "unit_ransom_expired")["reason"],
        "owner_eliminated"
    );
    assert_eq!(fixture.get_unit(offer.unit_id).owner, RED);
}

#[test]
fn removing_or_transferring_the_captive_withdraws_the_offer() {
    let (fixture, offer) = create_offer();
    for (command, expected_event) in [
        (
            json!({"type": "remove_unit", "unit_id": offer.unit_id}),
            "unit_removed",
        ),
        (
            json!({"type": "edit_unit", "unit_id": offer.unit_id, "owner": GREEN}),
            "unit_transferred",
        ),
    ] {
        let events = fixture.clone().submit_json(command);
        assert_eq!(
            list_event_types(&events),
            ["unit_ransom_expired", expected_event]
        );
        assert_eq!(
            get_single_event(&events, "unit_ransom_expired")["reason"],
            "withdrawn"
        );
    }
}

#[test]
fn offer_stays_open_after_peace() {
    let (mut fixture, offer) = create_offer();
    fixture.make_peace(RED, BLUE);
    assert_eq!(
        list_event_types(&fixture.pay_ransom(offer)),
        ["unit_ransom_accepted"]
    );
}

#[test]
fn safe_conduct_restricts_only_the_captor_for_two_turns() {
    let (mut fixture, offer) = create_offer();
    let (worker, warrior, other) = (
        offer.unit_id,
        fixture.spawn_unit("warrior", RED),
        fixture.spawn_unit("warrior", GREEN),
    );
    fixture.pay_ransom(offer);
    assert_eq!(
        get_outcome(
            &fixture
                .clone()
                .attack_target(other, worker, Posture::Capture)
        ),
        Outcome::Captured
    );
    for _ in 0..2 {
        assert_eq!(
            fixture.get_attack_refusal_code(warrior, worker, Posture::Destroy),
            "safe_conduct"
        );
        fixture.end_turn();
    }
    assert_eq!(
        get_outcome(&fixture.attack_target(warrior, worker, Posture::Capture)),
        Outcome::Captured
    );
}

#[test]
fn safe_conduct_lasts_two_captor_turns_on_a_map() {
    let (mut fixture, offer) = add_captive(GameFixture::from_rows(&["..."]), "warrior");
    fixture.end_turns_until(BLUE);
    fixture.pay_ransom(offer);
    for _ in 0..2 {
        fixture.end_turns_until(RED);
        assert_eq!(
            fixture.get_attack_refusal_code(offer.captor_unit_id, offer.unit_id, Posture::Capture),
            "safe_conduct"
        );
    }
    fixture.end_turns_until(RED);
    assert_eq!(
        get_outcome(&fixture.attack_target(offer.captor_unit_id, offer.unit_id, Posture::Capture)),
        Outcome::Captured
    );
}

#[test]
fn captive_cannot_attack_and_attacking_ends_safe_conduct() {
    let mut fixture = GameFixture::without_map();
    let (champion, engineer) = (
        fixture.spawn_unit("champion", RED),
        fixture.spawn_unit("engineer", RED),
    );
    let knight = fixture.spawn_unit("knight", BLUE);
    let offer = fixture.demand_ransom(champion, knight);
    assert_eq!(
        fixture.get_attack_refusal_code(knight, engineer, Posture::Default),
        "captive"
    );
    fixture.pay_ransom(offer);
    assert!(fixture.game.get_view().has_safe_conduct(knight, RED));
    fixture.attack_target(knight, engineer, Posture::Default);
    assert!(!fixture.game.get_view().has_safe_conduct(knight, RED));
}

#[test]
fn ransomed_unit_returns_to_the_nearest_city() {
    let (mut fixture, offer) = add_captive(GameFixture::from_rows(&["........."]), "warrior");
    fixture.add_city(BLUE, 8, 0);
    fixture.add_city(BLUE, 5, 0);
    assert_eq!(
        get_single_event(&fixture.pay_ransom(offer), "unit_ransom_accepted")["cell"],
        json!([5, 0])
    );
    assert_eq!(fixture.get_cell(offer.unit_id), (5, 0));
}

#[test]
fn accept_is_refused_and_captured_unit_is_lost_without_a_legal_cell() {
    let (mut fixture, offer) = add_captive(GameFixture::from_rows(&[".."]), "warrior");
    fixture.spawn_unit_at("worker", RED, 0, 0);
    fixture.spawn_unit_at("worker", RED, 1, 0);
    fixture.set_gold(BLUE, 60);
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "accept_ransom", "offer_id": offer.id})),
        "no_room"
    );
    let events = fixture.submit_command(Command::RefuseRansom { offer_id: offer.id });
    assert_eq!(
        list_event_types(&events),
        ["unit_ransom_expired", "unit_captured", "unit_lost"]
    );
}

/// Returns a one-row game on Red's turn, with Blue's ransomed worker at (3, 0).
fn create_safe_conduct() -> (GameFixture, Offer) {
    let (mut fixture, offer) = add_captive(GameFixture::from_rows(&["......"]), "horseman");
    fixture.pay_ransom(offer);
    fixture.submit_json(json!({"type": "place_unit", "unit_id": offer.unit_id, "cell": [3, 0]}));
    fixture.end_turns_until(RED);
    (fixture, offer)
}

#[test]
fn safe_conduct_does_not_block_movement() {
    let (mut fixture, offer) = create_safe_conduct();
    assert_eq!(
        list_event_types(&fixture.clone().move_unit(offer.captor_unit_id, 4, 0)),
        ["unit_moved"]
    );
    assert_eq!(
        list_event_types(&fixture.move_unit(offer.captor_unit_id, 3, 0)),
        ["unit_moved", "unit_moved"]
    );
    assert_eq!((fixture.get_cell(offer.unit_id).0 - 3).abs(), 1);
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "undo"})),
        "nothing_to_undo"
    );
}

#[test]
fn safe_conduct_does_not_protect_an_escort_or_city() {
    for in_city in [false, true] {
        let (mut fixture, offer) = create_safe_conduct();
        let defender = if in_city {
            fixture.add_city(BLUE, 3, 0)
        } else {
            fixture.spawn_unit_at("warrior", BLUE, 3, 0)
        };
        let champion = fixture.spawn_unit_at("champion", RED, 2, 0);
        let events = fixture.attack_target(champion, offer.unit_id, Posture::Destroy);
        assert_eq!(
            get_single_event(&events, "combat_resolved")["defender_id"],
            defender.0
        );
        assert_eq!(
            (
                fixture.get_cell(champion),
                fixture.get_unit(offer.unit_id).owner
            ),
            ((3, 0), BLUE)
        );
        assert_ne!(fixture.get_cell(offer.unit_id), (3, 0));
    }
}
