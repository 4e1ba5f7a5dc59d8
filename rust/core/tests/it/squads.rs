//! The life cycle of a squad.

use serde_json::json;
use spoils::board::{MemberStatus, Squad, SquadState};
use spoils::{Event, Id};

use crate::support::{
    BLUE, GREEN, GameFixture, RED, count_events, get_reason_and_cause, get_single_event,
};

const ROW: &str = "..............................";

/// Forms a squad of Red's `(unit type, x, y)` on a 30 x 3 map, against a city in the last column.
fn create_squad(units: &[(&str, i32, i32)]) -> (GameFixture, Vec<Id>) {
    let mut fixture = GameFixture::from_rows(&[ROW; 3]);
    let ids = Vec::from_iter(
        units
            .iter()
            .map(|&(unit_type, x, y)| fixture.spawn_unit_at(unit_type, RED, x, y)),
    );
    let city = fixture.add_city(BLUE, 29, 1);
    let events =
        fixture.submit_json(json!({"type": "form_squad", "unit_ids": ids, "city_id": city}));
    assert_eq!(
        get_single_event(&events, "squad_formed")["unit_ids"],
        json!(ids)
    );
    (fixture, ids)
}

fn find_squad(fixture: &GameFixture) -> Option<&Squad> {
    fixture
        .game
        .get_view()
        .get_board()
        .unwrap()
        .iter_squads()
        .next()
}

fn run_until_ended(fixture: &mut GameFixture) -> Vec<Event> {
    let rounds = (0..60).map_while(|_| {
        find_squad(fixture)
            .is_some()
            .then(|| fixture.end_turns_until(RED))
    });
    rounds.flatten().collect()
}

#[test]
fn squad_assembles_at_the_member_nearest_the_city_before_marching() {
    let (mut fixture, ids) =
        create_squad(&[("warrior", 8, 1), ("warrior", 2, 0), ("warrior", 2, 2)]);
    for _ in 0..2 {
        fixture.end_turns_until(RED);
        assert_eq!(find_squad(&fixture).unwrap().state, SquadState::Assembling);
        assert_eq!(fixture.get_cell(ids[0]), (8, 1));
    }
    assert_eq!(
        get_single_event(&fixture.end_turns_until(RED), "squad_changed")["state"],
        "marching"
    );
    assert_eq!(fixture.get_cell(ids[0]).0, 10);
}

#[test]
fn squad_marches_at_the_speed_of_its_slowest_member() {
    let (mut fixture, ids) =
        create_squad(&[("horseman", 0, 0), ("warrior", 0, 1), ("horseman", 0, 2)]);
    for round in 1..=4 {
        fixture.end_turns_until(RED);
        assert!(ids.iter().all(|&id| fixture.get_cell(id).0 == 2 * round));
    }
}

#[test]
fn squad_marches_after_the_assembly_timeout() {
    let (mut fixture, ids) =
        create_squad(&[("warrior", 22, 0), ("warrior", 22, 1), ("warrior", 0, 1)]);
    fixture.spawn_unit_at("warrior", GREEN, 1, 1);
    let timeout_turns = fixture.game.get_rules().balance.squad_patience_turns;
    for _ in 0..timeout_turns {
        fixture.end_turns_until(RED);
        assert_eq!(find_squad(&fixture).unwrap().state, SquadState::Assembling);
    }
    fixture.end_turns_until(RED);
    assert_eq!(find_squad(&fixture).unwrap().state, SquadState::Marching);
    assert!(fixture.get_cell(ids[2]).0 < 20);
    assert_eq!(
        get_reason_and_cause(&run_until_ended(&mut fixture), "squad_ended"),
        ["conquered", "took_city"]
    );
}

#[test]
fn squad_assigns_every_member_a_mission_and_ends_on_conquest() {
    let units = [
        ("archer", 0, 0),
        ("warrior", 0, 1),
        ("archer", 0, 2),
        ("warrior", 1, 1),
        ("archer", 1, 0),
    ];
    let (mut fixture, ids) = create_squad(&units);
    let events = run_until_ended(&mut fixture);
    assert_eq!(
        (
            count_events(&events, "city_conquered"),
            count_events(&events, "mission_ended")
        ),
        (1, 5)
    );
    assert_eq!(
        get_reason_and_cause(&events, "squad_ended"),
        ["conquered", "took_city"]
    );
    assert_eq!(
        get_single_event(&events, "squad_ended")["survivor_ids"],
        json!(ids)
    );
    assert!(ids.iter().all(|&id| !fixture.has_order(id)));
}

#[test]
fn squad_marks_lost_members_and_fails_when_all_are_lost() {
    let (mut fixture, ids) =
        create_squad(&[("warrior", 26, 0), ("warrior", 26, 1), ("warrior", 26, 2)]);
    ids.iter().for_each(|&id| fixture.set_hp(id, 1));
    fixture.submit_json(json!({"type": "remove_unit", "unit_id": ids[0]}));
    assert_eq!(
        find_squad(&fixture).unwrap().members[0].status,
        MemberStatus::Lost
    );
    let events = run_until_ended(&mut fixture);
    assert_eq!(
        get_reason_and_cause(&events, "squad_ended"),
        ["failed", "army_lost"]
    );
    assert_eq!(
        get_single_event(&events, "squad_ended")["lost_ids"],
        json!(ids)
    );
}

#[test]
fn squad_fails_when_no_member_can_conquer() {
    let (mut fixture, ids) = create_squad(&[("warrior", 0, 0), ("archer", 0, 1), ("archer", 0, 2)]);
    let events = fixture.submit_json(json!({"type": "cancel_order", "unit_id": ids[0]}));
    assert_eq!(
        get_reason_and_cause(&events, "squad_ended"),
        ["failed", "no_taker"]
    );
    assert!(ids.iter().all(|&id| !fixture.has_order(id)));
}

#[test]
fn squad_fails_on_peace_and_is_stuck_without_a_route() {
    let units = [("warrior", 0, 0), ("warrior", 0, 1), ("warrior", 0, 2)];
    let (mut fixture, _) = create_squad(&units);
    let peace =
        json!({"type": "set_at_war", "player_id": RED, "other_player_id": BLUE, "at_war": false});
    assert_eq!(
        get_reason_and_cause(&fixture.submit_json(peace), "squad_ended"),
        ["failed", "peace"]
    );

    let (mut fixture, _) = create_squad(&units);
    for y in 0..3 {
        fixture.submit_json(json!({"type": "set_terrain", "cell": [9, y], "terrain": "water"}));
    }
    assert_eq!(
        get_reason_and_cause(&run_until_ended(&mut fixture), "squad_ended")[0],
        "stuck"
    );
}

#[test]
fn form_squad_requires_three_to_five_units_and_one_that_can_conquer() {
    let mut fixture = GameFixture::from_rows(&[ROW]);
    let city = fixture.add_city(BLUE, 29, 0);
    let archers = Vec::from_iter((0..6).map(|x| fixture.spawn_unit_at("archer", RED, x, 0)));
    for (size, code) in [(2, "bad_value"), (6, "bad_value"), (3, "no_taker")] {
        let order = json!({"type": "form_squad", "unit_ids": archers[..size], "city_id": city});
        assert_eq!(fixture.get_refusal_code(order), code);
    }
}
