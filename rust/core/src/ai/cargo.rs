//! The value of cargo, and its delivery to the nearest shore. The AI never loads a unit.

use super::context::AiContext;
use super::task::Task;
use crate::map::{SpatialIndex, Tile};
use crate::state::war::Unit;
use crate::{Command, Id};

/// The move cost limits of the successive searches for a shore, so that a near one is found quickly.
const SHORE_SEARCH_COSTS: [u32; 3] = [16, 128, 4096];

/// A cargo unit can be unloaded onto `site` once its carrier is on `carrier_tile`.
struct Landing {
    carrier_tile: Tile,
    cargo_id: Id,
    site: Tile,
}

impl AiContext<'_> {
    pub fn has_cargo(&self, unit: &Unit) -> bool {
        !self.view.list_cargo_ids(unit.id).is_empty()
    }

    /// Returns the id of the carrier of `unit_id`, or `unit_id` if it is not cargo.
    pub fn get_deployed_id(&self, unit_id: Id) -> Id {
        self.view.find_carrier_id(unit_id).unwrap_or(unit_id)
    }

    pub fn get_cargo_value(&self, carrier: &Unit) -> f64 {
        self.sum_unit_values(self.view.list_cargo_ids(carrier.id).into_iter())
    }

    pub fn list_delivery_tasks(&self) -> Vec<Task> {
        (self.view.iter_units_of(self.player_id))
            .filter(|unit| self.has_cargo(unit))
            .map(|unit| Task::DeliverCargo { unit_id: unit.id })
            .collect()
    }

    /// Returns the unloading of one cargo unit, or else a move toward a shore. A shore that is
    /// connected to an enemy, a city or an objective cell is preferred to any nearer one.
    pub fn plan_delivery(&self, carrier: &Unit) -> Option<Command> {
        if !self.has_cargo(carrier) {
            return None;
        }
        let (view, map) = (self.view, self.view.get_map());
        let enemy_ids = (view.iter_units())
            .filter(|unit| self.is_enemy(unit.owner) && view.is_deployed(unit.id))
            .map(|unit| unit.id);
        let tiles = (enemy_ids.chain(view.iter_cities().map(|city| city.id)))
            .map(|id| view.expect_tile(id))
            .chain(self.iter_missing_tiles());
        let destinations = SpatialIndex::new(map, tiles.map(|tile| (tile, ())));
        let landing = (self.find_landing(carrier, Some(&destinations)))
            .or_else(|| self.find_landing(carrier, None))?;
        if landing.carrier_tile == view.expect_tile(carrier.id) {
            return Some(Command::UnloadUnit {
                unit_id: landing.cargo_id,
                cell: map.get_cell(landing.site),
            });
        }
        let (route, _) = view.find_route(carrier, landing.carrier_tile, u32::MAX)?;
        let stop = view.find_farthest_stop(carrier, &route, |_| true)?;
        Some(self.build_move(carrier.id, stop))
    }

    /// Returns the landing with the lowest move cost whose site is connected to one of
    /// `destinations`, if given. A carrier that has an order or holds a cell does not move.
    fn find_landing(
        &self,
        carrier: &Unit,
        destinations: Option<&SpatialIndex<()>>,
    ) -> Option<Landing> {
        let (view, map) = (self.view, self.view.get_map());
        let (start, cargo_ids) = (
            view.expect_tile(carrier.id),
            view.list_cargo_ids(carrier.id),
        );
        let find_landing_from = |carrier_tile| {
            cargo_ids.iter().find_map(|&cargo_id| {
                let cargo = view.expect_unit(cargo_id);
                let stats = view.get_base_stats(cargo);
                let site = map.iter_tiles_within(carrier_tile, 1).find(|&site| {
                    map.get_move_cost(stats.movement_profile, site).is_some()
                        && !view.is_embarked(&stats, site)
                        && (view.get_tile_owner(site)).is_none_or(|owner| owner == cargo.owner)
                        && view.can_stop(cargo, site)
                        && (site != carrier_tile || site == start)
                        && destinations.is_none_or(|index| {
                            index.is_any_connected(stats.movement_profile, site)
                        })
                })?;
                Some(Landing {
                    carrier_tile,
                    cargo_id,
                    site,
                })
            })
        };
        let stats = view.get_unit_stats(carrier);
        let can_move = stats.movement > 0
            && view.find_order(carrier.id).is_none()
            && !self.is_holding_cell(carrier);
        let search_shore = |max_cost| {
            let profile = stats.get_step_profile(view.get_rules());
            let is_blocked = |tile| view.is_blocked(carrier.owner, tile);
            let reachable = map.find_reachable_tiles(profile, start, max_cost, is_blocked);
            (reachable.iter().map(|(tile, _)| tile))
                .filter(|&tile| view.can_stop(carrier, tile))
                .find_map(find_landing_from)
        };
        find_landing_from(start)
            .or_else(|| can_move.then(|| SHORE_SEARCH_COSTS.into_iter().find_map(search_shore))?)
    }
}
