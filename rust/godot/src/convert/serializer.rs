//! A serde serializer that builds Godot values directly.

use std::any::type_name;

use godot::prelude::*;
use serde::de::value::Error;
use serde::ser::{self, Error as _, Serialize};

use super::{names, typed_arrays};

type Result<T = Variant> = std::result::Result<T, Error>;

/// Structs and maps become Dictionaries, cells `Vector2i`, and `None` null.
pub fn to_variant<T: Serialize + ?Sized>(value: &T) -> Variant {
    try_to_variant(value).unwrap_or_else(|error| {
        godot_error!("Spoils: {error}");
        Variant::nil()
    })
}

/// As [`to_variant`], for a value that serializes as a struct or a map.
pub fn to_dictionary<T: Serialize + ?Sized>(value: &T) -> VarDictionary {
    to_variant(value).try_to().unwrap_or_else(|error| {
        godot_error!("Spoils: {error}");
        VarDictionary::new()
    })
}

/// Returns an `Array[Dictionary]`.
pub fn to_dictionaries<T: Serialize>(values: impl IntoIterator<Item = T>) -> Array<VarDictionary> {
    let items = Vec::from_iter(values.into_iter().map(|value| to_variant(&value)));
    typed_arrays::to_typed_array(&items)
}

fn try_to_variant<T: Serialize + ?Sized>(value: &T) -> Result {
    value.serialize(VariantSerializer {
        rust_type: type_name::<T>(),
    })
}

struct VariantSerializer {
    rust_type: &'static str,
}

/// An enum variant with data is `{name: data}`, as in JSON.
fn wrap_in_tag(tag: Option<&'static str>, data: Variant) -> Variant {
    let Some(tag) = tag else { return data };
    let mut outer = VarDictionary::new();
    outer.set(&names::intern_name(tag), &data);
    outer.to_variant()
}

macro_rules! serialize_scalars {
    ($($method:ident: $type:ty),*) => {
        $(fn $method(self, value: $type) -> Result {
            Ok(value.to_variant())
        })*
    };
}

impl ser::Serializer for VariantSerializer {
    type Ok = Variant;
    type Error = Error;
    type SerializeSeq = ArrayBuilder;
    type SerializeTuple = ArrayBuilder;
    type SerializeTupleStruct = TupleStructBuilder;
    type SerializeTupleVariant = ArrayBuilder;
    type SerializeMap = DictionaryBuilder;
    type SerializeStruct = DictionaryBuilder;
    type SerializeStructVariant = DictionaryBuilder;

    serialize_scalars!(
        serialize_bool: bool, serialize_str: &str, serialize_f32: f32, serialize_f64: f64,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32
    );

    fn serialize_u64(self, value: u64) -> Result {
        let to_range_error = |_| Error::custom(format!("{value} is too large for Godot's int"));
        Ok(i64::try_from(value).map_err(to_range_error)?.to_variant())
    }

    fn serialize_char(self, value: char) -> Result {
        Ok(value.to_string().to_variant())
    }

    fn serialize_bytes(self, value: &[u8]) -> Result {
        Ok(PackedByteArray::from(value).to_variant())
    }

    fn serialize_none(self) -> Result {
        Ok(Variant::nil())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        try_to_variant(value)
    }

    fn serialize_unit(self) -> Result {
        Ok(Variant::nil())
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result {
        Ok(Variant::nil())
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result {
        Ok(names::intern_name(variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Result {
        try_to_variant(value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result {
        Ok(wrap_in_tag(Some(variant), try_to_variant(value)?))
    }

    fn serialize_seq(self, len: Option<usize>) -> Result<ArrayBuilder> {
        Ok(ArrayBuilder {
            items: Vec::with_capacity(len.unwrap_or(0)),
            rust_type: self.rust_type,
            tag: None,
        })
    }

    fn serialize_tuple(self, len: usize) -> Result<ArrayBuilder> {
        self.serialize_seq(Some(len))
    }

    fn serialize_tuple_struct(self, name: &'static str, len: usize) -> Result<TupleStructBuilder> {
        match name {
            "Cell" => Ok(TupleStructBuilder::Cell(Vector2i::ZERO)),
            _ => self.serialize_tuple(len).map(TupleStructBuilder::Other),
        }
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        len: usize,
    ) -> Result<ArrayBuilder> {
        Ok(ArrayBuilder {
            tag: Some(variant),
            ..self.serialize_tuple(len)?
        })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<DictionaryBuilder> {
        Ok(DictionaryBuilder::default())
    }

    fn serialize_struct(self, _: &'static str, _: usize) -> Result<DictionaryBuilder> {
        Ok(DictionaryBuilder::default())
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<DictionaryBuilder> {
        Ok(DictionaryBuilder {
            tag: Some(variant),
            ..DictionaryBuilder::default()
        })
    }
}

struct ArrayBuilder {
    items: Vec<Variant>,
    rust_type: &'static str,
    tag: Option<&'static str>,
}

macro_rules! impl_array_traits {
    ($($trait:ident::$method:ident),*) => {
        $(impl ser::$trait for ArrayBuilder {
            type Ok = Variant;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                self.items.push(try_to_variant(value)?);
                Ok(())
            }

            fn end(self) -> Result {
                Ok(wrap_in_tag(self.tag, typed_arrays::to_inferred_array(&self.items, self.rust_type)))
            }
        })*
    };
}

impl_array_traits!(
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleVariant::serialize_field
);

enum TupleStructBuilder {
    /// The last two fields serialized. Converting each to a Variant would cost more than the cell.
    Cell(Vector2i),
    Other(ArrayBuilder),
}

impl ser::SerializeTupleStruct for TupleStructBuilder {
    type Ok = Variant;
    type Error = Error;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        match self {
            Self::Cell(cell) => {
                let coordinate = serde_json::to_value(value).and_then(serde_json::from_value);
                *cell = Vector2i::new(cell.y, coordinate.map_err(Error::custom)?);
                Ok(())
            }
            Self::Other(builder) => ser::SerializeSeq::serialize_element(builder, value),
        }
    }

    fn end(self) -> Result {
        match self {
            Self::Cell(cell) => Ok(cell.to_variant()),
            Self::Other(builder) => ser::SerializeSeq::end(builder),
        }
    }
}

#[derive(Default)]
struct DictionaryBuilder {
    fields: VarDictionary,
    next_key: Option<Variant>,
    tag: Option<&'static str>,
}

impl ser::SerializeMap for DictionaryBuilder {
    type Ok = Variant;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.next_key = Some(try_to_variant(key)?);
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let key = self.next_key.take().unwrap_or_default();
        self.fields.set(&key, &try_to_variant(value)?);
        Ok(())
    }

    fn end(self) -> Result {
        Ok(self.fields.to_variant())
    }
}

macro_rules! impl_struct_traits {
    ($($trait:ident),*) => {
        $(impl ser::$trait for DictionaryBuilder {
            type Ok = Variant;
            type Error = Error;

            fn serialize_field<T>(&mut self, name: &'static str, value: &T) -> Result<()>
            where
                T: Serialize + ?Sized,
            {
                let value = try_to_variant(value)?;
                self.fields.set(&names::intern_name(name), &value);
                Ok(())
            }

            fn end(self) -> Result {
                Ok(wrap_in_tag(self.tag, self.fields.to_variant()))
            }
        })*
    };
}

impl_struct_traits!(SerializeStruct, SerializeStructVariant);
