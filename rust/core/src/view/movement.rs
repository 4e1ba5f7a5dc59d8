//! Where a unit can move in one turn.

use super::{BoardView, View};
use crate::map::{Obstacles, ReachableTiles, Route, Tile};
use crate::state::war::Unit;
use crate::{Cell, Id, PlayerId};

impl View<'_> {
    /// Returns the cells on which the unit could end a move with its remaining movement.
    pub fn list_reachable_cells(self, unit_id: Id) -> Vec<Cell> {
        let (Some(board), Ok(unit)) = (self.find_board(), self.get_free_unit(unit_id)) else {
            return Vec::new();
        };
        let reachable = board.find_reachable_tiles(unit);
        let stops = reachable
            .iter()
            .filter(|&(tile, _)| board.can_stop(unit, tile));
        stops
            .map(|(tile, _)| board.get_map().get_cell(tile))
            .collect()
    }
}

impl BoardView<'_> {
    /// Returns whether `player_id`'s units cannot pass `tile`. A unit under safe conduct from
    /// `player_id` does not block.
    #[inline]
    pub fn is_blocked(self, player_id: PlayerId, tile: Tile) -> bool {
        self.get_tile_owner(tile).is_some_and(|owner| {
            !self.get_relations().can_pass(player_id, owner)
                && self.find_defender(player_id, tile).is_some()
        })
    }

    /// Returns whether the occupants of `tile` allow `unit` to end a move there.
    #[inline]
    pub fn can_stop(self, unit: &Unit, tile: Tile) -> bool {
        match self.get_tile_owner(tile) {
            None => true,
            Some(owner) if owner == unit.owner => {
                self.board.has_free_slot(&self.get_base_stats(unit), tile)
            }
            Some(owner) => {
                let can_take_city = || self.get_base_stats(unit).is_military();
                !self.get_relations().can_pass(unit.owner, owner)
                    && self.find_defender(unit.owner, tile).is_none()
                    && (self.get_occupants(tile).get_city_id().is_none() || can_take_city())
            }
        }
    }

    /// Returns the tiles that `unit` can enter this turn, including those that it can only pass.
    pub fn find_reachable_tiles(self, unit: &Unit) -> ReachableTiles {
        self.find_tiles_within_moves(unit, u32::MAX)
    }

    /// As [`BoardView::find_reachable_tiles`], but `unit` takes no step once it has spent `max_moves`.
    pub(crate) fn find_tiles_within_moves(self, unit: &Unit, max_moves: u32) -> ReachableTiles {
        self.get_step_rule(unit).find_reachable_tiles(max_moves)
    }

    /// Returns the route to `goal` with the lowest terrain cost, and that cost, if it is below
    /// `max_cost` before the last step. It may take several turns, and `goal` may be occupied.
    pub(crate) fn find_route(self, unit: &Unit, goal: Tile, max_cost: u32) -> Option<(Route, u32)> {
        let rule = self.get_path_rule(unit, goal);
        let is_blocked = |tile| rule.obstacles.is_blocked(tile);
        (rule.map).find_route(rule.profile, rule.start, goal, max_cost, is_blocked)
    }

    /// Returns the move points that a step onto the adjacent `tile` takes from `unit` this turn: all
    /// that it has, if they do not suffice.
    pub(crate) fn get_step_cost(self, unit: &Unit, tile: Tile) -> u32 {
        let rule = self.get_step_rule(unit);
        let step = rule.iter_first_turn(&[rule.start, tile]).next();
        rule.moves_left - step.map_or(0, |(_, moves_left)| moves_left)
    }

    /// Returns the last tile of `path` that `unit` can stop on this turn and that satisfies
    /// `predicate`. `path` starts at the unit's tile.
    pub(crate) fn find_farthest_stop(
        self,
        unit: &Unit,
        path: &[Tile],
        predicate: impl Fn(Tile) -> bool,
    ) -> Option<Tile> {
        let rule = self.get_step_rule(unit);
        let this_turn = rule.iter_first_turn(path).map(|(tile, _)| tile);
        this_turn
            .filter(|&tile| self.can_stop(unit, tile) && predicate(tile))
            .last()
    }
}
