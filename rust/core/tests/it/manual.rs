//! Checks that the manual matches the code.

use std::fmt::Write;
use std::fs;

use schemars::{JsonSchema, schema_for};
use serde_json::{Value, json};
use spoils::rules::{
    Ability, Action, Balance, Effect, Personality, Promotion, Terrain, Trigger, UnitType, Weapon,
};
use spoils::{Command, Event, Refusal, Rules};

use crate::support::{assert_generated_file_is_current, get_repository_path};

/// The JSON Schema of a type, formatted with GDScript type names.
struct Schema(Value);

impl Schema {
    fn from_type<T: JsonSchema>() -> Self {
        Self(schema_for!(T).to_value())
    }

    fn find_definition(&self, node: &Value) -> Option<(&str, &Value)> {
        let name = node["$ref"].as_str()?.rsplit('/').next()?;
        self.0["$defs"]
            .as_object()?
            .get_key_value(name)
            .map(|(name, node)| (name.as_str(), node))
    }

    /// Iterates over each variant's name, description and schema.
    fn iter_variants(&self, tag: &str) -> impl Iterator<Item = (&str, String, &Value)> {
        self.0["oneOf"]
            .as_array()
            .unwrap()
            .iter()
            .map(move |variant| {
                let body = self
                    .find_definition(variant)
                    .map_or(variant, |(_, body)| body);
                (
                    variant["properties"][tag]["const"].as_str().unwrap(),
                    get_description(variant),
                    body,
                )
            })
    }

    fn format_type(&self, node: &Value) -> String {
        if let Some((name, definition)) = self.find_definition(node) {
            return if name == "Cell" {
                "Vector2i".into()
            } else {
                self.format_type(definition)
            };
        }
        let alternatives = ["oneOf", "anyOf", "enum"]
            .iter()
            .find_map(|key| node[key].as_array());
        if let Some(literal) = node.as_str().or(node["const"].as_str()) {
            format!("`{literal}`")
        } else if let Some(alternatives) = alternatives {
            Vec::from_iter(alternatives.iter().map(|option| self.format_type(option))).join(", ")
        } else if let Some(kinds) = node["type"].as_array() {
            Vec::from_iter(
                kinds
                    .iter()
                    .map(|kind| self.format_primitive_type(kind, node)),
            )
            .join(", ")
        } else {
            self.format_primitive_type(&node["type"], node)
        }
    }

    fn format_primitive_type(&self, kind: &Value, node: &Value) -> String {
        match kind.as_str() {
            Some("integer") => "int".into(),
            Some("number") => "float".into(),
            Some("boolean") => "bool".into(),
            Some("string") => "String".into(),
            Some("null") => "null".into(),
            Some("array") => format!("Array of {}", self.format_type(&node["items"])),
            _ => "Dictionary".into(),
        }
    }

    fn format_sections(&self) -> String {
        let mut page = String::new();
        for (name, description, body) in self.iter_variants("type") {
            write!(page, "\n## {name}\n\n{description}\n").unwrap();
            let fields = body["properties"]
                .as_object()
                .unwrap()
                .iter()
                .filter(|(field, _)| *field != "type");
            for (index, (field, node)) in fields.enumerate() {
                if index == 0 {
                    page += "\n| Field | Type | Notes |\n|---|---|---|\n";
                }
                let required = body["required"]
                    .as_array()
                    .is_some_and(|all| all.contains(&field.as_str().into()));
                let (kind, optional) = (
                    self.format_type(node),
                    !required && self.0["title"] == "Command",
                );
                let notes = format!(
                    "{}{}",
                    if optional { "Optional. " } else { "" },
                    get_description(node)
                );
                writeln!(page, "| `{field}` | {kind} | {} |", notes.trim()).unwrap();
            }
        }
        page
    }
}

/// Formats the fields of a data file. `defaults` overrides the defaults in the schema.
fn format_field_table<T: JsonSchema>(title: &str, defaults: &Value) -> String {
    let schema = Schema::from_type::<T>();
    let mut table =
        format!("\n## {title}\n\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n");
    for (field, node) in schema.0["properties"].as_object().unwrap() {
        let range = node
            .get("maximum")
            .map(|maximum| format!(", {} to {maximum}", node["minimum"]));
        let kind = schema.format_type(node).replace(", null", "") + &range.unwrap_or_default();
        let default = defaults
            .get(field)
            .or(node.get("default"))
            .map(|value| format!("`{value}`"));
        writeln!(
            table,
            "| `{field}` | {kind} | {} | {} |",
            default.unwrap_or_default(),
            get_description(node)
        )
        .unwrap();
    }
    table
}

