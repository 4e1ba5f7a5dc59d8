//! Custom stats, weapons and combat models, through a game.

use serde_json::{Value, json};
use spoils::combat::{ModelType, Pair, Preview, Side, StandaloneCombat};
use spoils::event::{Combat, Outcome};
use spoils::rules::RulesPatch;
use spoils::war::Posture;
use spoils::{Attack, Command, Event, Id, Refusal, Rules};

use crate::support::{BLUE, GameFixture, RED};

fn create_fixture(model: Value, units: Value) -> GameFixture {
    let mut fixture = GameFixture::without_map();
    let rules = json!({"combat_model": model, "units": units});
    fixture.submit_json(json!({"type": "set_rules", "rules": rules}));
    fixture
}

fn create_strikes_model() -> Value {
    json!({"type": "strikes", "damage": "unit.attack - opponent.defense"})
}

/// Returns a game with a red `a` and a blue `b`, whose ids are 1 and 2.
fn create_duel(model: Value, attacker: Value, defender: Value) -> GameFixture {
    let mut fixture = create_fixture(model, json!({"a": attacker, "b": defender}));
    fixture.spawn_unit("a", RED);
    fixture.spawn_unit("b", BLUE);
    fixture
}

fn create_attack(mut options: Value) -> Attack {
    (options["attacker_id"], options["target_id"]) = (1.into(), 2.into());
    serde_json::from_value(options).unwrap()
}

fn preview_duel(fixture: &GameFixture, options: Value) -> Result<Preview, Refusal> {
    fixture
        .game
        .get_view()
        .preview_attack(&create_attack(options))
}

/// Returns the attacker's and the defender's HP after a combat that has one outcome.
#[track_caller]
fn get_certain_hp(fixture: &GameFixture, options: Value) -> (u32, u32) {
    let outcomes = preview_duel(fixture, options)
        .unwrap()
        .plan
        .combat
        .list_outcomes();
    assert_eq!(outcomes.len(), 1, "{outcomes:?}");
    (outcomes[0].attacker_hp, outcomes[0].defender_hp)
}

fn get_combat(events: &[Event]) -> &Combat {
    let Event::CombatResolved(combat) = &events[0] else {
        panic!("expected combat_resolved first in {events:?}")
    };
    combat
}

fn get_rules_error(patch: Value) -> String {
    Rules::from_patch(&RulesPatch(patch))
        .unwrap_err()
        .to_string()
}

#[test]
fn attack_reports_each_strike() {
    let mut model = create_strikes_model();
    model["strike_count"] = "2 if unit.speed > opponent.speed else 1".into();
    let mut fixture = create_duel(
        model,
        json!({"attack": 12, "defense": 1, "stats": {"Speed": 5}}),
        json!({"attack": 8, "defense": 2}),
    );
    assert_eq!(get_certain_hp(&fixture, json!({})), (93, 80));
    let events = fixture.attack_target(Id(1), Id(2), Posture::Default);
    let combat = get_combat(&events);
    assert_eq!(combat.model, ModelType::Strikes);
    assert_eq!(
        Vec::from_iter(
            combat
                .strikes
                .iter()
                .map(|strike| (strike.side, strike.damage))
        ),
        [
            (Side::Attacker, 10),
            (Side::Defender, 7),
            (Side::Attacker, 10)
        ]
    );
    assert_eq!(
        (fixture.get_unit(Id(1)).hp, fixture.get_unit(Id(2)).hp),
        (93, 80)
    );
}

#[test]
fn table_prefers_type_id_then_first_tag_then_default() {
    for (table, expected_damage) in [
        (json!({"B": 30, "armor": 20, "air": 10, "default": 5}), 30),
        (json!({"air": 10, "armor": 20, "default": 5}), 20),
        (json!({"air": 10, "default": 5}), 10),
        (json!({"naval": 10, "default": 5}), 5),
    ] {
        let defender = json!({"attack": 0, "defense": 0, "tags": ["armor", "air"]});
        let fixture = create_duel(
            create_strikes_model(),
            json!({"attack": table, "defense": 0}),
            defender,
        );
        assert_eq!(
            get_certain_hp(&fixture, json!({})),
            (100, 100 - expected_damage)
        );
    }
}

