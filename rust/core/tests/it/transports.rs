//! Loading and unloading, and the cargo of a carrier that ends or changes.

use serde_json::{Value, json};
use spoils::war::Posture;
use spoils::{Attack, Event, Id, PlayerId};

use crate::support::*;

/// Blue's carrier holds a warrior and a worker. Red's galley is adjacent, and Red is active.
struct Convoy {
    fixture: GameFixture,
    raider: Id,
    carrier: Id,
    cargo: [Id; 2],
}

fn create_fixture() -> GameFixture {
    let mut rules = create_rules_json(json!({"elimination": "never"}));
    let create_ship = |capacity: u32| json!({"attack": 1, "defense": 1, "domain": "water", "capacity": capacity, "cargo_tags": ["land"], "build_cost": 10});
    (
        rules["units"]["ferry"],
        rules["units"]["raft"],
        rules["units"]["barge"],
    ) = (create_ship(2), create_ship(1), create_ship(2));
    rules["units"]["barge"]["capturable"] = true.into();
    rules["units"]["wagon"] = json!({"archetype": "civilian", "capacity": 2, "founds_city": true});
    rules["abilities"] = json!({"storm": {"action": {"damage": 100}}});
    GameFixture::from_rules_json(rules)
}

fn spawn_cargo(fixture: &mut GameFixture, unit_type: &str, carrier_id: Id) -> Id {
    let owner = fixture.get_unit(carrier_id).owner;
    fixture.submit_json(json!({"type": "spawn_custom_unit", "unit_type": unit_type, "owner": owner, "carrier_id": carrier_id}));
    fixture.game.get_view().iter_units().last().unwrap().id
}

fn create_load_command(unit_id: Id, carrier_id: Id) -> Value {
    json!({"type": "load_unit", "unit_id": unit_id, "carrier_id": carrier_id})
}

fn create_unload_command(unit_id: Id, x: i32, y: i32) -> Value {
    json!({"type": "unload_unit", "unit_id": unit_id, "cell": [x, y]})
}

impl Convoy {
    /// `rows` is empty for a game with no map.
    fn new(carrier_type: &str, rows: &[&str]) -> Self {
        let mut fixture = if rows.is_empty() {
            create_fixture()
        } else {
            create_fixture().with_map(rows)
        };
        let (raider, carrier) = (
            fixture.spawn_unit_at("galley", RED, 0, 0),
            fixture.spawn_unit_at(carrier_type, BLUE, 1, 0),
        );
        let cargo =
            ["warrior", "worker"].map(|unit_type| spawn_cargo(&mut fixture, unit_type, carrier));
        Self {
            fixture,
            raider,
            carrier,
            cargo,
        }
    }

    /// Returns the type and the reason of each cargo unit's event. Panics unless each has exactly one.
    fn get_cargo_fates(&self, events: &[Event]) -> [String; 2] {
        self.cargo.map(|unit_id| {
            let mut own_events = events
                .iter()
                .map(|event| json!(event))
                .filter(|event| event["unit_id"] == unit_id.0);
            let event = own_events.next().expect("every cargo unit has an event");
            assert_eq!(own_events.next(), None);
            let parts = ["type", "reason"]
                .into_iter()
                .filter_map(|key| event[key].as_str());
            Vec::from_iter(parts).join(" ")
        })
    }

    fn submit_and_get_fates(&mut self, command: Value) -> [String; 2] {
        let events = self.fixture.submit_json(command);
        self.get_cargo_fates(&events)
    }

    fn attack_and_get_fates(&mut self, posture: Posture) -> [String; 2] {
        let events = self
            .fixture
            .attack_target(self.raider, self.carrier, posture);
        self.get_cargo_fates(&events)
    }
}

const COAST: &[&str] = &["~~~..", "~~~.."];
const KILLED: &str = "unit_killed carried";
const DISPLACED: &str = "unit_unloaded displaced";

#[test]
fn cargo_keeps_its_id_moves_with_its_carrier_and_survives_a_save() {
    let mut fixture = create_fixture().with_map(&[".~~~."]);
    let (warrior, ferry) = (
        fixture.spawn_unit_at("warrior", RED, 0, 0),
        fixture.spawn_unit_at("ferry", RED, 1, 0),
    );
    fixture.submit_json(json!({"type": "auto_engage", "unit_id": warrior}));
    let events = fixture.submit_json(create_load_command(warrior, ferry));
    assert_eq!(list_event_types(&events), ["unit_loaded", "order_ended"]);
    fixture.spawn_unit_at("warrior", BLUE, 0, 0);
    fixture.move_unit(ferry, 2, 0);
    fixture.submit_json(json!({"type": "undo"}));
    assert_eq!(fixture.get_cell(warrior), (1, 0));
    fixture.move_unit(ferry, 3, 0);

    fixture.game = reload_game(&fixture.game);
    assert_eq!(
        (
            fixture.get_cell(warrior),
            fixture.game.get_view().find_carrier_id(warrior)
        ),
        ((3, 0), Some(ferry))
    );
    assert_eq!(
        observe_game(&fixture.game, RED)["units"][0]["carrier_id"],
        ferry.0
    );
    fixture.submit_json(create_unload_command(warrior, 4, 0));
    assert_eq!(
        (fixture.get_cell(warrior), fixture.get_moves_left(warrior)),
        ((4, 0), 0)
    );
}

