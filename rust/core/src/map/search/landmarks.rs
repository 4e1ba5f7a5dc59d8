//! Landmarks for the ALT heuristic (A*, landmarks, triangle inequality).
//!
//! For any landmark `L`, `d(a, b) >= |d(L, a) - d(L, b)|`. This requires a symmetric distance, so
//! the weight of an edge here is the sum of the costs of its two tiles.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use super::dijkstra::DijkstraSearch;
use crate::map::cost_grid::CostGrid;
use crate::map::topology::{Layout, Tile};

/// The number of `i16` lanes in a 128-bit SIMD register.
const MAX_LANDMARKS: usize = 8;

/// A tile's symmetric distance from each landmark of its connected component, modulo 2^16.
/// Wrapping can only reduce a difference, so the heuristic stays admissible.
pub(super) type LandmarkDistances = [i16; MAX_LANDMARKS];

/// Returns a lower bound on the symmetric distance between two tiles of one connected component.
#[inline(always)]
pub(super) fn get_distance_lower_bound(a: &LandmarkDistances, b: &LandmarkDistances) -> u32 {
    let mut max_difference = 0;
    for landmark in 0..MAX_LANDMARKS {
        let difference = a[landmark].wrapping_sub(b[landmark]);
        max_difference = (difference.max(0i16.saturating_sub(difference))).max(max_difference);
    }
    max_difference as u32
}

/// The landmarks of one profile. They are computed incrementally, amortized over A* searches.
#[derive(Default)]
pub(in crate::map) struct LandmarkCache {
    table: RwLock<LandmarkTable>,
    /// The number of tiles that searches have visited since the last landmark was added.
    visit_count: AtomicUsize,
}

impl LandmarkCache {
    /// Returns the table, after adding one landmark if recent searches have done about as much
    /// work as that takes. This bounds both the latency of one search and the work wasted on a
    /// frequently edited map.
    pub(super) fn get_table(
        &self,
        layout: &Layout,
        cost_grid: &CostGrid,
    ) -> RwLockReadGuard<'_, LandmarkTable> {
        if self.visit_count.load(Ordering::Relaxed) >= layout.get_tile_capacity() / 4
            && let Ok(mut table) = self.table.try_write()
        {
            self.visit_count.store(0, Ordering::Relaxed);
            table.add_landmark(layout, cost_grid);
        }
        self.table.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn record_visits(&self, visit_count: usize) {
        self.visit_count.fetch_add(visit_count, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub(super) struct LandmarkTable {
    landmark_count: usize,
    /// Indexed by tile. Empty until the first landmark is added.
    pub distances: Vec<LandmarkDistances>,
    /// Each tile's distance from its nearest landmark. Freed after the last landmark is added.
    min_distances: Vec<u32>,
}

impl LandmarkTable {
    /// Adds one landmark to each connected component, by farthest-point selection.
    fn add_landmark(&mut self, layout: &Layout, cost_grid: &CostGrid) {
        if self.landmark_count == MAX_LANDMARKS {
            return;
        }
        let tile_capacity = layout.get_tile_capacity();
        self.distances.resize(tile_capacity, [0; MAX_LANDMARKS]);
        self.min_distances.resize(tile_capacity, u32::MAX);

        let components = cost_grid.get_components(layout);
        let mut farthest_by_component = vec![(0, None); components.get_component_count() + 1];
        for (tile, &min_distance) in (0..).map(Tile).zip(&self.min_distances) {
            let farthest = &mut farthest_by_component[components.get_id(tile)];
            if min_distance > farthest.0 {
                *farthest = (min_distance, Some(tile));
            }
        }
        let landmarks = (farthest_by_component[1..].iter()).filter_map(|&(_, tile)| tile);
        let mut search = DijkstraSearch::default();
        search.reset(cost_grid, landmarks);
        search.expand_to_distance(u32::MAX, layout, cost_grid);
        let entries = (self.distances.iter_mut().zip(&mut self.min_distances))
            .zip(search.get_distances().iter().zip(&cost_grid.costs));
        for ((distances, min_distance), (&directed_distance, &cost)) in entries {
            let distance = directed_distance.wrapping_mul(2).wrapping_add(cost.into());
            distances[self.landmark_count] = distance as i16;
            *min_distance = distance.min(*min_distance);
        }

        self.landmark_count += 1;
        if self.landmark_count == MAX_LANDMARKS {
            self.min_distances = Vec::new();
        }
    }
}
