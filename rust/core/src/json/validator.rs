//! Validates a JSON value against the schema that `schemars` derives for a Rust type.
//!
//! serde stops at the first error and ignores ranges. A general validator is case-sensitive, and
//! leaves no usable value for the cross-field checks. This one supports only the keywords that the
//! `schemas` test lists.

use serde_json::{Map, Value};

use super::field::{Field, Segment};
use super::limits::{MAX_UNTYPED_DEPTH, is_storable};
use super::messages::format_depth_error;
use super::names::{find_canonical_name, is_same_name};
use super::schema::{
    describe_mismatch, get_branches, get_required_keys, get_variant_names, has_type, is_in_range,
};
use super::{Diagnostics, find_closest, normalize_integers};

pub(super) struct SchemaValidator<'a> {
    root_schema: &'a Value,
    diagnostics: &'a mut Diagnostics,
    path: Field,
}

impl<'a> SchemaValidator<'a> {
    pub(super) fn new(root_schema: &'a Value, diagnostics: &'a mut Diagnostics) -> Self {
        Self {
            root_schema,
            diagnostics,
            path: Field::default(),
        }
    }

    /// Removes the invalid fields from `value`, and returns whether the remainder is usable.
    pub(super) fn validate_value(&mut self, schema: &'a Value, value: &mut Value) -> bool {
        let schema = self.resolve_reference(schema);
        if value.is_number() {
            normalize_integers(value);
        }
        if let Some(text) = value.as_str()
            && let Some(name) = find_canonical_name(text, get_variant_names(schema))
        {
            *value = name.into();
            return true;
        }
        if !get_branches(schema).is_empty() && schema.get("properties").is_none() {
            return match self.select_branch(schema, value) {
                Some(branch) => self.validate_value(branch, value),
                None => self.reject_variant(schema, value),
            };
        }
        if schema.get("type").is_none() {
            return self.validate_untyped(value);
        }
        if let Some(fields) = value.as_object_mut() {
            fields.shift_remove("$schema");
        }
        if !matches_type(schema, value) || !is_in_range(schema, value) {
            return self.reject_value(|| describe_mismatch(schema, value));
        }
        match value {
            Value::Array(items) => self.validate_array(schema, items),
            Value::Object(fields) => self.validate_object(schema, fields),
            _ => true,
        }
    }

