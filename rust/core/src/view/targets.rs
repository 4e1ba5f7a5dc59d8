//! What a unit can attack, and from where. An unknown id or a missing map gives an empty result.

use super::{BoardView, View};
use crate::map::Tile;
use crate::state::war::Unit;
use crate::{Attack, Cell, Id};

impl View<'_> {
    /// Returns the defenders that the unit could attack now, under some posture.
    pub fn list_attackable_targets(self, unit_id: Id) -> Vec<Id> {
        let Ok(unit) = self.get_attacker(unit_id) else {
            return Vec::new();
        };
        let can_attack =
            |&target_id: &Id| self.plan_attack(&Attack::new(unit_id, target_id)).is_ok();
        self.iter_defenders_in_range(unit, None)
            .filter(can_attack)
            .collect()
    }

    /// Returns the cells from which the unit could attack `target_id` this turn, in ascending order
    /// of move cost. They may include its own cell.
    pub fn list_attack_cells(self, unit_id: Id, target_id: Id) -> Vec<Cell> {
        let Some(board) = self.find_board() else {
            return Vec::new();
        };
        let Some(unit) = self.find_unit(unit_id).filter(|_| self.has_attack(unit_id)) else {
            return Vec::new();
        };
        let attack = Attack::new(unit_id, target_id);
        board
            .list_attack_tiles(unit)
            .into_iter()
            .filter(|&tile| self.plan_attack_from(&attack, Some(tile)).is_ok())
            .map(|tile| board.get_map().get_cell(tile))
            .collect()
    }

    /// Returns the city on `cell`, else its military unit, else its civilian. If the balance's
    /// `cities_defend` is false, the city comes last.
    pub fn find_defender_at(self, cell: Cell) -> Option<Id> {
        let board = self.find_board()?;
        let occupants = board.get_occupants(board.get_map().get_tile(cell)?);
        let garrison_id = occupants.iter_unit_ids().next();
        garrison_id
            .filter(|_| !self.get_rules().balance.cities_defend)
            .or_else(|| occupants.iter_ids().next())
    }

    /// Iterates over the defender of each foreign cell in range of `from`, or of the unit's tile; with no
    /// map, every foreign unit and city.
    pub(crate) fn iter_defenders_in_range(
        self,
        unit: &Unit,
        from: Option<Tile>,
    ) -> impl Iterator<Item = Id> {
        self.iter_foreign_ids_in_range(unit, from)
            .filter(move |&id| {
                self.find_board().is_none_or(|board| {
                    board.find_defender(unit.owner, board.expect_tile(id)) == Some(id)
                })
            })
    }

    /// Iterates over every foreign unit and city in range; with no map, every one.
    pub(crate) fn iter_foreign_ids_in_range(
        self,
        unit: &Unit,
        from: Option<Tile>,
    ) -> impl Iterator<Item = Id> {
        let is_foreign = move |owner| !self.get_relations().can_pass(unit.owner, owner);
        let on_map = self.find_board().into_iter().flat_map(move |board| {
            let tiles = board.get_map().iter_tiles_within(
                from.unwrap_or_else(|| board.expect_tile(unit.id)),
                self.get_relocated_stats(unit, from.map(|tile| (unit.id, tile)))
                    .range,
            );
            tiles
                .filter(move |&tile| board.get_tile_owner(tile).is_some_and(is_foreign))
                .flat_map(move |tile| board.get_occupants(tile).iter_ids())
        });
        let without_map = self
            .iter_units()
            .map(|other| (other.id, other.owner))
            .chain(self.iter_cities().map(|city| (city.id, city.owner)))
            .take_while(move |_| self.find_board().is_none());
        on_map.chain(
            without_map
                .filter(move |&(_, owner)| is_foreign(owner))
                .map(|(id, _)| id),
        )
    }
}

impl BoardView<'_> {
    /// Returns the unit's tile, then each tile on which it can stop with an attack left, by move cost.
    pub(crate) fn list_attack_tiles(self, unit: &Unit) -> Vec<Tile> {
        let (placement, reachable) = (
            self.expect_placement(unit.id),
            self.find_reachable_tiles(unit),
        );
        let stops = reachable.iter().filter(|&(tile, cost)| {
            self.can_attack_after_move(unit, cost) && self.can_stop(unit, tile)
        });
        std::iter::once(placement.tile)
            .chain(stops.map(|(tile, _)| tile))
            .collect()
    }
}
