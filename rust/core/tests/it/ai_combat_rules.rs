//! The AI's decisions under attack tables, weapons, ranges and the strikes model. Red is the AI player.

use serde_json::{Value, json};
use spoils::{Command, Event, Session};

use crate::support::{
    BLUE, GameFixture, RED, assign_ai_personality, count_events, create_strikes_fixture,
    get_single_event, play_ai_turn,
};

const OPEN_MAP: [&str; 5] = ["...................."; 5];

fn create_fixture(units: Value) -> GameFixture {
    create_strikes_fixture(units).with_map(&OPEN_MAP)
}

fn play_ai_turns(fixture: &mut GameFixture, turn_count: usize) -> Vec<Event> {
    Vec::from_iter((0..turn_count).flat_map(|_| play_ai_turn(fixture, "")))
}

#[test]
fn ai_prefers_the_target_and_weapon_that_its_tables_favor() {
    for (favored_type, expected_weapon) in [("warrior", "rifle"), ("spearman", "rocket")] {
        let mut weapons =
            json!({"rifle": {"attack": {"default": 15}}, "rocket": {"attack": {"default": 15}}});
        weapons[expected_weapon]["attack"][favored_type] = json!(60);
        let mut fixture = create_fixture(json!({
            "soldier": {"defense": 1, "build_cost": 20, "weapons": weapons},
            "spearman": {"attack": 10, "defense": 10, "build_cost": 20},
        }));
        fixture.spawn_unit_at("soldier", RED, 2, 2);
        fixture.spawn_unit_at("warrior", BLUE, 1, 2);
        fixture.spawn_unit_at("spearman", BLUE, 3, 2);
        let combat = get_single_event(&play_ai_turns(&mut fixture, 1), "combat_resolved");
        assert_eq!(
            [&combat["defender_type"], &combat["attacker_weapon"]],
            [favored_type, expected_weapon]
        );
    }
}

#[test]
fn artillery_retreats_to_its_minimum_range_and_attacks() {
    // With 1 movement point, the retreat and the attack take a turn each.
    for (movement, turn_count) in [(2, 1), (1, 2)] {
        let mut fixture = create_fixture(json!({
            "artillery": {"attack": 40, "defense": 1, "min_range": 2, "range": 3, "movement": movement},
        }));
        fixture.spawn_unit_at("artillery", RED, 5, 2);
        fixture.spawn_unit_at("warrior", BLUE, 6, 2);
        let combat = get_single_event(&play_ai_turns(&mut fixture, turn_count), "combat_resolved");
        assert_eq!(
            [&combat["attacker_hp_after"], &combat["defender_hp_after"]],
            [100, 60]
        );
    }
}

#[test]
fn unit_leaves_the_gap_between_the_ranges_of_its_weapons() {
    let weapons =
        json!({"knife": {"attack": 30}, "mortar": {"attack": 30, "min_range": 4, "range": 4}});
    let mut fixture =
        create_fixture(json!({"soldier": {"defense": 1, "movement": 1, "weapons": weapons}}));
    fixture.spawn_unit_at("soldier", RED, 5, 2);
    fixture.spawn_unit_at("warrior", BLUE, 8, 2);
    let combat = get_single_event(&play_ai_turns(&mut fixture, 2), "combat_resolved");
    assert_eq!(combat["attacker_weapon"], "mortar");
}

#[test]
fn unit_passes_enemies_that_it_cannot_target() {
    let mut fixture = create_fixture(json!({
        "pikeman": {"attack": 50, "defense": 1, "can_target": "opponent.has_tag('mounted')"},
    }));
    fixture.spawn_unit_at("pikeman", RED, 0, 2);
    fixture.spawn_unit_at("warrior", BLUE, 1, 2);
    fixture.add_city(BLUE, 3, 0);
    let horseman = fixture.spawn_unit_at("horseman", BLUE, 12, 2);
    let events = play_ai_turns(&mut fixture, 10);
    assert_eq!(
        get_single_event(&events, "unit_killed")["unit_id"],
        json!(horseman)
    );
    assert_eq!(count_events(&events, "order_given"), 0);
}

#[test]
fn ai_skips_an_attack_that_is_too_complex() {
    let mut fixture = create_fixture(
        json!({"swarm": {"attack": 30, "defense": 1, "stats": {"extra_strikes": 1_000_000}}}),
    );
    let swarm = fixture.spawn_unit_at("swarm", RED, 2, 2);
    let target = fixture.spawn_unit_at("warrior", BLUE, 3, 2);
    fixture.add_city(BLUE, 1, 2);
    let attack = json!({"type": "attack", "attacker_id": swarm, "target_id": target});
    assert_eq!(fixture.get_refusal_code(attack), "combat_too_complex");
    assert_eq!(
        count_events(&play_ai_turns(&mut fixture, 3), "combat_resolved"),
        0
    );
    assert_eq!(fixture.game.get_view().get_turn(), 4);
}

