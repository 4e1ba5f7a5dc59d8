//! Zones of control, `strict_move_cost`, and the edge cases of routes.

use serde_json::{Value, json};
use spoils::map::Grid;
use spoils::view::RoutePlan;
use spoils::war::Posture;
use spoils::{Cell, Id};

use super::{create_fixture, create_patch, create_square_fixture, to_cells};
use crate::support::{BLUE, GameFixture, RED, count_events};

/// Returns a game in which Red's horseman at (0, 0) can ride past the cell (2, 1).
fn create_zone_fixture(balance: Value) -> (GameFixture, Id) {
    let mut fixture = create_fixture(
        create_patch(balance),
        Grid::Square8,
        &["......", "^^.^^^", "^^.^^^"],
    );
    let horseman = fixture.spawn_unit_at("horseman", RED, 0, 0);
    (fixture, horseman)
}

fn get_max_reachable_x(fixture: &GameFixture, unit_id: Id) -> Option<i32> {
    let cells = fixture.game.get_view().list_reachable_cells(unit_id);
    cells.into_iter().map(|Cell(x, _)| x).max()
}

#[test]
fn each_zone_rule_ends_the_move_on_its_own_cell() {
    for (rule, expected_x) in [("none", 4), ("stop_on_entry", 1), ("stop_between", 2)] {
        let (mut fixture, horseman) = create_zone_fixture(json!({"zone_of_control": rule}));
        fixture.spawn_unit_at("warrior", BLUE, 2, 1);
        assert_eq!(
            get_max_reachable_x(&fixture, horseman),
            Some(expected_x),
            "{rule}"
        );
        assert_eq!(
            fixture.get_move_refusal_code(horseman, expected_x + 1, 0),
            "unreachable"
        );
        fixture.move_unit(horseman, expected_x, 0);
        assert_eq!(fixture.get_moves_left(horseman), 0, "{rule}");
    }
}

#[test]
fn captive_and_unit_under_safe_conduct_exert_no_zone() {
    let (mut fixture, horseman) = create_zone_fixture(json!({"zone_of_control": "stop_on_entry"}));
    let knight = fixture.spawn_unit_at("knight", BLUE, 2, 1);
    let champion = fixture.spawn_unit_at("champion", RED, 2, 2);
    assert_eq!(get_max_reachable_x(&fixture, horseman), Some(1));
    fixture.set_hp(knight, 1);
    let offer = fixture.demand_ransom(champion, knight);
    assert_eq!(get_max_reachable_x(&fixture, horseman), Some(4));
    assert_eq!(fixture.game.get_view().list_threatened_cells(RED), []);
    fixture.pay_ransom(offer);
    assert_eq!(fixture.get_cell(knight), (1, 0));
    assert_eq!(get_max_reachable_x(&fixture, horseman), Some(4));
}

#[test]
fn halted_unit_attacks_only_if_attacks_need_no_movement() {
    for needs_movement in [false, true] {
        let (mut fixture, horseman) = create_zone_fixture(
            json!({"zone_of_control": "stop_on_entry", "attack_requires_movement": needs_movement}),
        );
        let warrior = fixture.spawn_unit_at("warrior", BLUE, 2, 1);
        let cells = fixture.game.get_view().list_attack_cells(horseman, warrior);
        fixture.move_unit(horseman, 1, 0);
        if needs_movement {
            assert_eq!(cells, []);
            assert_eq!(
                fixture.get_attack_refusal_code(horseman, warrior, Posture::Default),
                "no_moves_left"
            );
        } else {
            assert_eq!(cells, [Cell(1, 0)]);
            let events = fixture.attack_target(horseman, warrior, Posture::Default);
            assert_eq!(count_events(&events, "combat_resolved"), 1);
        }
    }
}

fn create_strict_fixture(rows: &[&str]) -> GameFixture {
    let mut patch = create_patch(json!({"strict_move_cost": true}));
    patch["terrain"]["hills"]["move_cost"] = 3.into();
    create_fixture(patch, Grid::Square4, rows)
}

#[test]
fn strict_cost_above_movement_is_impassable_until_movement_rises() {
    let mut fixture = create_strict_fixture(&["..h."]);
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    assert_eq!(fixture.game.get_view().find_path(warrior, Cell(3, 0)), []);
    assert_eq!(fixture.get_move_refusal_code(warrior, 2, 0), "impassable");
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "order_move", "unit_id": warrior, "cell": [3, 0]})),
        "no_route"
    );
    fixture.submit_json(json!({"type": "set_stat", "id": warrior, "stat": "movement", "value": 3}));
    let route = fixture.game.get_view().plan_route(warrior, Cell(3, 0));
    assert_eq!(route.stops, to_cells([(1, 0), (2, 0), (3, 0)]));
}

#[test]
fn winner_does_not_advance_onto_terrain_above_its_strict_movement() {
    let mut fixture = create_strict_fixture(&[".h"]);
    let champion = fixture.spawn_unit_at("champion", RED, 0, 0);
    let warrior = fixture.spawn_unit_at("warrior", BLUE, 1, 0);
    fixture.set_hp(warrior, 1);
    fixture.attack_target(champion, warrior, Posture::Default);
    assert_eq!(
        (fixture.has_entity(warrior), fixture.get_cell(champion)),
        (false, (0, 0))
    );
}

