//! Effects on stats and on strength, and auras.

use serde_json::{Value, json};
use spoils::combat::Side;
use spoils::war::Posture;
use spoils::{Attack, Cell};

use super::fixture::{AbilityFixture, NO_MAP, OPEN_MAP, list_ability_rows};
use crate::support::{BLUE, GREEN, RED, get_single_event};

fn create_conditional_rules() -> Value {
    let create_bonus = |percent, when| json!({"effects": [{"stat": "strength", "percent": percent, "when": when}]});
    json!({
        "terrain": {"hills": {"move_cost": 2, "defense_percent": 25, "tags": ["rough"], "abilities": ["height"]}},
        "abilities": {
            "banner": {"effects": [{"stat": "strength", "percent": 10, "radius": 2}]},
            "fear": {"effects": [{"stat": "strength", "percent": -7, "radius": 1, "affects": "enemies"}]},
            "height": {"effects": [{"stat": "attack", "add": 2}]},
            "charge": create_bonus(20, "unit.has_moved"),
            "rough": create_bonus(13, "unit.terrain.has_tag('rough')"),
            "line": create_bonus(5, "unit.adjacent_allies > 0"),
            "escort": create_bonus(3, "unit.is_stacked"),
            "cornered": {"effects": [{"stat": "strength", "percent": "4 * unit.adjacent_enemies"}]},
        },
    })
}

#[test]
fn preview_from_each_cell_equals_the_preview_and_the_combat_after_moving_there() {
    let mut fixture = AbilityFixture::new(
        create_conditional_rules(),
        &["......", "...h..", "......", "...h..", "......"],
    );
    let attacker = fixture.spawn_holder(
        "horseman",
        RED,
        [2, 2],
        &["charge", "rough", "line", "escort", "fear"],
    );
    let defender = fixture.spawn_holder("warrior", BLUE, [3, 2], &["cornered"]);
    fixture.spawn_holder("warrior", RED, [1, 0], &["banner"]);
    fixture.spawn_holder("warrior", BLUE, [5, 4], &["fear", "banner"]);
    fixture.spawn_unit_at("worker", RED, 2, 3);
    let (attack, mut row_names) = (
        Attack::new(attacker, defender),
        std::collections::BTreeSet::new(),
    );
    for (x, y) in [
        (2, 2),
        (2, 1),
        (3, 1),
        (4, 1),
        (4, 2),
        (4, 3),
        (3, 3),
        (2, 3),
    ] {
        let predicted = fixture
            .get_view()
            .preview_attack_from(&attack, Cell(x, y))
            .unwrap();
        let mut moved = fixture.clone();
        if (x, y) != (2, 2) {
            moved.move_unit(attacker, x, y);
        }
        let actual = moved.preview_attack(attacker, defender).plan;
        assert_eq!(predicted.plan.strengths, actual.strengths, "({x}, {y})");
        assert_eq!(
            predicted.plan.combat.list_outcomes(),
            actual.combat.list_outcomes()
        );
        let combat = get_single_event(
            &moved.attack_target(attacker, defender, Posture::Default),
            "combat_resolved",
        );
        assert_eq!(
            combat["attacker_strength"],
            json!(actual.strengths.attacker)
        );
        assert_eq!(
            combat["defender_strength"],
            json!(actual.strengths.defender)
        );
        for side in [Side::Attacker, Side::Defender] {
            row_names.extend(
                list_ability_rows(&actual.strengths[side])
                    .iter()
                    .map(|row| row.0.to_owned()),
            );
        }
    }
    assert_eq!(
        Vec::from_iter(row_names),
        [
            "banner", "charge", "cornered", "escort", "fear", "line", "rough"
        ]
    );
}

#[test]
fn rows_add_up_to_the_strength_that_each_model_uses() {
    for model in [
        json!({"type": "ratio"}),
        json!({"type": "strikes", "damage": "unit.attack * (100 + unit.modifier_percent) / 100"}),
    ] {
        let mut rules = create_conditional_rules();
        rules["combat_model"] = model;
        let mut fixture = AbilityFixture::new(rules, &["..h."]);
        fixture.spawn_holder("warrior", RED, [0, 0], &["banner"]);
        let attacker = fixture.spawn_holder("warrior", RED, [2, 0], &["rough", "charge"]);
        let defender = fixture.spawn_holder("warrior", BLUE, [3, 0], &["fear"]);
        let plan = fixture.preview_attack(attacker, defender).plan;
        assert_eq!(plan.strengths.attacker.base, 12);
        assert_eq!(
            list_ability_rows(&plan.strengths.attacker),
            [("rough", 13), ("banner", 10), ("fear", -7)]
        );

        // The same combat with no abilities, and their sum as one modifier of the caller.
        let mut reference = AbilityFixture::new(
            json!({"combat_model": fixture.get_view().get_rules().combat_model}),
            NO_MAP,
        );
        let ids = [RED, BLUE].map(|owner| reference.spawn_unit("warrior", owner));
        reference
            .submit_json(json!({"type": "set_stat", "id": ids[0], "stat": "attack", "value": 12}));
        let attack = Attack {
            attacker_modifiers: [("Sum".into(), 16)].into(),
            ..Attack::new(ids[0], ids[1])
        };
        assert_eq!(
            plan.combat.list_outcomes(),
            reference
                .game
                .preview(&attack)
                .unwrap()
                .plan
                .combat
                .list_outcomes()
        );
    }
}

