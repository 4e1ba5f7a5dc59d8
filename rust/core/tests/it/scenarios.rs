//! Loading and validating scenario files.

use std::sync::Arc;

use serde_json::json;
use spoils::rules::RulesPatch;
use spoils::save::Scenario;
use spoils::war::{Controller, Posture};
use spoils::{Attack, Cell, Command, Id, PlayerId, Rules, Session};

const SCENARIO_JSON: &str = r#"{
  "$schema": "scenario.schema.json",
  "name": "Żelazna granica",
  "seed": 7,
  "map": {
    "grid": "hex_rows",
    "origin": [-1, 0],
    "legend": {".": "plains", "^": "mountain"},
    "rows": [
      "....^",
      ". ..^"
    ]
  },
  "players": [
    {
      "name": "Ironhold",
      "gold": 100,
      "postures": {"Goldvein": "ransom"},
      "at_peace_with": ["Émigrés"],
      "new_player_capture_prompt": false,
      "cities": [{"name": "Forge", "cell": [-1, 0], "hp": 15}],
      "units": [{"type": "warrior", "cell": [0, 0], "hp": 80, "xp": 10, "posture": "capture"}]
    },
    {"name": "Goldvein", "personality": "merchant", "units": [{"type": "worker", "cell": [1, 0]}]},
    {"name": "Émigrés", "personality": "raider", "controller": "external", "meta": {"tint": "red"}}
  ]
}"#;

fn start_scenario(bytes: &[u8]) -> Result<Session, String> {
    let scenario = Scenario::from_bytes("border.json", bytes);
    let started = scenario.and_then(|scenario| scenario.start(Rules::built_in(), 1));
    started.map_err(|problems| problems.to_string())
}

fn get_errors_after_edits(edits: &[(&str, &str)]) -> Vec<String> {
    let edited = edits
        .iter()
        .fold(SCENARIO_JSON.to_owned(), |text, (old, new)| {
            assert!(text.contains(old), "{old}");
            text.replacen(old, new, 1)
        });
    let problems = start_scenario(edited.as_bytes()).unwrap_err();
    problems.lines().map(String::from).collect()
}

fn parse_scenario(value: serde_json::Value) -> Scenario {
    Scenario::from_bytes("inline.json", value.to_string().as_bytes()).unwrap()
}

#[test]
fn scenario_fields_are_applied_to_the_game() {
    let session = start_scenario(SCENARIO_JSON.as_bytes()).unwrap();
    let (game, view) = (session.game(), session.game().get_view());
    let [ironhold, goldvein, exiles] = [1, 2, 3].map(PlayerId);
    assert_eq!(game.check_invariants(), Ok(()));
    assert_eq!(
        (view.get_turn(), view.get_current_player_id()),
        (1, ironhold)
    );
    assert_eq!(
        Vec::from_iter(view.get_players().iter().map(|player| player.controller)),
        [Controller::Human, Controller::Ai, Controller::External]
    );
    assert_eq!(view.get_player(ironhold).unwrap().gold, 100);
    assert!(!view.get_player(ironhold).unwrap().new_player_capture_prompt);
    assert_eq!(
        view.get_player(ironhold)
            .unwrap()
            .get_posture_toward(goldvein),
        Posture::Ransom
    );
    assert!(view.is_at_war(ironhold, goldvein) && !view.is_at_war(exiles, ironhold));

    let (forge, warrior) = (view.get_city(Id(1)).unwrap(), view.get_unit(Id(2)).unwrap());
    assert_eq!((forge.name.as_str(), forge.hp), ("Forge", 15));
    assert_eq!(
        (warrior.hp, warrior.xp, warrior.posture_override),
        (80, 10, Posture::Capture)
    );
    assert!(
        game.get_view()
            .get_board()
            .unwrap()
            .get_ready_unit(warrior.id)
            .is_ok()
    );
    assert_eq!(game.get_view().find_cell(Id(3)), Some(Cell(1, 0)));
    assert!(
        game.get_view()
            .get_board()
            .unwrap()
            .get_tile_at(Cell(0, 1))
            .is_err()
    );
}