#[test]
fn excluded_target_is_refused_and_not_countered() {
    let grounded = json!({"attack": 9, "defense": 1, "can_target": "not opponent.has_tag('air')"});
    let flying = json!({"attack": 5, "defense": 1, "tags": ["air"]});
    let fixture = create_duel(create_strikes_model(), flying.clone(), grounded.clone());
    assert_eq!(get_certain_hp(&fixture, json!({})), (100, 96));
    for attacker in [
        grounded,
        json!({"attack": {"air": 0, "default": 9}, "defense": 1}),
    ] {
        let fixture = create_duel(json!({"type": "ratio"}), attacker, flying.clone());
        assert_eq!(
            preview_duel(&fixture, json!({})),
            Err(Refusal::CannotTarget)
        );
    }
}

#[test]
fn ranges_limit_attacks_and_counterattacks() {
    let artillery = json!({"attack": 10, "defense": 0, "min_range": 2, "range": 3});
    let fixture = create_duel(
        create_strikes_model(),
        artillery.clone(),
        json!({"attack": 4, "defense": 0, "range": 2}),
    );
    assert_eq!(
        preview_duel(&fixture, json!({})).unwrap_err().to_string(),
        "The target is 1 away, and the minimum range is 2."
    );
    assert_eq!(get_certain_hp(&fixture, json!({"distance": 2})), (96, 90));
    assert_eq!(get_certain_hp(&fixture, json!({"distance": 3})), (100, 90));

    for (counter_range, has_counterattack) in
        [(Value::Null, false), (1.into(), false), (2.into(), true)]
    {
        let defender = json!({"attack": 4, "defense": 10, "counter_range": counter_range});
        let fixture = create_duel(json!({"type": "ratio"}), artillery.clone(), defender);
        let odds = preview_duel(&fixture, json!({"distance": 2})).unwrap().odds;
        assert_eq!(odds.attacker.get_mean_hp() < 100.0, has_counterattack);
    }
}

#[test]
fn each_side_uses_its_best_usable_weapon() {
    let unit = json!({"defense": 0, "weapons": {"axe": {"attack": 5}, "sword": {"attack": 9}, "bow": {"attack": 3, "min_range": 2, "range": 2}}});
    let fixture = create_duel(create_strikes_model(), unit.clone(), unit);
    assert_eq!(get_certain_hp(&fixture, json!({})), (91, 91));
    assert_eq!(get_certain_hp(&fixture, json!({"weapon": "AXE"})), (91, 95));
    let plan = preview_duel(&fixture, json!({"distance": 2})).unwrap().plan;
    assert!(plan.is_ranged());
    assert_eq!(plan.weapons, Pair::from_fn(|_| "bow".into()));
    assert_eq!(
        preview_duel(&fixture, json!({"weapon": "swrod"}))
            .unwrap_err()
            .to_string(),
        "The unit has no weapon \"swrod\". Did you mean \"sword\"?"
    );
    assert_eq!(
        preview_duel(&fixture, json!({"distance": 3}))
            .unwrap_err()
            .to_string(),
        "The target is 3 away, and the range is 2."
    );
    let legal_weapons = fixture
        .game
        .get_view()
        .list_legal_commands(RED)
        .into_iter()
        .filter_map(|command| match command {
            Command::Attack(attack) => attack.weapon,
            _ => None,
        });
    assert_eq!(Vec::from_iter(legal_weapons), ["axe", "sword"]);
    let options = fixture.game.get_view().list_attack_options(Id(1));
    assert_eq!(
        Vec::from_iter(
            options
                .iter()
                .map(|option| (option.weapon.as_str(), option.defender_mean_hp))
        ),
        [("axe", 95.0), ("bow", 97.0), ("sword", 91.0)]
    );
}