#[test]
fn ai_recruits_the_type_that_counters_the_enemy_army() {
    for (enemy_type, expected_type) in [("horseman", "pikeman"), ("archer", "swordsman")] {
        let mut fixture = create_fixture(json!({
            "pikeman": {"attack": {"default": 15, "mounted": 60}, "defense": 1, "build_cost": 20},
            "swordsman": {"attack": 70, "defense": 1, "build_cost": 20, "can_target": "not opponent.has_tag('mounted')"},
        }));
        fixture.add_city(RED, 0, 2);
        fixture.spawn_unit_at(enemy_type, BLUE, 19, 2);
        fixture.set_gold(RED, 60);
        let recruit = get_single_event(&play_ai_turns(&mut fixture, 1), "unit_recruited");
        assert_eq!(recruit["unit_type"], expected_type);
    }
}

#[test]
fn ai_values_a_custom_stat_above_an_unused_defense() {
    let mut fixture = create_fixture(json!({
        "decoy": {"attack": 10, "defense": 900, "build_cost": 20},
        "fencer": {"attack": 10, "defense": 0, "build_cost": 20, "stats": {"extra_strikes": 3}},
    }));
    fixture.add_city(RED, 0, 2);
    fixture.add_city(BLUE, 19, 2);
    fixture.set_gold(RED, 60);
    assert_eq!(
        get_single_event(&play_ai_turns(&mut fixture, 1), "unit_recruited")["unit_type"],
        "fencer"
    );
}

#[test]
fn ai_reads_the_stats_of_a_single_city_and_unit() {
    for mut fixture in [GameFixture::from_rows(&OPEN_MAP), create_fixture(json!({}))] {
        let unit_ids = [1, 2, 3].map(|y| fixture.spawn_unit_at("warrior", RED, 0, y));
        let city = fixture.add_city(BLUE, 19, 2);
        let count_squads = |fixture: &GameFixture| {
            count_events(&play_ai_turns(&mut fixture.clone(), 1), "squad_formed")
        };
        assert_eq!(count_squads(&fixture), 1);
        fixture
            .submit_json(json!({"type": "set_stat", "id": city, "stat": "defense", "value": 100}));
        fixture
            .submit_json(json!({"type": "set_stat", "id": city, "stat": "max_hp", "value": 400}));
        fixture.submit_json(json!({"type": "edit_city", "city_id": city, "hp": 400}));
        assert_eq!(count_squads(&fixture), 0);
        for id in unit_ids {
            fixture
                .submit_json(json!({"type": "set_stat", "id": id, "stat": "attack", "value": 500}));
        }
        assert_eq!(count_squads(&fixture), 1);
    }
}

#[test]
fn postures_are_scored_for_a_target_inside_the_minimum_range() {
    let units = json!({"artillery": {"attack": 100, "defense": 1, "min_range": 2, "range": 3}});
    for mut fixture in [create_fixture(units.clone()), create_strikes_fixture(units)] {
        let artillery = fixture.spawn_unit_at("artillery", RED, 0, 0);
        let worker = fixture.spawn_unit_at("worker", BLUE, 1, 0);
        let scores = fixture
            .game
            .get_view()
            .score_postures(artillery, worker)
            .unwrap();
        assert_eq!(json!(scores.allowed), json!(["destroy"]));
    }
}

#[test]
fn ai_answers_an_offer_in_a_game_with_cities_and_no_map() {
    let mut fixture = create_strikes_fixture(json!({}));
    fixture.add_city(RED, 0, 0);
    fixture.add_city(BLUE, 0, 0);
    let (champion, worker) = (
        fixture.spawn_unit("champion", BLUE),
        fixture.spawn_unit("worker", RED),
    );
    fixture.set_hp(worker, 1);
    assert!(
        fixture
            .game
            .get_view()
            .score_postures(champion, worker)
            .unwrap()
            .ransom
            > 0.0
    );
    fixture.demand_ransom(champion, worker);
    fixture.set_gold(RED, 500);
    assign_ai_personality(&mut fixture.game, RED, "");
    let events = Session::from(fixture.game)
        .submit(&Command::EndTurn { run_ai: true })
        .unwrap();
    get_single_event(&events, "unit_ransom_accepted");
}

#[test]
fn unit_that_cannot_target_a_city_vacates_its_entrance() {
    let mut fixture = create_fixture(json!({
        "flier": {"attack": 50, "defense": 1, "can_target": "not opponent.is_city"},
    }));
    fixture.add_city(RED, 0, 2);
    fixture.add_city(BLUE, 19, 2);
    fixture.spawn_unit_at("warrior", BLUE, 19, 2);
    let flier = fixture.spawn_unit_at("flier", RED, 18, 2);
    play_ai_turns(&mut fixture, 3);
    assert_eq!(fixture.get_cell(flier).0, 14);
}
