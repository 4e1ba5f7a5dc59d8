//! Attacks per turn, the balance's turn rules, and the commands that edit a turn.

use serde_json::{Value, json};
use spoils::war::Posture;
use spoils::{Attack, Command, Id, Session};

use super::fixture::{AbilityFixture, NO_MAP, OPEN_MAP};
use crate::support::{BLUE, RED, count_events, get_single_event};

const UNIT: Id = Id(1);
const ENEMY: Id = Id(2);

/// Creates a game with a red `unit_type` on (0, 0) and a blue `enemy_type` on (`enemy_x`, 0).
fn create_game(
    balance: Value,
    rows: &[&str],
    [unit_type, enemy_type]: [&str; 2],
    enemy_x: i32,
) -> AbilityFixture {
    let units = json!({
        "berserker": {"attack": 10, "defense": 10, "max_hp": 1000, "attacks_per_turn": 3},
        "raider": {"attack": 10, "defense": 10, "movement": 3, "move_after_attack": true},
        "wall": {"attack": 1, "defense": 10, "max_hp": 1000},
    });
    let mut fixture = AbilityFixture::new(json!({"combat_balance": balance, "units": units}), rows);
    fixture.spawn_unit_at(unit_type, RED, 0, 0);
    fixture.spawn_unit_at(enemy_type, BLUE, enemy_x, 0);
    fixture
}

#[test]
fn only_the_first_attack_of_a_turn_needs_movement() {
    let mut fixture = create_game(json!({}), OPEN_MAP, ["berserker", "wall"], 1);
    for expected in [2, 1, 0] {
        fixture.attack_target(UNIT, ENEMY, Posture::Default);
        assert_eq!(
            (fixture.get_moves_left(UNIT), fixture.get_attacks_left(UNIT)),
            (0, expected)
        );
    }
    assert!(!fixture.get_view().can_act(UNIT));
    fixture.end_turns_until(RED);
    assert_eq!(fixture.get_attacks_left(UNIT), 3);
}

#[test]
fn move_after_attack_keeps_the_movement_points_and_grants_no_second_attack() {
    let mut fixture = create_game(json!({}), OPEN_MAP, ["raider", "wall"], 2);
    fixture.move_unit(UNIT, 1, 0);
    fixture.attack_target(UNIT, ENEMY, Posture::Default);
    assert_eq!(fixture.get_moves_left(UNIT), 2);
    fixture.move_unit(UNIT, 1, 1);
    assert_eq!(
        fixture.get_attack_refusal_code(UNIT, ENEMY, Posture::Default),
        "no_attacks_left"
    );
    fixture.submit_json(json!({"type": "undo"}));
    assert_eq!(
        fixture.get_attack_refusal_code(UNIT, ENEMY, Posture::Default),
        "no_attacks_left"
    );
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "undo"})),
        "nothing_to_undo"
    );
}

#[test]
fn attack_requires_movement_decides_whether_a_unit_attacks_after_a_full_move() {
    for is_required in [true, false] {
        let mut fixture = create_game(
            json!({"attack_requires_movement": is_required}),
            OPEN_MAP,
            ["warrior", "wall"],
            3,
        );
        fixture.move_unit(UNIT, 2, 0);
        let attack = Command::Attack(Attack::new(UNIT, ENEMY));
        assert_eq!(
            fixture
                .get_view()
                .list_legal_commands(RED)
                .contains(&attack),
            !is_required
        );
        assert_eq!(fixture.game.submit(&attack).is_ok(), !is_required);
        assert!(!fixture.get_view().can_act(UNIT));
    }
}

#[test]
fn recruited_captured_fortified_and_waiting_units_have_no_attack() {
    let mut fixture = create_game(
        json!({"attack_requires_movement": false}),
        OPEN_MAP,
        ["champion", "knight"],
        1,
    );
    let [fortified, waiting, ready] =
        [2, 3, 4].map(|y| fixture.spawn_unit_at("berserker", RED, 0, y));
    let city = fixture.add_city(RED, 6, 4);
    fixture.set_gold(RED, 1000);
    fixture.submit_json(json!({"type": "recruit", "city_id": city, "unit_type": "warrior"}));
    let recruit = fixture.get_view().iter_units().last().unwrap().id;
    fixture.submit_json(json!({"type": "resolve_defeat", "attacker_id": UNIT, "target_id": ENEMY, "posture": "capture"}));
    fixture.submit_json(json!({"type": "fortify", "unit_id": fortified}));
    fixture.submit_json(json!({"type": "end_unit_turn", "unit_id": waiting}));
    assert_eq!(
        [recruit, ENEMY, fortified, waiting, ready].map(|id| fixture.get_attacks_left(id)),
        [0, 0, 0, 0, 3]
    );
}

