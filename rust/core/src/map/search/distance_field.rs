//! Distance fields: the path cost from any tile to one goal, computed lazily and cached.
//!
//! A query that misses the stored blocks runs a Dijkstra search from the goal. Most goals, such as
//! a squad's rally point, are queried by a few units for a few turns, so the first search stores
//! only the region around the queried tile. Later searches store everything that they settle.

use std::cell::Cell;
use std::sync::{Arc, Mutex, Weak};

use super::dijkstra::DijkstraSearch;
use super::field_cache::{FieldData, lock_ignoring_poison};
use crate::map::cost_grid::CostGrid;
use crate::map::{Map, Tile};
use crate::rules::MovementProfile;

/// The maximum radius that a field's first search stores around the queried tile, in steps.
const FIRST_STORE_RADIUS: u32 = 24;
/// The extra distance to settle beyond the queried tile, whose neighbors are usually queried next.
const PREFETCH_DISTANCE: u32 = 6;

/// A thread's most recent search, which resumes if the next miss is in the same field.
#[derive(Default)]
struct SuspendedSearch {
    field: Weak<Mutex<FieldData>>,
    search: DijkstraSearch,
}

thread_local! {
    static SUSPENDED_SEARCH: Cell<Option<Box<SuspendedSearch>>> = const { Cell::new(None) };
}

/// The path costs to one goal, over terrain only. They are computed on demand.
pub struct DistanceField<'a> {
    map: &'a Map,
    cost_grid: &'a CostGrid,
    profile: MovementProfile,
    goal: Tile,
    data: Arc<Mutex<FieldData>>,
}

impl Map {
    /// Returns the distance field of `goal`, from a cache that this map's clones share.
    ///
    /// If `goal` is impassable in `profile`, entering it costs 1.
    pub fn get_distance_field(&self, profile: MovementProfile, goal: Tile) -> DistanceField<'_> {
        DistanceField {
            map: self,
            cost_grid: self.get_cost_grid(profile),
            profile,
            goal,
            data: self.field_cache.get_or_insert((profile, goal)),
        }
    }

    /// Runs one [`DistanceField::get_cost_from`] query on the field of `goal`.
    pub fn get_cost_to_goal(
        &self,
        profile: MovementProfile,
        goal: Tile,
        start: Tile,
    ) -> Option<u32> {
        self.get_distance_field(profile, goal).get_cost_from(start)
    }
}

impl DistanceField<'_> {
    /// Returns the cost of the shortest path from `start` to the goal: 0 if `start` is the goal,
    /// and otherwise `None` if `start` is impassable or no path exists.
    pub fn get_cost_from(&self, start: Tile) -> Option<u32> {
        if start == self.goal {
            return Some(0);
        }
        if !self.cost_grid.is_passable(start) {
            return None;
        }
        let layout = &self.map.layout;
        let cached_cost = (lock_ignoring_poison(&self.data).blocks).get_distance(layout, start);
        cached_cost.or_else(|| self.compute_cost_from(start))
    }

    /// As [`DistanceField::get_cost_from`], but `start` may be impassable.
    pub(crate) fn get_cost_leaving(&self, start: Tile) -> Option<u32> {
        if start == self.goal || self.cost_grid.is_passable(start) {
            return self.get_cost_from(start);
        }
        let get_cost_via =
            |tile| Some(self.get_cost_from(tile)? + self.cost_grid.get_cost(tile).max(1));
        self.map
            .iter_neighbors(start)
            .filter_map(get_cost_via)
            .min()
    }

    #[cold]
    fn compute_cost_from(&self, start: Tile) -> Option<u32> {
        let (layout, cost_grid) = (&self.map.layout, self.cost_grid);
        let components = cost_grid.get_components(layout);
        if !components.can_reach_endpoint(layout, start, self.goal) {
            return None;
        }
        let mut suspended = SUSPENDED_SEARCH.take().unwrap_or_default();
        let mut data = lock_ignoring_poison(&self.data);
        if suspended.field.as_ptr() != Arc::as_ptr(&self.data) {
            suspended.field = Arc::downgrade(&self.data);
            suspended.search.reset(cost_grid, [self.goal]);
            data.search_count += 1;
        }
        let search = &mut suspended.search;
        let cost = search.expand_to_tile(start, layout, cost_grid);
        if data.search_count == 1 {
            search.expand_to_distance(cost + PREFETCH_DISTANCE, layout, cost_grid);
            let radius = FIRST_STORE_RADIUS.min(2 * cost + PREFETCH_DISTANCE);
            data.blocks.store_region(layout, search, start, radius);
        } else {
            // Geometric growth bounds the total work by a constant multiple of the largest search.
            search.expand_to_distance(cost + cost / 3 + PREFETCH_DISTANCE, layout, cost_grid);
            let radius = search.get_settled_distance() / cost_grid.get_min_cost();
            data.blocks.store_region(layout, search, self.goal, radius);
        }
        SUSPENDED_SEARCH.set(Some(suspended));
        let heap_bytes = data.blocks.get_heap_bytes();
        drop(data);
        (self.map.field_cache).update_size((self.profile, self.goal), &self.data, heap_bytes);
        Some(cost)
    }
}