#[test]
fn encoding_case_and_syntax_variants_load_identically() {
    let expected_hash = start_scenario(SCENARIO_JSON.as_bytes())
        .unwrap()
        .game()
        .state_hash();
    let replacements = [
        ("\n", "\r\n"),
        ("\"gold\": 100", "\"Gold\": 100.0"),
        ("hex_rows", "Hex Rows"),
        ("\". ..^\"", "\". ..^\", // the south row"),
        ("\"seed\"", "/* fixed */ \"seed\""),
        ("\"warrior\"", "\"Warrior\""),
        ("\"ransom\"", "\"RANSOM\""),
        ("[\"Émigrés\"]", "[\"émigrés\"]"),
        ("[1, 0]", "[1.0, 0.0]"),
    ];
    let text = replacements
        .iter()
        .fold(format!("\u{feff}{SCENARIO_JSON}"), |text, (old, new)| {
            text.replace(old, new)
        });
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(
            start_scenario(bytes).unwrap().game().state_hash(),
            expected_hash
        );
    }
}

#[test]
fn all_schema_errors_are_reported_with_their_lines() {
    let problems = get_errors_after_edits(&[
        ("\"seed\": 7", "\"seed\": 7, \"seed\": 8"),
        ("\"gold\"", "\"glod\""),
        ("\"xp\": 10", "\"xp\": -1"),
    ]);
    let expected = [
        (":4: seed:", "duplicate key"),
        (":17: players[0].glod:", "did you mean \"gold\"?"),
        (":22: players[0].units[0].xp:", "from 0 to 1000000, not -1"),
    ];
    assert_reported(&problems, &expected);
}

#[test]
fn all_refused_setup_commands_are_reported_with_their_lines() {
    let problems = get_errors_after_edits(&[
        ("{\"Goldvein\"", "{\"Goldvien\""),
        ("[\"Émigrés\"]", "[\"Ironhold\"]"),
        ("[-1, 0], \"hp\"", "[3, 0], \"hp\""),
        ("\"hp\": 80", "\"hp\": 101"),
        (
            "[1, 0]}",
            "[0, 0]}, {\"type\": \"wroker\"}, {\"type\": \"worker\"}",
        ),
        ("raider", "radier"),
    ]);
    let expected = [
        (":18: players[0].postures.Goldvien:", "mean \"Goldvein\"?"),
        (":19: players[0].at_peace_with[0]:", "no other player"),
        (":21: players[0].cities[0].cell:", "terrain at (3, 0)"),
        (":22: players[0].units[0].hp:", "from 1 to 100, got 101"),
        (":24: players[1].units[0].cell:", "(0, 0) is occupied"),
        (":24: players[1].units[1].type:", "mean \"worker\"?"),
        (":24: players[1].units[2]:", "needs a \"cell\""),
        (":25: players[2].personality:", "mean \"raider\"?"),
    ];
    assert_reported(&problems, &expected);
}

#[test]
fn map_or_rules_error_is_reported_once_with_its_location() {
    let legend_errors = get_errors_after_edits(&[(". ..^", ". .x^")]);
    assert_reported(&legend_errors, &[(":11: map.rows[1]:", "column 4")]);
    let terrain = get_errors_after_edits(&[("mountain", "montain")]);
    assert_reported(&terrain, &[(":8: map.legend.^:", "mean \"mountain\"?")]);
    let rules = "\"rules\": {\"units\": {\"serf\":\n{\"archetype\": \"civilian\", \"captured_as\": \"x\"}}}";
    let unknown = get_errors_after_edits(&[("\"seed\": 7", rules)]);
    assert_reported(&unknown, &[(":5: rules.units.serf.captured_as:", "\"x\"")]);
}