#[test]
fn invalid_loading_and_unloading_are_refused() {
    let mut fixture = create_fixture().with_map(&[".~~.", ".~~.", "...."]);
    let [raft, ferry] = [("raft", 0), ("ferry", 1)]
        .map(|(unit_type, y)| fixture.spawn_unit_at(unit_type, RED, 1, y));
    let [first, second, distant] =
        [(0, 0), (0, 1), (3, 2)].map(|(x, y)| fixture.spawn_unit_at("warrior", RED, x, y));
    let foreign_ferry = fixture.spawn_unit_at("ferry", BLUE, 2, 1);
    let wagon = fixture.spawn_unit_at("wagon", RED, 0, 2);
    spawn_cargo(&mut fixture, "worker", wagon);
    fixture.submit_json(create_load_command(first, raft));
    for (command, expected) in [
        (create_load_command(second, raft), "carrier_full"),
        (create_load_command(raft, ferry), "cannot_carry"),
        (create_load_command(wagon, ferry), "cannot_carry"),
        (create_load_command(wagon, wagon), "cannot_carry"),
        (create_load_command(second, distant), "cannot_carry"),
        (create_load_command(distant, ferry), "out_of_range"),
        (create_load_command(distant, foreign_ferry), "not_yours"),
        (create_load_command(first, ferry), "carried"),
        (
            json!({"type": "move_unit", "unit_id": first, "cell": [0, 0]}),
            "carried",
        ),
        (create_unload_command(second, 0, 0), "not_cargo"),
        (create_unload_command(first, 0, 1), "occupied"),
        (create_unload_command(first, 2, 0), "impassable"),
        (create_unload_command(first, 3, 0), "out_of_range"),
    ] {
        assert_eq!(
            fixture.get_refusal_code(command.clone()),
            expected,
            "{command}"
        );
    }
    fixture.submit_json(create_unload_command(first, 0, 0));
    assert_eq!(
        fixture.get_refusal_code(create_load_command(first, ferry)),
        "no_moves_left"
    );
}

#[test]
fn cargo_cannot_be_attacked_and_earns_nothing() {
    let Convoy {
        mut fixture,
        raider,
        cargo,
        ..
    } = Convoy::new("ferry", COAST);
    assert_eq!(
        fixture.get_attack_refusal_code(raider, cargo[1], Posture::Capture),
        "carried"
    );
    assert_eq!(fixture.game.get_view().get_income(BLUE), 0);
}

#[test]
fn defeated_carrier_kills_its_soldiers_and_leaves_civilians_to_the_posture() {
    for rows in [COAST, &[]] {
        for carrier_type in ["ferry", "barge"] {
            for (posture, expected) in [
                (Posture::Capture, "unit_captured fight"),
                (Posture::Ransom, "unit_ransom_offered"),
                (Posture::Destroy, "civilian_destroyed"),
            ] {
                let mut convoy = Convoy::new(carrier_type, rows);
                let preview = convoy
                    .fixture
                    .game
                    .preview(&Attack::new(convoy.raider, convoy.carrier))
                    .unwrap();
                assert_eq!(preview.plan.capturable_ids.last(), Some(&convoy.cargo[1]));
                assert_eq!(
                    preview.plan.check_posture().unwrap_err().get_code(),
                    "needs_posture"
                );
                assert_eq!(
                    convoy.attack_and_get_fates(posture),
                    [KILLED, expected],
                    "{carrier_type}, {rows:?}"
                );
            }
        }
    }
}

#[test]
fn carrier_that_is_shot_kills_all_cargo_under_any_posture() {
    let mut convoy = Convoy::new("ferry", COAST);
    convoy.raider = convoy.fixture.spawn_unit_at("archer", RED, 3, 0);
    let command =
        json!({"type": "attack", "attacker_id": convoy.raider, "target_id": convoy.carrier});
    assert_eq!(
        list_command_entries(&convoy.fixture.game, command, BLUE)[1],
        "Your warrior was lost with its carrier at (1, 0)."
    );
    assert_eq!(convoy.attack_and_get_fates(Posture::Default), [KILLED; 2]);
}

