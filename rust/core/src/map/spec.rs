//! The serialized form of a map, used by scenarios and saves: rows of letters and a legend.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::packed::{HOLE_INDEX, PackedMap, check_bounds, check_terrain_index};
use super::{Grid, MapError, TileLayout};
use crate::types::{Cell, Name};

const HOLE_LETTER: char = ' ';

/// A map as rows of letters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MapSpec {
    pub grid: Grid,
    #[serde(default, skip_serializing_if = "TileLayout::is_stacked")]
    pub layout: TileLayout,
    /// The cell of the first letter of the first row.
    #[serde(default)]
    pub origin: Cell,
    /// The terrain id that each letter stands for. An empty id makes the letter a hole.
    pub legend: BTreeMap<char, Name>,
    /// One letter for each cell. A space is a hole, and a short row ends in holes.
    pub rows: Vec<String>,
}

impl MapSpec {
    /// Builds a spec from `cells`, which are row-major indices into `terrain_ids`. Index 255 or an
    /// empty id is a hole.
    ///
    /// # Errors
    /// If the map is empty or exceeds a limit, or `cells` has the wrong length or an unknown index.
    pub fn from_packed(
        grid: Grid,
        origin: Cell,
        width: u32,
        height: u32,
        terrain_ids: &[impl AsRef<str>],
        cells: &[u8],
    ) -> Result<Self, MapError> {
        let packed = PackedMap::from_indices(origin, width, height, terrain_ids, cells)?;
        Ok(Self::from_packed_map(grid, &packed))
    }

    /// Builds a spec from `(cell, terrain id)` pairs in any order. An omitted cell is a hole.
    /// The last pair for a cell wins.
    ///
    /// # Errors
    /// If the map is empty or exceeds a limit.
    pub fn from_cells(
        grid: Grid,
        cells: impl IntoIterator<Item = (Cell, Name)>,
    ) -> Result<Self, MapError> {
        Ok(Self::from_packed_map(grid, &PackedMap::from_cells(cells)?))
    }

    /// Replaces the layout, which the constructors set to [`TileLayout::Stacked`].
    #[must_use]
    pub fn with_layout(self, layout: TileLayout) -> Self {
        Self { layout, ..self }
    }

    /// Encodes `packed` with a legend that depends only on the set of terrain ids in use.
    pub(super) fn from_packed_map(grid: Grid, packed: &PackedMap) -> Self {
        let mut is_used = [false; 256];
        for &index in &packed.cells {
            is_used[usize::from(index)] = true;
        }
        let mut used_ids: Vec<_> = packed.terrain_ids.iter().zip(0..).collect();
        used_ids.retain(|&(id, index): &(_, usize)| is_used[index] && !id.is_empty());
        used_ids.sort_unstable();
        let mut legend = BTreeMap::new();
        let mut letters = [HOLE_LETTER; 256];
        for duplicates in used_ids.chunk_by(|a, b| a.0 == b.0) {
            let id = duplicates[0].0;
            let letter = find_unused_letter(id, &legend);
            legend.insert(letter, id.clone());
            for &(_, index) in duplicates {
                letters[index] = letter;
            }
        }
        let encode_row = |row: &[u8]| {
            let mut text = String::from_iter(row.iter().map(|&index| letters[usize::from(index)]));
            text.truncate(text.trim_end_matches(HOLE_LETTER).len());
            text
        };
        Self {
            grid,
            layout: TileLayout::Stacked,
            origin: packed.origin,
            legend,
            rows: packed.iter_rows().map(encode_row).collect(),
        }
    }

    /// Validates and decodes the rows, and crops outer holes.
    pub(super) fn to_packed(&self) -> Result<PackedMap, MapError> {
        let row_lengths = self.rows.iter().map(|row| row.chars().count());
        let width = row_lengths.max().unwrap_or(0);
        check_bounds(self.origin, width as u64, self.rows.len() as u64)?;
        if let Some(id) = self.legend.get(&HOLE_LETTER).filter(|id| !id.is_empty()) {
            return Err(MapError::SpaceInLegend { id: id.clone() });
        }
        check_terrain_index(self.legend.len().saturating_sub(1))?;
        let letters: Vec<char> = self.legend.keys().copied().collect();
        let find_index = |letter| match letter {
            HOLE_LETTER => Some(HOLE_INDEX),
            _ => letters.binary_search(&letter).ok().map(|index| index as u8),
        };
        let ascii_indices: Vec<Option<u8>> = ('\0'..='\x7f').map(find_index).collect();
        let mut cells = vec![HOLE_INDEX; width * self.rows.len()];
        for (row, (text, cells)) in (1..).zip(self.rows.iter().zip(cells.chunks_mut(width))) {
            for (column, (letter, cell)) in (1..).zip(text.chars().zip(cells)) {
                let index = (ascii_indices.get(letter as usize).copied())
                    .unwrap_or_else(|| find_index(letter));
                let Some(index) = index else {
                    return Err(MapError::UnknownLetter {
                        letter,
                        row,
                        column,
                    });
                };
                *cell = index;
            }
        }
        let packed = PackedMap {
            origin: self.origin,
            width,
            terrain_ids: self.legend.values().cloned().collect(),
            cells,
        };
        packed.crop_holes()
    }
}

/// Returns a letter that is not in `legend`, preferring those of `terrain_id` for readability.
fn find_unused_letter(terrain_id: &str, legend: &BTreeMap<char, Name>) -> char {
    (terrain_id.chars().filter(char::is_ascii))
        .flat_map(|letter| [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()])
        .chain('0'..=char::MAX)
        .find(|letter| letter.is_alphanumeric() && !legend.contains_key(letter))
        .expect("Unicode has more letters than a map has terrains")
}
