//! Paths over any number of turns.

use serde::Serialize;

use super::step_rule::UnitStepRule;
use super::{BoardView, View};
use crate::map::{Tile, TurnPath};
use crate::state::war::Unit;
use crate::{Cell, Id};

/// The route with the fewest turns. The default value means that there is none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct RoutePlan {
    /// Includes both endpoints.
    pub cells: Vec<Cell>,
    /// The cell on which each turn ends. The first is the start if the unit must wait there.
    pub stops: Vec<Cell>,
    /// The length of `stops`: 1 for arrival this turn, and 0 if the unit is on the goal.
    pub turn_count: u32,
}

impl<'a> View<'a> {
    /// Returns the cheapest path to `cell` that the unit can walk, with both ends, or an empty
    /// list. Other players' units block it, but `cell` itself may be occupied.
    pub fn find_path(self, unit_id: Id, cell: Cell) -> Vec<Cell> {
        let path = self.find_path_rule(unit_id, cell).and_then(|(rule, goal)| {
            let tiles = rule.find_walkable_path(goal)?.into_iter();
            Some(tiles.map(|tile| rule.map.get_cell(tile)).collect())
        });
        path.unwrap_or_default()
    }

    /// Returns the route that reaches `cell` in the fewest turns, and then with the most moves
    /// left, if no other unit moves. `cell` itself may be occupied.
    pub fn plan_route(self, unit_id: Id, cell: Cell) -> RoutePlan {
        let plan = self.find_path_rule(unit_id, cell).and_then(|(rule, goal)| {
            let TurnPath {
                tiles,
                stop_indices,
            } = rule.find_fastest_path(goal)?;
            let cells = Vec::from_iter(tiles.into_iter().map(|tile| rule.map.get_cell(tile)));
            Some(RoutePlan {
                stops: stop_indices.iter().map(|&index| cells[index]).collect(),
                turn_count: stop_indices.len() as u32,
                cells,
            })
        });
        plan.unwrap_or_default()
    }

    #[inline]
    fn find_path_rule(self, unit_id: Id, cell: Cell) -> Option<(UnitStepRule<'a>, Tile)> {
        let (board, unit) = (self.find_board()?, self.get_free_unit(unit_id).ok()?);
        let goal = board.get_map().get_tile(cell)?;
        Some((board.get_path_rule(unit, goal), goal))
    }
}

impl BoardView<'_> {
    /// Returns the path of [`View::plan_route`].
    pub(crate) fn find_fastest_path(self, unit: &Unit, goal: Tile) -> Option<TurnPath> {
        self.get_path_rule(unit, goal).find_fastest_path(goal)
    }

    /// Returns whether `unit` is on `goal`, or could move there if the map had no other occupant.
    pub(crate) fn has_terrain_route(self, unit: &Unit, goal: Tile) -> bool {
        let rule = self.get_step_rule(unit);
        rule.start == goal
            || rule.movement > 0 && rule.map.can_reach(rule.profile, rule.start, goal)
    }
}
