//! Movement, turn order, healing, the economy and elimination.

use serde_json::json;
use spoils::war::Posture;
use spoils::{Cell, Command, PlayerId};

use crate::support::{
    BLUE, GREEN, GameFixture, RED, create_rules_json, get_single_event, list_event_types,
};

#[test]
fn unit_with_any_moves_left_can_enter_one_more_cell() {
    let mut fixture = GameFixture::from_rows(&["h..h."]);
    let warrior = fixture.spawn_unit_at("warrior", RED, 1, 0);
    assert_eq!(fixture.get_move_refusal_code(warrior, 4, 0), "unreachable");
    let moved = get_single_event(&fixture.move_unit(warrior, 3, 0), "unit_moved");
    assert_eq!(
        (&moved["path"], &moved["moves_left"]),
        (&json!([[1, 0], [2, 0], [3, 0]]), &json!(0))
    );
    assert_eq!(
        fixture.get_move_refusal_code(warrior, 4, 0),
        "no_moves_left"
    );
}

#[test]
fn units_pass_through_own_units_and_stack_one_per_slot() {
    let mut fixture = GameFixture::from_rows(&["......~"]);
    let horseman = fixture.spawn_unit_at("horseman", RED, 0, 0);
    fixture.spawn_unit_at("warrior", RED, 1, 0);
    fixture.spawn_unit_at("worker", RED, 2, 0);
    fixture.spawn_unit_at("worker", BLUE, 3, 0);
    assert_eq!(
        fixture.game.get_view().list_reachable_cells(horseman),
        [Cell(2, 0)]
    );
    assert_eq!(
        fixture
            .game
            .get_view()
            .find_path(horseman, Cell(3, 0))
            .len(),
        4
    );
    assert_eq!(fixture.game.get_view().find_path(horseman, Cell(4, 0)), []);
    for (x, code) in [
        (0, "occupied"),
        (1, "occupied"),
        (3, "occupied"),
        (4, "unreachable"),
        (6, "impassable"),
        (7, "off_map"),
    ] {
        assert_eq!(fixture.get_move_refusal_code(horseman, x, 0), code);
    }
}

#[test]
fn players_act_in_id_order() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    let warrior = fixture.spawn_unit_at("warrior", BLUE, 0, 0);
    assert_eq!(
        fixture.get_move_refusal_code(warrior, 1, 0),
        "not_your_turn"
    );
    let turns = [(); 4]
        .map(|()| get_single_event(&fixture.end_turn(), "turn_started"))
        .map(|e| json!([e["turn"], e["player_id"]]));
    assert_eq!(json!(turns), json!([[1, 2], [1, 3], [2, 1], [2, 2]]));
}

#[test]
fn undo_reverts_moves_until_another_command_runs() {
    let mut fixture = GameFixture::from_rows(&["....."]);
    let (horseman, enemy) = (
        fixture.spawn_unit_at("horseman", RED, 0, 0),
        fixture.spawn_unit_at("warrior", BLUE, 3, 0),
    );
    let start = fixture.game.state_hash();
    fixture.move_unit(horseman, 1, 0);
    fixture.move_unit(horseman, 2, 0);
    let mut fought = fixture.clone();
    fought.attack_target(horseman, enemy, Posture::Default);
    assert_eq!(
        fought.get_refusal_code(json!({"type": "undo"})),
        "nothing_to_undo"
    );

    fixture.submit_command(Command::Undo {});
    assert_eq!(
        (fixture.get_cell(horseman), fixture.get_moves_left(horseman)),
        ((1, 0), 3)
    );
    fixture.submit_command(Command::Undo {});
    assert_eq!(fixture.game.state_hash(), start);
}

#[test]
fn resting_units_and_cities_heal() {
    let mut fixture = GameFixture::from_rows(&["....."]);
    let city = fixture.add_city(RED, 0, 0);
    let units = [0, 1, 2].map(|x| fixture.spawn_unit_at("warrior", RED, x, 0));
    units.iter().for_each(|&unit| fixture.set_hp(unit, 50));
    fixture.submit_json(json!({"type": "edit_city", "city_id": city, "hp": 137}));
    fixture.move_unit(units[2], 3, 0);
    fixture.end_turns_until(RED);
    assert_eq!(units.map(|unit| fixture.get_unit(unit).hp), [70, 60, 50]);
    assert_eq!(fixture.game.get_view().get_city(city).unwrap().hp, 140);
}

