//! The AI's use of abilities and turn control, in one small position each. Red is the AI player.

use serde_json::{Value, json};
use spoils::war::AbilityHolder;
use spoils::{Command, Event, Id, Rules, Session};

use crate::support::{
    BLUE, GameFixture, RED, assign_ai_personality, count_events, create_rules_json,
    get_single_event, play_ai_turn,
};

const OPEN_MAP: [&str; 5] = ["...................."; 5];

/// Creates a game with no map, under the test rules with the entries of each section of `patch`.
fn create_fixture_without_map(patch: Value) -> GameFixture {
    let mut rules = create_rules_json(json!({"elimination": "never", "veteran_xp": [10, 30]}));
    rules["units"]["dummy"] =
        json!({"attack": 0, "defense": 30, "build_cost": 20, "archetype": "military"});
    for (section, entries) in patch.as_object().unwrap() {
        for (key, value) in entries.as_object().unwrap() {
            rules[section][key] = value.clone();
        }
    }
    let rules = Rules::from_patch(&serde_json::from_value(rules).unwrap()).unwrap();
    GameFixture::with_rules(rules.into())
}

fn create_fixture(patch: Value) -> GameFixture {
    create_fixture_without_map(patch).with_map(&OPEN_MAP)
}

/// Creates a game in which the type `caster`, with `stats`, has the action `spell`.
fn create_caster_fixture(mut stats: Value, action: Value) -> GameFixture {
    stats["abilities"] = json!(["spell"]);
    stats["build_cost"] = json!(20);
    let create_modifier =
        |percent: i32| json!({"effects": [{"stat": "strength", "percent": percent}]});
    create_fixture(json!({
        "units": {"caster": stats},
        "abilities": {"spell": {"action": action}, "blessed": create_modifier(40), "cursed": create_modifier(-40)},
    }))
}

fn create_healer_fixture() -> GameFixture {
    create_caster_fixture(json!({"archetype": "civilian"}), json!({"heal": 30}))
}

fn play_turn(fixture: &mut GameFixture) -> Vec<Event> {
    play_ai_turn(fixture, "")
}

fn set_xp(fixture: &mut GameFixture, unit_id: Id, xp: u32) {
    fixture.submit_json(json!({"type": "edit_unit", "unit_id": unit_id, "xp": xp}));
}

fn list_added_abilities(fixture: &GameFixture, unit_id: Id) -> Vec<String> {
    let view = fixture.game.get_view();
    let added = view.get_added_abilities(AbilityHolder::Unit(unit_id));
    Vec::from_iter(
        added
            .iter()
            .map(|held| view.get_rules().abilities.get_id(held.ability).to_string()),
    )
}

fn get_distance(fixture: &GameFixture, unit_id: Id, other_id: Id) -> u32 {
    let (from, to) = (fixture.get_cell(unit_id), fixture.get_cell(other_id));
    from.0.abs_diff(to.0).max(from.1.abs_diff(to.1))
}

fn list_event_values(events: &[Event], event_type: &str, key: &str) -> Vec<Value> {
    let matches = events.iter().filter(|event| event.get_type() == event_type);
    matches.map(|event| json!(event)[key].clone()).collect()
}

fn create_promotion(stat: &str, percent: i32) -> Value {
    json!({"promotion": {}, "effects": [{"stat": stat, "percent": percent}]})
}

#[test]
fn ai_chooses_promotions_by_value_with_and_without_a_map() {
    for has_map in [true, false] {
        let mut fixture = create_fixture_without_map(json!({"abilities": {
            "a_small": create_promotion("strength", 5),
            "b_inactive": {"promotion": {}, "effects": [{"stat": "strength", "percent": 90, "when": "unit.has_tag('mounted')"}]},
            "c_medium": create_promotion("max_hp", 20),
            "d_large": create_promotion("strength", 50),
        }}));
        if has_map {
            fixture = fixture.with_map(&OPEN_MAP);
        }
        let unit_ids =
            [(RED, 0), (BLUE, 19)].map(|(owner, x)| fixture.spawn_unit_at("warrior", owner, x, 0));
        for unit_id in unit_ids {
            set_xp(&mut fixture, unit_id, 30);
        }
        assign_ai_personality(&mut fixture.game, RED, "");
        let mut session = Session::from(fixture.game);
        session.submit(&Command::EndTurn { run_ai: true }).unwrap();
        fixture.game = session.game().clone();
        assert_eq!(
            list_added_abilities(&fixture, unit_ids[0]),
            ["d_large", "c_medium"]
        );
        assert_eq!(list_added_abilities(&fixture, unit_ids[1]), [""; 0]);
    }
}

