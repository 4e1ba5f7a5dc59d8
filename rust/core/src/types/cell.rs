//! Map coordinates.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A position on the map, in the coordinates of Godot's `TileMapLayer`. Written `[x, y]`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
pub struct Cell(pub i32, pub i32);

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0, self.1)
    }
}
