//! Optional Dictionary and Variant arguments.

use godot::builtin::AnyDictionary;
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use serde::de::DeserializeOwned;

use super::{InputError, from_variant};

/// Declare it as `#[opt(default = Options::none())] options: Options`.
#[derive(Clone, Debug, GodotConvert)]
#[godot(transparent)]
pub struct Options(AnyDictionary);

impl Options {
    pub fn none() -> Self {
        Self(VarDictionary::new().upcast_any_dictionary())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns an untyped, shallow copy.
    pub fn to_dictionary(&self) -> VarDictionary {
        self.0.iter_shared().collect()
    }

    /// Deserializes the options. The error names the invalid one.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, InputError> {
        from_variant(&self.0.to_variant())
    }
}

// SAFETY: the default is empty and read-only, so no clone can change it. godot-rust stores it as a
// Variant, whose reference count is atomic, so cloning is thread-safe.
unsafe impl GodotImmutable for Options {
    fn into_runtime_immutable(self) -> Self {
        Self(self.0.into_read_only())
    }
}

/// Declare it as `#[opt(default = OptionalVariant::none())] value: OptionalVariant`.
#[derive(Clone, Debug)]
pub struct OptionalVariant(Variant);

// Not derived, since a default value must be passed by value and a `Variant` is not.
impl GodotConvert for OptionalVariant {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for OptionalVariant {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone()
    }
}

impl FromGodot for OptionalVariant {
    fn try_from_godot(value: Variant) -> Result<Self, ConvertError> {
        Ok(Self(value))
    }
}

impl OptionalVariant {
    pub fn none() -> Self {
        Self(Variant::nil())
    }

    pub fn as_variant(&self) -> &Variant {
        &self.0
    }
}

// SAFETY: the only default that can be constructed is `null`, which shares no state with its clones.
unsafe impl GodotImmutable for OptionalVariant {}
