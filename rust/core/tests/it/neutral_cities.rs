//! Neutral cities, and cities that do not defend their cell.

use serde_json::json;
use spoils::war::Posture;
use spoils::{Attack, Cell, Id, PlayerId};

use crate::support::*;

fn get_owner(fixture: &GameFixture, id: Id) -> PlayerId {
    fixture.game.get_view().get_owner_id(id).unwrap()
}

fn create_village_fixture(rows: &[&str]) -> GameFixture {
    GameFixture::with_balance(json!({"cities_defend": false})).with_map(rows)
}

#[test]
fn neutral_city_blocks_heals_once_a_round_and_falls_to_an_attack() {
    let mut fixture =
        GameFixture::with_balance(json!({"zone_of_control": "stop_on_entry"})).with_map(&["...."]);
    let (champion, city) = (
        fixture.spawn_unit("champion", RED),
        fixture.add_city(PlayerId::NONE, 2, 0),
    );
    fixture.submit_json(json!({"type": "edit_city", "city_id": city, "hp": 1}));
    assert_eq!(
        get_single_event(&fixture.end_turns_until(RED), "city_healed")["hp_after"],
        7
    );
    fixture.game = reload_game(&fixture.game);
    assert_eq!(
        observe_game(&fixture.game, RED)["cities"][0]["owner"],
        "neutral"
    );
    assert_eq!(fixture.game.get_view().find_path(champion, Cell(3, 0)), []);

    fixture.move_unit(champion, 1, 0);
    let command = json!({"type": "attack", "attacker_id": champion, "target_id": city});
    for (viewer, subject) in [(RED, "Your"), (PlayerId::NONE, "Red's")] {
        let texts = list_command_entries(&fixture.game, command.clone(), viewer);
        assert!(
            texts[0].starts_with(&format!("{subject} champion stormed the neutral city Town")),
            "{texts:?}"
        );
    }
    fixture.submit_json(command);
    assert_eq!(
        (get_owner(&fixture, city), fixture.get_cell(champion)),
        (RED, (2, 0))
    );
}

#[test]
fn military_unit_takes_an_empty_city_by_ending_its_move_there() {
    for owner in [PlayerId::NONE, BLUE] {
        let mut fixture = create_village_fixture(&["...."]);
        let (horseman, worker, city) = (
            fixture.spawn_unit("horseman", RED),
            fixture.spawn_unit("worker", RED),
            fixture.add_city(owner, 1, 0),
        );
        assert_eq!(
            fixture.get_attack_refusal_code(horseman, city, Posture::Default),
            "cannot_target"
        );
        assert_eq!(fixture.get_move_refusal_code(worker, 1, 0), "occupied");
        fixture.move_unit(horseman, 2, 0);
        assert_eq!(get_owner(&fixture, city), owner);

        let command = json!({"type": "move_unit", "unit_id": horseman, "cell": [1, 0]});
        assert!(
            list_command_entries(&fixture.game, command.clone(), RED)[0]
                .starts_with("Your horseman conquered ")
        );
        let events = fixture.submit_json(command);
        assert_eq!(
            count_events(&events, "player_eliminated"),
            usize::from(owner == BLUE)
        );
        assert_eq!(
            (get_owner(&fixture, city), fixture.get_moves_left(horseman)),
            (RED, 0)
        );
        assert_eq!(
            fixture.get_refusal_code(json!({"type": "undo"})),
            "nothing_to_undo"
        );
    }
}

#[test]
fn empty_city_of_a_player_at_peace_cannot_be_entered() {
    let mut fixture = create_village_fixture(&["..."]);
    let horseman = fixture.spawn_unit("horseman", RED);
    fixture.add_city(BLUE, 1, 0);
    fixture.make_peace(RED, BLUE);
    assert_eq!(
        [1, 2].map(|x| fixture.get_move_refusal_code(horseman, x, 0)),
        ["occupied", "unreachable"]
    );
}

#[test]
fn occupant_defends_with_the_garrison_bonus_and_the_advance_takes_the_city() {
    let mut fixture = create_village_fixture(&[".."]);
    let (champion, city) = (
        fixture.spawn_unit("champion", RED),
        fixture.add_city(BLUE, 1, 0),
    );
    let occupant = fixture.spawn_unit_at("warrior", BLUE, 1, 0);
    let plan = fixture
        .game
        .preview(&Attack::new(champion, city))
        .unwrap()
        .plan;
    assert_eq!(
        (plan.defender_id, plan.strengths.defender.get_percent()),
        (occupant, 125)
    );
    fixture.attack_target(champion, city, Posture::Default);
    assert_eq!(get_owner(&fixture, city), RED);
}

#[test]
fn mission_takes_a_city_that_does_not_defend() {
    for (unit_type, owner) in [("archer", PlayerId::NONE), ("champion", BLUE)] {
        let mut fixture = create_village_fixture(&["....."]);
        let (unit, city) = (
            fixture.spawn_unit(unit_type, RED),
            fixture.add_city(owner, 4, 0),
        );
        if owner == BLUE {
            fixture.spawn_unit_at("warrior", BLUE, 4, 0);
        }
        fixture.submit_json(json!({"type": "attack_city", "unit_ids": [unit], "city_id": city}));
        let events = [(); 2].map(|()| fixture.end_turns_until(RED)).concat();
        assert_eq!(
            get_reason_and_cause(&events, "mission_ended"),
            ["conquered", "took_city"]
        );
    }
}

#[test]
fn mission_shoots_the_occupant_from_its_range_for_as_long_as_that_makes_progress() {
    let mut fixture = GameFixture::with_balance(
        json!({"cities_defend": false, "mission_patience_turns": 4, "unit_heal_in_city": 0}),
    )
    .with_map(&["....."]);
    let (archer, city) = (
        fixture.spawn_unit("archer", RED),
        fixture.add_city(BLUE, 3, 0),
    );
    let occupant = fixture.spawn_unit_at("warrior", BLUE, 3, 0);
    fixture.submit_json(json!({"type": "set_stat", "id": archer, "stat": "min_range", "value": 2}));
    fixture
        .submit_json(json!({"type": "set_stat", "id": occupant, "stat": "defense", "value": 20}));
    fixture.submit_json(json!({"type": "attack_city", "unit_ids": [archer], "city_id": city}));
    let events = [(); 20].map(|()| fixture.end_turns_until(RED)).concat();
    assert!(count_events(&events, "combat_resolved") > 5);
    assert_eq!(
        get_reason_and_cause(&events, "mission_ended"),
        ["conquered", "took_city"]
    );
}
