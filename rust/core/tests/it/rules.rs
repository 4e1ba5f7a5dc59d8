//! Parsing and validation of rules files and patches.

use std::fs;

use serde_json::{Value, json};
use spoils::rules::{Rules, RulesPatch};

use crate::support::get_repository_path;

const SCOUT: &str =
    "{\n\"name\": \"Éclaireur\",\n\"attack\": 4,\n\"defense\": 3,\n\"tags\": [\"light\"]\n}";

fn get_file_errors(files: &[(&str, &str)]) -> Vec<String> {
    let problems = Rules::from_files(files.iter().copied()).unwrap_err();
    problems.iter().map(ToString::to_string).collect()
}

fn get_patch_errors(patch: Value) -> String {
    Rules::from_patch(&RulesPatch(patch))
        .unwrap_err()
        .to_string()
}

#[test]
fn built_in_rules_equal_the_addon_data_directory() {
    let directory = get_repository_path("godot_project/addons/spoils/data");
    let mut files = Vec::new();
    for prefix in ["", "units/", "ai_personalities/"] {
        for entry in fs::read_dir(directory.join(prefix))
            .unwrap()
            .map(Result::unwrap)
        {
            let path = format!("{prefix}{}", entry.file_name().display());
            files.extend(fs::read(entry.path()).ok().map(|bytes| (path, bytes)));
        }
    }
    assert_eq!(Rules::from_files(files).unwrap(), *Rules::built_in());
}

#[test]
fn complete_patch_round_trips() {
    let rules = Rules::built_in();
    assert_eq!(Rules::from_patch(&rules.to_patch()).as_ref(), Ok(&*rules));
}

#[test]
fn category_replaces_its_built_in_entries_and_keeps_other_categories() {
    let balance = r#"{"damage_max": 50, "meta": {"mod": "hard"}}"#;
    let rules = Rules::from_files([
        ("units/scout.json", SCOUT),
        ("combat_balance.json", balance),
    ])
    .unwrap();
    assert_eq!(rules.units.get_ids(), ["scout"]);
    assert_eq!(
        (rules.balance.damage_min, rules.balance.damage_max),
        (24, 50)
    );
    assert_eq!(rules.balance.meta["mod"], "hard");
    assert_eq!(rules.terrain, Rules::built_in().terrain);
}

#[test]
fn all_errors_are_reported_with_file_line_and_field() {
    let actual = get_file_errors(&[
        (
            "combat_balance.json",
            "{\n\"damage_min\": 40,\n\"elimination\": \"last_town\",\n\"economy\": true,\n\"economy\": false\n}",
        ),
        (
            "terrain.json",
            "{\n\"bog\": {\"move_cost\": 0},\n\"sea\": {\"domains\": [\"water\"]},\n}",
        ),
        (
            "units/scout.json",
            "{\n\"atack\": 4,\n\"max_hp\": 2.5,\n\"capturable\": true,\n\"captured_as\": \"scoot\"\n}",
        ),
        (
            "units/boat.json",
            "{\"attack\": 1, \"defense\": \"2\", \"domain\": \"watr\", \"captured_as\": \"cut\"}",
        ),
        ("units/cut.json", "{\n\"attack\": "),
        ("unit/ogre.json", "{}"),
    ]);
    let expected = [
        "combat_balance.json:2: damage_min: must be at most damage_max (36), not 40",
        "combat_balance.json:3: elimination: must be",
        "combat_balance.json:5: economy: duplicate key; it is also on line 4",
        "terrain.json:2: bog.move_cost: must be a whole number from 1 to 100, not 0",
        "unit/ogre.json: unknown file or directory name; did you mean \"units\"?",
        "units/boat.json:1: defense: must be a whole number from 0 to 1000 or an object, not \"2\"; remove the quotes",
        "units/boat.json:1: domain: no terrain lists the domain \"watr\"; did you mean \"water\"?",
        "units/cut.json:2: ",
        "units/scout.json:1: defense: is missing; it is required for a military type",
        "units/scout.json:1: build_cost: must be above 0 for a capturable type",
        "units/scout.json:2: atack: unknown field; did you mean \"attack\"?",
        "units/scout.json:3: max_hp: must be a whole number from 1 to 10000, not 2.5",
        "units/scout.json:5: captured_as: unknown unit type \"scoot\"; did you mean \"scout\"?",
    ];
    assert_eq!(actual.len(), expected.len(), "{actual:#?}");
    for (actual, expected) in actual.iter().zip(expected) {
        assert!(
            actual.starts_with(expected),
            "{actual}\nshould start with\n{expected}"
        );
    }
}

