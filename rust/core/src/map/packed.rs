//! The intermediate form of a map description: one terrain index for each cell of a rectangle.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{MAX_COORDINATE, MAX_SIDE, MapError};
use crate::types::{Cell, Name};

/// The terrain index that always denotes a hole.
pub(super) const HOLE_INDEX: u8 = 255;

/// A rectangle of terrain indices.
pub(super) struct PackedMap {
    pub origin: Cell,
    pub width: usize,
    pub terrain_ids: Vec<Name>,
    /// Row-major indices into `terrain_ids`. An out-of-range index or an empty id is a hole.
    pub cells: Vec<u8>,
}

impl PackedMap {
    /// Validates `cells`, which are row-major indices into `terrain_ids`, and crops outer holes.
    pub fn from_indices(
        origin: Cell,
        width: u32,
        height: u32,
        terrain_ids: &[impl AsRef<str>],
        cells: &[u8],
    ) -> Result<Self, MapError> {
        check_bounds(origin, width.into(), height.into())?;
        if cells.len() != (width * height) as usize {
            return Err(MapError::WrongLength {
                width,
                height,
                given: cells.len(),
            });
        }
        let (width, terrain_count) = (width as usize, terrain_ids.len());
        let is_unknown = |&index: &u8| index != HOLE_INDEX && usize::from(index) >= terrain_count;
        if let Some(offset) = cells.iter().position(is_unknown) {
            return Err(MapError::UnknownIndex {
                index: cells[offset],
                terrains: terrain_count,
                row: offset / width + 1,
                column: offset % width + 1,
            });
        }
        let terrain_ids = terrain_ids.iter().take(HOLE_INDEX.into());
        let packed = Self {
            origin,
            width,
            terrain_ids: terrain_ids.map(|id| id.as_ref().into()).collect(),
            cells: cells.to_vec(),
        };
        packed.crop_holes()
    }

    /// Packs `(cell, terrain id)` pairs, given in any order, into their bounding rectangle.
    pub fn from_cells(cells: impl IntoIterator<Item = (Cell, Name)>) -> Result<Self, MapError> {
        let mut terrain_ids = IndexSet::<Name, FxBuildHasher>::default();
        let mut indexed_cells = Vec::new();
        let (mut min, mut max) = (Cell(i32::MAX, i32::MAX), Cell(i32::MIN, i32::MIN));
        let (mut width, mut height) = (0, 0);
        for (cell, id) in cells.into_iter().filter(|(_, id)| !id.is_empty()) {
            min = Cell(min.0.min(cell.0), min.1.min(cell.1));
            max = Cell(max.0.max(cell.0), max.1.max(cell.1));
            width = u64::from(max.0.abs_diff(min.0)) + 1;
            height = u64::from(max.1.abs_diff(min.1)) + 1;
            // Beyond `MAX_SIDE`, only the size is tracked, for the error message.
            if width.max(height) <= MAX_SIDE.into() {
                indexed_cells.push((cell, check_terrain_index(terrain_ids.insert_full(id).0)?));
            }
        }
        check_bounds(min, width, height)?;
        let width = width as usize;
        let mut cells = vec![HOLE_INDEX; width * height as usize];
        for (Cell(x, y), index) in indexed_cells {
            cells[(y - min.1) as usize * width + (x - min.0) as usize] = index;
        }
        Ok(Self {
            origin: min,
            width,
            terrain_ids: terrain_ids.into_iter().collect(),
            cells,
        })
    }

    pub fn iter_rows(&self) -> std::slice::Chunks<'_, u8> {
        self.cells.chunks(self.width)
    }

    /// Crops the map to the smallest rectangle that contains all terrain.
    pub fn crop_holes(self) -> Result<Self, MapError> {
        let has_terrain = |&index: &u8| {
            (self.terrain_ids.get(usize::from(index))).is_some_and(|id| !id.is_empty())
        };
        let row_has_terrain = |row: &[u8]| row.iter().any(has_terrain);
        let top = (self.iter_rows().position(row_has_terrain)).ok_or(MapError::Empty)?;
        let bottom = self.iter_rows().rposition(row_has_terrain).unwrap_or(top);
        let left = (self.iter_rows())
            .filter_map(|row| row.iter().position(has_terrain))
            .min()
            .unwrap_or(0);
        let right = (self.iter_rows())
            .filter_map(|row| row.iter().rposition(has_terrain))
            .max()
            .unwrap_or(0);
        let cropped_rows: Vec<_> = (self.iter_rows().take(bottom + 1).skip(top))
            .map(|row| &row[left..=right])
            .collect();
        Ok(Self {
            origin: Cell(self.origin.0 + left as i32, self.origin.1 + top as i32),
            width: right - left + 1,
            cells: cropped_rows.concat(),
            terrain_ids: self.terrain_ids,
        })
    }
}

/// Converts `index` to a byte below [`HOLE_INDEX`].
pub(super) fn check_terrain_index(index: usize) -> Result<u8, MapError> {
    u8::try_from(index)
        .ok()
        .filter(|&index| index != HOLE_INDEX)
        .ok_or(MapError::TooManyTerrains)
}

/// Checks that the rectangle is not empty and is within [`MAX_SIDE`] and [`MAX_COORDINATE`].
pub(super) fn check_bounds(origin: Cell, width: u64, height: u64) -> Result<(), MapError> {
    if width.max(height) > MAX_SIDE.into() {
        return Err(MapError::TooLarge { width, height });
    }
    if width.min(height) == 0 {
        return Err(MapError::Empty);
    }
    let (left, top) = (i64::from(origin.0), i64::from(origin.1));
    [
        (left, top),
        (left + width as i64 - 1, top + height as i64 - 1),
    ]
    .into_iter()
    .find(|(x, y)| x.abs().max(y.abs()) > MAX_COORDINATE.into())
    .map_or(Ok(()), |(x, y)| Err(MapError::TooFar { x, y }))
}
