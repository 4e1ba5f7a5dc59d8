//! The map's terrain data and its geometric queries.

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::components::ConnectedComponents;
use super::cost_grid::CostGrid;
use super::fingerprint::{hash_cell, hash_grid, hash_terrain_id};
use super::packed::{HOLE_INDEX, PackedMap};
use super::search::FieldCache;
use super::topology::{Grid, Layout, Tile, TileLayout};
use super::{MapError, MapSpec};
use crate::rules::{IMPASSABLE, MovementProfile, Rules, TerrainCosts, TerrainIndex};
use crate::types::{Cell, Name};

/// The terrain of every cell, and its move cost in each profile.
#[derive(Clone)]
pub struct Map {
    pub(super) layout: Layout,
    /// Indexed by tile. `None` for holes and the border.
    terrain: Vec<Option<TerrainIndex>>,
    /// Indexed by profile.
    terrain_costs: Arc<[TerrainCosts]>,
    /// Indexed by profile. Each is built by the first search that needs it.
    cost_grids: Vec<OnceCell<CostGrid>>,
    pub(super) field_cache: Arc<FieldCache>,
    fingerprint: u64,
}

impl Map {
    /// Builds the map that `spec` describes, with the smallest bounds that contain all terrain.
    ///
    /// # Errors
    /// If `spec` is malformed, exceeds a limit, or uses a terrain id that is not in `rules`.
    pub fn new(spec: &MapSpec, rules: &Rules) -> Result<Self, MapError> {
        let packed = spec.to_packed()?;
        let palette = (packed.terrain_ids.iter())
            .map(|id| resolve_terrain_id(id, rules))
            .collect::<Result<Vec<_>, _>>()?;
        let (width, height) = (packed.width as u32, packed.iter_rows().len() as u32);
        let (grid, tile_layout) = spec.grid.normalize(spec.layout)?;
        let layout = Layout::new(grid, tile_layout, packed.origin, width, height);

        let id_hashes = Vec::from_iter(rules.terrain.get_ids().iter().map(hash_terrain_id));
        let mut fingerprint = hash_grid(grid, tile_layout);
        let mut terrain = vec![None; layout.get_tile_capacity()];
        for (row, indices) in (0..).zip(packed.iter_rows()) {
            for (column, index) in (0..).zip(indices.iter().copied().map(usize::from)) {
                if let Some(&Some(terrain_index)) = palette.get(index) {
                    terrain[layout.get_tile_at(column, row).to_index()] = Some(terrain_index);
                    let cell = Cell(
                        packed.origin.0 + column as i32,
                        packed.origin.1 + row as i32,
                    );
                    fingerprint ^= hash_cell(cell, id_hashes[terrain_index.to_usize()]);
                }
            }
        }
        let terrain_costs = Arc::clone(rules.get_terrain_costs());
        Ok(Self {
            layout,
            terrain,
            cost_grids: vec![OnceCell::new(); terrain_costs.len()],
            terrain_costs,
            field_cache: Arc::default(),
            fingerprint,
        })
    }

    /// Returns the canonical spec: equal maps give equal specs, however they were built.
    pub fn to_spec(&self, rules: &Rules) -> MapSpec {
        let (origin, width, height) = self.get_bounds();
        let mut cells = Vec::with_capacity((width * height) as usize);
        for row in 0..height {
            cells.extend((0..width).map(|column| {
                let terrain = self.terrain[self.layout.get_tile_at(column, row).to_index()];
                terrain.map_or(HOLE_INDEX, |terrain| terrain.to_usize() as u8)
            }));
        }
        let packed = PackedMap {
            origin,
            width: width as usize,
            terrain_ids: rules.terrain.get_ids().to_vec(),
            cells,
        };
        MapSpec::from_packed_map(self.get_grid(), &packed).with_layout(self.get_tile_layout())
    }

    /// Returns a platform-independent hash of the grid, the layout and of each cell's terrain id.
    pub fn get_fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub fn get_grid(&self) -> Grid {
        self.layout.grid
    }

    pub fn get_tile_layout(&self) -> TileLayout {
        self.layout.tile_layout
    }

    /// Returns the top left cell, the width and the height.
    pub fn get_bounds(&self) -> (Cell, u32, u32) {
        (self.layout.origin, self.layout.width, self.layout.height)
    }

