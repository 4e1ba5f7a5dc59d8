//! The A* heuristic: the maximum of a grid-distance bound and an ALT landmark bound.

use super::landmarks::{LandmarkDistances, get_distance_lower_bound};
use crate::map::cost_grid::CostGrid;
use crate::map::topology::{Axial, Layout, Tile};

/// A lower bound on the total cost of the tiles strictly between a tile and `target`.
///
/// It is consistent: no step lowers the estimate by more than the step's cost.
pub(super) struct Heuristic<'a> {
    layout: &'a Layout,
    min_cost: u32,
    /// Indexed by tile. Empty if there are no landmarks.
    landmark_distances: &'a [LandmarkDistances],
    target: Axial,
    target_cost: u32,
    target_distances: LandmarkDistances,
}

impl<'a> Heuristic<'a> {
    #[inline]
    pub fn new(
        layout: &'a Layout,
        cost_grid: &CostGrid,
        landmark_distances: &'a [LandmarkDistances],
        target: Tile,
    ) -> Self {
        let target_distances = landmark_distances.get(target.to_index());
        Self {
            layout,
            min_cost: cost_grid.get_min_cost(),
            landmark_distances,
            target: layout.get_axial(target),
            target_cost: cost_grid.get_cost(target),
            target_distances: target_distances.copied().unwrap_or_default(),
        }
    }

    /// Returns the cost if there were no obstacles and every tile had the minimum cost.
    #[inline(always)]
    pub fn get_grid_bound(&self, tile: Tile) -> u32 {
        let offset = self.layout.get_axial(tile) - self.target;
        self.layout.adjacency.count_steps(offset).saturating_sub(1) * self.min_cost
    }

    /// Returns the ALT bound, or 0 if there are no landmarks. `tile_cost` is the cost of `tile`.
    #[inline(always)]
    pub fn get_landmark_bound(&self, tile: Tile, tile_cost: u32) -> u32 {
        let Some(distances) = self.landmark_distances.get(tile.to_index()) else {
            return 0;
        };
        // A symmetric distance counts each endpoint once and each interior tile twice.
        let symmetric_distance = get_distance_lower_bound(distances, &self.target_distances);
        (symmetric_distance.saturating_sub(tile_cost + self.target_cost) + 1) >> 1
    }

    /// Returns the greater of the two bounds. `tile_cost` is the cost of `tile`.
    #[inline(always)]
    pub fn estimate_cost(&self, tile: Tile, tile_cost: u32) -> u32 {
        (self.get_grid_bound(tile)).max(self.get_landmark_bound(tile, tile_cost))
    }
}
