//! The memory layout of a map: conversions between cells, axial coordinates and array indices.

use std::ops::RangeInclusive;

use super::axial::DIRECTION_VECTORS;
use super::projection::Projection;
use super::{Adjacency, Axial, Grid, TileLayout};
use crate::types::Cell;

/// A cell of one map, as an index into its flat arrays. It is not valid for another map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(in crate::map) u32);

impl Tile {
    /// Returns an index below [`Map::get_tile_capacity`](crate::map::Map::get_tile_capacity).
    #[inline]
    pub(crate) fn to_index(self) -> usize {
        self.0 as usize
    }
}

/// The fixed-point precision at which multiplying by a reciprocal equals integer division for
/// every tile of the largest map.
const RECIPROCAL_BITS: u32 = 40;

/// The mapping between cells and tiles.
///
/// A tile is `r * stride + q`, so each neighbor is at a constant offset, and a border of holes
/// makes bounds checks on steps unnecessary. [`Projection`] assigns the cells to lines.
#[derive(Clone, Copy, Debug)]
pub(in crate::map) struct Layout {
    pub grid: Grid,
    pub tile_layout: TileLayout,
    pub adjacency: Adjacency,
    pub origin: Cell,
    pub width: u32,
    pub height: u32,
    projection: Projection,
    pub(super) first_line: i32,
    pub(super) last_line: i32,
    pub(super) stride: i32,
    /// 1 on hex grids, where the axial axes are 60 degrees apart; otherwise 0.
    skew: i32,
    /// The fixed-point reciprocal of the mean index distance between the starts of two lines.
    line_reciprocal: u64,
    /// The index offset of one step in each direction.
    pub(super) neighbor_offsets: [i32; 8],
    pub(super) direction_count: usize,
}

impl Layout {
    /// `grid` and `tile_layout` must be the result of [`Grid::normalize`].
    pub fn new(grid: Grid, tile_layout: TileLayout, origin: Cell, width: u32, height: u32) -> Self {
        let adjacency = grid.get_adjacency();
        let projection = Projection::new(grid, tile_layout, origin, width, height);
        let shear = projection.shear;
        // An offset line must have an odd `r`. With a shear of 2, the neighbors of line 1 would have
        // negative indices.
        let first_line = if shear == 2 { 2 } else { 2 - projection.parity };
        let stride = projection.line_length + 2 + shear / 2;
        Self {
            grid,
            tile_layout,
            adjacency,
            origin,
            width,
            height,
            projection,
            first_line,
            last_line: first_line + projection.line_count - 1,
            stride,
            skew: i32::from(adjacency == Adjacency::Hex),
            line_reciprocal: (2 << RECIPROCAL_BITS) / (2 * stride - shear) as u64 + 1,
            neighbor_offsets: DIRECTION_VECTORS.map(|(q, r)| r * stride + q),
            direction_count: adjacency.get_direction_count(),
        }
    }

    /// Returns the length of an array indexed by tile, border included.
    pub fn get_tile_capacity(&self) -> usize {
        let padded_length = self.stride.max(self.projection.line_length + 2);
        ((self.last_line + 2) * padded_length) as usize
    }

    /// Returns the tile at `column` and `row`, which are relative to the origin.
    #[inline]
    pub fn get_tile_at(&self, column: u32, row: u32) -> Tile {
        let (position, line) = self.projection.project(column as i32, row as i32);
        let r = self.first_line + line;
        self.get_axial_tile(self.get_line_start(r) + position, r)
    }

    /// Returns the tile at `cell`, or `None` if `cell` is out of bounds.
    #[inline]
    pub fn get_tile(&self, cell: Cell) -> Option<Tile> {
        let column = cell.0.wrapping_sub(self.origin.0) as u32;
        let row = cell.1.wrapping_sub(self.origin.1) as u32;
        (column < self.width && row < self.height).then(|| self.get_tile_at(column, row))
    }

    #[inline]
    pub fn get_cell(&self, tile: Tile) -> Cell {
        let (column, row) = self.get_column_and_row(tile);
        Cell(self.origin.0 + column, self.origin.1 + row)
    }

    /// Returns a `(row, column)` for `tile`, each below 2^16, that no step changes by more than 1.
    /// It is the cell's offset from the origin where that has this property.
    #[inline]
    pub fn get_index_position(&self, tile: Tile) -> (u32, u32) {
        if self.projection.shear.abs() < 2 {
            let (column, row) = self.get_column_and_row(tile);
            (row as u32, column as u32)
        } else {
            let Axial { q, r } = self.get_axial(tile);
            (r as u32, (q + self.last_line) as u32)
        }
    }

    #[inline]
    pub fn get_axial(&self, tile: Tile) -> Axial {
        let r = ((u64::from(tile.0) * self.line_reciprocal) >> RECIPROCAL_BITS) as i32;
        Axial {
            q: tile.0 as i32 - r * self.stride,
            r,
        }
    }

    /// Returns the grid distance between `a` and `b`, in steps.
    #[inline]
    pub fn get_distance(&self, a: Tile, b: Tile) -> u32 {
        self.adjacency
            .count_steps(self.get_axial(a) - self.get_axial(b))
    }

    /// Returns the squared Euclidean length of `offset`, where one step along a line is 1.
    #[inline]
    pub fn get_squared_length(&self, offset: Axial) -> i32 {
        let Axial { q, r } = offset;
        q * q + r * r + self.skew * q * r
    }

    /// Returns a strict upper bound on the distance between any two tiles.
    pub fn get_distance_bound(&self) -> u32 {
        let Projection {
            line_length,
            line_count,
            shear,
            ..
        } = self.projection;
        (line_length + line_count * (1 + shear.abs() / 2)) as u32
    }

    /// Returns the in-bounds `q` values of line `r`.
    #[inline]
    pub(super) fn get_line_range(&self, r: i32) -> RangeInclusive<i32> {
        self.get_line_start(r)..=self.get_line_start(r) + self.projection.line_length - 1
    }

    #[inline]
    pub(super) fn get_axial_tile(&self, q: i32, r: i32) -> Tile {
        Tile((r * self.stride + q) as u32)
    }

    #[inline]
    fn get_line_start(&self, r: i32) -> i32 {
        1 - ((self.projection.shear * r) >> 1)
    }

    #[inline]
    fn get_column_and_row(&self, tile: Tile) -> (i32, i32) {
        let Axial { q, r } = self.get_axial(tile);
        (self.projection).unproject(q - self.get_line_start(r), r - self.first_line)
    }
}
