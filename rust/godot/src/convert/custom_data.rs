//! `GdMapUnit.data`. The core stores it as a JSON string that holds the base64 of `var_to_bytes`,
//! or as a JSON object if a command set it.

use base64::prelude::{BASE64_STANDARD, Engine};
use godot::builtin::{AnyArray, AnyDictionary};
use godot::global::{bytes_to_var, var_to_bytes};
use godot::prelude::*;
use godot::register::property::SimpleVar;
use serde_json::{Map, Value};
use spoils::Refusal;

use super::deserializer::{check_depth, get_type_name};
use super::{InputError, create_value_error, to_variant};

/// As base64, this fills the core's limit for a whole game. It is checked before encoding, because
/// containers that share elements can expand exponentially.
const MAX_ENCODED_BYTES: usize = 12_000_000;
/// The encoded header and element count of an Array or Dictionary.
const CONTAINER_BYTES: usize = 8;

/// These refer to memory of the running process, so a save cannot restore them.
const REFERENCE_TYPES: [VariantType; 4] = [
    VariantType::OBJECT,
    VariantType::CALLABLE,
    VariantType::SIGNAL,
    VariantType::RID,
];

/// The property's type. Unlike `VarDictionary` it accepts a typed Dictionary, and unlike
/// `AnyDictionary` it implements `Var`.
#[derive(Clone, Debug, GodotConvert)]
#[godot(transparent)]
pub struct CustomData(AnyDictionary);

impl SimpleVar for CustomData {}

impl Default for CustomData {
    fn default() -> Self {
        Self(
            VarDictionary::new()
                .into_read_only()
                .upcast_any_dictionary(),
        )
    }
}

/// Returns the `data` of a command.
pub fn encode_data(data: &Variant) -> Result<Value, Refusal> {
    let dictionary = validate_data(data).map_err(|error| error.with_parent("data"))?;
    if dictionary.is_empty() {
        return Ok(Map::new().into());
    }
    Ok(BASE64_STANDARD.encode(var_to_bytes(data).as_slice()).into())
}

/// Returns a deeply read-only Dictionary. `json` is the core's `Details::data`.
pub fn decode_data(json: &str) -> Result<CustomData, Refusal> {
    if json.is_empty() {
        return Ok(CustomData::default());
    }
    let data = decode_json(json).map_err(|error| {
        create_value_error(
            "data",
            "an encoded Dictionary",
            format!("invalid data ({error})"),
        )
    })?;
    make_deeply_read_only(&data.to_variant());
    Ok(CustomData(data))
}

fn decode_json(json: &str) -> Result<AnyDictionary, InputError> {
    match serde_json::from_str(json).map_err(|error| InputError::new(error.to_string()))? {
        Value::String(base64) => {
            let bytes = BASE64_STANDARD
                .decode(base64)
                .map_err(|error| InputError::new(format!("base64: {error}")))?;
            // Unlike `bytes_to_var_with_objects`, this constructs no class and loads no script
            // that the bytes name.
            validate_data(&bytes_to_var(&bytes.into()))
        }
        value => cast_to_dictionary(&to_variant(&value)),
    }
}

fn cast_to_dictionary(data: &Variant) -> Result<AnyDictionary, InputError> {
    data.try_to().map_err(|_| {
        InputError::new(format!(
            "expected a Dictionary, found {}",
            get_type_name(data)
        ))
    })
}

fn validate_data(data: &Variant) -> Result<AnyDictionary, InputError> {
    let dictionary = cast_to_dictionary(data)?;
    DataValidator::default().check_value(data, 0)?;
    Ok(dictionary)
}

#[derive(Default)]
struct DataValidator {
    byte_count: usize,
}

impl DataValidator {
    fn check_value(&mut self, value: &Variant, depth: usize) -> Result<(), InputError> {
        check_depth(depth)?;
        match value.get_type() {
            VariantType::DICTIONARY => {
                check_element_type(value, "get_typed_key_builtin")?;
                check_element_type(value, "get_typed_value_builtin")?;
                for (key, item) in value.to::<AnyDictionary>().iter_shared() {
                    self.check_value(&key, depth + 1)
                        .map_err(|error| error.with_parent(".<key>"))?;
                    self.check_value(&item, depth + 1)
                        .map_err(|error| error.with_parent(&format!(".{key}")))?;
                }
                self.add_bytes(CONTAINER_BYTES)
            }
            VariantType::ARRAY => {
                check_element_type(value, "get_typed_builtin")?;
                for (index, item) in value.to::<AnyArray>().iter_shared().enumerate() {
                    self.check_value(&item, depth + 1)
                        .map_err(|error| error.with_parent(&format!("[{index}]")))?;
                }
                self.add_bytes(CONTAINER_BYTES)
            }
            value_type if REFERENCE_TYPES.contains(&value_type) => {
                Err(create_type_error(&get_type_name(value).to_string()))
            }
            _ => self.add_bytes(var_to_bytes(value).len()),
        }
    }

    fn add_bytes(&mut self, byte_count: usize) -> Result<(), InputError> {
        self.byte_count += byte_count;
        if self.byte_count > MAX_ENCODED_BYTES {
            return Err(InputError::new(format!(
                "exceeds the limit of {MAX_ENCODED_BYTES} encoded bytes"
            )));
        }
        Ok(())
    }
}

/// Refuses even an empty `Array[Node]`, which would be decoded with another element type.
fn check_element_type(container: &Variant, type_getter: &str) -> Result<(), InputError> {
    let element_type: VariantType = container.call(type_getter, &[]).to();
    if REFERENCE_TYPES.contains(&element_type) {
        let name = godot::global::type_string(element_type.ord().into());
        return Err(create_type_error(&format!("a typed container of {name}")));
    }
    Ok(())
}

fn create_type_error(actual: &str) -> InputError {
    InputError::new(format!(
        "cannot save an Object, Callable, Signal or RID, found {actual}"
    ))
}

fn make_deeply_read_only(value: &Variant) {
    match value.get_type() {
        VariantType::DICTIONARY => {
            for (key, item) in value.to::<AnyDictionary>().into_read_only().iter_shared() {
                make_deeply_read_only(&key);
                make_deeply_read_only(&item);
            }
        }
        VariantType::ARRAY => {
            value.call("make_read_only", &[]);
            for item in value.to::<AnyArray>().iter_shared() {
                make_deeply_read_only(&item);
            }
        }
        _ => {}
    }
}
