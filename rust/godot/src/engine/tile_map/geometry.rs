//! Converts a `TileSet`'s shape, layout and offset axis to the core's types.

use godot::classes::TileSet;
use godot::classes::tile_set::{TileOffsetAxis, TileShape};
use godot::prelude::*;
use spoils::map::{Grid, TileLayout};

pub fn read_geometry(
    tile_set: &Gd<TileSet>,
    diagonals: bool,
) -> Result<(Grid, TileLayout), String> {
    let is_horizontal = tile_set.get_tile_offset_axis() == TileOffsetAxis::HORIZONTAL;
    let grid = match (tile_set.get_tile_shape(), is_horizontal, diagonals) {
        // Godot ignores the layout and the offset axis of squares.
        (TileShape::SQUARE, _, true) => return Ok((Grid::Square8, TileLayout::Stacked)),
        (TileShape::SQUARE, _, false) => return Ok((Grid::Square4, TileLayout::Stacked)),
        (TileShape::ISOMETRIC, true, true) => Grid::IsometricRows8,
        (TileShape::ISOMETRIC, true, false) => Grid::IsometricRows4,
        (TileShape::ISOMETRIC, false, true) => Grid::IsometricColumns8,
        (TileShape::ISOMETRIC, false, false) => Grid::IsometricColumns4,
        (_, true, _) => Grid::HexRows,
        (_, false, _) => Grid::HexColumns,
    };
    let ordinal = tile_set.get_tile_layout().ord();
    let layout = usize::try_from(ordinal)
        .ok()
        .and_then(TileLayout::from_repr)
        .ok_or_else(|| {
            format!("the TileSet's tile_layout must be a TILE_LAYOUT_*, got {ordinal}")
        })?;
    Ok((grid, layout))
}
