//! The built-in AI with objectives, teams, neutral cities, guard orders and cargo. Red is the AI player.

use serde_json::{Value, json};
use spoils::{Command, Event, Id, PlayerId, Session};

use crate::support::{
    BLUE, CommandGenerator, GREEN, GameFixture, RED, assign_ai_personality, count_events,
    create_rules_json, get_single_event, load_session,
};

const OPEN_MAP: [&str; 7] = ["...................."; 7];
const END_TURN: Command = Command::EndTurn { run_ai: true };

fn add_objective(fixture: &mut GameFixture, player_id: PlayerId, goal: Value) {
    fixture.submit_json(json!({"type": "add_objective", "player_id": player_id, "goal": goal}));
}

fn add_defeat_objective(fixture: &mut GameFixture, player_id: PlayerId, unit_id: Id) {
    add_objective(
        fixture,
        player_id,
        json!({"type": "defeat_unit", "unit_id": unit_id}),
    );
}

fn set_team(fixture: &mut GameFixture, team: u32, player_ids: [PlayerId; 2]) {
    for player_id in player_ids {
        fixture.submit_json(json!({"type": "edit_player", "player_id": player_id, "team": team}));
    }
}

/// Plays `turn_count` of Red's turns, or fewer if the game ends. The other players only end theirs.
fn play_turns(fixture: &mut GameFixture, turn_count: u32) -> Vec<Event> {
    assign_ai_personality(&mut fixture.game, RED, "");
    let (mut session, mut events) = (Session::from(fixture.game.clone()), Vec::new());
    let end_turn = fixture.game.get_view().get_turn() + turn_count;
    while !session.game().get_view().is_over() && session.game().get_view().get_turn() < end_turn {
        events.extend(match session.step_ai() {
            Some((_, events)) => events,
            None => session.submit(&Command::EndTurn { run_ai: false }).unwrap(),
        });
        session.game().check_invariants().unwrap();
    }
    fixture.game = session.game().clone();
    events
}

fn list_winner_ids(fixture: &GameFixture) -> Vec<PlayerId> {
    fixture.game.get_view().list_winner_ids()
}

fn get_distance(fixture: &GameFixture, id: Id, other_id: Id) -> u32 {
    let (a, b) = (fixture.get_cell(id), fixture.get_cell(other_id));
    a.0.abs_diff(b.0).max(a.1.abs_diff(b.1))
}

fn get_city_owner(fixture: &GameFixture, city_id: Id) -> PlayerId {
    fixture.game.get_view().get_city(city_id).unwrap().owner
}

fn count_combats(fixture: &GameFixture) -> usize {
    count_events(&play_turns(&mut fixture.clone(), 1), "combat_resolved")
}

/// Creates a game with the type `ferry`, a ship with a warrior's strength and a capacity of 2.
fn create_ferry_fixture(rows: &[&str]) -> GameFixture {
    let mut rules = create_rules_json(json!({"elimination": "never"}));
    rules["units"]["ferry"] =
        json!({"attack": 10, "defense": 10, "build_cost": 20, "domain": "water", "capacity": 2});
    GameFixture::from_rules_json(rules).with_map(rows)
}

fn spawn_cargo(fixture: &mut GameFixture, unit_type: &str, carrier_id: Id) -> Id {
    let owner = fixture.get_unit(carrier_id).owner;
    fixture.submit_json(json!({"type": "spawn_custom_unit", "unit_type": unit_type, "owner": owner, "carrier_id": carrier_id}));
    fixture.game.get_view().iter_units().last().unwrap().id
}

/// Adds a Blue warrior on (6, 3) that one warrior attacks at a loss.
fn spawn_strong_defender(fixture: &mut GameFixture) -> Id {
    fixture.submit_json(json!({"type": "spawn_custom_unit", "unit_type": "warrior", "owner": BLUE, "cell": [6, 3], "stats": {"defense": 14}}));
    fixture.game.get_view().iter_units().last().unwrap().id
}

#[test]
fn ai_attacks_the_target_unit_of_its_team_in_preference_to_a_weaker_enemy() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    fixture.spawn_unit_at("warrior", RED, 5, 3);
    let weaker = fixture.spawn_unit_at("warrior", BLUE, 4, 3);
    let target = fixture.spawn_unit_at("archer", BLUE, 6, 3);
    fixture.set_hp(weaker, 5);
    fixture.set_hp(target, 10);
    let events = play_turns(&mut fixture.clone(), 1);
    assert_eq!(
        get_single_event(&events, "unit_killed")["unit_id"],
        json!(weaker)
    );
    set_team(&mut fixture, 1, [RED, GREEN]);
    add_defeat_objective(&mut fixture, GREEN, target);
    play_turns(&mut fixture, 1);
    assert_eq!(list_winner_ids(&fixture), [RED, GREEN]);
}

