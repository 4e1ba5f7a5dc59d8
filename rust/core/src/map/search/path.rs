//! Single-pair shortest-path queries.

use super::Route;
use super::astar::AStarSearch;
use super::scratch::ScratchBuffers;
use crate::map::{Map, Tile};
use crate::rules::MovementProfile;

impl Map {
    /// Returns the lowest-cost path, both endpoints included. Ties are broken toward the straight
    /// line between the endpoints.
    ///
    /// `is_blocked` is not called for `start` or `goal`. `start` may be impassable; an impassable
    /// `goal` gives `None` unless it is `start`.
    pub fn find_path(
        &self,
        profile: MovementProfile,
        start: Tile,
        goal: Tile,
        is_blocked: impl Fn(Tile) -> bool,
    ) -> Option<Vec<Tile>> {
        if start == goal {
            return Some(vec![start]);
        }
        let (layout, cost_grid) = (&self.layout, self.get_cost_grid(profile));
        if !cost_grid.is_passable(goal) {
            return None;
        }
        if self.get_distance(start, goal) == 1 {
            return Some(vec![start, goal]);
        }
        let is_goal_surrounded = (layout.iter_neighbors(goal))
            .all(|neighbor| !cost_grid.is_passable(neighbor) || is_blocked(neighbor));
        if is_goal_surrounded || !self.can_reach(profile, start, goal) {
            return None;
        }
        let landmark_cache = cost_grid.get_landmark_cache();
        let landmarks = landmark_cache.get_table(layout, cost_grid);
        // Landmark distances are unspecified for an impassable tile.
        let distances = if cost_grid.is_passable(start) {
            &landmarks.distances[..]
        } else {
            &[]
        };
        let search = AStarSearch::new(layout, cost_grid, distances, start, goal, is_blocked);
        let result = ScratchBuffers::with_thread_local(self.get_tile_capacity(), |scratch| {
            let result = search.find_path(u32::MAX, scratch);
            landmark_cache.record_visits(scratch.visited.len());
            result
        });
        result.map(|(path, _)| path.into_vec())
    }

    /// Returns the result of [`Map::find_path`] and its cost, if `goal` is among the tiles of
    /// [`Map::find_reachable_tiles`]. So a `goal` that is blocked or equals `start` gives `None`.
    pub fn find_route(
        &self,
        profile: MovementProfile,
        start: Tile,
        goal: Tile,
        move_points: u32,
        is_blocked: impl Fn(Tile) -> bool,
    ) -> Option<(Route, u32)> {
        let goal_cost = self.get_move_cost(profile, goal)?;
        if move_points == 0 || start == goal || is_blocked(goal) {
            return None;
        }
        if self.get_distance(start, goal) == 1 {
            return Some((Route::from([start, goal]), goal_cost));
        }
        let cost_grid = self.get_cost_grid(profile);
        let search = AStarSearch::new(&self.layout, cost_grid, &[], start, goal, is_blocked);
        let result = ScratchBuffers::with_thread_local(self.get_tile_capacity(), |scratch| {
            search.find_path(move_points, scratch)
        });
        result.map(|(route, interior_cost)| (route, interior_cost + goal_cost))
    }
}
