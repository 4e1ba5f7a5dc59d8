//! Evaluates and describes the JSON Schema keywords that constrain a value without its children.

use serde_json::Value;

use super::messages::truncate_text;
use super::suggest_closest;

/// Returns the names in the `type` keyword, such as `integer` and `null`.
fn get_types(schema: &Value) -> impl Iterator<Item = &str> {
    let keyword = &schema["type"];
    let listed_types = get_elements(keyword).iter().filter_map(Value::as_str);
    keyword.as_str().into_iter().chain(listed_types)
}

fn get_elements(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn get_required_keys(schema: &Value) -> impl Iterator<Item = &str> {
    get_elements(&schema["required"])
        .iter()
        .filter_map(Value::as_str)
}

/// Returns the subschemas of an enum or an `Option`.
pub(super) fn get_branches(schema: &Value) -> &[Value] {
    get_elements(schema.get("oneOf").unwrap_or(&schema["anyOf"]))
}

/// Returns the strings in the `enum` and `const` keywords of `schema` and its branches.
pub(super) fn get_variant_names(schema: &Value) -> Vec<&str> {
    let constants = get_elements(&schema["enum"])
        .iter()
        .chain(schema.get("const"));
    let branch_names = get_branches(schema).iter().flat_map(get_variant_names);
    constants
        .filter_map(Value::as_str)
        .chain(branch_names)
        .collect()
}

/// Returns whether `value` has one of the schema's types. A schema without `type` allows any.
pub(super) fn has_type(schema: &Value, value: &Value) -> bool {
    let matches_type = |name: &str| match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || name == "integer" && !number.is_f64(),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    };
    get_types(schema).next().is_none() || get_types(schema).any(matches_type)
}

/// Returns a number's value or another value's length, with the schema's minimum and maximum.
fn get_size_and_bounds<'a>(
    schema: &'a Value,
    value: &Value,
) -> Option<(f64, &'a Value, &'a Value)> {
    let (size, min_keyword, max_keyword) = match value {
        Value::Number(number) => (number.as_f64()?, "minimum", "maximum"),
        Value::String(text) => (text.chars().count() as f64, "minLength", "maxLength"),
        Value::Array(items) => (items.len() as f64, "minItems", "maxItems"),
        Value::Object(fields) => (fields.len() as f64, "minProperties", "maxProperties"),
        Value::Null | Value::Bool(_) => return None,
    };
    Some((size, &schema[min_keyword], &schema[max_keyword]))
}

pub(super) fn is_in_range(schema: &Value, value: &Value) -> bool {
    get_size_and_bounds(schema, value).is_none_or(|(size, min, max)| {
        min.as_f64().is_none_or(|min| size >= min) && max.as_f64().is_none_or(|max| size <= max)
    })
}

/// Returns the error message for a `value` that does not match `schema`.
pub(super) fn describe_mismatch(schema: &Value, value: &Value) -> String {
    let names = get_variant_names(schema);
    if names.is_empty()
        && has_type(schema, value)
        && !value.is_number()
        && !is_in_range(schema, value)
        && let Some((size, min, max)) = get_size_and_bounds(schema, value)
    {
        let unit = if value.is_string() {
            "characters"
        } else {
            "entries"
        };
        return format!(
            "has {size} {unit}, but must have {}",
            describe_range(min, max)
        );
    }
    let hint = match value.as_str() {
        Some(text) if !names.is_empty() => suggest_closest(text, &names),
        Some(text) if has_type_when_unquoted(schema, text) => "; remove the quotes".into(),
        _ => String::new(),
    };
    format!(
        "must be {}, not {}{hint}",
        describe_schema(schema),
        describe_value(value)
    )
}

fn has_type_when_unquoted(schema: &Value, text: &str) -> bool {
    text.len() < 32 && serde_json::from_str(text).is_ok_and(|value| has_type(schema, &value))
}

fn describe_range(min: &Value, max: &Value) -> String {
    match (min.as_f64(), max.as_f64()) {
        (Some(min), Some(max)) if min == max => format!("exactly {min}"),
        (Some(min), Some(max)) => format!("from {min} to {max}"),
        (Some(min), None) => format!("at least {min}"),
        (None, Some(max)) => format!("at most {max}"),
        (None, None) => String::new(),
    }
}

fn describe_schema(schema: &Value) -> String {
    let mut alternatives = Vec::from_iter(get_branches(schema).iter().map(describe_schema));
    alternatives.dedup();
    if alternatives.is_empty() {
        alternatives.extend(
            get_variant_names(schema)
                .iter()
                .map(|name| format!("{name:?}")),
        );
    }
    if !alternatives.is_empty() {
        return alternatives.join(" or ");
    }
    let type_name = match get_types(schema).next() {
        Some("integer") => "a whole number",
        Some("number") => "a number",
        Some("boolean") => "true or false",
        Some("string") => "a string",
        Some("array") => "an array",
        Some("null") => "null",
        _ => "an object",
    };
    match describe_range(&schema["minimum"], &schema["maximum"]) {
        range if range.is_empty() => type_name.into(),
        range if range.starts_with("from") => format!("{type_name} {range}"),
        range => format!("{type_name} of {range}"),
    }
}

fn describe_value(value: &Value) -> String {
    match value {
        Value::Array(_) => "an array".into(),
        Value::Object(_) => "an object".into(),
        Value::String(text) => format!("{:?}", truncate_text(text, 40)),
        scalar => scalar.to_string(),
    }
}
