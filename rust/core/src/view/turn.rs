//! The turn, and who may act in it.

use super::{BoardView, View};
use crate::map::Tile;
use crate::refusal::require;
use crate::state::board::UnitPlacement;
use crate::state::war::Unit;
use crate::types::Controller;
use crate::{Id, PlayerId, Refusal};

impl<'a> View<'a> {
    /// Returns the round, from 1.
    #[inline]
    pub fn get_turn(self) -> u32 {
        self.get_war().turn
    }

    /// Returns the active player, or [`PlayerId::NONE`] with no map.
    #[inline]
    pub fn get_current_player_id(self) -> PlayerId {
        self.get_war().current_player_id
    }

    #[inline]
    pub fn is_over(self) -> bool {
        self.get_war().is_over
    }

    /// Returns whether `player_id` has ended its turn and waits for the round to end.
    pub fn is_player_ready(self, player_id: PlayerId) -> bool {
        self.get_war().round.ready_player_ids.contains(&player_id)
    }

    /// Returns whether, with no map, a non-AI player other than `except` has not ended its turn.
    pub(crate) fn has_pending_player(self, except: PlayerId) -> bool {
        self.find_board().is_none()
            && self.iter_living_players().any(|player| {
                player.id != except
                    && player.controller != Controller::Ai
                    && !self.is_player_ready(player.id)
            })
    }

    /// Returns whether some player has ended its turn, and none is pending.
    pub(crate) fn is_round_complete(self) -> bool {
        !self.get_war().round.ready_player_ids.is_empty()
            && !self.has_pending_player(PlayerId::NONE)
    }

    /// Returns whether the unit is not a captive, its owner is active, and it has an action left.
    pub fn can_act(self, unit_id: Id) -> bool {
        !self.is_over()
            && (self.get_free_unit(unit_id)).is_ok_and(|unit| self.check_can_act(unit).is_ok())
    }

    #[inline]
    pub(crate) fn check_not_over(self) -> Result<(), Refusal> {
        require!(!self.is_over(), Refusal::GameOver);
        Ok(())
    }

    /// With no map, every player is always active.
    #[inline]
    pub(crate) fn check_is_active(self, player_id: PlayerId) -> Result<(), Refusal> {
        require!(
            self.find_board().is_none() || self.get_current_player_id() == player_id,
            Refusal::NotYourTurn
        );
        Ok(())
    }

    /// Checks that `player_id` is active and has not ended its turn.
    pub(crate) fn check_turn_in_progress(self, player_id: PlayerId) -> Result<(), Refusal> {
        require!(!self.is_player_ready(player_id), Refusal::NotYourTurn);
        self.check_is_active(player_id)
    }

    #[inline]
    pub(crate) fn check_can_act(self, unit: &Unit) -> Result<(), Refusal> {
        self.check_is_active(unit.owner)?;
        let can_act = |board: BoardView| {
            board
                .expect_placement(unit.id)
                .can_act(&self.get_unit_stats(unit), &self.get_rules().balance)
        };
        require!(self.find_board().is_none_or(can_act), Refusal::NoMovesLeft);
        Ok(())
    }

    /// Returns whether the unit's turn allows an attack or an action now, whatever its targets.
    pub fn has_attack(self, unit_id: Id) -> bool {
        !self.is_over()
            && self
                .get_free_unit(unit_id)
                .is_ok_and(|unit| self.check_has_attack(unit).is_ok())
    }

    /// With no map, attacks are not limited, except for a peer: see [`View::authorize_command`].
    #[inline]
    pub(crate) fn check_has_attack(self, unit: &Unit) -> Result<(), Refusal> {
        self.check_is_active(unit.owner)?;
        if let Some(board) = self.find_board()
            && let placement = board.expect_placement(unit.id)
            && !placement.can_attack(&self.get_unit_stats(unit), &self.get_rules().balance)
        {
            return Err(if placement.moves_left == 0 {
                Refusal::NoMovesLeft
            } else {
                Refusal::NoAttacksLeft
            });
        }
        Ok(())
    }

    /// Returns the number of attacks and actions that `unit` has left this turn.
    pub fn get_attacks_left(self, unit: &Unit) -> u32 {
        let stats = self.get_unit_stats(unit);
        match self.find_board() {
            Some(board) => board.expect_placement(unit.id).get_attacks_left(&stats),
            None => self
                .get_war()
                .round
                .attacks_left
                .get(&unit.id)
                .map_or(stats.attacks_per_turn, |&count| count),
        }
    }
}

impl<'a> BoardView<'a> {
    /// Returns the placement of `unit` after a move to `tile` that uses `cost` movement points.
    #[inline]
    pub(crate) fn get_placement_after_move(
        self,
        unit: &Unit,
        tile: Tile,
        cost: u32,
    ) -> UnitPlacement {
        let (before, stats) = (self.expect_placement(unit.id), self.get_unit_stats(unit));
        let after = UnitPlacement {
            moves_left: u32::from(before.moves_left).saturating_sub(cost) as u16,
            ..before.with_tile_entered(tile)
        };
        let attacks_left =
            before.get_attacks_left(&stats) * u32::from(self.keeps_attacks_after_move(unit, cost));
        after.with_attacks_left(attacks_left, &stats)
    }

    /// Returns whether `unit` has an attack or an action left after a move that uses `cost` movement points.
    #[inline]
    pub(crate) fn can_attack_after_move(self, unit: &Unit, cost: u32) -> bool {
        self.expect_placement(unit.id).attacks.attacks_left != Some(0)
            && self.keeps_attacks_after_move(unit, cost)
    }

    #[inline]
    fn keeps_attacks_after_move(self, unit: &Unit, cost: u32) -> bool {
        let placement = self.expect_placement(unit.id);
        cost < placement.moves_left.into()
            || placement.attacks.has_attacked
            || !self.get_rules().balance.attack_requires_movement
                && (self.get_unit_stats(unit).can_attack() || self.has_action(unit))
    }

    /// Returns a unit that can act now.
    #[inline]
    pub fn get_ready_unit(self, unit_id: Id) -> Result<&'a Unit, Refusal> {
        self.check_not_over()?;
        let unit = self.get_free_unit(unit_id)?;
        self.check_can_act(unit)?;
        Ok(unit)
    }
}
