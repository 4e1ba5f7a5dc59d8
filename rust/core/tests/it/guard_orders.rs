//! The `guard` order.

use serde_json::json;
use spoils::Id;

use crate::support::*;

/// Red's guard is on (0, 0), and Blue's warrior on (`enemy_x`, 0).
fn create_guard_fixture(unit_type: &str, radius: u32, enemy_x: i32) -> (GameFixture, Id, Id) {
    let mut fixture = GameFixture::from_rows(&["......"]);
    let (guard, enemy) = (
        fixture.spawn_unit(unit_type, RED),
        fixture.spawn_unit_at("warrior", BLUE, enemy_x, 0),
    );
    fixture.submit_json(json!({"type": "order_guard", "unit_id": guard, "radius": radius}));
    fixture.game = reload_game(&fixture.game);
    (fixture, guard, enemy)
}

#[test]
fn unit_that_holds_its_position_attacks_only_from_it_and_never_advances() {
    for (enemy_x, is_killed) in [(1, true), (2, false)] {
        let (mut fixture, guard, enemy) = create_guard_fixture("champion", 0, enemy_x);
        fixture.end_turn();
        assert_eq!(
            (
                fixture.get_cell(guard),
                fixture.has_entity(enemy),
                fixture.has_order(guard)
            ),
            ((0, 0), !is_killed, true)
        );
    }
}

#[test]
fn guard_attacks_from_within_its_radius_and_then_returns() {
    for (radius, expected_x) in [(1, 1), (2, 2)] {
        let (mut fixture, guard, enemy) = create_guard_fixture("champion", radius, 2);
        fixture.end_turns_until(RED);
        assert_eq!(
            (fixture.get_cell(guard), fixture.has_entity(enemy)),
            ((expected_x, 0), false)
        );
        fixture.end_turn();
        assert_eq!(fixture.get_cell(guard), (0, 0));
    }
}

#[test]
fn guard_ignores_an_enemy_that_it_could_reach_only_by_leaving_its_radius() {
    let (mut fixture, ..) = create_guard_fixture("horseman", 1, 3);
    assert_eq!(list_event_types(&fixture.end_turn()), ["turn_started"]);
}

#[test]
fn guard_walks_to_a_distant_post_and_an_invalid_post_is_refused() {
    let mut fixture = GameFixture::from_rows(&["....^."]);
    let guard = fixture.spawn_unit("warrior", RED);
    let create_command = |x, radius| json!({"type": "order_guard", "unit_id": guard, "cell": [x, 0], "radius": radius});
    let codes = [(4, 0), (5, 0), (9, 0), (3, 101)]
        .map(|(x, radius)| fixture.get_refusal_code(create_command(x, radius)));
    assert_eq!(codes, ["impassable", "no_route", "off_map", "bad_value"]);
    fixture.submit_json(create_command(3, 0));
    fixture.end_turns_until(RED);
    fixture.end_turn();
    assert_eq!(fixture.get_cell(guard), (3, 0));
}

#[test]
fn guard_does_not_conquer_a_city_outside_its_radius() {
    let (mut fixture, guard, _) = create_guard_fixture("champion", 0, 5);
    fixture.add_city(BLUE, 1, 0);
    fixture.end_turn();
    assert_eq!(fixture.get_cell(guard), (0, 0));
}