#[test]
fn ai_moves_to_a_distant_target_unit_and_not_to_the_nearest_enemy() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    fixture.spawn_unit_at("archer", RED, 5, 3);
    let nearest = fixture.spawn_unit_at("warrior", BLUE, 0, 3);
    let target = fixture.spawn_unit_at("worker", BLUE, 19, 3);
    add_defeat_objective(&mut fixture, RED, target);
    play_turns(&mut fixture, 10);
    assert_eq!(list_winner_ids(&fixture), [RED]);
    assert_eq!(fixture.get_unit(nearest).hp, 100);
}

#[test]
fn ai_occupies_its_objective_cells_and_stays_on_them() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    let ids = [0, 1].map(|y| fixture.spawn_unit_at("warrior", RED, 0, y));
    add_objective(
        &mut fixture,
        RED,
        json!({"type": "hold_cells", "cells": [[8, 0], [8, 6]], "turns": 6}),
    );
    play_turns(&mut fixture, 5);
    let mut cells = ids.map(|id| fixture.get_cell(id));
    cells.sort_unstable();
    assert_eq!(cells, [(8, 0), (8, 6)]);
    fixture.spawn_unit_at("worker", BLUE, 9, 0);
    assert_eq!(count_events(&play_turns(&mut fixture, 6), "unit_moved"), 0);
    assert_eq!(list_winner_ids(&fixture), [RED]);
}

#[test]
fn ai_with_a_survive_objective_does_not_approach_the_enemy() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    fixture.spawn_unit_at("horseman", RED, 0, 3);
    fixture.spawn_unit_at("archer", BLUE, 12, 3);
    assert!(count_events(&play_turns(&mut fixture.clone(), 8), "combat_resolved") > 0);
    add_objective(&mut fixture, RED, json!({"type": "survive", "turn": 9}));
    assert_eq!(count_events(&play_turns(&mut fixture, 8), "unit_moved"), 0);
    assert_eq!(list_winner_ids(&fixture), [RED]);
}

#[test]
fn ai_accepts_worse_odds_against_a_survive_objective() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    fixture.spawn_unit_at("warrior", RED, 5, 3);
    spawn_strong_defender(&mut fixture);
    assert_eq!(count_combats(&fixture), 0);
    add_objective(&mut fixture, BLUE, json!({"type": "survive", "turn": 3}));
    assert_eq!(count_combats(&fixture), 1);
}

#[test]
fn ai_withdraws_and_covers_the_unit_that_an_enemy_must_defeat() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    let leader = fixture.spawn_unit_at("warrior", RED, 8, 3);
    let escort = fixture.spawn_unit_at("warrior", RED, 5, 3);
    let enemy = fixture.spawn_unit_at("warrior", BLUE, 10, 3);
    add_defeat_objective(&mut fixture, BLUE, leader);
    assert_eq!(
        count_events(&play_turns(&mut fixture, 1), "combat_resolved"),
        0
    );
    assert!(get_distance(&fixture, leader, enemy) > 2);
    assert_eq!(get_distance(&fixture, leader, escort), 1);
    assert!(get_distance(&fixture, escort, enemy) <= get_distance(&fixture, leader, enemy));
}

#[test]
fn ai_occupies_one_objective_cell_of_an_enemy() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    let warrior = fixture.spawn_unit_at("warrior", RED, 10, 3);
    fixture.spawn_unit_at("warrior", BLUE, 19, 3);
    add_objective(
        &mut fixture,
        BLUE,
        json!({"type": "hold_cells", "cells": [[0, 0], [4, 3]]}),
    );
    play_turns(&mut fixture, 6);
    assert_eq!(fixture.get_cell(warrior), (4, 3));
}

#[test]
fn ai_attacks_an_enemy_that_holds_its_objective_cell() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    for y in 2..5 {
        fixture.spawn_unit_at("warrior", RED, 8, y);
    }
    fixture.spawn_unit_at("warrior", BLUE, 3, 3);
    let holder = fixture.spawn_unit_at("warrior", BLUE, 15, 3);
    add_objective(
        &mut fixture,
        BLUE,
        json!({"type": "hold_cells", "cells": [[15, 3]], "turns": 7}),
    );
    play_turns(&mut fixture, 8);
    assert!(!fixture.has_entity(holder));
    assert_eq!(list_winner_ids(&fixture), []);
}

#[test]
fn ai_conquers_a_neutral_city() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    let ids = [1, 2, 3, 4].map(|y| fixture.spawn_unit_at("warrior", RED, 0, y));
    let city = fixture.add_city(PlayerId::NONE, 8, 3);
    let scores = fixture
        .game
        .get_view()
        .score_postures(ids[0], city)
        .unwrap();
    assert_eq!(scores.allowed, []);
    play_turns(&mut fixture, 20);
    assert_eq!(get_city_owner(&fixture, city), RED);
}