fn assert_reported(problems: &[String], expected: &[(&str, &str)]) {
    assert_eq!(problems.len(), expected.len(), "{problems:#?}");
    for (problem, (location, cause)) in problems.iter().zip(expected) {
        let has_location = problem.starts_with(&format!("border.json{location}"));
        assert!(has_location && problem.contains(cause), "{problem}");
    }
}

#[test]
fn scenario_without_a_map_accepts_units_and_rejects_cells() {
    let create_scenario =
        |unit| parse_scenario(json!({"players": [{"name": "Ironhold", "units": [unit]}]}));
    let session = create_scenario(json!({"type": "warrior"})).start(Rules::built_in(), 1);
    assert_eq!(session.unwrap().game().get_view().get_unit_count(), 1);
    let placed =
        create_scenario(json!({"type": "warrior", "cell": [0, 0]})).start(Rules::built_in(), 1);
    assert!(placed.unwrap_err().to_string().contains("has no map"));
}

#[test]
fn loading_keeps_the_rules_and_seed_that_the_scenario_does_not_set() {
    let rules = |balance| {
        let patch = RulesPatch(json!({ "combat_balance": balance }));
        Arc::new(Rules::from_patch(&patch).unwrap())
    };
    let mut session = Session::new(rules(json!({"unit_heal": 3})), 0);
    session.submit(&Command::SetSeed { seed: 99 }).unwrap();
    let mut hash_after = |value| {
        session.load_scenario(&parse_scenario(value)).unwrap();
        session.game().state_hash()
    };
    let hash_of = |balance, seed| Session::new(rules(balance), seed).game().state_hash();
    assert_eq!(
        hash_after(json!({"players": []})),
        hash_of(json!({"unit_heal": 3}), 99)
    );
    assert_eq!(
        hash_after(
            json!({"players": [], "seed": 5, "rules": {"combat_balance": {"city_heal": 4}}})
        ),
        hash_of(json!({"unit_heal": 3, "city_heal": 4}), 5)
    );
}

#[test]
fn refused_scenario_leaves_the_game_unchanged() {
    let mut session = start_scenario(SCENARIO_JSON.as_bytes()).unwrap();
    let before = session.save_text();
    let invalid = parse_scenario(json!({"players": [{"name": "Late", "personality": "nobody"}]}));
    assert_eq!(
        session.load_scenario(&invalid).unwrap_err().get_code(),
        "bad_scenario"
    );
    assert_eq!(session.save_text(), before);
}

#[test]
fn patch_that_is_valid_only_on_scenario_rules_does_not_carry_over() {
    let mut session = Session::new(Rules::built_in(), 1);
    let expected_hash = session.game().state_hash();
    let scenario = json!({"players": [], "rules": {"combat_balance": {"damage_max": 90}}});
    session.load_scenario(&parse_scenario(scenario)).unwrap();
    let patch = json!({"type": "set_rules", "rules": {"combat_balance": {"damage_min": 80}}});
    session
        .submit(&serde_json::from_value(patch).unwrap())
        .unwrap();
    session
        .load_scenario(&parse_scenario(json!({"players": []})))
        .unwrap();
    assert_eq!(session.game().state_hash(), expected_hash);
}