#[test]
fn formulas_read_terrain_with_and_without_a_map() {
    let rules = json!({
        "combat_model": {"type": "strikes", "damage": "20 - opponent.terrain.cover + 5 * unit.terrain.has_tag('high') + unit.has_moved"},
        "units": {"a": {"attack": 1, "defense": 0}},
        "terrain": {"plains": {"tags": ["High"]}, "forest": {"stats": {"cover": {"a": 8, "default": 1}}}},
    });
    let mut fixture = GameFixture::without_map();
    fixture.submit_json(json!({"type": "set_rules", "rules": rules}));
    let mut on_map = fixture.clone();
    on_map.submit_json(json!({"type": "set_map", "map": {"grid": "square8", "rows": ["..f"], "legend": {".": "plains", "f": "forest"}}}));
    for fixture in [&mut fixture, &mut on_map] {
        fixture.spawn_unit_at("a", RED, 0, 0);
        fixture.spawn_unit_at("a", BLUE, 2, 0);
    }
    assert_eq!(
        get_certain_hp(
            &fixture,
            json!({"attacker_terrain": "plains", "defender_terrain": "forest"})
        ),
        (80, 83)
    );
    on_map.move_unit(Id(1), 1, 0);
    assert_eq!(get_certain_hp(&on_map, json!({})), (80, 82));
}

#[test]
fn postures_apply_under_every_model() {
    let civilian =
        json!({"archetype": "civilian", "capturable": true, "build_cost": 10, "max_hp": 5});
    let outcomes = json!([{"attacker_hp": 100, "defender_hp": 0}]);
    for (model, outcomes) in [
        (create_strikes_model(), Value::Null),
        (json!({"type": "ratio"}), outcomes),
    ] {
        for (posture, expected) in [
            ("capture", Outcome::Captured),
            ("destroy", Outcome::Destroyed),
            ("ransom", Outcome::RansomOffered),
        ] {
            let mut fixture = create_duel(
                model.clone(),
                json!({"attack": 5, "defense": 0}),
                civilian.clone(),
            );
            let attack = create_attack(json!({"posture": posture, "outcomes": outcomes}));
            assert_eq!(
                get_combat(&fixture.submit_command(Command::Attack(attack))).outcome,
                expected
            );
        }
    }
}

#[test]
fn caller_outcomes_are_normalized_and_sampled() {
    let unit = json!({"attack": 5, "defense": 5});
    let mut fixture = create_duel(json!({"type": "ratio"}), unit.clone(), unit);
    let options = json!({"outcomes": [
        {"weight": 2, "attacker_hp": 90, "defender_hp": 50},
        {"attacker_hp": 100, "defender_hp": 10},
        {"attacker_hp": 90, "defender_hp": 50},
        {"weight": 0, "attacker_hp": 1, "defender_hp": 1},
    ]});
    let odds = preview_duel(&fixture, options.clone()).unwrap().odds;
    assert_eq!(
        Vec::from_iter(odds.defender.iter_chances()),
        [(10, 0.25), (50, 0.75)]
    );
    let attack = Command::Attack(create_attack(options));
    let rare_count = (0..400)
        .filter(|_| get_combat(&fixture.submit_command(attack.clone())).defender_hp_after == 10)
        .count();
    assert!((70..130).contains(&rare_count), "{rare_count}");
    assert_eq!(
        fixture.game.get_view().authorize_command(RED, &attack),
        Err(Refusal::NotAllowed)
    );

    for outcomes in [
        json!([]),
        json!([{"attacker_hp": 101, "defender_hp": 0}]),
        json!([{"weight": 0, "attacker_hp": 1, "defender_hp": 1}]),
    ] {
        assert_eq!(
            preview_duel(&fixture, json!({"outcomes": outcomes}))
                .unwrap_err()
                .get_code(),
            "bad_value"
        );
    }
}

