//! A* between two non-adjacent tiles.
//!
//! A* computes only the optimal cost. A second pass reconstructs the path from the goal backward,
//! always taking the predecessor with the lowest tie-break key that lies on an optimal path. The
//! result is therefore independent of the heuristic, and so of which landmarks are cached.

use super::enclosure::EnclosureCheck;
use super::heuristic::Heuristic;
use super::landmarks::LandmarkDistances;
use super::scratch::ScratchBuffers;
use super::tie_break::TieBreaker;
use super::{Route, UNVISITED};
use crate::map::cost_grid::CostGrid;
use crate::map::topology::{Layout, Tile};

/// The g-cost that marks a tile as not in the interior of any optimal path.
const PRUNED: u32 = UNVISITED - 1;

/// The last step costs the same on every path, so the search minimizes the interior cost: the
/// total cost of the tiles strictly between `start` and `goal`.
pub(super) struct AStarSearch<'a, B> {
    layout: &'a Layout,
    cost_grid: &'a CostGrid,
    start: Tile,
    goal: Tile,
    is_blocked: B,
    goal_heuristic: Heuristic<'a>,
    start_heuristic: Heuristic<'a>,
}

impl<'a, B: Fn(Tile) -> bool> AStarSearch<'a, B> {
    #[inline]
    pub fn new(
        layout: &'a Layout,
        cost_grid: &'a CostGrid,
        landmark_distances: &'a [LandmarkDistances],
        start: Tile,
        goal: Tile,
        is_blocked: B,
    ) -> Self {
        Self {
            layout,
            cost_grid,
            start,
            goal,
            is_blocked,
            goal_heuristic: Heuristic::new(layout, cost_grid, landmark_distances, goal),
            start_heuristic: Heuristic::new(layout, cost_grid, landmark_distances, start),
        }
    }

    /// Returns the optimal path and its interior cost, if that cost is below `cost_limit`.
    pub fn find_path(&self, cost_limit: u32, scratch: &mut ScratchBuffers) -> Option<(Route, u32)> {
        let start_cost = self.cost_grid.get_cost(self.start);
        let lower_bound = self.goal_heuristic.estimate_cost(self.start, start_cost);
        if lower_bound >= cost_limit {
            return None;
        }
        // Fast path: on uniform terrain the grid bound is exact, and A* can be skipped.
        if lower_bound == self.goal_heuristic.get_grid_bound(self.start) {
            scratch.set_g_cost(self.start, PRUNED);
            if let Some(path) = self.reconstruct_path(lower_bound, scratch) {
                return Some((path, lower_bound));
            }
            scratch.reset_g_costs();
        }
        scratch.set_g_cost(self.start, 0);
        let interior_cost = self.compute_interior_cost(lower_bound, cost_limit, scratch)?;
        scratch.set_g_cost(self.start, PRUNED);
        Some((
            self.reconstruct_path(interior_cost, scratch)?,
            interior_cost,
        ))
    }