#[test]
fn encoding_case_and_syntax_variants_load_identically() {
    let expected = Rules::from_files([("units/scout.json", SCOUT)]).unwrap();
    let encode_utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{SCOUT}")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect()
    };
    let variants: [(&str, Vec<u8>); 11] = [
        ("units/scout.json", SCOUT.replace("\"]", "\",],").into()),
        (
            "units/scout.json",
            format!("// Scout\r\n{SCOUT} /* \"end\" */").into(),
        ),
        ("units/scout.json", format!("\u{feff}{SCOUT}").into()),
        ("units/scout.json", SCOUT.replace('\n', "\r\n").into()),
        ("units/scout.json", encode_utf16(u16::to_le_bytes)),
        ("units/scout.json", encode_utf16(u16::to_be_bytes)),
        ("units/scout.json", SCOUT.replace('4', "4.0").into()),
        (
            "units/scout.json",
            SCOUT
                .replace("attack", "Attack")
                .replace("light", "Light")
                .into(),
        ),
        (
            "units/scout.json",
            SCOUT
                .replace(
                    '{',
                    r#"{"$schema": "x", "archetype": "Military", "domain": "Land","#,
                )
                .into(),
        ),
        ("Units/scout.JSON", SCOUT.into()),
        ("units\\scout.json", SCOUT.into()),
    ];
    for (index, file) in variants.into_iter().enumerate() {
        assert_eq!(
            Rules::from_files([file]).as_ref(),
            Ok(&expected),
            "variant {index}"
        );
    }
    let accented = Rules::from_files([("units/éclaireur.json", SCOUT)]).unwrap();
    assert!(accented.units.find_index("Éclaireur").is_some());
}

#[test]
fn patch_errors_name_the_field() {
    assert_eq!(
        get_patch_errors(json!({"unit": {}})),
        "unit: unknown field; did you mean \"units\"?"
    );
    assert_eq!(
        get_patch_errors(json!([])),
        "must be an object, not an array"
    );
    assert_eq!(
        get_patch_errors(json!({"combat_balance": {"veteran_xp": [5, 5]}})),
        "combat_balance.veteran_xp: must be strictly increasing, not [5, 5]"
    );
    assert_eq!(
        get_patch_errors(json!({"terrain": {"Bog": {}, "bog": {}}})),
        "terrain.bog: differs from the id \"Bog\" only in letter case"
    );
    let pike = json!({"attack": 1, "defense": 1, "bonus_vs": {"citty": 50, "dragon": 50}});
    assert_eq!(
        get_patch_errors(json!({"units": {"pike": pike}})),
        "units.pike.bonus_vs: no type has the tag \"citty\"; did you mean \"city\"?"
    );
    let khan = json!({"recruit_tastes": {"Mountd": 2, "Siege": 2}});
    assert_eq!(
        get_patch_errors(json!({"ai_personalities": {"khan": khan}})),
        "ai_personalities.khan.recruit_tastes: no type has the tag \"mountd\"; did you mean \"mounted\"?"
    );
    let create_terrain = |count, entry: fn(usize) -> Value| {
        Value::Object((0..count).map(|n| (format!("t{n}"), entry(n))).collect())
    };
    assert_eq!(
        get_patch_errors(json!({"terrain": create_terrain(256, |_| json!({}))})),
        "terrain: has 256 entries, and the limit is 255"
    );
    assert!(
        get_patch_errors(
            json!({"terrain": create_terrain(9, |n| json!({"domains": [format!("d{n}")]}))})
        )
        .ends_with("the limit is 8")
    );
}

/// Deserialization relies on the schema, so a number without an upper bound would panic.
#[test]
fn invalid_field_values_never_panic_and_numbers_are_bounded() {
    let rules = Rules::built_in().to_patch().0;
    let invalid_values = [
        json!(-1),
        json!(1e300),
        json!(u64::MAX),
        json!(0.5),
        json!(null),
        json!("x"),
        json!([1e300]),
        json!({"a": 1e300}),
    ];
    for path in [
        "/combat_balance",
        "/terrain/hills",
        "/units/worker",
        "/ai_personalities/raider",
    ] {
        for (field, value) in rules.pointer(path).unwrap().as_object().unwrap() {
            for replacement in &invalid_values {
                let mut patch = rules.clone();
                patch.pointer_mut(path).unwrap()[field] = replacement.clone();
                let result = Rules::from_patch(&RulesPatch(patch));
                let is_out_of_range = replacement.as_f64().is_some_and(|number| number > 1e9);
                assert!(
                    !(value.is_number() && is_out_of_range && result.is_ok()),
                    "{path}/{field} has no upper bound"
                );
            }
        }
    }
}
