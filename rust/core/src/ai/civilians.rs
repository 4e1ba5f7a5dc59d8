//! Civilian tasks: workers stay near a city and out of enemy range, and founders move to a city site.

use super::board_analysis::BoardAnalysis;
use super::context::AiContext;
use super::task::Task;
use super::threat_zones::ThreatZone;
use crate::Command;
use crate::combat::UnitStats;
use crate::map::Tile;
use crate::state::war::Unit;

/// The search radius for a city site is `city_min_distance` plus this margin.
const SITE_SEARCH_MARGIN: u32 = 3;
/// Unthreatened workers keep this distance from their city, which leaves spawn tiles free.
const WORKER_CITY_DISTANCE: u32 = 2;

impl BoardAnalysis<'_> {
    pub fn iter_civilian_tasks(&self) -> impl Iterator<Item = Task> {
        let view = self.context.view;
        let civilians =
            (self.civilians.iter()).filter(move |(_, unit)| self.context.is_available(unit));
        civilians.map(move |&(tile, unit)| {
            let (map, stats, unit_id) = (view.get_map(), view.get_unit_stats(unit), unit.id);
            if stats.unit_type.founds_city
                && view.get_rules().balance.economy
                && let Some(site) = self.find_city_site(&stats, tile)
            {
                return Task::FoundCity {
                    unit_id,
                    cell: map.get_cell(site),
                };
            }
            self.create_position_task(tile, unit)
        })
    }

    /// Returns the task that keeps `unit`, which is on `tile`, near its nearest city.
    pub fn create_position_task(&self, tile: Tile, unit: &Unit) -> Task {
        let map = self.context.view.get_map();
        let home = self
            .find_nearest_own_city(unit, tile)
            .map(|city_tile| map.get_cell(city_tile));
        Task::PositionCivilian {
            unit_id: unit.id,
            home,
        }
    }

    /// Returns the city site nearest to `from`. Ties go to the site farthest from an enemy city.
    pub fn find_city_site(&self, stats: &UnitStats, from: Tile) -> Option<Tile> {
        let AiContext {
            view,
            player_id,
            personality,
        } = self.context;
        let (map, min_distance) = (view.get_map(), view.get_rules().balance.city_min_distance);
        let profile = stats.get_step_profile(view.get_rules());
        let exit_tile = map.find_exit_tile(profile, from)?;
        let is_site = |&tile: &Tile| {
            map.is_connected(profile, exit_tile, tile)
                && self
                    .own_cities
                    .iter_within(tile, min_distance - 1)
                    .next()
                    .is_none()
                && !view.is_embarked(stats, tile)
                && view.check_founding_site(player_id, tile).is_ok()
                && !self.has_armed_enemy_within(tile, personality.alert_radius)
        };
        (0..=min_distance + SITE_SEARCH_MARGIN).find_map(|radius| {
            map.iter_tiles_within(from, radius)
                .filter(|&tile| map.get_distance(from, tile) == radius)
                .filter(is_site)
                .max_by_key(|&tile| self.find_enemy_city_distance(tile))
        })
    }
}

impl<'a> AiContext<'a> {
    pub fn plan_founding(&self, unit: &Unit, site: Tile) -> Option<Command> {
        if self.view.expect_tile(unit.id) == site {
            return Some(Command::FoundCity {
                unit_id: unit.id,
                name: None,
            });
        }
        let zones = self.list_threat_zones(unit, self.personality.alert_radius);
        self.plan_safe_advance(unit, site, &zones)
    }

    pub fn plan_civilian_move(&self, unit: &Unit, home: Option<Tile>) -> Option<Command> {
        let (unit_tile, work_radius) =
            (self.view.expect_tile(unit.id), self.personality.work_radius);
        let zones = self.list_threat_zones(unit, self.personality.alert_radius);
        let get_home_distance = |tile| home.map_or(0, |home| self.get_distance(tile, home));
        let home_distance = get_home_distance(unit_tile);
        if zones.is_empty()
            && home_distance < WORKER_CITY_DISTANCE
            && work_radius >= WORKER_CITY_DISTANCE
        {
            let is_work_tile = |tile| get_home_distance(tile) == WORKER_CITY_DISTANCE;
            let destination = home.and_then(|_| self.find_non_blocking_tile(unit, is_work_tile))?;
            return Some(self.build_move(unit.id, destination));
        }
        let threat_count = self.count_threats(unit_tile, &zones);
        if threat_count == 0 {
            let home = home.filter(|_| home_distance > work_radius)?;
            return self.plan_safe_advance(unit, home, &zones);
        }
        // Bounding the distance from `home` prevents an endless pursuit.
        let max_distance = home_distance.max(work_radius);
        let reachable = self.view.find_reachable_tiles(unit);
        let (min_threat_count, _, destination) = reachable
            .iter()
            .map(|(tile, _)| tile)
            .filter(|&tile| {
                get_home_distance(tile) <= max_distance && self.view.can_stop(unit, tile)
            })
            .map(|tile| {
                (
                    self.count_threats(tile, &zones),
                    get_home_distance(tile),
                    tile,
                )
            })
            .min()?;
        (min_threat_count < threat_count).then(|| self.build_move(unit.id, destination))
    }

    /// Returns a move toward `goal`, unless it would increase the threat count of `unit`.
    fn plan_safe_advance(
        &self,
        unit: &Unit,
        goal: Tile,
        zones: &[ThreatZone<'a>],
    ) -> Option<Command> {
        let destination = self.find_advance(unit, goal)?;
        let threat_count = self.count_threats(self.view.expect_tile(unit.id), zones);
        (self.count_threats(destination, zones) <= threat_count)
            .then(|| self.build_move(unit.id, destination))
    }

    /// Returns the number of `zones` that contain `tile`, or 0 if it has a defending city or a
    /// military unit.
    fn count_threats(&self, tile: Tile, zones: &[ThreatZone<'a>]) -> usize {
        let count = self.iter_threats(tile, zones).count();
        let is_protected = || {
            self.has_defending_city(tile)
                || self.view.get_occupants(tile).get_military_id().is_some()
        };
        if count > 0 && is_protected() {
            0
        } else {
            count
        }
    }
}
