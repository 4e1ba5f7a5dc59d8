//! Objectives and scheduled units.

use serde_json::{Value, json};
use spoils::PlayerId;
use spoils::war::Posture;

use crate::support::*;

fn create_objective_command(player_id: PlayerId, goal: Value) -> Value {
    json!({"type": "add_objective", "player_id": player_id, "goal": goal})
}

fn list_winner_ids(fixture: &GameFixture) -> Vec<PlayerId> {
    fixture.game.get_view().list_winner_ids()
}

#[test]
fn defeat_unit_is_completed_by_every_posture_with_or_without_a_map() {
    for mut fixture in [GameFixture::from_rows(&["..."]), GameFixture::without_map()] {
        let (attacker, target) = (
            fixture.spawn_unit_at("champion", RED, 0, 0),
            fixture.spawn_unit_at("knight", BLUE, 1, 0),
        );
        fixture.submit_json(create_objective_command(
            RED,
            json!({"type": "defeat_unit", "unit_id": target}),
        ));
        for posture in Posture::DECISIVE {
            let mut fixture = GameFixture {
                game: reload_game(&fixture.game),
            };
            let events = fixture.attack_target(attacker, target, posture);
            assert_eq!(
                get_single_event(&events, "game_over")["reason"],
                "objective"
            );
            assert_eq!(list_winner_ids(&fixture), [RED]);
        }
    }
}

#[test]
fn hold_cells_with_no_turns_wins_on_taking_the_last_cell_with_a_team_mate() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    for player_id in [RED, GREEN] {
        fixture.submit_json(json!({"type": "edit_player", "player_id": player_id, "team": 1}));
    }
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    fixture.add_city(GREEN, 2, 0);
    fixture.submit_json(create_objective_command(
        GREEN,
        json!({"type": "hold_cells", "cells": [[1, 0], [2, 0]]}),
    ));
    fixture.move_unit(warrior, 1, 0);
    assert_eq!(list_winner_ids(&fixture), [RED, GREEN]);
}

#[test]
fn hold_cells_restarts_its_count_when_a_cell_is_left() {
    let mut fixture = GameFixture::from_rows(&[".."]);
    let warrior = fixture.spawn_unit("warrior", RED);
    fixture.submit_json(create_objective_command(
        RED,
        json!({"type": "hold_cells", "cells": [[0, 0]], "turns": 2}),
    ));
    fixture.end_turns_until(GREEN);
    assert_eq!(
        list_command_entries(&fixture.game, json!({"type": "end_turn"}), BLUE),
        ["Red has held an objective for 1 turn."]
    );
    fixture.end_turn();
    assert_eq!(
        observe_game(&fixture.game, BLUE)["objectives"][0]["held_turns"],
        1
    );
    fixture.move_unit(warrior, 1, 0);
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "undo"})),
        "nothing_to_undo"
    );
    fixture.move_unit(warrior, 0, 0);
    fixture.end_turns_until(RED);
    assert_eq!(list_winner_ids(&fixture), []);
    fixture.end_turns_until(RED);
    assert_eq!(list_winner_ids(&fixture), [RED]);
}

#[test]
fn survive_wins_when_its_round_starts_unless_it_was_removed_or_its_player_eliminated() {
    let mut fixture = GameFixture::without_map();
    for (player_id, turn) in [(RED, 2), (BLUE, 2), (GREEN, 3)] {
        fixture.submit_json(create_objective_command(
            player_id,
            json!({"type": "survive", "turn": turn}),
        ));
    }
    fixture.submit_json(json!({"type": "remove_objective", "objective_id": 1}));
    fixture.submit_json(json!({"type": "eliminate_player", "player_id": BLUE}));
    fixture.end_turn();
    assert_eq!(list_winner_ids(&fixture), []);
    fixture.end_turn();
    assert_eq!(list_winner_ids(&fixture), [GREEN]);
}

#[test]
fn invalid_and_already_complete_objectives_are_refused() {
    let mut fixture = GameFixture::from_rows(&[".."]);
    let warrior = fixture.spawn_unit("warrior", RED);
    for (goal, expected) in [
        (
            json!({"type": "defeat_unit", "unit_id": warrior}),
            "bad_value",
        ),
        (json!({"type": "defeat_unit", "unit_id": 9}), "unknown_unit"),
        (json!({"type": "hold_cells", "cells": []}), "bad_value"),
        (
            json!({"type": "hold_cells", "cells": [[0, 0]]}),
            "bad_value",
        ),
        (json!({"type": "hold_cells", "cells": [[5, 0]]}), "off_map"),
        (json!({"type": "survive", "turn": 1}), "bad_value"),
    ] {
        assert_eq!(
            fixture.get_refusal_code(create_objective_command(RED, goal.clone())),
            expected,
            "{goal}"
        );
    }
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "remove_objective", "objective_id": 1})),
        "unknown_objective"
    );
}

#[test]
fn clearing_a_wave_eliminates_a_player_only_once_no_unit_is_scheduled() {
    let mut fixture =
        GameFixture::with_balance(json!({"elimination": "last_unit"})).with_map(&["..."]);
    let (champion, first_wave) = (
        fixture.spawn_unit_at("champion", RED, 0, 0),
        fixture.spawn_unit_at("warrior", BLUE, 1, 0),
    );
    fixture.submit_json(json!({"type": "schedule_unit", "unit_type": "warrior", "owner": BLUE, "cell": [1, 0], "turn": 2, "name": "Ash"}));
    assert_eq!(
        observe_game(&fixture.game, BLUE)["scheduled_units"][0]["turn"],
        2
    );
    assert_eq!(
        observe_game(&fixture.game, RED).get("scheduled_units"),
        None
    );
    assert_eq!(
        count_events(
            &fixture.attack_target(champion, first_wave, Posture::Default),
            "player_eliminated"
        ),
        0
    );

    fixture.game = reload_game(&fixture.game);
    assert_eq!(
        count_events(&fixture.end_turns_until(RED), "unit_spawned"),
        0
    );
    let arrival = get_single_event(&fixture.end_turns_until(RED), "unit_spawned");
    assert_eq!(
        (&arrival["unit_name"], &arrival["cell"]),
        (&json!("Ash"), &json!([0, 0]))
    );
    let second_wave = serde_json::from_value(arrival["unit_id"].clone()).unwrap();
    assert_eq!(
        count_events(
            &fixture.attack_target(champion, second_wave, Posture::Default),
            "player_eliminated"
        ),
        1
    );
}

#[test]
fn scheduled_unit_waits_for_a_free_cell_and_keeps_its_type_in_use() {
    let mut fixture = GameFixture::from_rows(&["."]);
    let occupant = fixture.spawn_unit("warrior", RED);
    fixture.submit_json(
        json!({"type": "schedule_unit", "unit_type": "archer", "owner": BLUE, "turn": 1}),
    );
    let rules = json!({"units": {"warrior": {"attack": 1, "defense": 1}}});
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "set_rules", "rules": rules})),
        "unknown_type"
    );
    assert_eq!(
        count_events(&fixture.end_turns_until(RED), "unit_spawned"),
        0
    );
    fixture.submit_json(json!({"type": "remove_unit", "unit_id": occupant}));
    assert_eq!(count_events(&fixture.end_turn(), "unit_spawned"), 1);
}