    /// Returns the length of an array indexed by [`Tile::to_index`], holes and border included.
    pub(crate) fn get_tile_capacity(&self) -> usize {
        self.terrain.len()
    }

    /// Iterates over all tiles in ascending order.
    pub fn iter_tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        (0..self.terrain.len() as u32)
            .map(Tile)
            .filter(|&tile| self.has_terrain(tile))
    }

    /// Returns the tile at `cell`, or `None` if `cell` is a hole or out of bounds.
    #[inline]
    pub fn get_tile(&self, cell: Cell) -> Option<Tile> {
        (self.layout.get_tile(cell)).filter(|&tile| self.has_terrain(tile))
    }

    #[inline]
    pub fn get_cell(&self, tile: Tile) -> Cell {
        self.layout.get_cell(tile)
    }

    /// Iterates over the tiles adjacent to `tile`, in a fixed order.
    #[inline]
    pub fn iter_neighbors(&self, tile: Tile) -> impl Iterator<Item = Tile> + '_ {
        (self.layout.iter_neighbors(tile)).filter(|&neighbor| self.has_terrain(neighbor))
    }

    /// Returns the grid distance between `a` and `b` in steps, ignoring terrain and holes.
    #[inline]
    pub fn get_distance(&self, a: Tile, b: Tile) -> u32 {
        self.layout.get_distance(a, b)
    }

    /// Iterates in ascending order over the tiles within `radius` steps of `center`, inclusive.
    #[inline]
    pub fn iter_tiles_within(&self, center: Tile, radius: u32) -> impl Iterator<Item = Tile> + '_ {
        self.iter_tiles_and_holes_within(center, radius)
            .filter(|&tile| self.has_terrain(tile))
    }

    /// Like [`Map::iter_tiles_within`], but does not filter out holes.
    #[inline]
    pub(crate) fn iter_tiles_and_holes_within(
        &self,
        center: Tile,
        radius: u32,
    ) -> impl Iterator<Item = Tile> + '_ {
        self.layout.iter_disc(center, radius)
    }

    /// Returns the tile nearest to `center` that satisfies `predicate`. The lowest tile wins a tie.
    pub fn find_nearest_tile(
        &self,
        center: Tile,
        mut predicate: impl FnMut(Tile) -> bool,
    ) -> Option<Tile> {
        (0..self.layout.get_distance_bound())
            .flat_map(|radius| self.layout.iter_ring(center, radius))
            .find(|&tile| self.has_terrain(tile) && predicate(tile))
    }

    /// # Panics
    /// May panic if `tile` belongs to another map.
    #[inline]
    pub fn get_terrain(&self, tile: Tile) -> TerrainIndex {
        self.terrain[tile.to_index()].expect("`tile` must not be a hole")
    }

    /// Returns the cost of entering `tile`, or `None` if it is impassable in `profile`.
    #[inline]
    pub fn get_move_cost(&self, profile: MovementProfile, tile: Tile) -> Option<u32> {
        let cost =
            self.terrain_costs[usize::from(profile.0)][self.terrain[tile.to_index()]?.to_usize()];
        (cost != IMPASSABLE).then_some(cost.into())
    }

    /// Returns whether `a` and `b` are passable in `profile` and in the same connected component.
    pub fn is_connected(&self, profile: MovementProfile, a: Tile, b: Tile) -> bool {
        self.get_components(profile).is_connected(a, b)
    }

    /// Returns whether the terrain allows a path from `start`, which may be impassable, to `goal`.
    pub(crate) fn can_reach(&self, profile: MovementProfile, start: Tile, goal: Tile) -> bool {
        self.get_components(profile)
            .can_reach_endpoint(&self.layout, goal, start)
    }

    /// Returns the id of the connected component of `tile`, or `None` if it is impassable.
    pub(super) fn get_component_id(&self, profile: MovementProfile, tile: Tile) -> Option<usize> {
        Some(self.get_components(profile).get_id(tile)).filter(|&id| id != 0)
    }

    /// Returns the tile count of the connected component of `tile`, or 0 if it is impassable.
    pub(crate) fn get_component_size(&self, profile: MovementProfile, tile: Tile) -> u32 {
        self.get_components(profile).get_size(tile)
    }

    /// Returns `tile` if it is passable, and otherwise its first neighbor in the largest adjacent
    /// connected component.
    pub(crate) fn find_exit_tile(&self, profile: MovementProfile, tile: Tile) -> Option<Tile> {
        let is_passable = |&tile: &Tile| self.get_move_cost(profile, tile).is_some();
        Some(tile).filter(is_passable).or_else(|| {
            let neighbors = self.iter_neighbors(tile).filter(is_passable);
            neighbors.min_by_key(|&neighbor| Reverse(self.get_component_size(profile, neighbor)))
        })
    }

    /// Sets the terrain of `tile`, and invalidates the caches that depend on a changed cost.
    pub fn set_terrain(&mut self, tile: Tile, terrain: TerrainIndex, rules: &Rules) {
        for toggled_terrain in [self.get_terrain(tile), terrain] {
            let id_hash = hash_terrain_id(rules.terrain.get_id(toggled_terrain));
            self.fingerprint ^= hash_cell(self.get_cell(tile), id_hash);
        }
        let old_terrain = self.get_terrain(tile);
        self.terrain[tile.to_index()] = Some(terrain);
        let mut has_changed_cost = false;
        for (cost_grid, costs) in self.cost_grids.iter_mut().zip(&*self.terrain_costs) {
            let cost = costs[terrain.to_usize()];
            if cost != costs[old_terrain.to_usize()] {
                has_changed_cost = true;
                if let Some(cost_grid) = cost_grid.get_mut() {
                    cost_grid.set_cost(&self.layout, tile, cost);
                }
            }
        }
        // A clone may have cached a field for a cost grid that this map has not built.
        if has_changed_cost {
            self.field_cache = Arc::default();
        }
    }

    #[inline]
    pub(super) fn get_cost_grid(&self, profile: MovementProfile) -> &CostGrid {
        self.cost_grids[usize::from(profile.0)].get_or_init(|| self.build_cost_grid(profile))
    }

    fn build_cost_grid(&self, profile: MovementProfile) -> CostGrid {
        let terrain_costs = &self.terrain_costs[usize::from(profile.0)];
        let costs = (self.terrain.iter())
            .map(|index| index.map_or(IMPASSABLE, |index| terrain_costs[index.to_usize()]));
        CostGrid::new(&self.layout, costs.collect())
    }

    #[inline]
    fn get_components(&self, profile: MovementProfile) -> &ConnectedComponents {
        self.get_cost_grid(profile).get_components(&self.layout)
    }

    #[inline]
    fn has_terrain(&self, tile: Tile) -> bool {
        self.terrain[tile.to_index()].is_some()
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("grid", &self.get_grid())
            .field("layout", &self.get_tile_layout())
            .field("bounds", &self.get_bounds())
            .field("fingerprint", &self.fingerprint)
            .finish_non_exhaustive()
    }
}

