//! The terms of a map's fingerprint, which is the XOR of one hash for each cell (Zobrist hashing).
//!
//! Saved games store the fingerprint, so these functions must not change.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Grid, TileLayout};
use crate::types::{Cell, Name};

pub(super) fn hash_grid(grid: Grid, layout: TileLayout) -> u64 {
    grid as u64 | (layout as u64) << 8
}

pub(super) fn hash_terrain_id(id: &Name) -> u64 {
    xxh3_64(id.as_bytes())
}

pub(super) fn hash_cell(Cell(x, y): Cell, terrain_id_hash: u64) -> u64 {
    let coordinates = [x.to_le_bytes(), y.to_le_bytes()];
    xxh3_64_with_seed(coordinates.as_flattened(), terrain_id_hash)
}
