//! Invalid formulas and oversized fights.

use serde_json::json;
use spoils::{Command, Refusal, Rules};

use super::{create_duel, preview_outcomes};
use crate::support::GameFixture;

#[test]
fn invalid_formula_is_reported_by_file_line_column_and_cause() {
    let (too_long, too_deep) = ("1+".repeat(2000) + "1", "(".repeat(1000));
    for (field, formula, column, cause) in [
        ("damage", "2 * unit.atack", 5, "did you mean \"attack\"?"),
        ("damage", "attack - 1", 1, "did you mean \"unit.attack\"?"),
        ("damage", "unit.attack * 1.5", 15, "`x * 15 / 10`"),
        ("damage", "1 if turn = 1 else 2", 11, "use `==`"),
        ("damage", "1 + pow(2, 3)", 5, "unknown function \"pow\""),
        ("damage", "clamp(1, 2)", 1, "takes 3 arguments, got 2"),
        ("damage", "(1 + 2", 7, "expected `)`"),
        ("damage", &too_long, 4001, "at most 4000 characters"),
        ("damage", &too_deep, 66, "depth must be at most 64"),
        ("hit_chance", "50 + roll", 6, "only in `damage`"),
    ] {
        let other_field = if field == "damage" {
            "priority"
        } else {
            "damage"
        };
        let text = format!(
            "{{\n\"type\": \"strikes\",\n\"{other_field}\": 1,\n\"{field}\": \"{formula}\"\n}}"
        );
        let error = Rules::from_files([("combat_model.json", text.as_bytes())])
            .unwrap_err()
            .to_string();
        let location = format!("combat_model.json:4: {field}: column {column}: ");
        assert!(
            error.starts_with(&location) && error.contains(cause),
            "{error}"
        );
        assert_eq!(error.lines().count(), 1, "{error}");
    }
}

#[test]
fn terrain_field_name_is_reserved_only_for_terrain_stats() {
    let unit = r#"{"attack": 1, "defense": 1, "stats": {"defense_percent": 5}}"#;
    Rules::from_files([("units/tank.json", unit.as_bytes())]).unwrap();
    let terrain = r#"{"bog": {"stats": {"defense_percent": 5}}}"#;
    let error = Rules::from_files([("terrain.json", terrain.as_bytes())])
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("terrain.json:1: bog.stats.defense_percent: is a built-in field"),
        "{error}"
    );
}

#[test]
fn invalid_model_leaves_the_game_unchanged() {
    let mut fixture = GameFixture::without_map();
    let (rules, state_hash) = (fixture.game.get_rules().clone(), fixture.game.state_hash());
    for (mut model, expected) in [
        (json!({"damage": "1 +"}), "damage: column 4: "),
        (
            json!({"damage": 1, "derived_stats": {"a": "unit.b", "b": "opponent.a"}}),
            "cycle: a -> b -> a",
        ),
        (
            json!({"damage": "roll", "roll_max": 1000}),
            "roll_max: gives 1001 values",
        ),
        (
            json!({"damage": 1, "strike_count": 101, "round_count": 100}),
            "round_count: gives 10100 hit attempts",
        ),
    ] {
        model["type"] = json!("strikes");
        let patch = json!({"combat_model": model, "combat_balance": {"city_income": 77}});
        let command = serde_json::from_value(json!({"type": "set_rules", "rules": patch})).unwrap();
        let refusal = fixture.game.submit(&command).unwrap_err();
        assert_eq!(refusal.get_code(), "bad_rules");
        assert!(refusal.to_string().contains(expected), "{refusal}");
        assert_eq!(
            (fixture.game.get_rules(), fixture.game.state_hash()),
            (&rules, state_hash)
        );
    }
}

#[test]
fn oversized_fight_is_refused_by_name_and_leaves_the_game_unchanged() {
    let side = json!({"hp": 10_000, "max_hp": 10_000, "stats": {}});
    for (mut model, expected_field, expected_cause) in [
        (
            json!({"strike_count": "unit.hp + 1"}),
            "strike_count",
            "at most 10000, got 10001",
        ),
        (
            json!({"hits_per_strike": "unit.hp * 2"}),
            "hits_per_strike",
            "got 20000",
        ),
        (
            json!({"round_count": "unit.hp"}),
            "round_count",
            "got 20000",
        ),
        (
            json!({"roll_max": "unit.hp"}),
            "roll_max",
            "at most 1000 values, got 10001",
        ),
        (json!({"roll_max": 999}), "states", "more than 50000 states"),
        (
            json!({"roll_max": 1, "round_count": 200}),
            "states",
            "operations",
        ),
    ] {
        let damage = model.get("roll_max").map_or("0", |_| "roll");
        (model["type"], model["damage"]) = (json!("strikes"), json!(damage));
        let (mut fixture, attack) = create_duel(&model, [&side, &side]);
        let refusal = preview_outcomes(&fixture, &attack).unwrap_err();
        assert!(
            matches!(refusal, Refusal::CombatTooComplex { field, .. } if field == expected_field),
            "{refusal}"
        );
        assert!(refusal.to_string().contains(expected_cause), "{refusal}");
        let command = serde_json::to_value(Command::Attack(attack)).unwrap();
        assert_eq!(fixture.get_refusal_code(command), refusal.get_code());
    }
}