#[test]
fn advance_on_kill_decides_whether_the_attacker_moves_and_a_city_is_always_entered() {
    for (advances, expected_x) in [(true, 1), (false, 0)] {
        let mut fixture = create_game(
            json!({"advance_on_kill": advances}),
            OPEN_MAP,
            ["warrior", "warrior"],
            1,
        );
        let worker = fixture.spawn_unit_at("worker", BLUE, 1, 0);
        fixture.attack_with_result(UNIT, ENEMY, [100, 0]);
        assert_eq!(
            (fixture.get_cell(UNIT), fixture.has_entity(worker)),
            ((expected_x, 0), !advances)
        );

        let conqueror = fixture.spawn_unit_at("warrior", RED, 4, 4);
        let city = fixture.add_city(BLUE, 5, 4);
        fixture.attack_with_result(conqueror, city, [100, 0]);
        assert_eq!(fixture.get_cell(conqueror), (5, 4));
    }
}

#[test]
fn capture_ends_turn_decides_whether_a_capture_costs_an_attack_or_a_move() {
    for posture in [Posture::Capture, Posture::Ransom] {
        for (ends_turn, expected) in [(true, (0, 0)), (false, (2, 1))] {
            let mut fixture = create_game(
                json!({"capture_ends_turn": ends_turn}),
                &[".h..", "...."],
                ["horseman", "worker"],
                1,
            );
            fixture.attack_target(UNIT, ENEMY, posture);
            assert_eq!(
                (fixture.get_moves_left(UNIT), fixture.get_attacks_left(UNIT)),
                expected,
                "{posture:?}"
            );
        }
    }
}

#[test]
fn waiting_unit_heals_and_is_not_fortified() {
    let mut fixture = create_game(json!({}), OPEN_MAP, ["warrior", "wall"], 1);
    fixture.set_hp(UNIT, 50);
    let command = json!({"type": "end_unit_turn", "unit_id": UNIT});
    assert_eq!(
        get_single_event(&fixture.submit_json(command.clone()), "unit_turn_changed")["reason"],
        "waited"
    );
    assert_eq!(fixture.get_refusal_code(command), "no_moves_left");
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "end_unit_turn", "unit_id": ENEMY})),
        "not_your_turn"
    );
    fixture.end_turn();
    assert_eq!(
        fixture
            .preview_attack(ENEMY, UNIT)
            .plan
            .strengths
            .defender
            .get_percent(),
        100
    );
    fixture.end_turns_until(RED);
    assert_eq!(fixture.get_hp(UNIT), 60);
}

#[test]
fn moves_left_and_attacks_left_are_set_independently() {
    let mut fixture = create_game(json!({}), OPEN_MAP, ["warrior", "wall"], 1);
    fixture.attack_and_restore_hp(UNIT, ENEMY);
    for (field, value, expected) in [
        ("moves_left", 7, (7, 0)),
        ("attacks_left", 2, (7, 2)),
        ("moves_left", 1, (1, 2)),
        ("attacks_left", 0, (1, 0)),
    ] {
        fixture.submit_json(json!({"type": "edit_unit_turn", "unit_id": UNIT, field: value}));
        assert_eq!(
            (fixture.get_moves_left(UNIT), fixture.get_attacks_left(UNIT)),
            expected
        );
        assert_eq!(fixture.get_view().has_attack(UNIT), expected.1 > 0);
        assert_eq!(
            fixture
                .get_refusal_code(json!({"type": "edit_unit_turn", "unit_id": UNIT, field: 101})),
            "bad_value"
        );
    }
}

#[test]
fn auto_engage_uses_every_attack_and_a_queued_attack_uses_one() {
    for (order, expected_count) in [
        (json!({"type": "auto_engage", "unit_id": UNIT}), 3),
        (
            json!({"type": "queue_attack", "unit_id": UNIT, "target_id": ENEMY}),
            1,
        ),
    ] {
        let mut fixture = create_game(json!({}), OPEN_MAP, ["berserker", "wall"], 1);
        fixture.submit_json(order);
        let mut waiting = fixture.clone();
        assert_eq!(
            count_events(&fixture.end_turn(), "combat_resolved"),
            expected_count
        );
        waiting.submit_json(json!({"type": "end_unit_turn", "unit_id": UNIT}));
        assert_eq!(count_events(&waiting.end_turn(), "combat_resolved"), 0);
    }
}

#[test]
fn mission_uses_every_attack_and_attacks_after_a_full_move_if_the_balance_allows() {
    for (is_required, city_x, expected_count) in [(true, 2, 3), (true, 3, 0), (false, 3, 3)] {
        let mut fixture = create_game(
            json!({"attack_requires_movement": is_required, "city_max_hp": 1000}),
            OPEN_MAP,
            ["berserker", "worker"],
            7,
        );
        let city = fixture.add_city(BLUE, city_x, 0);
        fixture.submit_json(json!({"type": "attack_city", "unit_ids": [UNIT], "city_id": city}));
        assert_eq!(
            count_events(&fixture.end_turn(), "combat_resolved"),
            expected_count,
            "{is_required}, {city_x}"
        );
    }
}

