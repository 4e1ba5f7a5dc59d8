//! Deserializes Godot values, by way of the equivalent JSON.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::meta::PackedElement;
use godot::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value, json};

use super::{InputError, to_rust_string};

const MAX_DEPTH: usize = 32;
/// Enough for the largest map. Arrays that share elements can expand exponentially.
const MAX_VALUES: usize = 1 << 21;

/// Deserializes a script's value. The error names the invalid field.
pub fn from_variant<T: DeserializeOwned>(variant: &Variant) -> Result<T, InputError> {
    from_json(to_json(variant)?)
}

pub(super) fn to_json(variant: &Variant) -> Result<Value, InputError> {
    let mut reader = VariantReader {
        remaining_values: MAX_VALUES,
    };
    reader.read_value(variant, 0)
}

pub(super) fn from_json<T: DeserializeOwned>(value: Value) -> Result<T, InputError> {
    spoils::json::from_value(value).map_err(|error| InputError::new(error.to_string()))
}

struct VariantReader {
    remaining_values: usize,
}

impl VariantReader {
    fn read_value(&mut self, variant: &Variant, depth: usize) -> Result<Value, InputError> {
        check_depth(depth)?;
        Ok(match variant.get_type() {
            VariantType::NIL => Value::Null,
            VariantType::BOOL => variant.to::<bool>().into(),
            VariantType::INT => variant.to::<i64>().into(),
            VariantType::FLOAT => to_json_number(variant.to())?,
            VariantType::STRING | VariantType::STRING_NAME => {
                to_rust_string(&variant.stringify()).into()
            }
            VariantType::VECTOR2I => json!(variant.to::<Vector2i>().to_array()),
            VariantType::VECTOR2 => {
                let Vector2 { x, y } = variant.to();
                json!([to_json_number(x.into())?, to_json_number(y.into())?])
            }
            VariantType::DICTIONARY => self.read_dictionary(&variant.to(), depth)?,
            VariantType::ARRAY => {
                let array: AnyArray = variant.to();
                self.read_array(array.len(), array.iter_shared(), depth)?
            }
            VariantType::PACKED_BYTE_ARRAY => self.read_packed_array::<u8>(variant, depth)?,
            VariantType::PACKED_INT32_ARRAY => self.read_packed_array::<i32>(variant, depth)?,
            VariantType::PACKED_INT64_ARRAY => self.read_packed_array::<i64>(variant, depth)?,
            VariantType::PACKED_FLOAT32_ARRAY => self.read_packed_array::<f32>(variant, depth)?,
            VariantType::PACKED_FLOAT64_ARRAY => self.read_packed_array::<f64>(variant, depth)?,
            VariantType::PACKED_STRING_ARRAY => {
                self.read_packed_array::<GString>(variant, depth)?
            }
            VariantType::PACKED_VECTOR2_ARRAY => {
                self.read_packed_array::<Vector2>(variant, depth)?
            }
            _ => {
                return Err(InputError::new(format!(
                    "expected plain data (a number, String, cell, Array or Dictionary), found {}",
                    get_type_name(variant)
                )));
            }
        })
    }

    fn consume_budget(&mut self, count: usize) -> Result<(), InputError> {
        let create_error = || InputError::new(format!("holds more than {MAX_VALUES} values"));
        self.remaining_values = self
            .remaining_values
            .checked_sub(count)
            .ok_or_else(create_error)?;
        Ok(())
    }

    fn read_array(
        &mut self,
        len: usize,
        items: impl Iterator<Item = Variant>,
        depth: usize,
    ) -> Result<Value, InputError> {
        self.consume_budget(len)?;
        let read_item = |(index, item)| {
            self.read_value(&item, depth + 1)
                .map_err(|error| error.with_parent(&format!("[{index}]")))
        };
        items.enumerate().map(read_item).collect()
    }

    fn read_packed_array<T: PackedElement + ToGodot>(
        &mut self,
        variant: &Variant,
        depth: usize,
    ) -> Result<Value, InputError> {
        let array: PackedArray<T> = variant.to();
        self.read_array(
            array.len(),
            array.as_slice().iter().map(T::to_variant),
            depth,
        )
    }

    fn read_dictionary(
        &mut self,
        dictionary: &AnyDictionary,
        depth: usize,
    ) -> Result<Value, InputError> {
        let len = dictionary.len();
        self.consume_budget(len)?;
        let mut fields = Map::with_capacity(len);
        // `take` avoids the final iterator call, which costs as much as reading an entry.
        for (key, value) in dictionary.iter_shared().take(len) {
            let name = to_field_name(&key)?;
            let value = self.read_value(&value, depth + 1);
            let value = value.map_err(|error| error.with_parent(&format!(".{name}")))?;
            if fields.insert(name, value).is_some() {
                return Err(InputError::new(format!(
                    "has the key {key} both as an int and as a String"
                )));
            }
        }
        Ok(fields.into())
    }
}

pub(super) fn check_depth(depth: usize) -> Result<(), InputError> {
    if depth > MAX_DEPTH {
        return Err(InputError::new(format!(
            "contains itself, or is nested more than {MAX_DEPTH} deep"
        )));
    }
    Ok(())
}

fn to_json_number(float: f64) -> Result<Value, InputError> {
    let create_error = || InputError::new(format!("expected a finite number, found {float}"));
    Number::from_f64(float)
        .map(Value::from)
        .ok_or_else(create_error)
}

fn to_field_name(key: &Variant) -> Result<String, InputError> {
    match key.get_type() {
        VariantType::STRING | VariantType::STRING_NAME | VariantType::INT => {
            Ok(to_rust_string(&key.stringify()))
        }
        _ => Err(InputError::new(format!(
            "expected String or int keys, found {}",
            get_type_name(key)
        ))),
    }
}

pub(super) fn get_type_name(variant: &Variant) -> GString {
    godot::global::type_string(variant.get_type().ord().into())
}
