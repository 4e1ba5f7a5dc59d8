//! Positions, occupants and orders.

use std::ops::Deref;

use super::View;
use crate::combat::DistanceSet;
use crate::combat::UnitStats;
use crate::map::{Map, Tile};
use crate::state::board::{Board, Mission, Occupants, Order, Squad, UnitPlacement};
use crate::state::war::Unit;
use crate::{Cell, Id, PlayerId, Refusal, SquadId};

/// A [`View`] of a game that has a map.
#[derive(Clone, Copy, Debug)]
pub struct BoardView<'a> {
    view: View<'a>,
    pub(super) board: &'a Board,
}

impl<'a> Deref for BoardView<'a> {
    type Target = View<'a>;

    #[inline]
    fn deref(&self) -> &View<'a> {
        &self.view
    }
}

impl<'a> BoardView<'a> {
    #[inline]
    pub(super) fn new(view: View<'a>, board: &'a Board) -> Self {
        Self { view, board }
    }

    #[inline]
    pub fn get_map(self) -> &'a Map {
        &self.board.map
    }

    pub fn get_tile_at(self, cell: Cell) -> Result<Tile, Refusal> {
        self.board.get_tile_at(cell)
    }

    /// Returns the tile of a unit or city.
    #[inline]
    pub fn find_tile(self, id: Id) -> Option<Tile> {
        self.board.find_tile(id)
    }

    #[inline]
    pub(crate) fn expect_tile(self, id: Id) -> Tile {
        self.board.get_tile(id)
    }

    pub(crate) fn expect_cell(self, id: Id) -> Cell {
        self.board.get_cell(id)
    }

    #[inline]
    pub fn find_placement(self, unit_id: Id) -> Option<&'a UnitPlacement> {
        self.board.placements.get(unit_id)
    }

    #[inline]
    pub(crate) fn expect_placement(self, unit_id: Id) -> &'a UnitPlacement {
        &self.board.placements[unit_id]
    }

    /// Returns the owner of the occupants of `tile`.
    #[inline]
    pub fn get_tile_owner(self, tile: Tile) -> Option<PlayerId> {
        self.board.occupancy.get_owner(tile)
    }

    #[inline]
    pub fn get_occupants(self, tile: Tile) -> Occupants {
        self.board.occupancy.get_occupants(tile)
    }

    /// Iterates over the occupied tiles within `radius` of `center`, with their owners, in tile order.
    #[inline]
    pub(crate) fn iter_occupied_within(
        self,
        center: Tile,
        radius: u32,
    ) -> impl Iterator<Item = (Tile, PlayerId)> {
        let tiles = self.get_map().iter_tiles_and_holes_within(center, radius);
        tiles.filter_map(move |tile| Some((tile, self.get_tile_owner(tile)?)))
    }

    /// Returns the city on `tile`, else its military unit, else its civilian. A unit under safe
    /// conduct from `player_id` is skipped, and so is a city that it can take if cities do not defend.
    #[inline]
    pub fn find_defender(self, player_id: PlayerId, tile: Tile) -> Option<Id> {
        self.iter_defenders(player_id, tile).next()
    }

    #[inline]
    pub(super) fn iter_defenders(
        self,
        player_id: PlayerId,
        tile: Tile,
    ) -> impl Iterator<Item = Id> {
        let occupants = self.get_occupants(tile);
        let is_open = |&city_id: &Id| {
            !self.get_rules().balance.cities_defend
                && self
                    .get_relations()
                    .can_conquer(player_id, self.expect_city(city_id).owner)
        };
        let open_city_id = occupants.get_city_id().filter(is_open);
        occupants
            .iter_ids()
            .filter(move |&id| Some(id) != open_city_id && !self.has_safe_conduct(id, player_id))
    }

    /// Returns whether a unit with `stats` can step onto the terrain of `tile`.
    #[inline]
    pub fn can_enter_terrain(self, stats: &UnitStats, tile: Tile) -> bool {
        let profile = stats.get_step_profile(self.get_rules());
        self.get_map().get_move_cost(profile, tile).is_some()
    }

    /// Returns whether a unit with `stats` would be outside its domain on `tile`.
    pub fn is_embarked(self, stats: &UnitStats, tile: Tile) -> bool {
        !self.get_rules().terrain[self.get_map().get_terrain(tile)].has_domain_of(stats.unit_type)
    }

    /// Returns whether `unit` could conquer a city on `tile`, and not only damage it.
    pub fn can_conquer_city(self, unit: &Unit, tile: Tile) -> bool {
        let stats = self.get_unit_stats(unit);
        if !self.get_rules().balance.cities_defend {
            return stats.is_military() && self.can_enter_terrain(&stats, tile);
        }
        let can_target = |city_id| self.get_attack_reach(unit, city_id).has_melee_attack;
        stats.is_melee()
            && self.can_enter_terrain(&stats, tile)
            && self
                .get_occupants(tile)
                .get_city_id()
                .is_none_or(can_target)
    }

    /// Returns the distances from which a mission attacks the city. A unit that can conquer it must
    /// be adjacent, whatever its other weapons, unless it can only shoot at the city's occupant.
    pub(crate) fn get_siege_distances(self, unit: &Unit, city_id: Id) -> DistanceSet {
        let tile = self.expect_tile(city_id);
        if !self.get_rules().balance.cities_defend
            && let Some(defender_id) = self.find_defender(unit.owner, tile)
            && let reach = self.get_attack_reach(unit, defender_id)
            && !reach.has_melee_attack
        {
            reach.distances
        } else if self.can_conquer_city(unit, tile) {
            DistanceSet::from_range(1, 1)
        } else {
            self.get_attack_reach(unit, city_id).distances
        }
    }

    pub fn find_order(self, unit_id: Id) -> Option<&'a Order> {
        self.board.orders.get(&unit_id)
    }

    pub fn find_mission(self, unit_id: Id) -> Option<&'a Mission> {
        match self.find_order(unit_id)? {
            Order::AttackCity(mission) => Some(mission),
            Order::QueueAttack { .. }
            | Order::AutoEngage { .. }
            | Order::Squad { .. }
            | Order::Move { .. }
            | Order::Guard { .. } => None,
        }
    }

    /// Iterates in id order.
    pub fn iter_squads(self) -> impl Iterator<Item = &'a Squad> {
        self.board.squads.iter()
    }

    pub fn find_squad(self, squad_id: SquadId) -> Option<&'a Squad> {
        self.board.squads.get(squad_id)
    }
}