#[test]
fn mutual_kill_captures_nothing_and_does_not_advance() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    let attacker = fixture.spawn_unit_at("warrior", RED, 0, 0);
    let defender = fixture.spawn_unit_at("warrior", BLUE, 1, 0);
    let worker = fixture.spawn_unit_at("worker", BLUE, 1, 0);
    fixture.submit_command(Command::Attack(create_attack(
        json!({"posture": "capture", "outcomes": [{"attacker_hp": 0, "defender_hp": 0}]}),
    )));
    assert!(!fixture.has_entity(attacker) && !fixture.has_entity(defender));
    assert_eq!(fixture.get_unit(worker).owner, BLUE);
}

#[test]
fn standalone_combat_takes_a_model_and_stats() {
    let input: StandaloneCombat = serde_json::from_value(json!({
        "combat_model": {"type": "strikes", "damage": "unit.attack + unit.rage", "hit_chance": "75 if is_attacker else 100"},
        "attack": 10, "attacker_stats": {"Rage": 5}, "defender_stats": {"attack": 4}, "defender_hp": 15,
    })).unwrap();
    let odds = input.preview_attack(&Rules::built_in()).unwrap().odds;
    assert_eq!(
        Vec::from_iter(odds.attacker.iter_chances()),
        [(96, 0.25), (100, 0.75)]
    );
    assert_eq!(odds.defender.falls_chance(), 0.75);
}

#[test]
fn invalid_formula_is_reported_with_file_line_and_column() {
    let text = "{\n\"type\": \"strikes\",\n\"damage\": \"1 + unit.atack\"\n}";
    assert_eq!(
        Rules::from_files([("combat_model.json", text)])
            .unwrap_err()
            .to_string(),
        "combat_model.json:3: damage: column 5: unknown stat \"atack\"; did you mean \"attack\"?"
    );
}

#[test]
fn invalid_models_name_the_cause() {
    for (mut model, expected) in [
        (
            json!({"derived_stats": {"x": "unit.y", "y": "opponent.x"}}),
            "cycle: x -> y -> x",
        ),
        (json!({"hit_chance": "roll"}), "only in `damage`"),
        (json!({"priority": "unit.was_hit"}), "only in `damage`"),
        (
            json!({"priority": "attacker.attack"}),
            "the sides are `unit` and `opponent`",
        ),
        (json!({"priority": "unit.stats.luck"}), "as in `unit.luck`"),
        (json!({"roll_max": 5000}), "5001 values of `roll`"),
        (
            json!({"round_count": 200, "strike_count": 200}),
            "40000 hit attempts",
        ),
        (json!({"damge": 1}), "did you mean \"damage\""),
    ] {
        (model["type"], model["damage"]) = ("strikes".into(), 1.into());
        let message = get_rules_error(json!({"combat_model": model}));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn incomplete_rules_name_the_missing_field() {
    for (patch, expected) in [
        (
            json!({"combat_model": {"type": "strikes", "damage": "roll"}}),
            "set `roll_max`",
        ),
        (
            json!({"units": {"a": {"defense": 1, "weapons": {"club": {}}}}}),
            "units.a.attack: is missing",
        ),
        (
            json!({"units": {"a": {"attack": 1, "defense": 1, "to_hit": 3}}}),
            "in \"stats\"",
        ),
    ] {
        let message = get_rules_error(patch);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn oversized_combat_is_refused_and_changes_nothing() {
    let model = json!({"type": "strikes", "round_count": "unit.max_hp / 10", "roll_max": 999, "damage": "roll"});
    let unit = json!({"attack": 1, "defense": 1, "max_hp": 10_000});
    let mut fixture = create_duel(model, unit.clone(), unit);
    assert_eq!(
        fixture.get_attack_refusal_code(Id(1), Id(2), Posture::Default),
        "combat_too_complex"
    );
}
