//! The `queue_attack` and `auto_engage` orders.

use serde_json::json;
use spoils::war::Posture;
use spoils::{Command, Event, Id};

use crate::support::{BLUE, GREEN, GameFixture, RED, get_single_event, list_event_types};

fn create_queued_attack(posture: Posture) -> (GameFixture, Id, Id) {
    let mut fixture = GameFixture::from_rows(&["...", "..."]);
    let (warrior, worker) = (
        fixture.spawn_unit_at("warrior", RED, 0, 0),
        fixture.spawn_unit_at("worker", BLUE, 1, 0),
    );
    fixture.submit_command(Command::QueueAttack {
        unit_id: warrior,
        target_id: worker,
        posture,
    });
    (fixture, warrior, worker)
}

#[test]
fn queued_attack_emits_the_events_of_a_direct_attack_at_turn_end() {
    for posture in Posture::DECISIVE {
        let (mut fixture, warrior, worker) = create_queued_attack(posture);
        let direct = fixture.clone().attack_target(warrior, worker, posture);
        let events = fixture.end_turn();
        assert_eq!(events[..direct.len()], direct);
        assert_eq!(
            list_event_types(&events[direct.len()..]),
            ["order_ended", "turn_started"]
        );
    }
}

#[test]
fn queued_attack_revalidates_its_target() {
    let (mut fixture, warrior, worker) = create_queued_attack(Posture::Destroy);
    let archer = fixture.spawn_unit_at("archer", RED, 2, 0);
    for (change, reason) in [
        (
            json!({"type": "place_unit", "unit_id": worker, "cell": [1, 1]}),
            "target_moved",
        ),
        (
            json!({"type": "remove_unit", "unit_id": worker}),
            "target_gone",
        ),
        (
            json!({"type": "edit_unit", "unit_id": worker, "owner": GREEN}),
            "target_changed_hands",
        ),
        (
            json!({"type": "attack", "attacker_id": archer, "target_id": worker, "posture": "capture"}),
            "target_changed_hands",
        ),
        (
            json!({"type": "attack", "attacker_id": archer, "target_id": worker, "posture": "ransom"}),
            "target_captive",
        ),
        (
            json!({"type": "set_at_war", "player_id": RED, "other_player_id": BLUE, "at_war": false}),
            "refused",
        ),
    ] {
        let mut fixture = fixture.clone();
        fixture.submit_json(change);
        let events = fixture.end_turn();
        assert_eq!(list_event_types(&events), ["order_ended", "turn_started"]);
        assert_eq!(get_single_event(&events, "order_ended")["reason"], reason);
        assert!(!fixture.has_order(warrior));
    }
}

#[test]
fn order_waits_for_a_posture_under_prompt() {
    let (mut fixture, warrior, worker) = create_queued_attack(Posture::Default);
    assert_eq!(
        list_event_types(&fixture.end_turn()),
        ["posture_needed", "turn_started"]
    );
    assert!(fixture.has_order(warrior));
    fixture.set_civilian_posture(RED, BLUE, Posture::Capture);
    fixture.end_turns_until(RED);
    fixture.end_turn();
    assert_eq!(fixture.get_unit(worker).owner, RED);
}

fn list_defender_ids(events: &[Event]) -> Vec<Id> {
    let find_defender_id = |event: &Event| match event {
        Event::CombatResolved(combat) => Some(combat.defender_id),
        _ => None,
    };
    events.iter().filter_map(find_defender_id).collect()
}

#[test]
fn auto_engage_attacks_the_best_target_that_its_posture_allows() {
    let mut fixture = GameFixture::from_rows(&["...", "...", "..."]);
    let archer = fixture.spawn_unit_at("archer", RED, 0, 0);
    let (strong, weak) = (
        fixture.spawn_unit_at("warrior", BLUE, 1, 0),
        fixture.spawn_unit_at("warrior", BLUE, 2, 1),
    );
    let worker = fixture.spawn_unit_at("worker", BLUE, 2, 2);
    fixture.set_hp(weak, 5);
    fixture.submit_command(Command::AutoEngage {
        unit_id: archer,
        posture: Posture::Capture,
    });
    assert_eq!(list_defender_ids(&fixture.end_turns_until(RED)), [weak]);
    assert_eq!(list_defender_ids(&fixture.end_turns_until(RED)), [strong]);
    fixture.submit_command(Command::RemoveUnit { unit_id: strong });
    assert_eq!(
        get_single_event(&fixture.end_turns_until(RED), "posture_needed")["target_id"],
        worker.0
    );
    assert_eq!(
        get_single_event(
            &fixture.submit_command(Command::CancelOrder { unit_id: archer }),
            "order_ended"
        )["reason"],
        "cancelled"
    );
}

#[test]
fn orders_of_an_ai_player_use_its_chosen_posture() {
    let cases = [
        ("raider", Posture::Destroy, "civilian_destroyed"),
        ("merchant", Posture::Ransom, "unit_ransom_offered"),
    ];
    for (personality, expected_posture, expected_event) in cases {
        for order in ["auto_engage", "queue_attack", "attack_city"] {
            let mut fixture = GameFixture::from_rows(&["........."]);
            let edit = json!({"type": "edit_player", "player_id": RED, "personality": personality, "controller": "ai"});
            fixture.submit_json(edit);
            fixture.set_gold(BLUE, 500);
            let city = fixture.add_city(BLUE, 8, 0);
            let attacker = fixture.spawn_unit_at("warrior", RED, 0, 0);
            let worker = fixture.spawn_unit_at("worker", BLUE, 1, 0);
            let scores = fixture
                .game
                .get_view()
                .score_postures(attacker, worker)
                .unwrap();
            assert_eq!(scores.chosen, expected_posture);
            fixture.submit_json(match order {
                "auto_engage" => json!({"type": order, "unit_id": attacker}),
                "queue_attack" => json!({"type": order, "unit_id": attacker, "target_id": worker}),
                _ => json!({"type": order, "unit_ids": [attacker], "city_id": city}),
            });

            assert!(
                list_event_types(&fixture.end_turn()).contains(&expected_event),
                "{personality}, {order}"
            );
        }
    }
}
