//! Objectives, reinforcements and winners.

use super::View;
use crate::state::war::{Goal, Objective, Reinforcement};
use crate::{Cell, PlayerId};

impl<'a> View<'a> {
    /// Returns every player's objectives, in id order.
    pub fn get_objectives(self) -> &'a [Objective] {
        &self.get_war().victory.objectives
    }

    /// Returns the units that have yet to arrive, in the order in which they were scheduled.
    pub fn get_reinforcements(self) -> &'a [Reinforcement] {
        &self.get_war().victory.reinforcements
    }

    /// Returns the winners in id order; none while the game runs, or after a draw.
    pub fn list_winner_ids(self) -> Vec<PlayerId> {
        let survivors = self.iter_living_players().filter(|_| self.is_over());
        (self.get_war().victory.winner_ids.clone())
            .unwrap_or_else(|| survivors.map(|player| player.id).collect())
    }

    /// Returns the lowest of [`View::list_winner_ids`].
    pub fn get_winner_id(self) -> Option<PlayerId> {
        self.list_winner_ids().first().copied()
    }

    /// Iterates over `player_id` and its team mates in id order, eliminated ones included.
    pub fn iter_side_ids(self, player_id: PlayerId) -> impl Iterator<Item = PlayerId> {
        let ids = self.get_players().iter().map(|player| player.id);
        ids.filter(move |&other_id| self.get_relations().is_same_side(player_id, other_id))
    }

    /// Returns whether a unit or city of `player_id`'s side is on each of `cells`.
    pub fn holds_cells(self, player_id: PlayerId, cells: &[Cell]) -> bool {
        let find_owner = |&cell: &Cell| {
            let board = self.find_board()?;
            board.get_tile_owner(board.get_map().get_tile(cell)?)
        };
        cells.iter().map(find_owner).all(|owner| {
            owner.is_some_and(|owner| self.get_relations().is_same_side(player_id, owner))
        })
    }

    /// An objective of a side that has no living player is never complete.
    pub fn is_objective_complete(self, objective: &Objective) -> bool {
        let player_id = objective.player_id;
        let is_living = |id| self.get_living_player(id).is_ok();
        self.iter_side_ids(player_id).any(is_living)
            && match objective.goal {
                Goal::DefeatUnit { unit_id } => self.find_unit(unit_id).is_none_or(|unit| {
                    self.is_captive(unit_id)
                        || self.get_relations().is_same_side(player_id, unit.owner)
                }),
                Goal::HoldCells { ref cells, turns } => {
                    objective.held_turns >= turns && self.holds_cells(player_id, cells)
                }
                Goal::Survive { turn } => self.get_turn() >= turn && is_living(player_id),
            }
    }
}
