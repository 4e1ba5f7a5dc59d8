//! Conversion between the core's types and Godot's values, with serde as the only schema.

mod arguments;
mod custom_data;
mod deserializer;
mod error;
mod fields;
mod names;
mod options;
mod serializer;
mod stats;
mod string_list;
mod typed_arrays;
mod values;

pub use arguments::*;
pub use custom_data::{CustomData, decode_data, encode_data};
pub use deserializer::from_variant;
pub use error::InputError;
pub use fields::from_fields;
pub use names::release_names;
pub use options::{OptionalVariant, Options};
pub use serializer::{to_dictionaries, to_dictionary, to_variant};
pub use stats::{from_variant_with_stats, parse_stat_value};
pub use string_list::StringList;
pub use values::*;