#[test]
fn strength_limits_are_rows() {
    for (percent, expected_total) in [(-300, 1.0), (1_000_000, 1000.0)] {
        let mut fixture = AbilityFixture::from_abilities(
            json!({"extreme": {"effects": [{"stat": "strength", "percent": percent}]}}),
            NO_MAP,
        );
        let attacker = fixture.spawn_holder("warrior", RED, [0, 0], &["extreme"]);
        let defender = fixture.spawn_unit("warrior", BLUE);
        let strength = fixture
            .preview_attack(attacker, defender)
            .plan
            .strengths
            .attacker;
        assert_eq!(
            (strength.get_total(), strength.modifiers.len()),
            (expected_total, 2)
        );
    }
}

#[test]
fn stat_is_the_lowest_set_plus_each_add_times_the_summed_percent_in_any_order() {
    let abilities = json!({
        "a": {"effects": [{"stat": "defense", "set": 30, "percent": 30}]},
        "b": {"effects": [{"stat": "Defense", "set": 20, "add": 1}]},
        "c": {"effects": [{"stat": "defense", "add": "unit.defense / 2", "percent": 20}]},
    });
    let mut fixture = AbilityFixture::from_abilities(abilities, NO_MAP);
    for order in [["a", "b", "c"], ["c", "b", "a"]] {
        let unit = fixture.spawn_holder("warrior", RED, [0, 0], &order);
        assert_eq!(fixture.get_stat(unit, "defense"), (20 + 1 + 5) * 150 / 100);
    }
}

#[test]
fn ability_from_every_source_at_once_applies_once() {
    let rules = json!({
        "abilities": {"sharp": {"effects": [{"stat": "attack", "add": 1}]}},
        "units": {"fencer": {"attack": 10, "defense": 10, "abilities": ["sharp"]}},
        "terrain": {"plains": {"abilities": ["sharp"]}},
    });
    let mut fixture = AbilityFixture::new(rules, OPEN_MAP);
    let unit = fixture.spawn_holder("fencer", RED, [0, 0], &["sharp"]);
    fixture.add_player_ability(RED, "sharp", 0);
    assert_eq!(fixture.get_stat(unit, "attack"), 11);
    assert_eq!(fixture.list_abilities(unit), ["sharp"]);
}

#[test]
fn aura_reaches_its_group_within_its_radius_once_and_excludes_its_holder() {
    for (affects, expected) in [
        ("allies", [10, 11, 10, 10, 10]),
        ("enemies", [10, 10, 11, 10, 10]),
        ("all", [10, 11, 11, 10, 10]),
    ] {
        let mut fixture = AbilityFixture::from_abilities(
            json!({"aura": {"effects": [{"stat": "defense", "add": 1, "radius": 2, "affects": affects}]}}),
            OPEN_MAP,
        );
        fixture.make_peace(RED, GREEN);
        let holder = fixture.spawn_holder("warrior", RED, [0, 0], &["aura"]);
        fixture.spawn_holder("warrior", RED, [0, 4], &["aura"]);
        let [ally, enemy, neutral, distant] = [(RED, 2), (BLUE, 1), (GREEN, 0), (RED, 3)]
            .map(|(owner, x)| fixture.spawn_unit_at("warrior", owner, x, 2));
        assert_eq!(
            [holder, ally, enemy, neutral, distant].map(|id| fixture.get_stat(id, "defense")),
            expected,
            "{affects}"
        );
    }
}

#[test]
fn without_a_map_auras_and_terrain_abilities_come_from_the_attack_options() {
    let mut fixture = AbilityFixture::new(create_conditional_rules(), NO_MAP);
    let attacker = fixture.spawn_holder("warrior", RED, [0, 0], &["rough"]);
    let leader = fixture.spawn_holder("warrior", RED, [0, 0], &["banner", "fear"]);
    let defender = fixture.spawn_unit("warrior", BLUE);
    assert_eq!(
        fixture
            .preview_attack(attacker, defender)
            .plan
            .strengths
            .attacker
            .get_total(),
        10.0
    );
    let attack = Attack {
        attacker_aura_ids: vec![leader],
        defender_aura_ids: vec![leader],
        attacker_terrain: Some("hills".into()),
        ..Attack::new(attacker, defender)
    };
    let strengths = fixture.game.preview(&attack).unwrap().plan.strengths;
    assert_eq!(strengths.attacker.base, 12);
    assert_eq!(
        list_ability_rows(&strengths.attacker),
        [("rough", 13), ("banner", 10)]
    );
    assert_eq!(list_ability_rows(&strengths.defender), [("fear", -7)]);
}