    fn resolve_reference(&self, schema: &'a Value) -> &'a Value {
        let pointer = schema["$ref"]
            .as_str()
            .and_then(|uri| uri.strip_prefix('#'));
        match pointer.and_then(|pointer| self.root_schema.pointer(pointer)) {
            Some(target) => self.resolve_reference(target),
            None => schema,
        }
    }

    /// Adds an error at the current path, and returns `false`.
    fn reject_value(&mut self, message: impl FnOnce() -> String) -> bool {
        self.diagnostics.add_error(self.path.clone(), message);
        false
    }

    /// Runs `validate` with `segment` appended to the current path.
    fn visit_child(&mut self, segment: Segment, validate: impl FnOnce(&mut Self) -> bool) -> bool {
        self.path.0.push(segment);
        let is_usable = validate(self);
        self.path.0.pop();
        is_usable
    }

    fn validate_untyped(&mut self, value: &mut Value) -> bool {
        if !is_storable(value) {
            return self.reject_value(|| format_depth_error(MAX_UNTYPED_DEPTH));
        }
        normalize_integers(value);
        true
    }

    /// Returns the branch with the type and tag of `value` that lacks the fewest required keys.
    fn select_branch(&self, schema: &'a Value, value: &Value) -> Option<&'a Value> {
        let branches = get_branches(schema)
            .iter()
            .map(|branch| self.resolve_reference(branch));
        let mut candidates = branches.filter(|branch| value.is_null() || branch["type"] != "null");
        if candidates.clone().count() == 1 {
            return candidates.next();
        }
        let matches_tag = |branch: &&Value| {
            get_tag(branch).is_none_or(|(key, name)| {
                let tag = find_field(value, key).and_then(Value::as_str);
                tag.is_some_and(|tag| is_same_name(tag, name))
            })
        };
        candidates
            .filter(|branch| matches_type(branch, value))
            .filter(matches_tag)
            .min_by_key(|branch| {
                get_required_keys(branch)
                    .filter(|key| find_field(value, key).is_none())
                    .count()
            })
    }

    /// Adds the error for a `value` that matches no branch of `schema`, and returns `false`.
    fn reject_variant(&mut self, schema: &'a Value, value: &Value) -> bool {
        let tags: Vec<_> = get_branches(schema).iter().filter_map(get_tag).collect();
        match tags.first() {
            Some(&(key, _)) if value.is_object() => {
                let names: Vec<&str> = tags.iter().map(|&(_, name)| name).collect();
                let tag = find_field(value, key).unwrap_or(&Value::Null);
                let message = || describe_mismatch(&serde_json::json!({ "enum": names }), tag);
                self.visit_child(Segment::Key(key.into()), |this| this.reject_value(message))
            }
            _ => self.reject_value(|| describe_mismatch(schema, value)),
        }
    }

    fn validate_array(&mut self, schema: &'a Value, items: &mut [Value]) -> bool {
        let mut is_usable = true;
        for (index, item) in items.iter_mut().enumerate() {
            let item_schema = schema["prefixItems"].get(index).unwrap_or(&schema["items"]);
            is_usable &= self.visit_child(Segment::Index(index), |this| {
                this.validate_value(item_schema, item)
            });
        }
        if !is_usable {
            self.diagnostics.suppress_errors(self.path.clone());
        }
        is_usable
    }

    fn validate_object(&mut self, schema: &'a Value, fields: &mut Map<String, Value>) -> bool {
        let properties = schema["properties"].as_object();
        let known_keys = || {
            properties
                .into_iter()
                .flat_map(Map::keys)
                .map(String::as_str)
        };
        let additional_schema = &schema["additionalProperties"];
        let is_closed = additional_schema.as_bool() == Some(false)
            || additional_schema.is_null()
                && known_keys().next().is_some()
                && get_branches(schema).is_empty();
        let mut invalid_keys = Vec::new();
        for (key, mut value) in std::mem::take(fields) {
            let canonical_key = find_canonical_name(&key, known_keys());
            let segment = Segment::Key(key.as_str().into());
            let is_usable = self.visit_child(segment, |this| match canonical_key {
                Some(name) if fields.contains_key(name) => {
                    this.reject_value(|| format!("duplicate key; {name:?} is already set"))
                }
                Some(name) => this.validate_value(&schema["properties"][name], &mut value),
                None if is_closed => this
                    .reject_value(|| describe_unknown_key(&key, known_keys(), &mut invalid_keys)),
                None => this.validate_value(additional_schema, &mut value),
            });
            if is_usable {
                fields.insert(canonical_key.map_or(key, String::from), value);
            } else {
                invalid_keys.extend(canonical_key);
            }
        }
        for key in invalid_keys
            .into_iter()
            .filter(|key| !fields.contains_key(*key))
        {
            self.diagnostics.suppress_errors(self.path.with_key(key));
        }
        let mut is_complete = true;
        for key in get_required_keys(schema).filter(|key| !fields.contains_key(*key)) {
            self.diagnostics
                .add_error(self.path.with_key(key), || "is missing".into());
            is_complete = false;
        }
        is_complete
    }
}

/// Returns whether `value` has the schema's type, given that it matched no variant name.
fn matches_type(schema: &Value, value: &Value) -> bool {
    has_type(schema, value) && (!value.is_string() || get_variant_names(schema).is_empty())
}

fn find_field<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    let mut fields = object.as_object()?.iter();
    fields.find_map(|(key, value)| is_same_name(key, name).then_some(value))
}

/// Returns the tag key and variant name of a branch of an internally tagged enum.
fn get_tag(branch: &Value) -> Option<(&str, &str)> {
    let mut properties = branch["properties"].as_object()?.iter();
    properties.find_map(|(key, schema)| Some((key.as_str(), schema["const"].as_str()?)))
}

/// A suggested key is added to `invalid_keys`, so that it is not also reported as missing.
fn describe_unknown_key<'a>(
    key: &str,
    known_keys: impl Iterator<Item = &'a str>,
    invalid_keys: &mut Vec<&'a str>,
) -> String {
    let known_keys: Vec<&str> = known_keys.collect();
    match find_closest(key, known_keys.iter().copied()) {
        Some(closest) => {
            invalid_keys.push(closest);
            format!("unknown field; did you mean {closest:?}?")
        }
        None if known_keys.contains(&"stats") && known_keys.contains(&"meta") => {
            "unknown field; put a stat for formulas in \"stats\", and custom data in \"meta\""
                .into()
        }
        None if known_keys.contains(&"meta") => "unknown field; put custom data in \"meta\"".into(),
        None => format!("unknown field; expected one of {}", known_keys.join(", ")),
    }
}
