//! Early failure for a goal that blocked tiles enclose. A* would have to visit every tile outside
//! the enclosure to fail.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::map::cost_grid::CostGrid;
use crate::map::topology::{Layout, Tile};

/// The number of tiles that a search visits before the first check.
const FIRST_CHECK_VISITS: usize = 4096;
/// The ratio of tiles visited by a search to tiles expanded by a check.
const VISITS_PER_EXPANSION: usize = 64;

/// Schedules breadth-first searches from the goal, at a bounded fraction of the main search's work.
pub(super) struct EnclosureCheck {
    due_visit_count: usize,
}

impl EnclosureCheck {
    #[inline]
    pub fn new() -> Self {
        Self {
            due_visit_count: FIRST_CHECK_VISITS,
        }
    }

    #[inline]
    pub fn is_due(&self, visit_count: usize) -> bool {
        visit_count > self.due_visit_count
    }

    /// Returns whether a breadth-first search from `goal` ends within its budget without reaching
    /// `start`, and schedules the next check.
    #[cold]
    pub fn is_goal_enclosed(
        &mut self,
        layout: &Layout,
        cost_grid: &CostGrid,
        [start, goal]: [Tile; 2],
        is_blocked: impl Fn(Tile) -> bool,
    ) -> bool {
        let max_expansions = self.due_visit_count / VISITS_PER_EXPANSION;
        self.due_visit_count *= 4;
        let mut region = IndexSet::<Tile, FxBuildHasher>::from_iter([goal]);
        for index in 0..max_expansions {
            let Some(&tile) = region.get_index(index) else {
                return true;
            };
            if layout.get_distance(tile, start) == 1 {
                break;
            }
            let neighbors = layout.iter_neighbors_in(tile, cost_grid.exits[tile.to_index()]);
            region.extend(neighbors.filter(|&next| next != goal && !is_blocked(next)));
        }
        false
    }
}