#[test]
fn ai_enters_empty_cities_and_attacks_occupants_if_cities_do_not_defend() {
    let balance = json!({"elimination": "never", "cities_defend": false, "economy": false});
    let mut fixture = GameFixture::with_balance(balance).with_map(&OPEN_MAP);
    fixture.spawn_unit_at("archer", RED, 4, 0);
    fixture.spawn_unit_at("champion", RED, 4, 6);
    let empty_ids = [
        fixture.add_city(PlayerId::NONE, 0, 0),
        fixture.add_city(BLUE, 0, 6),
    ];
    let occupied = fixture.add_city(BLUE, 14, 3);
    let occupant = fixture.spawn_unit_at("warrior", BLUE, 14, 3);
    play_turns(&mut fixture, 2);
    assert_eq!(empty_ids.map(|id| get_city_owner(&fixture, id)), [RED; 2]);
    play_turns(&mut fixture, 15);
    assert!(!fixture.has_entity(occupant));
    assert_eq!(get_city_owner(&fixture, occupied), RED);
}

#[test]
fn ai_garrisons_its_last_city_if_cities_do_not_defend() {
    let mut fixture = GameFixture::with_balance(json!({"cities_defend": false, "economy": false}))
        .with_map(&OPEN_MAP);
    let city = fixture.add_city(RED, 0, 3);
    let warrior = fixture.spawn_unit_at("warrior", RED, 2, 3);
    fixture.add_city(BLUE, 19, 3);
    play_turns(&mut fixture, 2);
    assert_eq!(get_distance(&fixture, warrior, city), 0);
    fixture.spawn_unit_at("worker", BLUE, 1, 3);
    play_turns(&mut fixture, 1);
    assert_eq!(get_distance(&fixture, warrior, city), 0);
}

#[test]
fn ai_counts_the_strength_of_team_mates_and_does_not_attack_them() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    fixture.spawn_unit_at("warrior", RED, 5, 3);
    let defender = spawn_strong_defender(&mut fixture);
    // These are not adjacent to the defender, so they give no flanking bonus.
    for y in 2..5 {
        fixture.spawn_unit_at("warrior", GREEN, 8, y);
    }
    fixture.spawn_unit_at("worker", GREEN, 4, 3);
    fixture.make_peace(RED, GREEN);
    assert_eq!(count_combats(&fixture), 0);
    set_team(&mut fixture, 1, [RED, GREEN]);
    let events = play_turns(&mut fixture, 1);
    assert_eq!(
        get_single_event(&events, "combat_resolved")["defender_id"],
        json!(defender)
    );
}

#[test]
fn ai_gives_no_command_to_a_unit_with_a_guard_order() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    let guard = fixture.spawn_unit_at("warrior", RED, 5, 3);
    fixture.spawn_unit_at("worker", BLUE, 7, 3);
    add_objective(
        &mut fixture,
        RED,
        json!({"type": "hold_cells", "cells": [[4, 3]]}),
    );
    fixture.submit_json(json!({"type": "order_guard", "unit_id": guard}));
    let events = play_turns(&mut fixture, 3);
    assert_eq!(count_events(&events, "unit_moved"), 0);
    assert!(fixture.has_order(guard));
}

#[test]
fn ai_sails_to_a_shore_that_is_connected_to_an_enemy_and_unloads() {
    let mut fixture = create_ferry_fixture(&["~~~~~~~~......", ".~~~~~~~......", "~~~~~~~~......"]);
    let ferry = fixture.spawn_unit_at("ferry", RED, 1, 1);
    let cargo_ids =
        ["warrior", "worker"].map(|unit_type| spawn_cargo(&mut fixture, unit_type, ferry));
    fixture.spawn_unit_at("warrior", BLUE, 13, 1);
    assert_eq!(
        count_events(&play_turns(&mut fixture, 3), "unit_unloaded"),
        2
    );
    assert_eq!(cargo_ids.map(|id| fixture.get_cell(id).0), [8; 2]);
}

#[test]
fn ai_prefers_to_attack_a_carrier_with_cargo() {
    let mut fixture = create_ferry_fixture(&["~~~"]);
    fixture.spawn_unit_at("ferry", RED, 1, 0);
    let enemy_ids = [0, 2].map(|x| fixture.spawn_unit_at("ferry", BLUE, x, 0));
    for id in enemy_ids {
        fixture.set_hp(id, 70);
    }
    for loaded_id in enemy_ids {
        let mut fixture = fixture.clone();
        spawn_cargo(&mut fixture, "warrior", loaded_id);
        let events = play_turns(&mut fixture, 1);
        assert_eq!(
            get_single_event(&events, "combat_resolved")["defender_id"],
            json!(loaded_id)
        );
    }
}