#[test]
fn carrier_that_dies_attacking_or_by_an_ability_kills_all_cargo() {
    let mut convoy = Convoy::new("ferry", COAST);
    convoy.fixture.end_turns_until(BLUE);
    let events = convoy
        .fixture
        .attack_target(convoy.carrier, convoy.raider, Posture::Default);
    assert_eq!(convoy.get_cargo_fates(&events), [KILLED; 2]);

    let mut convoy = Convoy::new("ferry", COAST);
    convoy
        .fixture
        .submit_json(json!({"type": "add_ability", "unit_id": convoy.raider, "ability": "storm"}));
    let command = json!({"type": "use_ability", "unit_id": convoy.raider, "ability": "storm", "cell": [1, 0]});
    assert_eq!(convoy.submit_and_get_fates(command), [KILLED; 2]);
}

#[test]
fn removed_or_transferred_carrier_unloads_its_cargo_or_loses_it_with_no_land() {
    for (rows, expected) in [
        (COAST, DISPLACED),
        (&[], DISPLACED),
        (&["~~~"], "unit_lost"),
    ] {
        for mut command in [
            json!({"type": "remove_unit"}),
            json!({"type": "edit_unit", "owner": GREEN}),
            json!({"type": "edit_unit", "unit_type": "galley"}),
        ] {
            let mut convoy = Convoy::new("ferry", rows);
            command["unit_id"] = convoy.carrier.0.into();
            assert_eq!(
                convoy.submit_and_get_fates(command.clone()),
                [expected; 2],
                "{command}"
            );
            let mut survivors = convoy
                .cargo
                .into_iter()
                .filter(|&id| convoy.fixture.has_entity(id));
            assert!(
                survivors.all(|id| convoy.fixture.game.get_view().is_deployed(id)
                    && convoy.fixture.get_unit(id).owner == BLUE)
            );
        }
    }
}

#[test]
fn carrier_that_changes_type_retains_the_cargo_that_fits() {
    let mut convoy = Convoy::new("ferry", COAST);
    let command = json!({"type": "edit_unit", "unit_id": convoy.carrier, "unit_type": "raft"});
    assert_eq!(
        convoy.submit_and_get_fates(command),
        ["unit_loaded retained", DISPLACED]
    );
}

#[test]
fn carrier_that_founds_a_city_unloads_its_cargo() {
    let mut convoy = Convoy::new("wagon", &["~...."]);
    convoy.fixture.end_turns_until(BLUE);
    let command = json!({"type": "found_city", "unit_id": convoy.carrier});
    assert_eq!(convoy.submit_and_get_fates(command), [DISPLACED; 2]);
    assert_eq!(
        convoy.cargo.map(|id| convoy.fixture.get_cell(id)),
        [(1, 0); 2]
    );
}

#[test]
fn carrier_that_is_overrun_or_eliminated_settles_its_cargo() {
    let mut convoy = Convoy::new("wagon", &["~...."]);
    let escort = convoy.fixture.spawn_unit_at("warrior", BLUE, 1, 0);
    (convoy.raider, convoy.carrier) = (convoy.fixture.spawn_unit_at("champion", RED, 2, 0), escort);
    assert_eq!(
        convoy.attack_and_get_fates(Posture::Capture),
        [KILLED, "unit_captured fight"]
    );

    let mut convoy = Convoy::new("ferry", COAST);
    assert_eq!(
        convoy.submit_and_get_fates(json!({"type": "eliminate_player", "player_id": BLUE})),
        ["unit_removed owner_eliminated"; 2]
    );
}

#[test]
fn captive_of_cargo_travels_with_it_and_is_freed_when_it_dies() {
    let mut fixture = create_fixture().with_map(&["..~~~", "..~~~"]);
    let (guard, worker) = (
        fixture.spawn_unit_at("warrior", RED, 0, 0),
        fixture.spawn_unit_at("worker", GREEN, 1, 0),
    );
    let (ferry, raider) = (
        fixture.spawn_unit_at("ferry", RED, 2, 0),
        fixture.spawn_unit_at("galley", BLUE, 4, 0),
    );
    fixture.demand_ransom(guard, worker);
    fixture.end_turns_until(RED);
    fixture.submit_json(create_load_command(guard, ferry));
    fixture.move_unit(ferry, 3, 0);
    assert_eq!(fixture.get_cell(worker), (3, 0));
    fixture.end_turn();
    let events = fixture.attack_target(raider, ferry, Posture::Default);
    assert_eq!(
        get_single_event(&events, "captive_freed")["unit_id"],
        worker.0
    );
    assert_eq!(
        (fixture.get_unit(worker).owner, fixture.get_cell(worker).0),
        (PlayerId(3), 1)
    );
}
