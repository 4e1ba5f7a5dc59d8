//! The JSON Schemas that the addon ships, for editors to complete and check its files.

use std::collections::{BTreeMap, BTreeSet};

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, schema_for};
use serde_json::{Map, Value, json};
use spoils::rules::{Ability, Balance, CombatModel, Personality, Terrain, UnitType};
use spoils::save::ScenarioSpec;

use crate::support::assert_generated_file_is_current;

fn assert_schema_is_current<T: JsonSchema>(name: &str) {
    let forbid_unknown_fields = |schema: &mut Schema| {
        if schema.get("properties").is_some() {
            schema.insert("additionalProperties".into(), false.into());
        }
    };
    // Draft 7 has the widest editor support.
    let settings =
        SchemaSettings::draft07().with_transform(RecursiveTransform(forbid_unknown_fields));
    let mut schema = settings
        .into_generator()
        .into_root_schema_for::<T>()
        .to_value();
    schema["title"] = format!("Spoils {}", name.replace('_', " ")).into();
    let objects = match schema.get_mut("oneOf").and_then(Value::as_array_mut) {
        Some(variants) => variants.as_mut_slice(),
        None => std::slice::from_mut(&mut schema),
    };
    for object in objects {
        object["properties"]["$schema"] = json!({"type": "string"});
    }
    assert_generated_file_is_current(
        &format!("godot_project/addons/spoils/schemas/{name}.schema.json"),
        &format!("{schema:#}\n"),
    );
}

#[test]
fn shipped_schemas_are_current() {
    assert_schema_is_current::<Balance>("combat_balance");
    assert_schema_is_current::<BTreeMap<String, Terrain>>("terrain");
    assert_schema_is_current::<CombatModel>("combat_model");
    assert_schema_is_current::<UnitType>("unit");
    assert_schema_is_current::<Ability>("ability");
    assert_schema_is_current::<Personality>("ai_personality");
    assert_schema_is_current::<ScenarioSpec>("scenario");
}

/// The keywords that the validator in `spoils::json` enforces.
const ENFORCED_KEYWORDS: &[&str] = &[
    "$ref",
    "additionalProperties",
    "anyOf",
    "const",
    "enum",
    "items",
    "maxItems",
    "maxLength",
    "maxProperties",
    "maximum",
    "minItems",
    "minLength",
    "minProperties",
    "minimum",
    "oneOf",
    "prefixItems",
    "properties",
    "required",
    "type",
];

/// The keywords that do not constrain a value.
const ANNOTATION_KEYWORDS: &[&str] = &[
    "$defs",
    "$schema",
    "default",
    "description",
    "format",
    "title",
];

/// Returns the keywords in the schema of `T` that the validator would ignore.
fn find_ignored_keywords<T: JsonSchema>() -> BTreeSet<String> {
    let mut ignored = BTreeSet::new();
    let collect_ignored = |schema: &mut Schema| {
        // The validator follows one of these keywords and disregards its siblings.
        let exclusive = ["$ref", "oneOf", "anyOf"]
            .into_iter()
            .find(|key| schema.get(*key).is_some());
        for keyword in schema.as_object().into_iter().flat_map(Map::keys) {
            let is_enforced = match exclusive {
                Some(exclusive) => keyword == exclusive,
                None => {
                    schema.get("type").is_some() && ENFORCED_KEYWORDS.contains(&keyword.as_str())
                }
            };
            if !is_enforced && !ANNOTATION_KEYWORDS.contains(&keyword.as_str()) {
                ignored.insert(keyword.clone());
            }
        }
    };
    RecursiveTransform(collect_ignored).transform(&mut schema_for!(T));
    ignored
}

#[test]
fn derived_schemas_use_only_supported_keywords() {
    // The scenario schema contains the schemas of all rules files.
    assert_eq!(find_ignored_keywords::<ScenarioSpec>(), BTreeSet::new());
    assert_eq!(
        find_ignored_keywords::<Vec<BTreeSet<String>>>(),
        BTreeSet::from(["uniqueItems".into()])
    );
}