fn get_description(node: &Value) -> String {
    node["description"]
        .as_str()
        .unwrap_or_default()
        .replace('\n', " ")
}

fn assert_page_is_current(file: &str, title: &str, introduction: &str, body: &str) {
    let page = format!(
        "# {title}\n\n<!-- Generated from the code by the `manual` test. -->\n\n{introduction}\n{body}"
    );
    assert_generated_file_is_current(&format!("docs/{file}"), &page);
}

#[test]
fn commands_page_is_current() {
    let introduction = "\
Every command is a Dictionary for `submit`, with its heading below as its `type`. A cell may be a
`Vector2i` or `[x, y]`, a whole number may be a float, and a posture may be a name or a `POSTURE_*`
constant. `submit_as` refuses set-up commands and `resolve_defeat`.";
    assert_page_is_current(
        "commands.md",
        "Commands",
        introduction,
        &Schema::from_type::<Command>().format_sections(),
    );
}

#[test]
fn events_page_is_current() {
    let introduction = "\
An event is a Dictionary with its heading below as its `type`. It is in its command's `events`, and is
emitted by `GdGame` as `event_emitted` and as a signal of its own name. `owner` and `unit_type` are
those from before the event. With no map, cells are null.";
    assert_page_is_current(
        "events.md",
        "Events",
        introduction,
        &Schema::from_type::<Event>().format_sections(),
    );
}

#[test]
fn codes_page_is_current() {
    let introduction = "\
A refused command has changed nothing and logged nothing. Its `code` is stable, and its `message` is
for people.";
    let mut table = String::from("\n| Code | Meaning |\n|---|---|\n");
    for (code, description, _) in Schema::from_type::<Refusal>().iter_variants("code") {
        writeln!(table, "| `{code}` | {description} |").unwrap();
    }
    assert_page_is_current("codes.md", "Refusal codes", introduction, &table);
}

#[test]
fn fields_page_is_current() {
    let tables = [
        format_field_table::<Balance>("combat_balance.json", &json!(Rules::built_in().balance)),
        format_field_table::<UnitType>("units/ID.json", &Value::Null),
        format_field_table::<Weapon>("A weapon, for each id in `weapons`", &Value::Null),
        format_field_table::<Terrain>("terrain.json, for each id", &Value::Null),
        format_field_table::<Ability>("abilities/ID.json", &Value::Null),
        format_field_table::<Effect>("An effect, in `effects`", &Value::Null),
        format_field_table::<Trigger>("A trigger, in `triggers`", &Value::Null),
        format_field_table::<Action>("An ability's `action`", &Value::Null),
        format_field_table::<Promotion>("An ability's `promotion`", &Value::Null),
        format_field_table::<Personality>("ai_personalities/ID.json", &Value::Null),
    ];
    let introduction = "Every field of [the data files](data-files.md).";
    assert_page_is_current("fields.md", "Data fields", introduction, &tables.concat());
}

/// The manual quotes a default as `field` (value).
#[test]
fn quoted_defaults_match_the_built_in_rules() {
    let balance = serde_json::to_value(&Rules::built_in().balance).unwrap();
    let mut checked_count = 0;
    for entry in fs::read_dir(get_repository_path("docs")).unwrap() {
        let path = entry.unwrap().path();
        let Ok(page) = fs::read_to_string(&path) else {
            continue;
        };
        let page = page.replace('\n', " ");
        for (field, value) in balance.as_object().unwrap() {
            for after in page.split(&format!("`{field}` (")).skip(1) {
                if let Ok(quoted) = after.split(')').next().unwrap().parse::<f64>() {
                    assert_eq!(
                        Some(quoted),
                        value.as_f64(),
                        "{field} in {}",
                        path.display()
                    );
                    checked_count += 1;
                }
            }
        }
    }
    assert!(
        checked_count > 10,
        "only {checked_count} quoted defaults were found"
    );
}