#[test]
fn ai_does_not_risk_valuable_cargo_in_an_attack() {
    let mut fixture = create_ferry_fixture(&["~~"]);
    let ferry = fixture.spawn_unit_at("ferry", RED, 0, 0);
    let enemy = fixture.spawn_unit_at("ferry", BLUE, 1, 0);
    fixture.set_hp(enemy, 60);
    assert_eq!(count_combats(&fixture), 1);
    spawn_cargo(&mut fixture, "champion", ferry);
    assert_eq!(count_combats(&fixture), 0);
}

#[test]
fn game_of_two_against_two_ends_with_the_win_of_a_team() {
    for cities_defend in [true, false] {
        let mut fixture = GameFixture::with_balance(json!({"cities_defend": cities_defend}))
            .with_map(&["................"; 10]);
        fixture.submit_json(json!({"type": "add_player", "name": "Yellow"}));
        let teams = [[RED, GREEN], [BLUE, PlayerId(4)]];
        for (team, player_ids, x) in [(1, teams[0], 1), (2, teams[1], 14)] {
            set_team(&mut fixture, team, player_ids);
            for (player_id, y, personality) in
                [(player_ids[0], 2, "warlord"), (player_ids[1], 7, "raider")]
            {
                assign_ai_personality(&mut fixture.game, player_id, personality);
                fixture.add_city(player_id, x, y);
                fixture.spawn_unit_at("warrior", player_id, x, y);
                fixture.spawn_unit_at("horseman", player_id, x, y + 1);
            }
        }
        fixture.add_city(PlayerId::NONE, 7, 4);
        let mut session = Session::from(fixture.game);
        while !session.game().get_view().is_over() {
            assert!(
                session.game().get_view().get_turn() < 300,
                "cities_defend: {cities_defend}"
            );
            session.submit(&END_TURN).unwrap();
            session.game().check_invariants().unwrap();
        }
        let winner_ids = session.game().get_view().list_winner_ids();
        assert!(
            teams.iter().any(|team| winner_ids == team),
            "{winner_ids:?}"
        );
    }
}

#[test]
fn ai_ends_its_turn_in_random_games_and_continues_identically_after_a_save() {
    let (mut objective_count, mut unload_count) = (0, 0);
    for seed in 0..60 {
        let mut generator = CommandGenerator::new(seed);
        let mut session = Session::from(generator.generate_game());
        generator.submit_commands(&mut session, 60);
        let mut game = session.game().clone();
        if game.get_view().find_board().is_none() || game.get_view().is_over() {
            continue;
        }
        let unit_ids = Vec::from_iter(game.get_view().iter_units().map(|unit| unit.id));
        for player_id in Vec::from_iter(
            game.get_view()
                .iter_living_players()
                .map(|player| player.id),
        ) {
            assign_ai_personality(&mut game, player_id, "");
            let unit_id = unit_ids.get(generator.sample_below(12) as usize);
            let cells = [(); 2].map(|()| [(); 2].map(|()| generator.sample_below(4)));
            let goal = match generator.sample_below(3) {
                0 => json!({"type": "defeat_unit", "unit_id": unit_id.unwrap_or(&Id::NONE)}),
                1 => json!({"type": "hold_cells", "cells": cells, "turns": 3}),
                _ => json!({"type": "survive", "turn": game.get_view().get_turn() + 5}),
            };
            let command = json!({"type": "add_objective", "player_id": player_id, "goal": goal});
            objective_count += u32::from(
                game.submit(&serde_json::from_value(command).unwrap())
                    .is_ok(),
            );
        }
        let end_turn = game.get_view().get_turn() + 3;
        let (mut session, mut reloaded) = (Session::from(game), None);
        let mut step_count = 0;
        while session.game().get_view().get_turn() < end_turn
            && !session.game().get_view().is_over()
        {
            if step_count % 16 == 2 {
                reloaded = Some(load_session(&session.save_text()));
            }
            let step = session.step_ai().unwrap();
            assert_eq!(
                session.game().check_invariants(),
                Ok(()),
                "seed {seed}: {step:?}"
            );
            unload_count += usize::from(matches!(step.0, Command::UnloadUnit { .. }));
            if let Some(reloaded) = &mut reloaded {
                assert_eq!(reloaded.step_ai(), Some(step), "seed {seed}");
            }
            step_count += 1;
            assert!(step_count < 1000, "seed {seed}");
        }
    }
    assert!(
        objective_count >= 36 && unload_count > 0,
        "{objective_count} objectives, {unload_count} unloads"
    );
}