#[test]
fn ai_values_each_kind_of_promotion_and_skips_a_harmful_one() {
    for (mut ability, is_useful) in [
        (
            json!({"effects": [{"stat": "attacks_per_turn", "add": 1}]}),
            true,
        ),
        (json!({"effects": [{"stat": "movement", "add": 1}]}), true),
        (
            json!({"effects": [{"stat": "strength", "percent": 20, "radius": 1}]}),
            true,
        ),
        (
            json!({"triggers": [{"on": "turn_start", "heal": 10}]}),
            true,
        ),
        (json!({"triggers": [{"on": "kill", "gold": 10}]}), true),
        (json!({"action": {"heal": 30}}), true),
        (
            json!({"triggers": [{"on": "turn_start", "damage": 10}]}),
            false,
        ),
    ] {
        ability["promotion"] = json!({});
        let mut fixture = create_fixture(
            json!({"abilities": {"a_neutral": {"promotion": {}}, "candidate": ability}}),
        );
        let unit_id = fixture.spawn_unit("warrior", RED);
        set_xp(&mut fixture, unit_id, 30);
        play_turn(&mut fixture);
        let expected = &["candidate", "a_neutral"][usize::from(!is_useful)..];
        assert_eq!(
            list_added_abilities(&fixture, unit_id),
            expected,
            "{ability}"
        );
    }
}

#[test]
fn ai_takes_every_extra_attack() {
    let mut fixture = create_fixture(
        json!({"units": {"gunner": {"attack": 9, "defense": 7, "range": 2, "attacks_per_turn": 4}}}),
    );
    fixture.spawn_unit_at("gunner", RED, 2, 2);
    fixture.spawn_unit_at("dummy", BLUE, 5, 2);
    assert_eq!(count_events(&play_turn(&mut fixture), "combat_resolved"), 4);
}

#[test]
fn missions_and_squads_take_every_extra_attack() {
    for (order_type, move_after_attack) in [
        ("attack_city", false),
        ("attack_city", true),
        ("form_squad", false),
    ] {
        let mut fixture = create_fixture(json!({
            "combat_balance": {"city_max_hp": 5000},
            "units": {"veteran": {"attack": 10, "defense": 10, "max_hp": 1000, "attacks_per_turn": 3, "move_after_attack": move_after_attack}},
        }));
        let unit_ids = [1, 2, 3].map(|y| fixture.spawn_unit_at("veteran", RED, 4, y));
        let city_id = fixture.add_city(BLUE, 5, 2);
        fixture.submit_json(json!({"type": order_type, "unit_ids": unit_ids, "city_id": city_id}));
        let mut counts =
            (0..4).map(|_| count_events(&fixture.end_turns_until(RED), "combat_resolved"));
        assert_eq!(counts.find(|&count| count > 0), Some(9), "{order_type}");
    }
}

#[test]
fn ai_attacks_after_its_last_move_unless_attacks_require_movement() {
    for (is_required, expected_count) in [(true, 0), (false, 1)] {
        let mut fixture =
            create_fixture(json!({"combat_balance": {"attack_requires_movement": is_required}}));
        fixture.spawn_unit_at("champion", RED, 2, 2);
        fixture.spawn_unit_at("warrior", BLUE, 5, 2);
        assert_eq!(
            count_events(&play_turn(&mut fixture), "combat_resolved"),
            expected_count
        );
    }
}

#[test]
fn ai_withdraws_out_of_threat_range_after_attacking() {
    let mut fixture = create_fixture(json!({"units": {
        "skirmisher": {"attack": 9, "defense": 7, "range": 2, "movement": 4, "move_after_attack": true},
    }}));
    let unit_id = fixture.spawn_unit_at("skirmisher", RED, 6, 2);
    let enemy_id = fixture.spawn_unit_at("warrior", BLUE, 8, 2);
    assert_eq!(count_events(&play_turn(&mut fixture), "combat_resolved"), 1);
    assert_eq!(get_distance(&fixture, unit_id, enemy_id), 3);
}

