//! Locates the invalid field of an internally tagged enum, for which serde reports no path.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::Field;

/// Returns the first field of `value` that, with only the `type` tag, fails with `message`.
pub(super) fn find_invalid_field<T: DeserializeOwned>(
    value: &Value,
    message: &str,
) -> Option<Field> {
    let tag = value.get("type").filter(|tag| tag.is_string())?;
    // The message for a missing or unknown field already names it.
    let fields = value
        .as_object()
        .filter(|_| message.starts_with("invalid"))?;
    let reproduces_error = |(key, field): &(&String, &Value)| {
        T::deserialize(&json!({ "type": tag, *key: field }))
            .is_err_and(|error| error.to_string() == message)
    };
    fields
        .iter()
        .find(reproduces_error)
        .map(|(key, _)| Field::new(key))
}
