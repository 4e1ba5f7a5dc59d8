//! Units that the rules place are not stranded.

use serde_json::json;
use spoils::Id;
use spoils::map::Grid;
use spoils::war::Posture;

use super::{create_fixture, create_patch, create_square_fixture};
use crate::support::{BLUE, GameFixture, RED, get_single_event};

fn recruit_unit(fixture: &mut GameFixture, city_id: Id, unit_type: &str) -> (i32, i32) {
    fixture.set_gold(RED, 1_000);
    let events =
        fixture.submit_json(json!({"type": "recruit", "city_id": city_id, "unit_type": unit_type}));
    serde_json::from_value(get_single_event(&events, "unit_recruited")["cell"].take()).unwrap()
}

#[test]
fn recruited_ship_spawns_in_the_largest_adjacent_region() {
    for (row, city_x, sea_x) in [("~~~.~~", 3, 2), ("~~.~~~", 2, 3)] {
        let mut fixture = create_square_fixture(&[row]);
        let city = fixture.add_city(RED, city_x, 0);
        assert_eq!(recruit_unit(&mut fixture, city, "galley"), (sea_x, 0));
        assert_eq!(
            recruit_unit(&mut fixture, city, "galley"),
            (2 * city_x - sea_x, 0)
        );
    }
}

#[test]
fn recruit_embarks_only_if_no_land_is_free() {
    let mut patch = create_patch(json!({}));
    patch["units"]["warrior"]["movement_class"] = "foot".into();
    patch["terrain"]["water"]["move_cost"] = json!({"foot": 2});
    let mut fixture = create_fixture(patch, Grid::Square4, &["..~"]);
    let city = fixture.add_city(RED, 1, 0);
    assert_eq!(
        [(); 3].map(|()| recruit_unit(&mut fixture, city, "warrior")),
        [(1, 0), (0, 0), (2, 0)]
    );
}

#[test]
fn ransomed_unit_returns_to_a_cell_connected_to_its_city() {
    let mut fixture = create_square_fixture(&[".~.~....", "~~.~....", "........"]);
    fixture.add_city(BLUE, 2, 0);
    for y in [0, 1] {
        fixture.spawn_unit_at("worker", BLUE, 2, y);
    }
    let (worker, warrior) = (
        fixture.spawn_unit_at("worker", BLUE, 5, 2),
        fixture.spawn_unit_at("warrior", RED, 6, 2),
    );
    let offer = fixture.demand_ransom(warrior, worker);
    fixture.pay_ransom(offer);
    assert_eq!(fixture.get_cell(worker), (2, 2));
}

#[test]
fn ransomed_ship_prefers_its_own_sea_to_a_nearer_or_larger_lake() {
    for (row, city_x, expected_x) in [("~~~~~~.~~~~", 6, 7), ("....~..~~~~", 3, 7)] {
        let mut fixture = create_square_fixture(&[row]);
        fixture.add_city(BLUE, city_x, 0);
        let (fisher, galley) = (
            fixture.spawn_unit_at("fisher", BLUE, 9, 0),
            fixture.spawn_unit_at("galley", RED, 10, 0),
        );
        let offer = fixture.demand_ransom(galley, fisher);
        fixture.pay_ransom(offer);
        assert_eq!(fixture.get_cell(fisher), (expected_x, 0), "{row}");
    }
}

#[test]
fn captured_unit_that_changes_domain_skips_an_islet_unless_it_is_the_only_land() {
    for (row, expected_x) in [(".~~~~..", 5), (".~~~~~~", 0)] {
        let mut fixture = create_square_fixture(&[row]);
        let (fisher, galley) = (
            fixture.spawn_unit_at("fisher", BLUE, 1, 0),
            fixture.spawn_unit_at("galley", RED, 2, 0),
        );
        fixture.attack_target(galley, fisher, Posture::Capture);
        assert_eq!(fixture.get_cell(fisher), (expected_x, 0));
    }
}

#[test]
fn freed_captive_stays_in_the_region_of_its_guard() {
    let mut fixture = create_square_fixture(&[".^...."]);
    let (worker, guard) = (
        fixture.spawn_unit_at("worker", BLUE, 2, 0),
        fixture.spawn_unit_at("warrior", RED, 3, 0),
    );
    fixture.demand_ransom(guard, worker);
    for x in [2, 3, 4] {
        fixture.spawn_unit_at("worker", RED, x, 0);
    }
    fixture.submit_json(json!({"type": "remove_unit", "unit_id": guard}));
    assert_eq!(fixture.get_cell(worker), (5, 0));
}

#[test]
fn displaced_unit_steps_aside_within_its_region() {
    let mut fixture = create_square_fixture(&[".^...."]);
    let (worker, guard) = (
        fixture.spawn_unit_at("worker", BLUE, 3, 0),
        fixture.spawn_unit_at("warrior", RED, 4, 0),
    );
    let offer = fixture.demand_ransom(guard, worker);
    fixture.pay_ransom(offer);
    assert_eq!(fixture.get_cell(worker), (2, 0));
    let horseman = fixture.spawn_unit_at("horseman", RED, 5, 0);
    fixture.move_unit(horseman, 2, 0);
    assert_eq!(fixture.get_cell(worker), (4, 0));
}