#[test]
fn every_player_collects_income_from_round_2() {
    let mut fixture = GameFixture::from_rows(&["...."]);
    for (player, x) in [(RED, 0), (GREEN, 3)] {
        fixture.add_city(player, x, 0);
        fixture.spawn_unit_at("worker", player, x, 0);
    }
    for expected in [0, 12, 24] {
        fixture.end_turns_until(GREEN);
        assert_eq!(
            (fixture.get_gold(RED), fixture.get_gold(GREEN)),
            (expected, expected)
        );
    }
}

#[test]
fn recruit_uses_a_legal_cell_and_charges_the_multiplied_cost() {
    let mut fixture = GameFixture::from_rows(&[".~"]);
    let city = fixture.add_city(RED, 0, 0);
    let recruit = |unit_type| json!({"type": "recruit", "city_id": city, "unit_type": unit_type});
    assert_eq!(
        fixture.get_refusal_code(recruit("warrior")),
        "not_enough_gold"
    );
    fixture.set_gold(RED, 210);
    assert_eq!(
        fixture.get_refusal_code(recruit("champion")),
        "cannot_recruit"
    );
    assert_eq!(
        get_single_event(&fixture.submit_json(recruit("warrior")), "unit_recruited")["cell"],
        json!([0, 0])
    );
    assert_eq!(
        get_single_event(&fixture.submit_json(recruit("galley")), "unit_recruited")["cell"],
        json!([1, 0])
    );
    assert_eq!(
        (
            fixture.get_refusal_code(recruit("warrior")),
            fixture.get_gold(RED)
        ),
        ("no_room", 60)
    );
}

#[test]
fn found_city_requires_the_minimum_city_distance() {
    let mut fixture = GameFixture::from_rows(&["....."]);
    fixture.add_city(BLUE, 0, 0);
    let founder = fixture.spawn_unit_at("founder", RED, 2, 0);
    let found = json!({"type": "found_city", "unit_id": founder});
    assert_eq!(fixture.get_refusal_code(found.clone()), "city_too_close");
    fixture.move_unit(founder, 3, 0);
    let events = fixture.submit_json(found);
    assert_eq!(list_event_types(&events), ["city_founded", "unit_removed"]);
    assert_eq!(
        get_single_event(&events, "city_founded")["city_name"],
        "Red 1"
    );
}

#[test]
fn disabled_economy_prevents_recruiting_founding_and_income() {
    let mut fixture = GameFixture::with_balance(json!({"economy": false})).with_map(&["....."]);
    let (city, founder) = (
        fixture.add_city(RED, 0, 0),
        fixture.spawn_unit_at("founder", RED, 4, 0),
    );
    fixture.set_gold(RED, 500);
    assert_eq!(
        fixture
            .get_refusal_code(json!({"type": "recruit", "city_id": city, "unit_type": "warrior"})),
        "economy_off"
    );
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "found_city", "unit_id": founder})),
        "economy_off"
    );
    fixture.end_turns_until(RED);
    assert_eq!(fixture.get_gold(RED), 500);
}

#[test]
fn elimination_follows_the_configured_condition() {
    for (elimination, after_city, after_both) in [
        ("last_city", true, true),
        ("last_unit", false, true),
        ("never", false, false),
    ] {
        let mut fixture =
            GameFixture::with_balance(json!({"elimination": elimination})).with_map(&["...."]);
        let (city, warrior) = (
            fixture.add_city(BLUE, 1, 0),
            fixture.spawn_unit_at("warrior", BLUE, 2, 0),
        );
        let champion = fixture.spawn_unit_at("champion", RED, 0, 0);
        fixture.attack_target(champion, city, Posture::Default);
        assert_eq!(
            fixture.game.get_view().get_player(BLUE).unwrap().eliminated,
            after_city,
            "{elimination}"
        );
        fixture.end_turns_until(RED);
        if fixture.has_entity(warrior) {
            fixture.attack_target(champion, warrior, Posture::Default);
        }
        assert_eq!(
            fixture.game.get_view().get_player(BLUE).unwrap().eliminated,
            after_both,
            "{elimination}"
        );
    }
}

