//! Deserializes an enum from its variant name, or from the value of its GDScript constant.

use std::fmt;
use std::str::FromStr;

use serde::Deserializer;
use serde::de::{Error, Unexpected, Visitor};

pub(crate) fn deserialize_name_or_number<'de, D: Deserializer<'de>, T: FromStr>(
    deserializer: D,
    expected: &'static str,
    from_number: fn(usize) -> Option<T>,
) -> Result<T, D::Error> {
    deserializer.deserialize_any(NameOrNumber {
        expected,
        from_number,
    })
}

struct NameOrNumber<T> {
    expected: &'static str,
    from_number: fn(usize) -> Option<T>,
}

impl<T: FromStr> Visitor<'_> for NameOrNumber<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<T, E> {
        name.parse()
            .map_err(|_| E::invalid_value(Unexpected::Str(name), &self))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        let variant = usize::try_from(number).ok().and_then(self.from_number);
        variant.ok_or_else(|| E::invalid_value(Unexpected::Signed(number), &self))
    }
}
