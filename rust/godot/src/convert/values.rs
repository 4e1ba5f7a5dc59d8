//! Infallible conversions of strings, cells, amounts and arrays.

use godot::meta::Element;
use godot::prelude::*;
use spoils::{Cell, Gold, Id, Name};

/// Several times as fast as `GString::to_string`, which matters for a save.
pub fn to_rust_string(text: &GString) -> String {
    text.chars().iter().collect()
}

pub fn to_name(text: &GString) -> Name {
    text.to_string().into()
}

pub fn to_cell(vector: Vector2i) -> Cell {
    Cell(vector.x, vector.y)
}

pub fn to_vector(Cell(x, y): Cell) -> Vector2i {
    Vector2i::new(x, y)
}

/// The core keeps gold far below `i64::MAX`.
pub fn to_signed_gold(amount: Gold) -> i64 {
    amount.cast_signed()
}

/// Allocates the array once. `collect` would call the engine to push each element.
pub fn to_array<T: Element + ToGodot>(items: impl IntoIterator<Item = T>) -> Array<T> {
    Array::from(Vec::from_iter(items).as_slice())
}

pub fn to_id_array(ids: impl IntoIterator<Item = Id>) -> Array<i64> {
    to_array(ids.into_iter().map(|id| id.0.into()))
}

pub fn to_cell_array(cells: impl IntoIterator<Item = Cell>) -> Array<Vector2i> {
    to_array(cells.into_iter().map(to_vector))
}