#[test]
fn effect_on_the_opponent_changes_a_unit_and_not_a_city() {
    let mut fixture = AbilityFixture::from_abilities(
        json!({"pierce": {"effects": [{"stat": "defense", "percent": -50, "affects": "opponent"}]}}),
        NO_MAP,
    );
    let attacker = fixture.spawn_holder("warrior", RED, [0, 0], &["pierce"]);
    let targets = [
        fixture.spawn_unit("warrior", BLUE),
        fixture.add_city(BLUE, 0, 0),
    ];
    assert_eq!(
        targets.map(|id| fixture
            .preview_attack(attacker, id)
            .plan
            .strengths
            .defender
            .base),
        [5, 10]
    );
    assert_eq!(fixture.get_stat(attacker, "defense"), 10);
}

#[test]
fn captured_unit_exchanges_its_owners_abilities_and_keeps_its_own() {
    let abilities =
        json!({"hardy": {"effects": [{"stat": "max_hp", "add": 50}]}, "guild": {}, "skilled": {}});
    for rows in [OPEN_MAP, NO_MAP] {
        let mut fixture = AbilityFixture::from_abilities(abilities.clone(), rows);
        fixture.add_player_ability(BLUE, "hardy", 0);
        fixture.add_player_ability(RED, "guild", 0);
        let captor = fixture.spawn_unit_at("warrior", RED, 0, 0);
        let worker = fixture.spawn_holder("worker", BLUE, [1, 0], &["skilled"]);
        assert_eq!(fixture.get_hp(worker), 150);
        fixture.attack_target(captor, worker, Posture::Capture);
        assert_eq!(fixture.list_abilities(worker), ["skilled", "guild"]);
        assert_eq!(
            (fixture.get_hp(worker), fixture.get_stat(worker, "max_hp")),
            (100, 100)
        );
    }
}

#[test]
fn captive_exerts_no_aura_until_it_is_ransomed() {
    let mut fixture = AbilityFixture::from_abilities(
        json!({"aura": {"effects": [{"stat": "defense", "add": 5, "radius": 10, "affects": "all"}]}}),
        OPEN_MAP,
    );
    let captor = fixture.spawn_unit_at("warrior", RED, 0, 0);
    let holder = fixture.spawn_holder("worker", BLUE, [1, 0], &["aura"]);
    let ally = fixture.spawn_unit_at("warrior", BLUE, 3, 0);
    let get_defenses =
        |fixture: &AbilityFixture| [captor, ally].map(|id| fixture.get_stat(id, "defense"));
    assert_eq!(get_defenses(&fixture), [15, 15]);
    let offer = fixture.demand_ransom(captor, holder);
    assert_eq!(get_defenses(&fixture), [10, 10]);
    fixture.pay_ransom(offer);
    assert_eq!(get_defenses(&fixture), [15, 15]);
}

#[test]
fn captive_exerts_no_aura_without_a_map() {
    let mut fixture = AbilityFixture::new(create_conditional_rules(), NO_MAP);
    let captor = fixture.spawn_unit("warrior", RED);
    let holder = fixture.spawn_holder("worker", BLUE, [0, 0], &["banner"]);
    let attack = Attack {
        attacker_aura_ids: vec![holder],
        ..Attack::new(fixture.spawn_unit("warrior", BLUE), captor)
    };
    let get_percent = |fixture: &AbilityFixture| {
        fixture
            .game
            .preview(&attack)
            .unwrap()
            .plan
            .strengths
            .attacker
            .get_percent()
    };
    assert_eq!(get_percent(&fixture), 110);
    fixture.demand_ransom(captor, holder);
    assert_eq!(get_percent(&fixture), 100);
}

#[test]
fn raising_a_stat_grants_nothing_until_the_next_turn_and_lowering_it_clamps() {
    let effects = ["max_hp", "movement", "attacks_per_turn"]
        .map(|stat| json!({"stat": stat, "percent": 100}));
    let mut fixture =
        AbilityFixture::from_abilities(json!({"giant": {"effects": effects}}), OPEN_MAP);
    let unit = fixture.spawn_unit_at("warrior", RED, 0, 0);
    let get_state = |fixture: &AbilityFixture| {
        (
            fixture.get_hp(unit),
            fixture.get_moves_left(unit),
            fixture.get_attacks_left(unit),
        )
    };
    fixture.add_ability(unit, "giant", 0);
    assert_eq!(get_state(&fixture), (100, 2, 1));
    fixture.end_turns_until(RED);
    assert_eq!(get_state(&fixture), (110, 4, 2));
    let events = fixture.remove_ability(unit, "giant");
    assert_eq!(get_state(&fixture), (100, 2, 1));
    assert_eq!(
        get_single_event(&events, "unit_turn_changed")["reason"],
        "clamped"
    );
}
