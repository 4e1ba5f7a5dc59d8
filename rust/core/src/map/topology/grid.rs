//! The supported grid types and cell numberings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Adjacency;
use crate::map::MapError;

/// The cell shape and adjacency. The map's `layout` sets how the cells are numbered.
// The discriminants are part of a map's fingerprint, so new variants must be appended.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, strum::FromRepr,
)]
#[serde(rename_all = "snake_case")]
pub enum Grid {
    /// Hexes in rows. In the stacked layout, the odd rows are half a cell to the right.
    HexRows,
    /// Hexes in columns. In the stacked layout, the odd columns are half a cell down.
    HexColumns,
    /// Squares with 8 neighbors: orthogonal and diagonal.
    Square8,
    /// Squares with 4 neighbors: orthogonal only.
    Square4,
    /// Isometric cells with a horizontal offset axis and 8 neighbors: by side and by corner.
    IsometricRows8,
    /// Isometric cells with a horizontal offset axis and 4 neighbors: by side only.
    IsometricRows4,
    /// Isometric cells with a vertical offset axis and 8 neighbors: by side and by corner.
    IsometricColumns8,
    /// Isometric cells with a vertical offset axis and 4 neighbors: by side only.
    IsometricColumns4,
}

/// How hex and isometric cells are numbered, as in Godot's `TileSet.tile_layout`.
// The discriminants equal Godot's, and are part of a map's fingerprint.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::FromRepr,
)]
#[serde(rename_all = "snake_case")]
pub enum TileLayout {
    /// Odd rows are half a cell to the right, or odd columns half a cell down.
    #[default]
    Stacked,
    /// Odd rows are half a cell to the left, or odd columns half a cell up.
    StackedOffset,
    /// `x` runs right, and `y` down and right.
    StairsRight,
    /// `x` runs down and right, and `y` down.
    StairsDown,
    /// `x` runs up and right, and `y` down and right.
    DiamondRight,
    /// `x` runs down and right, and `y` down and left.
    DiamondDown,
}

impl TileLayout {
    pub(in crate::map) fn is_stacked(&self) -> bool {
        *self == Self::Stacked
    }
}

impl Grid {
    pub(super) fn get_adjacency(self) -> Adjacency {
        match self {
            Self::HexRows | Self::HexColumns => Adjacency::Hex,
            Self::Square8 | Self::IsometricRows8 | Self::IsometricColumns8 => Adjacency::Square8,
            Self::Square4 | Self::IsometricRows4 | Self::IsometricColumns4 => Adjacency::Square4,
        }
    }

    /// Returns the canonical grid and layout. Isometric cells in a diamond layout are numbered as
    /// squares are, so they become a square grid in the default layout.
    ///
    /// # Errors
    /// If the grid is square and `layout` would number its cells differently.
    pub(in crate::map) fn normalize(
        self,
        layout: TileLayout,
    ) -> Result<(Self, TileLayout), MapError> {
        let is_diamond = matches!(layout, TileLayout::DiamondRight | TileLayout::DiamondDown);
        match self.get_adjacency() {
            Adjacency::Square8 if is_diamond => Ok((Self::Square8, TileLayout::Stacked)),
            Adjacency::Square4 if is_diamond => Ok((Self::Square4, TileLayout::Stacked)),
            _ if matches!(self, Self::Square8 | Self::Square4) && !layout.is_stacked() => {
                Err(MapError::LayoutOnSquareGrid)
            }
            _ => Ok((self, layout)),
        }
    }
}