#[test]
fn healer_moves_to_the_ally_that_gains_most_and_heals_it() {
    let mut fixture = create_healer_fixture();
    fixture.spawn_unit_at("caster", RED, 4, 2);
    let ally_ids = [(3, 95), (6, 40)].map(|(x, hp)| {
        let ally_id = fixture.spawn_unit_at("warrior", RED, x, 2);
        fixture.set_hp(ally_id, hp);
        ally_id
    });
    let event = get_single_event(&play_turn(&mut fixture), "ability_used");
    assert_eq!(event["target_ids"], json!([ally_ids[1]]));
}

#[test]
fn area_damage_hits_the_most_enemies_and_no_own_unit() {
    let action = json!({"range": 3, "radius": 1, "affects": "all", "damage": 40});
    let mut fixture = create_caster_fixture(json!({"archetype": "civilian"}), action);
    fixture.spawn_unit_at("caster", RED, 5, 2);
    fixture.spawn_unit_at("dummy", RED, 2, 2);
    for y in 1..=3 {
        fixture.spawn_unit_at("dummy", BLUE, 1, y);
    }
    let enemy_ids = [1, 3].map(|y| fixture.spawn_unit_at("dummy", BLUE, 10, y));
    let event = get_single_event(&play_turn(&mut fixture), "ability_used");
    assert_eq!(event["target_ids"], json!(enemy_ids));
}

#[test]
fn ai_chooses_between_an_action_and_an_attack_by_value() {
    for (damage, expected_counts) in [(10, [0, 1]), (60, [1, 0])] {
        let stats = json!({"attack": 10, "defense": 7, "range": 2});
        let mut fixture = create_caster_fixture(stats, json!({"range": 2, "damage": damage}));
        fixture.spawn_unit_at("caster", RED, 4, 2);
        fixture.spawn_unit_at("warrior", BLUE, 6, 2);
        let events = play_turn(&mut fixture);
        assert_eq!(
            ["ability_used", "combat_resolved"].map(|name| count_events(&events, name)),
            expected_counts
        );
    }
}

#[test]
fn ai_buffs_an_ally_and_debuffs_an_enemy_only_when_it_has_an_effect() {
    for (ability, enemy_x, target_index) in [
        ("blessed", 6, Some(0)),
        ("cursed", 6, Some(1)),
        ("blessed", 19, None),
    ] {
        let action = json!({"range": 4, "affects": "all", "add_ability": ability, "turns": 3});
        let mut fixture = create_caster_fixture(json!({"archetype": "civilian"}), action);
        fixture.spawn_unit_at("caster", RED, 2, 2);
        let unit_ids = [(RED, 4), (BLUE, enemy_x)]
            .map(|(owner, x)| fixture.spawn_unit_at("warrior", owner, x, 2));
        let target_ids = list_event_values(&play_turn(&mut fixture), "ability_used", "target_ids");
        assert_eq!(
            target_ids,
            Vec::from_iter(target_index.map(|index: usize| json!([unit_ids[index]])))
        );
    }
}

#[test]
fn ai_does_not_add_an_ability_that_the_target_holds() {
    let action = json!({"range": 4, "affects": "enemies", "add_ability": "cursed"});
    let mut fixture = create_caster_fixture(json!({"archetype": "civilian"}), action);
    fixture.spawn_unit_at("caster", RED, 2, 2);
    fixture.spawn_unit_at("warrior", BLUE, 6, 2);
    assert_eq!(
        [(); 2].map(|()| count_events(&play_turn(&mut fixture), "ability_used")),
        [1, 0]
    );
}

#[test]
fn ai_attacks_from_terrain_that_extends_its_range() {
    let mut fixture = create_fixture_without_map(json!({
        "terrain": {"hills": {"abilities": ["high_ground"]}},
        "abilities": {"high_ground": {"effects": [{"stat": "range", "add": 2}]}},
    }))
    .with_map(&["........", ".h......", "........"]);
    let unit_id = fixture.spawn_unit_at("archer", RED, 0, 0);
    fixture.spawn_unit_at("warrior", BLUE, 5, 1);
    assert_eq!(count_events(&play_turn(&mut fixture), "combat_resolved"), 1);
    assert_eq!(fixture.get_cell(unit_id), (1, 1));
}

