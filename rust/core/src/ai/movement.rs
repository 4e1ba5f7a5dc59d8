//! Movement commands for soldiers that do not attack this turn.

use super::context::AiContext;
use crate::map::Tile;
use crate::state::war::Unit;
use crate::view::Navigator;
use crate::{Command, Id};

/// A soldier within this distance of a city has rallied there.
pub(super) const RALLY_RADIUS: u32 = 3;

impl AiContext<'_> {
    pub fn build_move(&self, unit_id: Id, tile: Tile) -> Command {
        let cell = self.view.get_map().get_cell(tile);
        Command::MoveUnit { unit_id, cell }
    }

    pub fn plan_hold(&self, unit: &Unit, goal: Tile) -> Option<Command> {
        let is_away = self.view.expect_tile(unit.id) != goal;
        let destination = is_away.then(|| self.find_advance(unit, goal));
        self.plan_move_or_fortify(unit, destination.flatten())
    }

    pub fn plan_rally(&self, unit: &Unit, city_tile: Tile) -> Option<Command> {
        let unit_tile = self.view.expect_tile(unit.id);
        let is_in_rally_area = |tile| self.get_distance(tile, city_tile) <= RALLY_RADIUS;
        if !is_in_rally_area(unit_tile) {
            return self.plan_hold(unit, city_tile);
        }
        let destination = self
            .is_adjacent_to_city(unit_tile)
            .then(|| self.find_non_blocking_tile(unit, is_in_rally_area));
        self.plan_move_or_fortify(unit, destination.flatten())
    }

    pub fn plan_pursuit(&self, unit: &Unit, target_id: Id) -> Option<Command> {
        let target_tile = self.view.find_tile(target_id)?;
        let distances = self.view.get_attack_reach(unit, target_id).distances;
        let is_in_range = |tile| distances.contains(self.get_distance(tile, target_tile));
        let (unit_tile, range) = (self.view.expect_tile(unit.id), distances.get_max());
        if distances.is_empty() || is_in_range(unit_tile) {
            return self.plan_move_or_fortify(unit, None);
        }
        if self.get_distance(unit_tile, target_tile) < range {
            // The target is inside the minimum range, or between the ranges of two weapons.
            let destination = (self.list_stops(unit).into_iter())
                .min_by_key(|&tile| distances.get_offset(self.get_distance(tile, target_tile)));
            return self.plan_move_or_fortify(unit, destination.filter(|&tile| tile != unit_tile));
        }
        let personality = self.personality;
        let max_cost = personality
            .rescue_radius
            .max(personality.raid_radius)
            .max(2 * personality.guard_radius);
        let keeps_range = |tile| self.get_distance(tile, target_tile) >= range;
        // Targets move, so a cached distance field would not be reused.
        let destination = (self.view.find_route(unit, target_tile, max_cost))
            .and_then(|(route, _)| self.view.find_farthest_stop(unit, &route, keeps_range));
        self.plan_move_or_fortify(unit, destination)
    }

    /// Returns the tile on which `unit` ends this turn's move toward `goal`.
    pub fn find_advance(&self, unit: &Unit, goal: Tile) -> Option<Tile> {
        Navigator::new(self.view, unit, goal).find_advance(u32::MAX)
    }

    /// Returns the nearest reachable tile that satisfies `predicate` and is not adjacent to a city,
    /// where recruits spawn.
    pub fn find_non_blocking_tile(
        &self,
        unit: &Unit,
        predicate: impl Fn(Tile) -> bool,
    ) -> Option<Tile> {
        let reachable = self.view.find_reachable_tiles(unit);
        let mut tiles = reachable.iter().map(|(tile, _)| tile);
        tiles.find(|&tile| {
            predicate(tile) && !self.is_adjacent_to_city(tile) && self.view.can_stop(unit, tile)
        })
    }

    /// Returns the tile of `unit`, and then each tile on which it can end a move, by move cost.
    pub fn list_stops(&self, unit: &Unit) -> Vec<Tile> {
        let reachable = self.view.find_reachable_tiles(unit);
        let stops =
            (reachable.iter().map(|(tile, _)| tile)).filter(|&tile| self.view.can_stop(unit, tile));
        std::iter::once(self.view.expect_tile(unit.id))
            .chain(stops)
            .collect()
    }

    pub fn has_route(&self, unit: &Unit, goal: Tile, max_cost: u32) -> bool {
        self.view.find_route(unit, goal, max_cost).is_some()
    }

    pub fn is_adjacent_to_city(&self, tile: Tile) -> bool {
        let mut neighbors = self.view.get_map().iter_neighbors(tile);
        neighbors.any(|neighbor| self.has_city(neighbor))
    }

    pub fn plan_move_or_fortify(&self, unit: &Unit, destination: Option<Tile>) -> Option<Command> {
        match destination {
            Some(tile) => Some(self.build_move(unit.id, tile)),
            None => (!self.is_fortified(unit)).then_some(Command::Fortify { unit_id: unit.id }),
        }
    }
}
