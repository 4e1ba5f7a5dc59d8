//! JSON parsing and schema validation for all input.
//!
//! [`from_text`] and [`from_value`] read machine-written JSON, such as saves and commands, and stop
//! at the first error. [`Document`] reads hand-written files: it accepts comments, trailing commas
//! and any letter case, and reports every error with its line. All three accept `3.0` for `3`,
//! because Godot's `JSON` converts integers to floats.
//!
//! ```
//! use spoils::{Cell, json};
//!
//! assert_eq!(json::from_text("[3.0, -1.0]"), Ok(Cell(3, -1)));
//! let problem = json::from_text::<Cell>("[3,\n1.5]").unwrap_err();
//! assert_eq!((problem.line, problem.field.as_str()), (2, "[1]"));
//! ```

mod diagnostics;
mod document;
mod field;
mod integers;
mod jsonc;
mod limits;
mod messages;
mod names;
mod problem;
mod schema;
mod source_map;
mod suggest;
mod tagged_enum;
mod validator;

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub(crate) use diagnostics::Diagnostics;
pub use document::Document;
pub use field::Field;
pub(crate) use integers::normalize_integers;
use limits::MAX_DEPTH;
pub use limits::{MAX_BYTES, check_size};
pub(crate) use limits::{check_nested_value_count, is_storable};
pub(crate) use problem::ensure;
pub use problem::{Problem, Problems};
pub(crate) use suggest::{find_closest, format_suggestion, suggest_closest};

/// Decodes `bytes` as UTF-8, or as UTF-16 if they start with its byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    check_size(bytes.len() as u64)?;
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let line = 1 + count_newlines(&text.as_bytes()[..offset]);
        let message = format!("is not valid {}; save the file as UTF-8", encoding.name());
        return Err(Problem::new(message).with_line(line));
    }
    Ok(text)
}

/// Deserializes a `T` from standard JSON text.
pub fn from_text<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    check_size(text.len() as u64)?;
    let text = integers::normalize_integer_literals(strip_byte_order_mark(text));
    serde_json::from_str(&text).map_err(|error| {
        // Path tracking is slow, so it runs only after a failure.
        let mut deserializer = serde_json::Deserializer::from_str(&text);
        let tracked = serde_path_to_error::deserialize::<_, T>(&mut deserializer);
        let field = tracked.err().map(|error| Field::from(error.path()));
        messages::describe_parse_error(&error, &text).with_field(&field.unwrap_or_default())
    })
}

/// Deserializes a `T` from a JSON value.
pub fn from_value<T: DeserializeOwned>(mut value: Value) -> Result<T, Problem> {
    if limits::is_deeper_than(&value, MAX_DEPTH) {
        return Err(Problem::new(messages::format_depth_error(MAX_DEPTH)));
    }
    normalize_integers(&mut value);
    T::deserialize(&value).or_else(|_| {
        deserialize_with_path(&value)
            .map_err(|(field, message)| Problem::new(message).with_field(&field))
    })
}

/// Deserializes a `T`, or returns the invalid field and the error message.
fn deserialize_with_path<T: DeserializeOwned>(value: &Value) -> Result<T, (Field, String)> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let is_at_root = error.path().iter().next().is_none();
        let variant_field = is_at_root
            .then(|| tagged_enum::find_invalid_field::<T>(value, &error.inner().to_string()));
        let field = variant_field
            .flatten()
            .unwrap_or_else(|| error.path().into());
        (field, messages::describe_data_error(error.inner()))
    })
}

fn strip_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

fn count_newlines(bytes: &[u8]) -> u32 {
    bytes.iter().filter(|&&byte| byte == b'\n').count() as u32
}