#[test]
fn captive_last_unit_prevents_elimination_until_it_is_captured() {
    let mut fixture = GameFixture::with_balance(json!({})).with_map(&["..."]);
    fixture.submit_command(Command::EliminatePlayer { player_id: GREEN });
    let (warrior, worker) = (
        fixture.spawn_unit_at("warrior", RED, 0, 0),
        fixture.spawn_unit_at("worker", BLUE, 1, 0),
    );
    let offer = fixture.demand_ransom(warrior, worker);
    assert!(!fixture.game.get_view().is_over());
    let events = fixture.submit_command(Command::RefuseRansom { offer_id: offer.id });
    assert_eq!(
        list_event_types(&events)[2..],
        ["player_eliminated", "game_over"]
    );
    assert_eq!(fixture.game.get_view().get_winner_id(), Some(RED));
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "end_turn"})),
        "game_over"
    );
}

#[test]
fn eliminating_the_active_player_starts_exactly_one_turn() {
    for by_order in [false, true] {
        let mut fixture = GameFixture::with_balance(json!({})).with_map(&[".."]);
        let (warrior, champion) = (
            fixture.spawn_unit_at("warrior", RED, 0, 0),
            fixture.spawn_unit_at("champion", BLUE, 1, 0),
        );
        let events = if by_order {
            fixture.submit_json(
                json!({"type": "queue_attack", "unit_id": warrior, "target_id": champion}),
            );
            fixture.end_turn()
        } else {
            fixture.attack_target(warrior, champion, Posture::Default)
        };
        assert_eq!(
            get_single_event(&events, "turn_started")["player_id"],
            BLUE.0
        );
    }
}

#[test]
fn losses_do_not_eliminate_without_a_map() {
    let mut fixture = GameFixture::with_balance(json!({}));
    let (warrior, worker) = (
        fixture.spawn_unit("warrior", RED),
        fixture.spawn_unit("worker", BLUE),
    );
    fixture.attack_target(warrior, worker, Posture::Destroy);
    fixture.end_turn();
    assert_eq!(
        (
            fixture.game.get_view().iter_living_players().count(),
            fixture.game.get_view().get_current_player_id()
        ),
        (3, PlayerId::NONE)
    );
}

#[test]
fn rule_and_map_changes_are_refused_if_they_invalidate_a_unit() {
    let mut fixture = GameFixture::from_rows(&["..~"]);
    let worker = fixture.spawn_unit_at("worker", RED, 1, 0);
    let create_rules_command = |change: fn(&mut serde_json::Value)| {
        let mut rules = create_rules_json(json!({}));
        change(&mut rules);
        json!({"type": "set_rules", "rules": rules})
    };
    assert_eq!(
        fixture.get_refusal_code(create_rules_command(
            |rules| rules["units"] = json!({"ogre": {"attack": 1, "defense": 1}})
        )),
        "type_in_use"
    );
    assert_eq!(
        fixture.get_refusal_code(create_rules_command(
            |rules| rules["units"]["worker"]["domain"] = json!("water")
        )),
        "impassable"
    );
    assert_eq!(
        fixture
            .get_refusal_code(json!({"type": "set_terrain", "cell": [1, 0], "terrain": "water"})),
        "impassable"
    );
    let small = json!({"grid": "hex_rows", "legend": {".": "plains"}, "rows": ["."]});
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "set_map", "map": small})),
        "off_map"
    );

    fixture.submit_json(create_rules_command(|rules| {
        rules["units"]["aaa"] = json!({"attack": 1, "defense": 1});
        rules["units"]["worker"]["max_hp"] = json!(40);
    }));
    assert_eq!(
        (
            fixture.get_unit_type_id(worker),
            fixture.get_unit(worker).hp,
            fixture.get_cell(worker)
        ),
        ("worker", 40, (1, 0))
    );
}

#[test]
fn authorization_refuses_foreign_and_setup_commands() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    let (warrior, worker) = (
        fixture.spawn_unit_at("warrior", RED, 0, 0),
        fixture.spawn_unit_at("worker", BLUE, 1, 0),
    );
    let offer = fixture.demand_ransom(warrior, worker);
    let get_code = |player, command| {
        fixture
            .game
            .get_view()
            .authorize_command(player, &serde_json::from_value(command).unwrap())
            .unwrap_err()
            .get_code()
    };
    assert_eq!(
        get_code(BLUE, json!({"type": "fortify", "unit_id": warrior})),
        "not_yours"
    );
    assert_eq!(
        get_code(RED, json!({"type": "refuse_ransom", "offer_id": offer.id})),
        "not_yours"
    );
    assert_eq!(get_code(BLUE, json!({"type": "end_turn"})), "not_your_turn");
    assert_eq!(
        get_code(
            RED,
            json!({"type": "edit_player", "player_id": RED, "gold": 99})
        ),
        "not_allowed"
    );
    let boosted = json!({"type": "attack", "attacker_id": warrior, "target_id": worker, "attacker_modifiers": {"Cheat": 500}});
    assert_eq!(get_code(RED, boosted), "not_allowed");
}

