//! The move costs of one profile, and the lazily computed data derived from them.

use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::components::ConnectedComponents;
use super::search::LandmarkCache;
use super::topology::{DirectionSet, Layout, Tile};
use crate::rules::IMPASSABLE;

/// The cost of entering each tile in one profile.
#[derive(Clone)]
pub(super) struct CostGrid {
    /// Indexed by tile.
    pub costs: Vec<u8>,
    /// For each tile, the directions of its passable neighbors.
    pub exits: Vec<DirectionSet>,
    /// Invalidated when a tile's passability changes.
    components: Arc<OnceCell<ConnectedComponents>>,
    /// Invalidated when any cost changes.
    heuristic_data: Arc<HeuristicData>,
}

#[derive(Default)]
struct HeuristicData {
    min_cost: OnceCell<u32>,
    landmark_cache: LandmarkCache,
}

impl CostGrid {
    pub fn new(layout: &Layout, costs: Vec<u8>) -> Self {
        Self {
            exits: layout.filter_all_directions(&costs, |cost| cost != IMPASSABLE),
            costs,
            components: Arc::default(),
            heuristic_data: Arc::default(),
        }
    }

    /// Returns the cost of entering `tile`, which is 0 if it is impassable.
    #[inline]
    pub fn get_cost(&self, tile: Tile) -> u32 {
        self.costs[tile.to_index()].into()
    }

    #[inline]
    pub fn is_passable(&self, tile: Tile) -> bool {
        self.costs[tile.to_index()] != IMPASSABLE
    }

    pub fn set_cost(&mut self, layout: &Layout, tile: Tile, cost: u8) {
        let old_cost = std::mem::replace(&mut self.costs[tile.to_index()], cost);
        if (old_cost == IMPASSABLE) != (cost == IMPASSABLE) {
            self.components = Arc::default();
            for neighbor in layout.iter_disc(tile, 1) {
                self.exits[neighbor.to_index()] =
                    layout.filter_directions(&self.costs, neighbor, |cost| cost != IMPASSABLE);
            }
        }
        self.heuristic_data = Arc::default();
    }

    /// Returns the minimum cost of any passable tile.
    #[inline]
    pub fn get_min_cost(&self) -> u32 {
        *self.heuristic_data.min_cost.get_or_init(|| {
            // The subtraction wraps `IMPASSABLE` to `u8::MAX`, so the loop has no branch and
            // can be vectorized.
            let decremented_costs = self.costs.iter().map(|cost| cost.wrapping_sub(1));
            u32::from(decremented_costs.fold(u8::MAX, u8::min)) + 1
        })
    }

    pub fn get_components(&self, layout: &Layout) -> &ConnectedComponents {
        self.components
            .get_or_init(|| ConnectedComponents::new(layout, &self.costs))
    }

    pub fn get_landmark_cache(&self) -> &LandmarkCache {
        &self.heuristic_data.landmark_cache
    }
}
