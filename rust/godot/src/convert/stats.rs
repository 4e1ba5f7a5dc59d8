//! Deserializes stat values: integers, or bools for the stats that can be flags.

use godot::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::Value;
use spoils::rules::BuiltInStat;

use super::InputError;
use super::deserializer::{from_json, to_json};

pub fn parse_stat_value(name: &str, value: &Variant) -> Result<i32, InputError> {
    let parsed = to_json(value).and_then(|mut value| {
        convert_flag(name, &mut value);
        from_json(value)
    });
    parsed.map_err(|error| error.with_argument(name))
}

/// As `from_variant`, for a Dictionary in which each of `stat_keys` holds stats by name.
pub fn from_variant_with_stats<T: DeserializeOwned>(
    variant: &Variant,
    stat_keys: &[&str],
) -> Result<T, InputError> {
    let mut json = to_json(variant)?;
    for key in stat_keys {
        let stats = json.get_mut(key).and_then(Value::as_object_mut);
        for (name, value) in stats.into_iter().flatten() {
            convert_flag(name, value);
        }
    }
    from_json(json)
}

/// Converts a bool to 0 or 1, unless `name` is a built-in stat that is not a flag.
fn convert_flag(name: &str, value: &mut Value) {
    if let Value::Bool(flag) = *value {
        let built_in = name.to_lowercase().parse::<BuiltInStat>().ok();
        if built_in.is_none_or(|stat| stat.get_valid_range() == (0..=1)) {
            *value = i32::from(flag).into();
        }
    }
}
