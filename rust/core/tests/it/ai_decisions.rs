//! The decisions of the built-in AI on a map. Red is the AI player.

use serde_json::json;
use spoils::war::Posture;
use spoils::{Command, Session};

use crate::support::{
    BLUE, GREEN, GameFixture, RED, assign_ai_personality, count_events, get_single_event,
    list_event_types, load_session, play_ai_turn,
};

const OPEN_MAP: [&str; 5] = ["...................."; 5];

#[test]
fn ai_attacks_with_the_best_odds_and_avoids_a_losing_attack() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    fixture.spawn_unit_at("warrior", RED, 2, 2);
    fixture.spawn_unit_at("champion", BLUE, 3, 2);
    assert!(
        !list_event_types(&play_ai_turn(&mut fixture.clone(), "")).contains(&"combat_resolved")
    );
    let (_, wounded) = (
        fixture.spawn_unit_at("warrior", BLUE, 0, 0),
        fixture.spawn_unit_at("warrior", BLUE, 0, 4),
    );
    fixture.set_hp(wounded, 10);
    assert_eq!(
        get_single_event(&play_ai_turn(&mut fixture, ""), "unit_killed")["unit_id"],
        json!(wounded)
    );
}

#[test]
fn ai_uses_the_scored_posture_unless_an_override_is_set() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    fixture.spawn_unit_at("worker", BLUE, 2, 0);
    fixture.set_gold(BLUE, 100);
    for (personality, expected_event) in [
        ("raider", "civilian_destroyed"),
        ("merchant", "unit_ransom_offered"),
        ("expansionist", "unit_captured"),
    ] {
        get_single_event(
            &play_ai_turn(&mut fixture.clone(), personality),
            expected_event,
        );
    }
    fixture.submit_command(Command::SetPostureOverride {
        unit_id: warrior,
        posture: Posture::Capture,
    });
    get_single_event(&play_ai_turn(&mut fixture, "raider"), "unit_captured");
}

#[test]
fn ranged_unit_moves_adjacent_to_capture_a_civilian() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    fixture.spawn_unit_at("archer", RED, 0, 0);
    fixture.spawn_unit_at("worker", BLUE, 2, 0);
    get_single_event(&play_ai_turn(&mut fixture, "expansionist"), "unit_captured");
}

#[test]
fn ai_pursues_the_captor_of_its_worker() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    let (worker, captor) = (
        fixture.spawn_unit_at("worker", RED, 9, 0),
        fixture.spawn_unit_at("warrior", BLUE, 8, 0),
    );
    fixture.add_city(BLUE, 19, 4);
    fixture.spawn_unit_at("champion", RED, 12, 0);
    fixture.end_turns_until(BLUE);
    fixture.demand_ransom(captor, worker);
    fixture.end_turns_until(RED);
    play_ai_turn(&mut fixture, "");
    get_single_event(&play_ai_turn(&mut fixture, ""), "captive_freed");
}

#[test]
fn ai_garrisons_a_threatened_city_and_escorts_a_threatened_worker() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    fixture.add_city(RED, 0, 0);
    let (guard, escort) = (
        fixture.spawn_unit_at("warrior", RED, 0, 2),
        fixture.spawn_unit_at("warrior", RED, 12, 4),
    );
    fixture.spawn_unit_at("worker", RED, 13, 4);
    fixture.spawn_unit_at("champion", BLUE, 3, 0);
    fixture.spawn_unit_at("champion", BLUE, 15, 4);
    play_ai_turn(&mut fixture, "");
    assert_eq!(fixture.get_cell(guard), (0, 0));
    assert_eq!(fixture.get_cell(escort), (13, 4));
}

#[test]
fn ai_forms_a_squad_and_reuses_its_survivors() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    (0..5).for_each(|y| _ = fixture.spawn_unit_at("warrior", RED, 0, y));
    fixture.add_city(BLUE, 9, 2);
    fixture.add_city(BLUE, 19, 2);
    let events = Vec::from_iter((0..40).flat_map(|_| play_ai_turn(&mut fixture, "")));
    assert_eq!(
        (
            count_events(&events, "squad_formed"),
            count_events(&events, "city_conquered")
        ),
        (2, 2)
    );
}

#[test]
fn captor_moves_toward_its_own_city() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    fixture.add_city(RED, 0, 0);
    let (guard, worker) = (
        fixture.spawn_unit_at("warrior", RED, 10, 0),
        fixture.spawn_unit_at("worker", BLUE, 11, 0),
    );
    fixture.spawn_unit_at("worker", BLUE, 14, 0);
    fixture.demand_ransom(guard, worker);
    fixture.end_turns_until(RED);
    play_ai_turn(&mut fixture, "");
    assert_eq!(fixture.get_cell(guard).0, 9);
}

#[test]
fn ai_founds_a_city_when_it_has_no_enemy() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    fixture.add_city(RED, 0, 0);
    fixture.set_gold(RED, 200);
    let events = Vec::from_iter((0..5).flat_map(|_| play_ai_turn(&mut fixture, "")));
    assert_eq!(
        get_single_event(&events, "unit_recruited")["unit_type"],
        "founder"
    );
    get_single_event(&events, "city_founded");
}

#[test]
fn ai_reserves_gold_for_a_ransom_instead_of_recruiting() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    fixture.add_city(RED, 0, 0);
    let (worker, captor) = (
        fixture.spawn_unit_at("worker", RED, 18, 0),
        fixture.spawn_unit_at("warrior", BLUE, 19, 0),
    );
    fixture.set_gold(RED, 90);
    fixture.end_turns_until(BLUE);
    fixture.demand_ransom(captor, worker);
    fixture.end_turns_until(RED);
    let events = Vec::from_iter((0..3).flat_map(|_| play_ai_turn(&mut fixture, "")));
    assert!(
        list_event_types(&events).contains(&"unit_ransom_accepted"),
        "{:?}",
        list_event_types(&events)
    );
}

#[test]
fn ai_eliminates_the_enemy_without_economy_or_cities_on_land_and_water() {
    for (terrain, unit_type) in [(".", "warrior"), ("~", "galley")] {
        let row = terrain.repeat(30);
        let mut fixture =
            GameFixture::with_balance(json!({"economy": false, "elimination": "last_unit"}))
                .with_map(&[row.as_str(); 4]);
        (0..3).for_each(|y| _ = fixture.spawn_unit_at(unit_type, RED, 0, y));
        fixture.spawn_unit_at(unit_type, BLUE, 29, 3);
        (0..40).for_each(|_| _ = play_ai_turn(&mut fixture, ""));
        assert!(
            fixture.game.get_view().get_player(BLUE).unwrap().eliminated,
            "{unit_type}"
        );
    }
}

#[test]
fn ai_steps_are_identical_when_reloaded_before_each_step() {
    let mut fixture = GameFixture::from_rows(&OPEN_MAP);
    for (player, x) in [(RED, 4), (BLUE, 12)] {
        fixture.add_city(player, x, 0);
        fixture.set_gold(player, 300);
        for (y, unit_type) in (0..).zip(["warrior", "archer", "horseman", "worker", "warrior"]) {
            fixture.spawn_unit_at(unit_type, player, x, y);
        }
        assign_ai_personality(&mut fixture.game, player, "warlord");
    }
    assign_ai_personality(&mut fixture.game, GREEN, "");
    let (mut reference, mut reloaded) = (
        Session::from(fixture.game.clone()),
        Session::from(fixture.game),
    );
    for _ in 0..150 {
        reloaded = load_session(&reloaded.save_text());
        assert_eq!(reloaded.step_ai().unwrap(), reference.step_ai().unwrap());
    }
}