#[test]
fn own_stats_are_applied_before_hp_and_moves() {
    let unit_fields = r#""hp": 150, "name": "Olaf", "data": {"Bag": [1, "rope"]},
        "stats": {"Max_HP": 200.0, "movement": 7, "ranged": true}"#;
    for (city_hp, expected_hp) in [("", 900), (r#""hp": 800,"#, 800)] {
        let city_fields = format!(
            r#"{city_hp} "stats": {{"max_hp": 900, "defense": 3, "attack": 4, "income": 5}}"#
        );
        let text = SCENARIO_JSON
            .replace("\"hp\": 80", unit_fields)
            .replace("\"hp\": 15}", &format!("{city_fields}}}"));
        let session = start_scenario(text.as_bytes()).unwrap();
        let (view, city_id, unit_id) = (session.game().get_view(), Id(1), Id(2));
        assert_eq!(session.game().check_invariants(), Ok(()));
        assert_eq!(view.get_city(city_id).unwrap().hp, expected_hp);
        assert_eq!(
            ["defense", "attack", "income"].map(|stat| view.get_stat(city_id, stat).unwrap()),
            [3, 4, 5]
        );
        assert_eq!(view.get_unit(unit_id).unwrap().hp, 150);
        assert_eq!(
            ["max_hp", "ranged"].map(|stat| view.get_stat(unit_id, stat).unwrap()),
            [200, 1]
        );
        assert_eq!(
            view.get_board()
                .unwrap()
                .find_placement(unit_id)
                .unwrap()
                .moves_left,
            7
        );
        let details = view.find_details(unit_id).unwrap();
        assert_eq!(
            [&details.name, &details.data],
            ["Olaf", r#"{"Bag":[1,"rope"]}"#]
        );
    }
}

#[test]
fn each_invalid_stat_and_name_is_reported_with_its_line() {
    let problems = get_errors_after_edits(&[
        (
            "\"hp\": 15",
            "\"hp\": 999, \"stats\": {\"movement\": 1,\n\"max_hp\": 0}",
        ),
        (
            "\"hp\": 80",
            "\"hp\": 999, \"stats\": {\"atack\": 1,\n\"Range\": 2, \"range\": 3},\n\"name\": \"\\u0007\"",
        ),
        (
            "\"personality\": \"merchant\"",
            "\"cities\": [{\"name\": \"Mint\"}]",
        ),
    ]);
    let expected = [
        (":21: players[0].cities[0].stats.movement:", "for a city"),
        (
            ":22: players[0].cities[0].stats.max_hp:",
            "from 1 to 10000, got 0",
        ),
        (":23: players[0].units[0].stats.atack:", "mean \"attack\"?"),
        (":24: players[0].units[0].stats.range:", "duplicate key"),
        (":25: players[0].units[0].name:", "control characters"),
        (":27: players[1].cities[0]:", "needs a \"cell\""),
    ];
    assert_reported(&problems, &expected);
    let problems =
        get_errors_after_edits(&[("\"hp\": 80", "\"stats\": {\"attack\": 1.5},\n\"data\": 3")]);
    let expected = [
        (":22: players[0].units[0].stats.attack:", "1.5"),
        (":23: players[0].units[0].data:", "object"),
    ];
    assert_reported(&problems, &expected);
}

#[test]
fn scenario_without_a_map_accepts_cities_custom_stats_and_a_combat_model() {
    let start_siege = |city| {
        let rules = json!({
            "combat_model": {"type": "strikes", "damage": "unit.attack - opponent.armor"},
            "terrain": {"plains": {"stats": {"armor": 0}}},
        });
        let attacker =
            json!({"name": "Ironhold", "units": [{"type": "warrior", "stats": {"attack": 30}}]});
        let players = json!([attacker, {"name": "Goldvein", "cities": [city]}]);
        parse_scenario(json!({"rules": rules, "players": players})).start(Rules::built_in(), 1)
    };
    let mut session =
        start_siege(json!({"name": "Mint", "hp": 50, "stats": {"armor": 8}})).unwrap();
    session
        .submit(&Command::Attack(Attack::new(Id(1), Id(2))))
        .unwrap();
    assert_eq!(session.game().get_view().get_city(Id(2)).unwrap().hp, 28);
    let message = start_siege(json!({"name": "Mint", "cell": [0, 0]}))
        .unwrap_err()
        .to_string();
    assert!(
        message.contains("players[1].cities[0].cell:") && message.contains("has no map"),
        "{message}"
    );
}

#[test]
fn inline_formula_error_is_reported_with_its_line_and_column() {
    let rules =
        "\"rules\": {\"combat_model\": {\"type\": \"strikes\",\n\"damage\": \"2 * unit.atack\"}}";
    let problems = get_errors_after_edits(&[("\"seed\": 7", rules)]);
    assert_reported(
        &problems,
        &[(":5: rules.combat_model.damage: column ", "attack")],
    );
}
