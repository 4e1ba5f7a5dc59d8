//! The type of a writable property that holds strings.

use godot::builtin::AnyArray;
use godot::prelude::*;
use godot::register::property::SimpleVar;
use spoils::{Name, Refusal};

use super::{from_variant, to_array};

/// Unlike `Array<GString>` it accepts an untyped Array, and unlike `AnyArray` it implements `Var`.
#[derive(Clone, Debug, GodotConvert)]
#[godot(transparent)]
pub struct StringList(AnyArray);

impl SimpleVar for StringList {}

impl StringList {
    /// Returns a read-only `Array[String]`, so that an edit in place is an error instead of being lost.
    pub fn from_names<'a>(names: impl IntoIterator<Item = &'a Name>) -> Self {
        let strings = to_array(names.into_iter().map(|name| GString::from(name.as_str())));
        Self(strings.into_read_only().upcast_any_array())
    }

    pub fn parse_names(&self, property: &str) -> Result<Vec<Name>, Refusal> {
        from_variant(&self.0.to_variant()).map_err(|error| error.with_argument(property).into())
    }
}
