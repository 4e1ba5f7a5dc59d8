//! Standing orders under weapons, `can_target`, `min_range` and the strikes model.

use serde_json::{Value, json};
use spoils::{Event, Id};

use crate::support::{
    BLUE, GameFixture, RED, count_events, create_strikes_fixture, get_reason_and_cause,
    get_single_event,
};

/// Returns a game with Red's `soldier` at `(x, 1)` and Blue's city at `(9, 1)`, and their ids.
fn create_siege(soldier: Value, x: i32) -> (GameFixture, Id, Id) {
    let mut fixture =
        create_strikes_fixture(json!({"soldier": soldier})).with_map(&[".........."; 3]);
    let (unit_id, city_id) = (
        fixture.spawn_unit_at("soldier", RED, x, 1),
        fixture.add_city(BLUE, 9, 1),
    );
    (fixture, unit_id, city_id)
}

fn create_order(order_type: &str, unit_ids: &[Id], city_id: Id) -> Value {
    json!({"type": order_type, "unit_ids": unit_ids, "city_id": city_id})
}

fn run_until_order_ends(fixture: &mut GameFixture, unit_id: Id) -> Vec<Event> {
    let mut events = Vec::new();
    while fixture.has_order(unit_id) {
        events.extend(fixture.end_turns_until(RED));
        assert!(
            fixture.game.get_view().get_turn() < 40,
            "the order did not end within 40 rounds"
        );
    }
    events
}

fn run_mission(soldier: Value, x: i32) -> Vec<Event> {
    let (mut fixture, unit_id, city_id) = create_siege(soldier, x);
    fixture.submit_json(create_order("attack_city", &[unit_id], city_id));
    run_until_order_ends(&mut fixture, unit_id)
}

#[test]
fn mission_is_refused_or_fails_if_the_unit_cannot_target_the_city() {
    let soldier = json!({"attack": 50, "defense": 1, "can_target": "opponent.defense < 50"});
    let (mut fixture, unit_id, city_id) = create_siege(soldier, 0);
    let order = create_order("attack_city", &[unit_id], city_id);
    fixture.submit_json(order.clone());
    fixture.submit_json(json!({"type": "set_stat", "id": city_id, "stat": "defense", "value": 50}));
    let events = fixture.end_turn();
    assert_eq!(
        get_reason_and_cause(&events, "mission_ended"),
        ["failed", "unarmed"]
    );
    assert_eq!(fixture.get_refusal_code(order), "cannot_target");
}

#[test]
fn squad_needs_one_member_whose_melee_weapon_can_target_the_city() {
    let weapons =
        json!({"sword": {"attack": {"default": 50, "city": 0}}, "bow": {"attack": 5, "range": 2}});
    let (mut fixture, first_id, city_id) =
        create_siege(json!({"defense": 1, "weapons": weapons}), 0);
    let mut unit_ids = vec![first_id];
    unit_ids.extend([0, 2].map(|y| fixture.spawn_unit_at("soldier", RED, 0, y)));
    assert_eq!(
        fixture.get_refusal_code(create_order("form_squad", &unit_ids, city_id)),
        "no_taker"
    );
    unit_ids.push(fixture.spawn_unit_at("champion", RED, 1, 1));
    fixture.submit_json(create_order("form_squad", &unit_ids, city_id));
    let events = run_until_order_ends(&mut fixture, unit_ids[3]);
    assert_eq!(
        get_reason_and_cause(&events, "squad_ended"),
        ["conquered", "took_city"]
    );
}

#[test]
fn unit_with_melee_and_ranged_weapons_conquers_the_city() {
    let weapons = json!({"sword": {"attack": 30}, "bow": {"attack": 50, "range": 3}});
    let events = run_mission(json!({"defense": 1, "weapons": weapons}), 0);
    assert_eq!(
        get_reason_and_cause(&events, "mission_ended"),
        ["conquered", "took_city"]
    );
}

#[test]
fn mission_moves_to_a_distance_at_which_a_weapon_is_in_range() {
    let gap = json!({"sling": {"attack": 50, "min_range": 2, "range": 2}, "mortar": {"attack": 50, "min_range": 5, "range": 5}});
    for (soldier, x) in [
        (
            json!({"attack": 50, "defense": 1, "min_range": 3, "range": 4}),
            8,
        ),
        (json!({"defense": 1, "weapons": gap}), 6),
        (json!({"attack": 50, "defense": 1, "ranged": true}), 4),
        (
            json!({"attack": 50, "defense": 1, "range": 2, "can_target": "not unit.has_moved"}),
            4,
        ),
    ] {
        let (mut fixture, unit_id, city_id) = create_siege(soldier.clone(), x);
        fixture.submit_json(create_order("attack_city", &[unit_id], city_id));
        let events = Vec::from_iter((0..4).flat_map(|_| fixture.end_turns_until(RED)));
        assert!(count_events(&events, "combat_resolved") >= 2, "{soldier}");
    }
}

#[test]
fn mission_times_out_if_the_attack_is_too_complex() {
    let events = run_mission(
        json!({"attack": 5, "defense": 1, "stats": {"extra_strikes": 1_000_000}}),
        7,
    );
    assert_eq!(
        get_reason_and_cause(&events, "mission_ended"),
        ["stuck", "no_progress"]
    );
}

#[test]
fn every_order_ends_when_its_unit_dies_in_a_counterattack() {
    let (fixture, unit_id, city_id) =
        create_siege(json!({"attack": 1, "defense": 1, "max_hp": 5}), 8);
    for order in [
        create_order("attack_city", &[unit_id], city_id),
        json!({"type": "queue_attack", "unit_id": unit_id, "target_id": city_id}),
        json!({"type": "auto_engage", "unit_id": unit_id}),
    ] {
        let mut fixture = fixture.clone();
        fixture.submit_json(order);
        assert_eq!(
            get_single_event(&fixture.end_turn(), "unit_killed")["unit_id"],
            json!(unit_id)
        );
        assert!(!fixture.has_order(unit_id));
    }
    let mut fixture = fixture;
    let [second_id, third_id] = [0, 2].map(|y| fixture.spawn_unit_at("soldier", RED, 8, y));
    fixture.submit_json(create_order(
        "form_squad",
        &[unit_id, second_id, third_id],
        city_id,
    ));
    assert_eq!(
        get_reason_and_cause(&fixture.end_turn(), "squad_ended"),
        ["failed", "army_lost"]
    );
}