#[test]
fn ai_does_not_attack_from_terrain_that_damages_it() {
    for (rows, expected_cell) in [
        ([".h..", ".h..", "...."], (1, 2)),
        (["....", ".h..", ".h.."], (1, 0)),
    ] {
        let mut fixture = create_fixture_without_map(json!({
            "terrain": {"hills": {"abilities": ["burning"]}},
            "abilities": {"burning": {"triggers": [{"on": "turn_start", "damage": 10}]}},
        }))
        .with_map(&rows);
        let unit_id = fixture.spawn_unit_at("archer", RED, 0, 1);
        fixture.spawn_unit_at("warrior", BLUE, 3, 1);
        play_turn(&mut fixture);
        assert_eq!(fixture.get_cell(unit_id), expected_cell);
    }
}

#[test]
fn ai_attacks_from_inside_an_aura() {
    for (totem_y, expected_y) in [(0, 1), (4, 3)] {
        let mut fixture = create_fixture(json!({
            "units": {"totem": {"archetype": "civilian", "movement": 0, "abilities": ["banner"]}},
            "abilities": {"banner": {"effects": [{"stat": "strength", "percent": 50, "radius": 1}]}},
        }));
        let unit_id = fixture.spawn_unit_at("archer", RED, 3, 2);
        fixture.spawn_unit_at("totem", RED, 4, totem_y);
        fixture.spawn_unit_at("warrior", BLUE, 6, 2);
        play_turn(&mut fixture);
        assert_eq!(fixture.get_cell(unit_id), (4, expected_y));
    }
}

#[test]
fn move_or_fire_unit_attacks_without_moving() {
    let mut fixture = create_fixture(json!({
        "units": {"cannon": {"attack": 9, "defense": 7, "range": 2, "abilities": ["setup"]}},
        "abilities": {"setup": {"effects": [{"stat": "attacks_per_turn", "set": 0, "when": "unit.has_moved"}]}},
    }));
    let unit_id = fixture.spawn_unit_at("cannon", RED, 4, 2);
    let near_id = fixture.spawn_unit_at("dummy", BLUE, 6, 2);
    let weak_id = fixture.spawn_unit_at("warrior", BLUE, 1, 2);
    fixture.set_hp(weak_id, 1);
    let combat = get_single_event(&play_turn(&mut fixture), "combat_resolved");
    assert_eq!(
        (&combat["defender_id"], fixture.get_cell(unit_id)),
        (&json!(near_id), (4, 2))
    );
}

#[test]
fn ai_prefers_the_target_on_which_its_hit_trigger_has_an_effect() {
    for poisoned_index in [0, 1] {
        let mut fixture = create_fixture(json!({
            "units": {"spitter": {"attack": 9, "defense": 7, "range": 2, "movement": 0, "abilities": ["venom"]}},
            "abilities": {
                "venom": {"triggers": [{"on": "hit", "affects": "opponent", "add_ability": "poisoned"}]},
                "poisoned": {"triggers": [{"on": "turn_start", "damage": 10}]},
            },
        }));
        fixture.spawn_unit_at("spitter", RED, 4, 2);
        let enemy_ids = [2, 6].map(|x| fixture.spawn_unit_at("warrior", BLUE, x, 2));
        fixture.submit_json(json!({"type": "add_ability", "unit_id": enemy_ids[poisoned_index], "ability": "poisoned"}));
        let combat = get_single_event(&play_turn(&mut fixture), "combat_resolved");
        assert_eq!(combat["defender_id"], json!(enemy_ids[1 - poisoned_index]));
    }
}

#[test]
fn ai_aims_splash_damage_at_a_group_of_enemies() {
    let mut fixture = create_fixture(json!({
        "units": {"mortar": {"attack": 9, "defense": 7, "range": 2, "movement": 0, "abilities": ["splash"]}},
        "abilities": {"splash": {"triggers": [{"on": "hit", "damage": 10, "radius": 1, "center": "opponent"}]}},
    }));
    fixture.spawn_unit_at("mortar", RED, 4, 2);
    let enemy_ids = [2, 6, 7].map(|x| fixture.spawn_unit_at("warrior", BLUE, x, 2));
    let combat = get_single_event(&play_turn(&mut fixture), "combat_resolved");
    assert_eq!(combat["defender_id"], json!(enemy_ids[1]));
}