    /// Runs A*. Returns the optimal interior cost, if it is below `cost_limit`.
    #[inline(never)]
    fn compute_interior_cost(
        &self,
        lower_bound: u32,
        cost_limit: u32,
        scratch: &mut ScratchBuffers,
    ) -> Option<u32> {
        let layout = *self.layout;
        let costs = &self.cost_grid.costs[..];
        let exits = &self.cost_grid.exits[..costs.len()];
        let g_costs = &mut scratch.g_costs[..costs.len()];
        let (visited, open_set) = (&mut scratch.visited, &mut scratch.open_set);
        open_set.reset(lower_bound);
        // `path_cost` includes the cost of `tile`, so it is the g-cost of the tile's successors.
        let (mut tile, mut path_cost) = (self.start, 0);
        let mut enclosure_check = EnclosureCheck::new();
        loop {
            if enclosure_check.is_due(visited.len())
                && enclosure_check.is_goal_enclosed(
                    self.layout,
                    self.cost_grid,
                    [self.start, self.goal],
                    &self.is_blocked,
                )
            {
                return None;
            }
            let improved = layout.filter_directions(g_costs, tile, |g_cost| path_cost < g_cost);
            for neighbor in layout.iter_neighbors_in(tile, improved & exits[tile.to_index()]) {
                let cost = costs[neighbor.to_index()].into();
                g_costs[neighbor.to_index()] = path_cost;
                visited.push(neighbor);
                let f_cost = path_cost + cost + self.goal_heuristic.estimate_cost(neighbor, cost);
                open_set.push(f_cost, (neighbor, path_cost));
            }
            // Skips blocked tiles, and stale entries whose g-cost has since improved.
            loop {
                let (f_cost, (next, g_cost)) =
                    open_set.pop().filter(|&(f_cost, _)| f_cost < cost_limit)?;
                if g_costs[next.to_index()] == g_cost && !(self.is_blocked)(next) {
                    (tile, path_cost) = (next, g_cost + u32::from(costs[next.to_index()]));
                    if f_cost == path_cost && layout.get_distance(tile, self.goal) == 1 {
                        return Some(f_cost);
                    }
                    break;
                }
            }
        }
    }

    /// Returns a path with `interior_cost`, which must not exceed the optimal interior cost, or
    /// `None` if there is no such path.
    ///
    /// A* closes every tile whose f-cost is below `interior_cost`, but only some of those whose
    /// f-cost equals it. The others are explored here by depth-first search with backtracking.
    #[inline(never)]
    fn reconstruct_path(&self, interior_cost: u32, scratch: &mut ScratchBuffers) -> Option<Route> {
        let (layout, cost_grid) = (self.layout, self.cost_grid);
        let (to_start, to_goal) = (&self.start_heuristic, &self.goal_heuristic);
        let tie_breaker = TieBreaker::new(layout, self.start, self.goal);
        let mut path = Route::new();
        // `remaining_cost` is the required total cost of the tiles between `start` and `tile`.
        let (mut tile, mut remaining_cost) = (self.goal, interior_cost);
        // Once the f-cost falls below `interior_cost`, every optimal predecessor is closed.
        let mut is_in_closed_set = false;
        while remaining_cost != 0 || layout.get_distance(tile, self.start) != 1 {
            let (mut min_key, mut predecessor) = (u64::MAX, None);
            for neighbor in layout.iter_neighbors_in(tile, cost_grid.exits[tile.to_index()]) {
                let cost = cost_grid.get_cost(neighbor);
                let g_cost = scratch.g_costs[neighbor.to_index()];
                let is_optimal = remaining_cost.checked_sub(cost) == Some(g_cost);
                if !is_optimal
                    && (is_in_closed_set
                        || g_cost == PRUNED
                        || to_start.get_grid_bound(neighbor) + cost > remaining_cost)
                {
                    continue;
                }
                let key = tie_breaker.get_key(neighbor);
                let may_be_optimal = || {
                    remaining_cost + to_goal.estimate_cost(neighbor, cost) == interior_cost
                        && to_start.get_landmark_bound(neighbor, cost) + cost <= remaining_cost
                };
                if key < min_key && (is_optimal || may_be_optimal()) && !(self.is_blocked)(neighbor)
                {
                    (min_key, predecessor) = (key, Some((neighbor, is_optimal)));
                }
            }
            if let Some((predecessor, is_optimal)) = predecessor {
                let cost = cost_grid.get_cost(predecessor);
                is_in_closed_set = is_in_closed_set
                    || is_optimal
                        && remaining_cost + to_goal.estimate_cost(predecessor, cost)
                            < interior_cost;
                path.push(tile);
                (tile, remaining_cost) = (predecessor, remaining_cost - cost);
            } else {
                scratch.set_g_cost(tile, PRUNED);
                remaining_cost += cost_grid.get_cost(tile);
                tile = path.pop()?;
            }
        }
        path.extend([tile, self.start]);
        path.reverse();
        Some(path)
    }
}
