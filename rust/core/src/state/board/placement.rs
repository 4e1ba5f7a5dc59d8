//! Which tiles can hold a unit or city, and the mutators that keep the occupancy consistent.

use super::{Board, Slot, UnitPlacement};
use crate::combat::UnitStats;
use crate::map::Tile;
use crate::refusal::require;
use crate::state::war::{Unit, War};
use crate::{Id, PlayerId, Refusal, Rules};

impl Board {
    /// Checks that a unit with `stats` and `owner` could be added to `tile`.
    pub fn check_unit_site(
        &self,
        stats: &UnitStats,
        owner: PlayerId,
        tile: Tile,
    ) -> Result<(), Refusal> {
        let get_cell = || self.map.get_cell(tile);
        require!(
            self.can_occupy_terrain(stats, tile),
            Refusal::Impassable { cell: get_cell() }
        );
        require!(
            !self.occupancy.has_other_owner(tile, owner) && self.has_free_slot(stats, tile),
            Refusal::Occupied { cell: get_cell() }
        );
        Ok(())
    }

    /// Checks that a city of `owner` could be added to `tile`.
    pub fn check_city_site(
        &self,
        rules: &Rules,
        owner: PlayerId,
        tile: Tile,
    ) -> Result<(), Refusal> {
        let cell = self.map.get_cell(tile);
        require!(
            rules.terrain[self.map.get_terrain(tile)].can_hold_city(),
            Refusal::Impassable { cell }
        );
        let has_city = self.occupancy.get_occupants(tile).get_city_id().is_some();
        require!(
            !self.occupancy.has_other_owner(tile, owner) && !has_city,
            Refusal::Occupied { cell }
        );
        Ok(())
    }

    /// Returns whether a unit may stand on the terrain of `tile`, whatever its `movement`.
    #[inline]
    pub fn can_occupy_terrain(&self, stats: &UnitStats, tile: Tile) -> bool {
        self.map
            .get_move_cost(stats.movement_profile, tile)
            .is_some()
    }

    #[inline]
    pub fn has_free_slot(&self, stats: &UnitStats, tile: Tile) -> bool {
        self.occupancy
            .get_occupants(tile)
            .get_id(Slot::from_stats(stats))
            .is_none()
    }

    /// Adds a unit with exactly this placement, without moving its captives.
    pub fn insert_unit(&mut self, war: &War, unit: &Unit, placement: UnitPlacement) {
        self.placements.push(unit.id, placement);
        if !war.is_carried(unit.id) {
            let slot = Slot::from_stats(&war.get_base_stats(unit));
            self.occupancy
                .insert(placement.tile, slot, unit.id, unit.owner);
        }
    }

    pub fn insert_city(&mut self, city_id: Id, owner: PlayerId, tile: Tile) {
        self.city_tiles.push(city_id, tile);
        self.occupancy.insert(tile, Slot::City, city_id, owner);
    }

    /// The city must be alone on its tile.
    pub fn transfer_city(&mut self, city_id: Id, new_owner: PlayerId) {
        self.remove_occupant(city_id);
        self.occupancy
            .insert(self.get_tile(city_id), Slot::City, city_id, new_owner);
    }

    /// Removes a unit or city from the occupancy. Its last tile stays recorded.
    pub fn remove_occupant(&mut self, id: Id) {
        if let Some(tile) = self.find_tile(id) {
            self.occupancy.remove(tile, id);
        }
    }

    /// Adds a unit that is not in the occupancy to `tile`, and moves what it carries there.
    pub fn add_occupant(&mut self, war: &War, unit_id: Id, tile: Tile) {
        let unit = &war.units[unit_id];
        let slot = Slot::from_stats(&war.get_base_stats(unit));
        self.occupancy.insert(tile, slot, unit_id, unit.owner);
        self.placements[unit_id].tile = tile;
        self.move_carried_units(war, unit_id);
    }

    /// Moves the captives and the cargo of a unit to its tile.
    #[inline]
    pub fn move_carried_units(&mut self, war: &War, unit_id: Id) {
        for carried_id in war.iter_carried_ids(unit_id) {
            self.placements[carried_id] =
                UnitPlacement::new_exhausted(self.placements[unit_id].tile);
        }
    }

    /// Moves a unit and what it carries to `placement`, whose slot must be free.
    pub fn relocate_unit(&mut self, war: &War, unit_id: Id, placement: UnitPlacement) {
        self.remove_occupant(unit_id);
        self.placements[unit_id] = placement;
        self.add_occupant(war, unit_id, placement.tile);
    }
}
