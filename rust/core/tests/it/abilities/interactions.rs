//! Abilities and turn control together with orders, threats, captures and the advance.

use serde_json::json;
use spoils::Cell;
use spoils::war::Posture;

use super::fixture::{AbilityFixture, OPEN_MAP};
use crate::support::*;

fn create_status_fixture(stat: &str) -> AbilityFixture {
    AbilityFixture::from_abilities(
        json!({"stunned": {"effects": [{"stat": stat, "set": 0}]}}),
        OPEN_MAP,
    )
}

#[test]
fn free_captures_stop_when_the_movement_points_run_out() {
    let balance =
        json!({"combat_balance": {"capture_ends_turn": false, "attack_requires_movement": false}});
    let mut fixture = AbilityFixture::new(balance, OPEN_MAP);
    let warrior = fixture.spawn_unit("warrior", RED);
    for x in 1..8 {
        fixture.spawn_unit_at("worker", BLUE, x, 0);
    }
    fixture.submit_json(json!({"type": "auto_engage", "unit_id": warrior, "posture": "capture"}));
    assert_eq!(count_events(&fixture.end_turn(), "unit_captured"), 3);
}

#[test]
fn standing_orders_outlast_a_status_effect() {
    for stat in ["attack", "attacks_per_turn", "movement"] {
        let mut fixture = create_status_fixture(stat);
        let city_id = fixture.add_city(BLUE, 7, 0);
        let unit_ids = [0, 1, 2, 3, 4].map(|y| fixture.spawn_unit_at("warrior", RED, 0, y));
        fixture.submit_json(
            json!({"type": "attack_city", "unit_ids": [unit_ids[0]], "city_id": city_id}),
        );
        fixture.submit_json(json!({"type": "order_move", "unit_id": unit_ids[1], "cell": [7, 4]}));
        fixture.submit_json(
            json!({"type": "form_squad", "unit_ids": unit_ids[2..], "city_id": city_id}),
        );
        fixture.add_player_ability(RED, "stunned", 1);
        fixture.end_turns_until(RED);
        fixture.end_turn();
        assert_eq!(
            unit_ids.map(|id| fixture.has_order(id) && fixture.get_cell(id).0 > 0),
            [true; 5],
            "{stat}"
        );
    }
}

#[test]
fn unit_that_moves_or_fires_threatens_from_its_cell_after_moving() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), &["......"]);
    let warrior = fixture.spawn_holder("warrior", RED, [0, 0], &["setup"]);
    fixture.move_unit(warrior, 1, 0);
    fixture.end_turn();
    assert_eq!(
        fixture.get_view().list_threatened_cells(BLUE),
        [0, 2, 3].map(|x| Cell(x, 0))
    );
}

#[test]
fn area_trigger_applies_although_its_holder_dies_in_the_combat() {
    let mut fixture = AbilityFixture::from_abilities(create_abilities_json(), OPEN_MAP);
    let bomber = fixture.spawn_holder("warrior", RED, [0, 0], &["blast", "reckless"]);
    let [target, neighbor] = [1, 2].map(|x| fixture.spawn_unit_at("warrior", BLUE, x, 0));
    fixture.set_hp(bomber, 50);
    fixture.attack_target(bomber, target, Posture::Default);
    assert_eq!(
        (fixture.has_entity(bomber), fixture.get_hp(neighbor)),
        (false, 50)
    );
}

#[test]
fn unit_with_no_movement_by_an_ability_does_not_advance() {
    let mut fixture = create_status_fixture("movement");
    let (champion, target) = (
        fixture.spawn_holder("champion", RED, [0, 0], &["stunned"]),
        fixture.spawn_unit_at("warrior", BLUE, 1, 0),
    );
    fixture.attack_target(champion, target, Posture::Default);
    assert_eq!(
        (fixture.has_entity(target), fixture.get_cell(champion)),
        (false, (0, 0))
    );
}