#[test]
fn standing_orders_and_peers_get_the_effects_of_abilities() {
    let mut fixture = AbilityFixture::from_abilities(
        json!({"fury": {"effects": [{"stat": "strength", "percent": 40}]}}),
        OPEN_MAP,
    );
    fixture.spawn_holder("warrior", RED, [0, 0], &["fury"]);
    fixture.spawn_unit_at("warrior", BLUE, 1, 0);
    let of_peer = Session::from(fixture.game.clone())
        .submit_as(RED, &Command::Attack(Attack::new(UNIT, ENEMY)))
        .unwrap();
    fixture.submit_json(json!({"type": "auto_engage", "unit_id": UNIT}));
    for events in [of_peer, fixture.end_turn()] {
        assert_eq!(
            get_single_event(&events, "combat_resolved")["attacker_strength"]["modifiers"],
            json!([{"source": "ability", "name": "fury", "percent": 40}])
        );
    }
}

#[test]
fn peer_gets_attacks_per_turn_attacks_with_and_without_a_map() {
    for rows in [OPEN_MAP, NO_MAP] {
        let mut session = Session::from(
            create_game(json!({}), rows, ["berserker", "wall"], 1)
                .game
                .clone(),
        );
        let attack = Command::Attack(Attack::new(UNIT, ENEMY));
        let mut waiting = Session::from(session.game().clone());
        assert_eq!(
            [(); 4].map(|()| session.submit_as(RED, &attack).is_ok()),
            [true, true, true, false]
        );
        assert_eq!(session.submit(&attack).is_ok(), rows.is_empty());
        waiting
            .submit_as(RED, &Command::EndUnitTurn { unit_id: UNIT })
            .unwrap();
        assert_eq!(
            waiting.submit_as(RED, &attack).unwrap_err().get_code(),
            "no_moves_left"
        );
    }
}

#[test]
fn peer_cannot_submit_set_up_commands_or_act_for_another_player() {
    let mut session = Session::from(
        create_game(json!({}), NO_MAP, ["warrior", "wall"], 0)
            .game
            .clone(),
    );
    for (command, expected) in [
        (
            json!({"type": "edit_unit_turn", "unit_id": UNIT, "attacks_left": 9}),
            "not_allowed",
        ),
        (
            json!({"type": "add_ability", "unit_id": UNIT, "ability": "any"}),
            "not_allowed",
        ),
        (
            json!({"type": "remove_ability", "unit_id": UNIT, "ability": "any"}),
            "not_allowed",
        ),
        (json!({"type": "set_turn", "turn": 9}), "not_allowed"),
        (
            json!({"type": "attack", "attacker_id": UNIT, "target_id": ENEMY, "attacker_aura_ids": [UNIT]}),
            "not_allowed",
        ),
        (
            json!({"type": "end_unit_turn", "unit_id": ENEMY}),
            "not_yours",
        ),
        (
            json!({"type": "use_ability", "unit_id": ENEMY, "ability": "any"}),
            "not_yours",
        ),
        (
            json!({"type": "promote_unit", "unit_id": ENEMY, "ability": "any"}),
            "not_yours",
        ),
    ] {
        let refusal = session
            .submit_as(RED, &serde_json::from_value(command.clone()).unwrap())
            .unwrap_err();
        assert_eq!(refusal.get_code(), expected, "{command}");
    }
}

#[test]
fn recruitable_types_limit_recruiting_and_the_legal_commands() {
    let mut fixture = create_game(json!({}), OPEN_MAP, ["warrior", "wall"], 7);
    let city_id = fixture.add_city(RED, 3, 3);
    fixture.set_gold(RED, 1000);
    fixture.submit_json(
        json!({"type": "edit_player", "player_id": RED, "recruitable_types": ["Worker"]}),
    );
    let mut commands = fixture.get_view().list_legal_commands(RED);
    commands.retain(|command| matches!(command, Command::Recruit { .. }));
    assert_eq!(
        commands,
        [Command::Recruit {
            city_id,
            unit_type: "worker".into()
        }]
    );
    assert_eq!(
        fixture.get_refusal_code(
            json!({"type": "recruit", "city_id": city_id, "unit_type": "warrior"})
        ),
        "cannot_recruit"
    );
    assert_eq!(
        fixture.get_refusal_code(
            json!({"type": "edit_player", "player_id": RED, "recruitable_types": ["champion"]})
        ),
        "cannot_recruit"
    );
}

#[test]
fn set_turn_only_increases_and_expires_due_offers() {
    for rows in [OPEN_MAP, NO_MAP] {
        let mut fixture = create_game(json!({}), rows, ["warrior", "worker"], 1);
        let offer = fixture.demand_ransom(UNIT, ENEMY);
        fixture.submit_json(json!({"type": "set_turn", "turn": offer.expires_turn - 1}));
        assert_eq!(fixture.count_offers(), 1);
        fixture.submit_json(json!({"type": "set_turn", "turn": offer.expires_turn}));
        assert_eq!(
            (fixture.count_offers(), fixture.get_unit(ENEMY).owner),
            (0, RED)
        );
        assert_eq!(
            fixture.get_refusal_code(json!({"type": "set_turn", "turn": 1})),
            "bad_value"
        );
    }
}
