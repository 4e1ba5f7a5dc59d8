//! Movement classes: terrain tables, embarking and validation.

use serde_json::{Value, json};
use spoils::map::Grid;
use spoils::rules::RulesPatch;
use spoils::{Attack, Cell, Rules, Session};

use super::{create_fixture, create_patch};
use crate::support::{BLUE, RED, load_session};

/// Warriors and founders embark, and archers cannot enter hills.
fn create_class_patch() -> Value {
    let mut patch = create_patch(json!({}));
    for (id, class) in [
        ("warrior", "Foot"),
        ("founder", "foot"),
        ("archer", "wheels"),
        ("horseman", "mounted"),
    ] {
        patch["units"][id]["movement_class"] = class.into();
    }
    patch["terrain"]["hills"]["move_cost"] = json!({"Default": 3, "FOOT": 1.0, "wheels": null});
    patch["terrain"]["hills"]["defense_percent"] =
        json!({"default": 25, "foot": 50, "mounted": -10});
    patch["terrain"]["water"]["move_cost"] = json!({"default": 2, "foot": 4});
    patch
}

fn get_load_error(patch: Value) -> String {
    Rules::from_patch(&RulesPatch(patch))
        .unwrap_err()
        .to_string()
}

#[test]
fn class_entry_overrides_the_domain_and_default_does_not() {
    let fixture = create_fixture(create_class_patch(), Grid::Square4, &[".h~^"]);
    let view = fixture.game.get_view();
    let map = view.get_board().unwrap().get_map();
    for (type_id, expected) in [
        ("warrior", [Some(1), Some(1), Some(4), None]),
        ("archer", [Some(1), None, None, None]),
        ("horseman", [Some(1), Some(3), None, None]),
        ("spearman", [Some(1), Some(3), None, None]),
        ("galley", [None, None, Some(2), None]),
    ] {
        let profile = view
            .get_rules()
            .get_movement_profile(view.get_unit_type_index(type_id).unwrap());
        assert_eq!(
            Vec::from_iter(
                map.iter_tiles()
                    .map(|tile| map.get_move_cost(profile, tile))
            ),
            expected,
            "{type_id}"
        );
    }
}

#[test]
fn defense_percent_and_formulas_read_the_class_entry() {
    for (type_id, expected_percent, expected_cost) in [
        ("warrior", 50, 1),
        ("horseman", -10, 3),
        ("spearman", 25, 3),
    ] {
        let mut patch = create_class_patch();
        let condition = format!(
            "opponent.terrain.defense_percent == {expected_percent} && opponent.terrain.move_cost == {expected_cost}"
        );
        patch["units"]["champion"]["can_target"] = condition.into();
        let mut fixture = create_fixture(patch, Grid::Square4, &[".h"]);
        let attack = Attack::new(
            fixture.spawn_unit_at("champion", RED, 0, 0),
            fixture.spawn_unit_at(type_id, BLUE, 1, 0),
        );
        let preview = fixture.game.preview(&attack).unwrap();
        assert_eq!(
            preview.plan.strengths.defender.get_percent(),
            100 + expected_percent
        );
    }
}

#[test]
fn embarked_unit_crosses_water_and_survives_a_save() {
    let mut fixture = create_fixture(create_class_patch(), Grid::Square4, &[".~~."]);
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    assert_eq!(
        fixture
            .game
            .get_view()
            .plan_route(warrior, Cell(3, 0))
            .turn_count,
        3
    );
    fixture.move_unit(warrior, 1, 0);
    let loaded = load_session(&Session::from(fixture.game.clone()).save_text());
    assert_eq!(loaded.game().state_hash(), fixture.game.state_hash());
    assert_eq!(loaded.game().get_rules(), fixture.game.get_rules());
    let without_classes = json!({"type": "set_rules", "rules": create_patch(json!({}))});
    assert_eq!(fixture.get_refusal_code(without_classes), "impassable");
}

#[test]
fn embarked_founder_cannot_found_a_city() {
    let mut fixture = create_fixture(create_class_patch(), Grid::Square4, &[".~"]);
    let founder = fixture.spawn_unit_at("founder", RED, 1, 0);
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "found_city", "unit_id": founder})),
        "impassable"
    );
}

#[test]
fn set_terrain_checks_the_class_of_the_occupant() {
    let mut fixture = create_fixture(create_class_patch(), Grid::Square4, &[".."]);
    let warrior = fixture.spawn_unit_at("warrior", RED, 0, 0);
    fixture.spawn_unit_at("archer", RED, 1, 0);
    assert_eq!(
        fixture
            .get_refusal_code(json!({"type": "set_terrain", "cell": [1, 0], "terrain": "hills"})),
        "impassable"
    );
    fixture.submit_json(json!({"type": "set_terrain", "cell": [0, 0], "terrain": "water"}));
    assert_eq!(fixture.get_cell(warrior), (0, 0));
}

#[test]
fn rules_have_up_to_64_classes_each_with_its_own_cost() {
    let mut patch = create_patch(json!({}));
    patch["terrain"]["plains"]["move_cost"] = json!({});
    let add_class = |patch: &mut Value, cost: u32| {
        let id = format!("class{cost}");
        patch["units"][&id] =
            json!({"attack": 1, "defense": 1, "movement": 100, "movement_class": id});
        patch["terrain"]["plains"]["move_cost"][&id] = cost.into();
    };
    (1..=64).for_each(|cost| add_class(&mut patch, cost));
    let fixture = create_fixture(patch.clone(), Grid::Square4, &[".."]);
    for cost in 1..=64 {
        let mut fixture = fixture.clone();
        let unit_id = fixture.spawn_unit_at(&format!("class{cost}"), RED, 0, 0);
        fixture.move_unit(unit_id, 1, 0);
        assert_eq!(fixture.get_moves_left(unit_id), 100 - cost);
    }
    add_class(&mut patch, 65);
    assert_eq!(
        get_load_error(patch),
        "units: the types use 65 movement classes, and the limit is 64"
    );
}

#[test]
fn invalid_table_or_class_is_reported_with_its_field() {
    for (pointer, value, expected) in [
        (
            "/terrain/water/move_cost",
            json!({"foot": 0}),
            "terrain.water.move_cost.foot: must be a whole number from 1 to 100, not 0",
        ),
        (
            "/terrain/water/move_cost",
            json!(null),
            "terrain.water.move_cost: must be a whole number from 1 to 100 or an object, not null",
        ),
        (
            "/terrain/hills/defense_percent",
            json!({"foot": null}),
            "terrain.hills.defense_percent.foot: must be a whole number from -500 to 500, not null",
        ),
        (
            "/terrain/water/move_cost",
            json!({"wheel": 2}),
            r#"terrain.water.move_cost: no type has the movement class "wheel"; did you mean "wheels"?"#,
        ),
        (
            "/terrain/water/move_cost",
            json!({"defualt": 2}),
            r#"terrain.water.move_cost: no type has the movement class "defualt"; did you mean "default"?"#,
        ),
        (
            "/units/founder/movement_class",
            json!("fot"),
            r#"units.founder.movement_class: no terrain names the movement class "fot"; did you mean "foot"?"#,
        ),
        (
            "/units/founder/movement_class",
            json!("default"),
            r#"units.founder.movement_class: must not be "default"; omit it to use each table's default"#,
        ),
    ] {
        let mut patch = create_class_patch();
        *patch.pointer_mut(pointer).unwrap() = value;
        assert_eq!(get_load_error(patch), expected);
    }
}
