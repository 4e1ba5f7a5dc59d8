//! The rule fields that were added after save format 1.

use serde_json::{Map, Value};

/// The path of each added field (`*` is every id), and the JSON value that gives format-1 behaviour.
///
/// The digest omits a field at that value, and stored rules that lack the field receive it. A listed
/// field must therefore always be serialized. An optional field that is omitted when unset, and
/// gives format-1 behaviour when unset, needs no row.
const ADDED_FIELDS: &[(&[&str], &str)] = &[
    (&["combat_model"], r#"{"type": "ratio"}"#),
    (&["abilities"], "{}"),
    (&["combat_balance", "attack_requires_movement"], "true"),
    (&["combat_balance", "advance_on_kill"], "true"),
    (&["combat_balance", "capture_ends_turn"], "true"),
    (&["combat_balance", "cities_defend"], "true"),
    (&["combat_balance", "strict_move_cost"], "false"),
    (&["combat_balance", "zone_of_control"], r#""none""#),
    #[cfg(test)]
    (&["combat_balance", "test_only_field"], "0"),
    #[cfg(test)]
    (&["units", "*", "test_only_field"], "0"),
];

/// Gives each added field that `patch` lacks its format-1 value.
pub(crate) fn insert_format_1_values(patch: &mut Value) {
    for (path, value) in iter_added_fields() {
        visit_parents(patch, path, &mut |parent, name| {
            parent.entry(name).or_insert_with(|| value.clone());
        });
    }
}

/// Removes each added field that has its format-1 value.
pub(super) fn remove_format_1_values(patch: &mut Value) {
    for (path, value) in iter_added_fields() {
        visit_parents(patch, path, &mut |parent, name| {
            if parent.get(name) == Some(&value) {
                parent.remove(name);
            }
        });
    }
}

fn iter_added_fields() -> impl Iterator<Item = (&'static [&'static str], Value)> {
    let parse_value = |text| serde_json::from_str(text).expect("`ADDED_FIELDS` holds valid JSON");
    (ADDED_FIELDS.iter()).map(move |&(path, text)| (path, parse_value(text)))
}

/// Calls `visit` with the last key of `path` and each object that the other keys lead to.
pub(super) fn visit_parents(
    value: &mut Value,
    path: &[&str],
    visit: &mut impl FnMut(&mut Map<String, Value>, &str),
) {
    match (value.as_object_mut(), path) {
        (None, _) | (_, []) => {}
        (Some(object), [name]) => visit(object, name),
        (Some(object), [key, rest @ ..]) => {
            let children = object.iter_mut();
            for (_, child) in children.filter(|(id, _)| *key == "*" || id == key) {
                visit_parents(child, rest, visit);
            }
        }
    }
}
