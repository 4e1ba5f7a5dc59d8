//! Serde adapter that serializes a `u64` as a string, because Godot's `JSON` rounds large integers.

use serde::{Deserialize, Deserializer, Serializer, de};

use super::Name;

pub fn serialize<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

/// Accepts a decimal string or an integer. A negative integer is read as its two's complement.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "expected an integer, or a string that contains one"
    )]
    enum StringOrInteger {
        String(Name),
        Integer(i64),
    }
    match StringOrInteger::deserialize(deserializer)? {
        StringOrInteger::String(text) => text.parse().map_err(de::Error::custom),
        StringOrInteger::Integer(number) => Ok(number.cast_unsigned()),
    }
}
