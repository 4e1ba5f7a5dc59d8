//! Deserializes a struct from a Dictionary that may also have user-defined keys.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use serde::de::value::Error;
use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};

use super::{InputError, from_variant};

/// As [`from_variant`], but ignores keys that are not fields of the struct `T`, whatever their values.
pub fn from_fields<T: DeserializeOwned>(record: &Variant) -> Result<T, InputError> {
    let Ok(dictionary) = record.try_to::<AnyDictionary>() else {
        return Err(InputError::new(format!(
            "expected a Dictionary, found {record}"
        )));
    };
    let mut names: &[&str] = &[];
    T::deserialize(FieldNameCollector(&mut names)).ok();
    let known_entries = names
        .iter()
        .filter_map(|&name| Some((name.to_variant(), dictionary.get(name)?)));
    from_variant(&known_entries.collect::<VarDictionary>().to_variant())
}

/// A deserializer that only records the field names of the requested struct.
struct FieldNameCollector<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for FieldNameCollector<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("this deserializer provides no values"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
