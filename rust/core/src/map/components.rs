//! Connected-component labeling, for reachability tests in constant time.

use std::ops::Range;

use super::topology::{Layout, Tile};
use crate::rules::IMPASSABLE;

/// The connected components of one profile's passable tiles. Component ids start at 1.
pub(super) struct ConnectedComponents {
    /// Indexed by tile. 0 for an impassable tile.
    ids: Vec<u32>,
    /// The tile count of each component, by id. 0 for the id 0.
    sizes: Vec<u32>,
}

impl ConnectedComponents {
    /// Labels the tiles by scanline flood fill. The impassable border ends a run at each line's end.
    pub fn new(layout: &Layout, costs: &[u8]) -> Self {
        let mut ids = vec![0; costs.len()];
        let mut sizes = vec![0];
        let mut pending_runs: Vec<Range<usize>> = Vec::new();
        let label_run = |index: usize, id, ids: &mut [u32]| {
            let is_passable = |&&cost: &&u8| cost != IMPASSABLE;
            let start = index - costs[..index].iter().rev().take_while(is_passable).count();
            let end = index + costs[index..].iter().take_while(is_passable).count();
            ids[start..end].fill(id);
            start..end
        };
        let needs_label =
            |index: usize, ids: &[u32]| (costs[index] != IMPASSABLE) & (ids[index] == 0);
        for seed_index in 0..costs.len() {
            if !needs_label(seed_index, &ids) {
                continue;
            }
            let (id, mut size) = (sizes.len() as u32, 0);
            pending_runs.push(label_run(seed_index, id, &mut ids));
            while let Some(run) = pending_runs.pop() {
                size += run.len() as u32;
                for index in layout.get_adjacent_ranges(run).into_iter().flatten() {
                    if needs_label(index, &ids) {
                        pending_runs.push(label_run(index, id, &mut ids));
                    }
                }
            }
            sizes.push(size);
        }
        Self { ids, sizes }
    }

    pub fn get_component_count(&self) -> usize {
        self.sizes.len() - 1
    }

    /// Returns the tile count of the component that contains `tile`, or 0 if `tile` is impassable.
    pub fn get_size(&self, tile: Tile) -> u32 {
        self.sizes[self.get_id(tile)]
    }

    /// Returns the id of the component that contains `tile`, or 0 if `tile` is impassable.
    #[inline]
    pub fn get_id(&self, tile: Tile) -> usize {
        self.ids[tile.to_index()] as usize
    }

    #[inline]
    pub fn is_connected(&self, a: Tile, b: Tile) -> bool {
        self.get_id(a) != 0 && self.get_id(a) == self.get_id(b)
    }

    /// Returns whether `tile` is connected to `endpoint`, which may be impassable, or to one of
    /// its neighbors.
    pub fn can_reach_endpoint(&self, layout: &Layout, tile: Tile, endpoint: Tile) -> bool {
        self.is_connected(tile, endpoint)
            || (layout.iter_neighbors(endpoint)).any(|neighbor| self.is_connected(tile, neighbor))
    }
}