/// Returns `Ok(None)` for an empty `id`, which denotes a hole.
fn resolve_terrain_id(id: &Name, rules: &Rules) -> Result<Option<TerrainIndex>, MapError> {
    let terrain = rules.terrain.find_index(id);
    if terrain.is_none() && !id.is_empty() {
        return Err(MapError::UnknownTerrain {
            id: id.clone(),
            closest: rules.terrain.find_closest_id(id).cloned(),
            known: rules.terrain.format_id_list(),
        });
    }
    Ok(terrain)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_search_builds_a_cost_grid() {
        let rules = Rules::built_in();
        let spec = json!({"grid": "square4", "legend": {".": "plains"}, "rows": ["...."]});
        let mut map = Map::new(&serde_json::from_value(spec).unwrap(), &rules).unwrap();
        let count_built_grids = |map: &Map| map.cost_grids.iter().filter_map(OnceCell::get).count();
        let (tiles, land) = (Vec::from_iter(map.iter_tiles()), MovementProfile(0));
        map.set_terrain(
            tiles[1],
            rules.terrain.find_index("forest").unwrap(),
            &rules,
        );
        assert_eq!(map.get_move_cost(land, tiles[1]), Some(2));
        assert_eq!(count_built_grids(&map), 0);
        assert_eq!(map.get_cost_to_goal(land, tiles[3], tiles[0]), Some(4));
        assert_eq!((count_built_grids(&map), map.cost_grids.len()), (1, 2));
    }
}
