//! Range and nearest-neighbor queries over items on a map.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Map, Tile};
use crate::rules::MovementProfile;

/// Items on tiles, in row-major order of `Layout::get_index_position`. A step changes that row and
/// column by at most 1, so a query can skip every row whose offset exceeds its radius.
pub(crate) struct SpatialIndex<'a, T> {
    map: &'a Map,
    /// The `(row, column)` of each entry of `items`.
    positions: Vec<(u32, u32)>,
    items: Vec<(Tile, T)>,
    /// The index of the first item of each row up to the last occupied one, then `items.len()`.
    row_starts: Vec<usize>,
    /// For each queried profile, the ids of the connected components that contain an item.
    component_ids: RefCell<FxHashMap<MovementProfile, FxHashSet<usize>>>,
}

impl<'a, T> SpatialIndex<'a, T> {
    pub fn new(map: &'a Map, items: impl IntoIterator<Item = (Tile, T)>) -> Self {
        let mut entries: Vec<_> = (items.into_iter())
            .map(|item| (map.layout.get_index_position(item.0), item))
            .collect();
        entries.sort_by_key(|&((row, column), _)| row << 16 | column);
        let (positions, items): (Vec<_>, _) = entries.into_iter().unzip();
        let mut row_starts = Vec::new();
        for (index, &(row, _)) in positions.iter().enumerate() {
            row_starts.resize(row as usize + 1, index);
        }
        row_starts.push(positions.len());
        Self {
            map,
            positions,
            items,
            row_starts,
            component_ids: Default::default(),
        }
    }

    pub fn iter(&self) -> std::slice::Iter<'_, (Tile, T)> {
        self.items.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Iterates over the items within `radius` steps of `center`, inclusive.
    pub fn iter_within(&self, center: Tile, radius: u32) -> impl Iterator<Item = &(Tile, T)> {
        let (row, column) = self.map.layout.get_index_position(center);
        let (left, right) = (column.saturating_sub(radius), column.saturating_add(radius));
        let row_ranges = (self.row_starts.windows(2))
            .take(row.saturating_add(radius).saturating_add(1) as usize)
            .skip(row.saturating_sub(radius) as usize);
        let items_in_bounding_box = row_ranges.flat_map(move |range| {
            let positions = &self.positions[range[0]..range[1]];
            let start = positions.partition_point(|&(_, x)| x < left);
            let in_range = positions[start..].iter().take_while(|&&(_, x)| x <= right);
            &self.items[range[0] + start..][..in_range.count()]
        });
        items_in_bounding_box
            .filter(move |(tile, _)| self.map.get_distance(center, *tile) <= radius)
    }

    /// Returns whether any item is in the same connected component as `tile` in `profile`.
    pub fn is_any_connected(&self, profile: MovementProfile, tile: Tile) -> bool {
        let get_id = |tile| self.map.get_component_id(profile, tile);
        let mut ids_by_profile = self.component_ids.borrow_mut();
        let component_ids = ids_by_profile
            .entry(profile)
            .or_insert_with(|| self.iter().filter_map(|&(tile, _)| get_id(tile)).collect());
        get_id(tile).is_some_and(|id| component_ids.contains(&id))
    }

    /// Returns the nearest item in the same connected component as `center` in `profile`.
    pub fn find_nearest_connected(
        &self,
        profile: MovementProfile,
        center: Tile,
    ) -> Option<&(Tile, T)> {
        // Without this check, a query with no match would scan every item.
        if !self.is_any_connected(profile, center) {
            return None;
        }
        self.find_nearest(center, u32::MAX, |&(tile, _)| {
            self.map.is_connected(profile, center, tile)
        })
    }

    /// Returns the nearest item within `radius` steps of `center` that satisfies `predicate`.
    pub fn find_nearest(
        &self,
        center: Tile,
        radius: u32,
        mut predicate: impl FnMut(&(Tile, T)) -> bool,
    ) -> Option<&(Tile, T)> {
        let (row, column) = self.map.layout.get_index_position(center);
        let split_index = self.positions.partition_point(|&(y, _)| y < row);
        let (mut nearest, mut distance_limit) = (None, radius.saturating_add(1));
        let mut indices_below = split_index..self.positions.len();
        let mut indices_above = (0..split_index).rev();
        let mut is_row_in_range = true;
        while std::mem::take(&mut is_row_in_range) {
            let next_indices = [indices_below.next(), indices_above.next()];
            for index in next_indices.into_iter().flatten() {
                let ((y, x), item) = (self.positions[index], &self.items[index]);
                is_row_in_range |= y.abs_diff(row) < distance_limit;
                if x.abs_diff(column) < distance_limit
                    && let distance = self.map.get_distance(center, item.0)
                    && distance < distance_limit
                    && predicate(item)
                {
                    (nearest, distance_limit) = (Some(item), distance);
                }
            }
        }
        nearest
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::{Grid, MapSpec, TileLayout};
    use crate::rules::Rules;
    use crate::types::{Cell, Rng};

    #[test]
    fn queries_match_linear_scan() {
        let grids = (0..).map_while(Grid::from_repr);
        let layouts = (0..).map_while(TileLayout::from_repr);
        let pairs = grids.flat_map(|grid| layouts.clone().map(move |layout| (grid, layout)));
        for (grid, layout) in
            pairs.filter(|&(grid, layout)| grid.normalize(layout) == Ok((grid, layout)))
        {
            let spec = MapSpec::from_packed(grid, Cell(-7, -3), 15, 11, &["plains"], &[0; 165]);
            let map = Map::new(&spec.unwrap().with_layout(layout), &Rules::built_in()).unwrap();
            for tiles_per_item in [1, 4, 40, u32::MAX] {
                let mut rng = Rng::new(tiles_per_item.into());
                let tiles: Vec<_> = (map.iter_tiles())
                    .filter(|_| rng.sample_range(1..=tiles_per_item) == 1)
                    .collect();
                let index = SpatialIndex::new(&map, tiles.iter().map(|&tile| (tile, ())));
                for center in map.iter_tiles() {
                    let get_distance = |tile: &Tile| map.get_distance(center, *tile);
                    for radius in [0, 1, 4, u32::MAX] {
                        let in_range = tiles.iter().filter(|tile| get_distance(tile) <= radius);
                        let mut actual = Vec::from_iter(index.iter_within(center, radius));
                        actual.sort();
                        let mut expected = Vec::from_iter(in_range.clone());
                        expected.sort();
                        assert!(actual.iter().map(|(tile, ())| tile).eq(expected));
                        let nearest = index.find_nearest(center, radius, |_| true);
                        let min_distance = nearest.map(|(tile, ())| get_distance(tile));
                        assert_eq!(min_distance, in_range.map(get_distance).min());
                    }
                }
            }
        }
    }
}
