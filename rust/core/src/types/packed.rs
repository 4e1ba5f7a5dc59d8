//! Compact storage for the events in chronicles and replays.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use base64::display::Base64Display;
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Exceeds the largest event, a combat with 10,000 strikes and 64 modifiers of the maximum name length.
const MAX_BASE64_LENGTH: usize = 1 << 20;
const MAX_DEPTH: usize = 32;

/// A `T` encoded as MessagePack, and serialized as base64.
///
/// Struct fields are positional. A stored type may only gain fields at its end, with
/// `#[serde(default)]`, and must never skip a field.
pub(crate) struct Packed<T> {
    bytes: Arc<[u8]>,
    value_type: PhantomData<fn() -> T>,
}

impl<T> Packed<T> {
    /// Encodes `value`, which is a `T` or serializes identically to one.
    pub fn new(value: &impl Serialize) -> Self {
        Self::from_bytes(rmp_serde::to_vec(value).expect("writing to a Vec cannot fail"))
    }

    fn from_bytes(bytes: Vec<u8>) -> Self {
        Self {
            bytes: bytes.into(),
            value_type: PhantomData,
        }
    }

    pub fn get_byte_count(&self) -> usize {
        self.bytes.len()
    }

    /// Returns the length of the serialized string, including its quotes.
    pub fn get_json_length(&self) -> usize {
        (self.bytes.len() * 4).div_ceil(3) + 2
    }

    pub fn unpack_value(&self) -> Result<T, rmp_serde::decode::Error>
    where
        T: DeserializeOwned,
    {
        let mut deserializer = rmp_serde::Deserializer::from_read_ref(&self.bytes);
        deserializer.set_max_depth(MAX_DEPTH);
        T::deserialize(&mut deserializer)
    }
}

impl<T> Clone for Packed<T> {
    fn clone(&self) -> Self {
        Self {
            bytes: Arc::clone(&self.bytes),
            value_type: PhantomData,
        }
    }
}

impl<T> fmt::Debug for Packed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Packed({} bytes)", self.bytes.len())
    }
}

impl<T> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&Base64Display::new(&self.bytes, &BASE64_STANDARD_NO_PAD))
    }
}

impl<'de, T> Deserialize<'de> for Packed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        if text.len() > MAX_BASE64_LENGTH {
            return Err(Error::custom(format_args!(
                "an encoded event must have at most {MAX_BASE64_LENGTH} characters, got {}",
                text.len()
            )));
        }
        let bytes = BASE64_STANDARD_NO_PAD.decode(text).map_err(Error::custom)?;
        Ok(Self::from_bytes(bytes))
    }
}
