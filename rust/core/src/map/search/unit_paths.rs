//! The path queries that obey a [`StepRule`].

use super::Route;
use super::step_rule::{Obstacles, StepRule};
use super::turn_search::{Objective, TurnPath, TurnSearch};
use crate::map::Tile;

impl<O: Obstacles> StepRule<'_, O> {
    /// Returns the route that reaches `goal` in the first turn with the most moves left, and the
    /// move points that it spends. They exceed `moves_left` if the last step is not paid in full.
    #[inline]
    pub fn find_move(&self, goal: Tile) -> Option<(Route, u32)> {
        let is_blocked = |tile| self.obstacles.is_blocked(tile);
        let (route, cost) =
            (self.map).find_route(self.profile, self.start, goal, self.moves_left, is_blocked)?;
        let expected_end = (goal, self.moves_left.saturating_sub(cost));
        if self.is_unrestricted() || self.iter_first_turn(&route).last() == Some(expected_end) {
            return Some((route, cost));
        }
        self.find_reachable_tiles(self.moves_left)
            .find_restricted_route(goal, |spent, from, to| {
                self.get_cost_after_step(spent, from, to, self.map.get_move_cost(self.profile, to)?)
            })
    }

    /// Returns the cheapest path to `goal` that satisfies [`StepRule::is_walkable`].
    pub fn find_walkable_path(&self, goal: Tile) -> Option<Vec<Tile>> {
        let is_blocked = |tile| self.obstacles.is_blocked(tile);
        let path = self
            .map
            .find_path(self.profile, self.start, goal, is_blocked)?;
        if self.is_walkable(&path) {
            return Some(path);
        }
        let search = TurnSearch::new(self, Objective::Cost, Some(goal));
        Some(search.find_path(u32::MAX, |tile| tile == goal)?.tiles)
    }

    /// Returns the cheapest walkable path to a stop that satisfies `is_goal`, among the paths that
    /// cost less than `cost_limit` before their last step.
    pub fn find_walkable_path_to_any(
        &self,
        cost_limit: u32,
        is_goal: impl Fn(Tile) -> bool,
    ) -> Option<Vec<Tile>> {
        let search = TurnSearch::new(self, Objective::Cost, None);
        Some(search.find_path(cost_limit, is_goal)?.tiles)
    }

    /// Returns the path that reaches `goal` in the fewest turns, and then with the most moves left.
    pub fn find_fastest_path(&self, goal: Tile) -> Option<TurnPath> {
        if goal == self.start {
            return Some(TurnPath {
                tiles: vec![goal],
                stop_indices: Vec::new(),
            });
        }
        if !self.map.can_reach(self.profile, self.start, goal) {
            return None;
        }
        TurnSearch::new(self, Objective::Time, Some(goal)).find_path(u32::MAX, |tile| tile == goal)
    }
}