#[test]
fn ai_leaves_terrain_that_it_could_not_enter() {
    let mut fixture = create_strict_fixture(&["h.........."]);
    let champion = fixture.spawn_unit_at("champion", RED, 0, 0);
    fixture.add_city(BLUE, 10, 0);
    crate::support::play_ai_turn(&mut fixture, "warlord");
    assert_eq!(fixture.get_cell(champion), (2, 0));
}

#[test]
fn route_counts_from_the_next_turn_in_which_the_unit_can_move() {
    let mut fixture = create_square_fixture(&["......"]);
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    fixture.move_unit(warrior, 2, 0);
    let get_stops = |fixture: &GameFixture| {
        fixture
            .game
            .get_view()
            .plan_route(warrior, Cell(5, 0))
            .stops
    };
    assert_eq!(get_stops(&fixture), to_cells([(2, 0), (4, 0), (5, 0)]));
    fixture.end_turn();
    assert_eq!(get_stops(&fixture), to_cells([(4, 0), (5, 0)]));
}

#[test]
fn route_to_own_cell_takes_no_turn_and_invalid_input_has_no_route() {
    let mut fixture = create_square_fixture(&["..^"]);
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    let view = fixture.game.get_view();
    let expected = RoutePlan {
        cells: vec![Cell(0, 0)],
        ..RoutePlan::default()
    };
    assert_eq!(view.plan_route(warrior, Cell(0, 0)), expected);
    for (unit_id, cell) in [
        (warrior, Cell(2, 0)),
        (warrior, Cell(9, 9)),
        (Id(99), Cell(1, 0)),
    ] {
        assert_eq!(view.plan_route(unit_id, cell), RoutePlan::default());
    }
}

#[test]
fn route_on_open_terrain_follows_the_straight_line() {
    let mut fixture = create_square_fixture(&["........."; 9]);
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    let cells = fixture
        .game
        .get_view()
        .plan_route(warrior, Cell(8, 8))
        .cells;
    assert_eq!(cells.len(), 17);
    assert!(
        cells.iter().all(|Cell(x, y)| x.abs_diff(*y) <= 1),
        "{cells:?}"
    );
}

#[test]
fn route_search_supports_the_maximum_movement_and_cost() {
    for is_strict in [false, true] {
        let mut patch = create_patch(
            json!({"strict_move_cost": is_strict, "zone_of_control": "stop_on_entry"}),
        );
        patch["terrain"]["plains"]["move_cost"] = 51.into();
        patch["terrain"]["hills"]["move_cost"] = 100.into();
        patch["units"]["warrior"]["movement"] = 100.into();
        let mut fixture = create_fixture(patch, Grid::Square4, &["hh.hhh", "hh.hhh"]);
        let warrior = fixture.spawn_unit_at("warrior", RED, 2, 0);
        assert_eq!(
            fixture
                .game
                .get_view()
                .plan_route(warrior, Cell(5, 0))
                .turn_count,
            3
        );
    }
}

#[test]
fn enclosed_goal_on_a_large_map_has_no_route() {
    let row = ".".repeat(200);
    let mut fixture = create_square_fixture(&[row.as_str(); 200]);
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    fixture.spawn_unit_at("warrior", BLUE, 198, 199);
    assert_eq!(
        fixture
            .game
            .get_view()
            .plan_route(warrior, Cell(199, 199))
            .turn_count,
        199
    );
    fixture.spawn_unit_at("warrior", BLUE, 199, 198);
    assert_eq!(
        fixture.game.get_view().plan_route(warrior, Cell(199, 199)),
        RoutePlan::default()
    );
}

#[test]
fn threatened_cells_skip_the_gap_between_two_weapons() {
    let mut patch = create_patch(json!({}));
    patch["units"]["tower"]["weapons"] =
        json!({"pike": {"range": 1}, "mortar": {"min_range": 3, "range": 4}});
    let mut fixture = create_fixture(patch, Grid::Square4, &["......"]);
    fixture.spawn_unit_at("tower", BLUE, 0, 0);
    assert_eq!(
        fixture.game.get_view().list_threatened_cells(RED),
        to_cells([(1, 0), (3, 0), (4, 0)])
    );
}

#[test]
fn capture_that_costs_a_step_obeys_zones_of_control() {
    for (rule, expected_moves) in [("none", 3), ("stop_on_entry", 0)] {
        let (mut fixture, horseman) =
            create_zone_fixture(json!({"zone_of_control": rule, "capture_ends_turn": false}));
        fixture.spawn_unit_at("warrior", BLUE, 2, 1);
        let worker = fixture.spawn_unit_at("worker", BLUE, 1, 0);
        fixture.attack_target(horseman, worker, Posture::Capture);
        assert_eq!(fixture.get_moves_left(horseman), expected_moves, "{rule}");
    }
}

#[test]
fn threatened_cells_use_the_range_that_terrain_gives_at_the_origin() {
    let mut patch = create_patch(json!({"attack_requires_movement": false}));
    patch["abilities"] = json!({"vantage": {"effects": [{"stat": "range", "add": 2}]}});
    patch["terrain"]["hills"]["abilities"] = json!(["vantage"]);
    let mut fixture = create_fixture(patch, Grid::Square4, &[".h......"]);
    fixture.spawn_unit_at("archer", BLUE, 0, 0);
    assert_eq!(
        fixture.game.get_view().list_threatened_cells(RED).last(),
        Some(&Cell(5, 0))
    );
}