#[test]
fn attack_cells_require_a_remaining_move() {
    let mut fixture = GameFixture::from_rows(&["......"]);
    let warrior = fixture.spawn_unit_at("warrior", RED, 1, 0);
    let near = fixture.spawn_unit_at("worker", BLUE, 3, 0);
    assert_eq!(
        fixture.game.get_view().list_attack_cells(warrior, near),
        [Cell(2, 0)]
    );
    fixture.move_unit(warrior, 2, 0);
    assert_eq!(
        fixture.game.get_view().list_attack_cells(warrior, near),
        [Cell(2, 0)]
    );

    let slow = fixture.spawn_unit_at("warrior", RED, 0, 0);
    fixture.attack_target(warrior, near, Posture::Destroy);
    let archer = fixture.spawn_unit_at("archer", RED, 3, 0);
    let far = fixture.spawn_unit_at("worker", BLUE, 5, 0);
    let cells = fixture.game.get_view().list_attack_cells(archer, far);
    assert_eq!(
        cells,
        [Cell(3, 0), Cell(4, 0)],
        "the current cell must be first"
    );
    assert_eq!(
        fixture.game.get_view().list_attack_cells(warrior, far),
        [],
        "the unit has already attacked"
    );
    assert_eq!(
        fixture.game.get_view().list_attack_cells(slow, archer),
        [],
        "the target is an own unit"
    );

    let mut fixture = GameFixture::from_rows(&["...."]);
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    let worker = fixture.spawn_unit_at("worker", BLUE, 3, 0);
    assert_eq!(
        fixture.game.get_view().list_attack_cells(warrior, worker),
        [],
        "no move left"
    );
}

#[test]
fn founding_with_the_last_unit_does_not_eliminate() {
    let mut fixture =
        GameFixture::with_balance(json!({"elimination": "last_unit"})).with_map(&[".."]);
    let founder = fixture.spawn_unit_at("founder", RED, 0, 0);
    let events = fixture.submit_json(json!({"type": "found_city", "unit_id": founder}));
    assert_eq!(list_event_types(&events), ["city_founded", "unit_removed"]);
}

#[test]
fn unit_edit_is_refused_without_a_legal_cell() {
    let mut fixture = GameFixture::from_rows(&["."]);
    let (warrior, worker) = (
        fixture.spawn_unit("warrior", RED),
        fixture.spawn_unit("worker", RED),
    );
    let edit = |field: &str, value| json!({"type": "edit_unit", "unit_id": warrior, field: value});
    for change in [
        edit("unit_type", json!("galley")),
        edit("unit_type", json!("worker")),
        edit("owner", json!(BLUE)),
    ] {
        assert_eq!(fixture.get_refusal_code(change), "no_room");
    }
    fixture.submit_json(edit("unit_type", json!("archer")));
    fixture.submit_command(Command::RemoveUnit { unit_id: worker });
    fixture.submit_json(edit("owner", json!(BLUE)));
    assert_eq!(
        (
            fixture.get_unit_type_id(warrior),
            fixture.get_unit(warrior).owner
        ),
        ("archer", BLUE)
    );
}

#[test]
fn commands_accept_numeric_seed_and_controller() {
    let get_hash_after = |command| {
        let mut fixture = GameFixture::without_map();
        fixture.submit_json(command);
        fixture.game.state_hash()
    };
    let seed = |seed| get_hash_after(json!({"type": "set_seed", "seed": seed}));
    assert_eq!(seed(json!(5)), seed(json!("5")));
    let controller = |value| {
        get_hash_after(json!({"type": "edit_player", "player_id": RED, "controller": value}))
    };
    assert_eq!(controller(json!(2)), controller(json!("external")));
}

#[test]
fn invalid_player_name_is_refused() {
    for name in ["", "bell\u{7}", "tab\u{b}", &"x".repeat(201)] {
        assert_eq!(
            GameFixture::without_map()
                .get_refusal_code(json!({"type": "add_player", "name": name})),
            "bad_value"
        );
    }
}
