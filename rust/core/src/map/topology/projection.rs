//! The mapping from a rectangle of cells to lines: straight runs of adjacent cells, which
//! [`Layout`](super::Layout) stores contiguously.

use super::{Grid, TileLayout};
use crate::types::Cell;

/// Maps each `(column, row)` of a map to a `(position, line)`. All four start at 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Projection {
    pub line_length: i32,
    pub line_count: i32,
    /// The change in position of two steps along the axial `r` axis: -2, 0, 1 or 2.
    pub shear: i32,
    /// 1 if the first row, or the first column when transposed, is offset by half a cell.
    pub parity: i32,
    /// Whether columns and rows are swapped before `kind` applies.
    is_transposed: bool,
    kind: LineKind,
}

/// In a stacked isometric layout the cells of a row touch only at corners, so the lines are the
/// diagonals, padded with holes. `first_cell_line` is the line of the cell `(0, 0)`.
#[derive(Clone, Copy, Debug)]
enum LineKind {
    Row,
    /// A cell's position is its row.
    DiagonalByRow {
        first_cell_line: i32,
    },
    /// A cell's position is its horizontal offset in half cells. Pads tall maps less.
    DiagonalByHalfColumn {
        first_cell_line: i32,
    },
}

impl Projection {
    /// `grid` and `layout` must be the result of [`Grid::normalize`].
    pub fn new(grid: Grid, layout: TileLayout, origin: Cell, width: u32, height: u32) -> Self {
        use Grid::{HexColumns, HexRows, IsometricColumns4, IsometricColumns8, Square4, Square8};
        use TileLayout::{
            DiamondDown, DiamondRight, Stacked, StackedOffset, StairsDown, StairsRight,
        };

        let is_vertical = matches!(grid, HexColumns | IsometricColumns8 | IsometricColumns4);
        // `None` stands for diagonal lines, whose shear depends on the map's size.
        let (is_transposed, shear) = match (grid, layout) {
            (Square8 | Square4, _) => (false, Some(0)),
            (HexRows | HexColumns, Stacked | StackedOffset) => (is_vertical, Some(1)),
            (HexRows, StairsDown) | (HexColumns, StairsRight) => (is_vertical, Some(-2)),
            (HexRows, DiamondRight) | (HexColumns, DiamondDown) => (is_vertical, Some(2)),
            (HexRows | HexColumns, _) | (_, DiamondRight | DiamondDown) => (is_vertical, Some(0)),
            (_, StairsRight) => (true, Some(-2)),
            (_, StairsDown) => (false, Some(-2)),
            (_, Stacked | StackedOffset) => (is_vertical, None),
        };
        let (width, height) = transpose_if(is_transposed, width as i32, height as i32);
        let (_, first_row) = transpose_if(is_transposed, origin.0, origin.1);
        let parity = (first_row + i32::from(layout == StackedOffset)) & 1;
        let first_cell_line = (height - 1 + parity) >> 1;
        let diagonal_count = width + first_cell_line;
        let (kind, shear, line_length, line_count) = match shear {
            Some(shear) => (LineKind::Row, shear, width, height),
            None if height <= 2 * width => {
                let kind = LineKind::DiagonalByRow { first_cell_line };
                (kind, -2, height, diagonal_count)
            }
            None => {
                let kind = LineKind::DiagonalByHalfColumn { first_cell_line };
                (kind, 2, 2 * width, diagonal_count)
            }
        };
        Self {
            line_length,
            line_count,
            shear,
            parity,
            is_transposed,
            kind,
        }
    }

    /// Returns the `(position, line)` of the cell at `column` and `row`.
    #[inline]
    pub fn project(&self, column: i32, row: i32) -> (i32, i32) {
        let (column, row) = transpose_if(self.is_transposed, column, row);
        let phase = row + self.parity;
        match self.kind {
            LineKind::Row => (column, row),
            LineKind::DiagonalByRow { first_cell_line } => {
                (row, first_cell_line + column - (phase >> 1))
            }
            LineKind::DiagonalByHalfColumn { first_cell_line } => (
                2 * column + (phase & 1),
                first_cell_line + column - (phase >> 1),
            ),
        }
    }

    /// Returns the `(column, row)` of the cell at `position` in `line`.
    #[inline]
    pub fn unproject(&self, position: i32, line: i32) -> (i32, i32) {
        let (column, row) = match self.kind {
            LineKind::Row => (position, line),
            LineKind::DiagonalByRow { first_cell_line } => {
                let phase = position + self.parity;
                (line - first_cell_line + (phase >> 1), position)
            }
            LineKind::DiagonalByHalfColumn { first_cell_line } => {
                let phase = position + 2 * (first_cell_line - line);
                (position >> 1, phase - self.parity)
            }
        };
        transpose_if(self.is_transposed, column, row)
    }
}

#[inline]
fn transpose_if(is_transposed: bool, x: i32, y: i32) -> (i32, i32) {
    if is_transposed { (y, x) } else { (x, y) }
}