#[test]
fn healers_and_aura_holders_follow_the_army() {
    for ability in [
        json!({"action": {"heal": 30}}),
        json!({"effects": [{"stat": "strength", "percent": 10, "radius": 2}]}),
    ] {
        let mut fixture = create_fixture(json!({
            "combat_balance": {"economy": false},
            "units": {"follower": {"archetype": "civilian", "abilities": ["support"]}},
            "abilities": {"support": ability},
        }));
        fixture.add_city(RED, 0, 2);
        let follower_id = fixture.spawn_unit_at("follower", RED, 2, 2);
        let soldier_ids = [(1, 1), (3, 1), (3, 2), (3, 3)]
            .map(|(x, y)| fixture.spawn_unit_at("champion", RED, x, y));
        fixture.add_city(BLUE, 19, 2);
        for _ in 0..6 {
            play_turn(&mut fixture);
        }
        let distances = soldier_ids.map(|id| get_distance(&fixture, follower_id, id));
        assert!(fixture.get_cell(follower_id).0 >= 9, "{ability}");
        assert!(
            distances.iter().any(|&distance| distance <= 2),
            "{distances:?}"
        );
    }
}

#[test]
fn ai_recruits_one_healer_for_four_soldiers() {
    for (soldier_count, expected_count) in [(3, 0), (4, 1), (9, 2)] {
        let mut fixture = create_healer_fixture();
        fixture.add_city(RED, 1, 2);
        for x in 0..soldier_count {
            fixture.spawn_unit_at("warrior", RED, 4 + x, 0);
        }
        fixture.submit_json(json!({"type": "edit_player", "player_id": RED, "gold": 5000, "recruitable_types": ["caster"]}));
        let count: usize = (0..3)
            .map(|_| count_events(&play_turn(&mut fixture), "unit_recruited"))
            .sum();
        assert_eq!(count, expected_count);
    }
}

#[test]
fn ai_recruits_only_its_recruitable_types() {
    let mut fixture = create_fixture(
        json!({"units": {"slinger": {"attack": 3, "defense": 3, "range": 2, "build_cost": 40}}}),
    );
    fixture.add_city(RED, 1, 2);
    fixture.add_city(BLUE, 19, 2);
    fixture.submit_json(json!({"type": "edit_player", "player_id": RED, "gold": 5000, "recruitable_types": ["slinger"]}));
    let unit_types = list_event_values(&play_turn(&mut fixture), "unit_recruited", "unit_type");
    assert_eq!(unit_types, ["slinger"; 4]);
}

#[test]
fn ai_continues_after_a_capture_that_does_not_end_its_turn() {
    for advance_on_kill in [true, false] {
        let mut fixture = create_fixture(
            json!({"combat_balance": {"capture_ends_turn": false, "advance_on_kill": advance_on_kill}}),
        );
        fixture.submit_json(json!({"type": "set_civilian_posture", "player_id": RED, "other_player_id": BLUE, "posture": "capture"}));
        fixture.spawn_unit_at("horseman", RED, 4, 2);
        for y in 1..=3 {
            fixture.spawn_unit_at("worker", BLUE, 5, y);
        }
        assert_eq!(count_events(&play_turn(&mut fixture), "unit_captured"), 3);
    }
}

#[test]
fn ai_takes_an_escorted_worker_and_a_city_without_advance_on_kill() {
    let mut fixture =
        create_fixture(json!({"combat_balance": {"advance_on_kill": false, "economy": false}}));
    fixture.spawn_unit_at("champion", RED, 4, 2);
    fixture.spawn_unit_at("warrior", BLUE, 5, 2);
    fixture.spawn_unit_at("worker", BLUE, 5, 2);
    fixture.add_city(BLUE, 9, 2);
    let events = Vec::from_iter((0..10).flat_map(|_| play_turn(&mut fixture)));
    assert_eq!(count_events(&events, "city_conquered"), 1);
    assert_eq!(fixture.game.get_view().iter_units_of(BLUE).count(), 0);
}
