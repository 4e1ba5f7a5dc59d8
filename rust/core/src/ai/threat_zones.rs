//! The tiles that enemies can attack next turn, and withdrawal from them.

use smallvec::SmallVec;

use super::context::AiContext;
use crate::map::Tile;
use crate::state::war::Unit;

/// The tiles within `radius` of `center`, which `enemy` can attack next turn.
pub(super) struct ThreatZone<'a> {
    enemy: &'a Unit,
    center: Tile,
    radius: u32,
}

impl<'a> AiContext<'a> {
    /// Returns the zones that `unit` could enter this turn, with radii of at most `max_radius`.
    pub fn list_threat_zones(&self, unit: &Unit, max_radius: u32) -> SmallVec<ThreatZone<'a>, 8> {
        let view = self.view;
        let search_radius = max_radius + view.get_unit_stats(unit).movement;
        self.iter_enemy_tiles(view.expect_tile(unit.id), search_radius)
            .filter_map(|center| {
                let enemy = view.expect_unit(view.get_occupants(center).iter_unit_ids().next()?);
                let stats = view.get_unit_stats(enemy);
                let is_threat = stats.can_attack() && !view.has_safe_conduct(unit.id, enemy.owner);
                is_threat.then(|| ThreatZone {
                    enemy,
                    center,
                    radius: self.get_threat_range(&stats).min(max_radius),
                })
            })
            .collect()
    }

    /// Iterates over the enemies of those `zones` that contain `tile`.
    pub fn iter_threats(
        &self,
        tile: Tile,
        zones: &[ThreatZone<'a>],
    ) -> impl Iterator<Item = &'a Unit> {
        (zones.iter())
            .filter(move |zone| self.get_distance(zone.center, tile) <= zone.radius)
            .map(|zone| zone.enemy)
    }

    /// Returns the enemies' share, from 0 to 1, of the strength in a combat of `unit` on `tile`
    /// against all that threaten it. It is 0 in a city that defends, and with an escort that has no
    /// order to leave.
    pub fn estimate_exposure(&self, unit: &Unit, tile: Tile, zones: &[ThreatZone<'a>]) -> f64 {
        let view = self.view;
        let escort_id = view.get_occupants(tile).get_military_id();
        if self.has_defending_city(tile)
            || escort_id.is_some_and(|id| id != unit.id && view.find_order(id).is_none())
        {
            return 0.0;
        }
        let threats = self.iter_threats(tile, zones);
        let enemy_strength: f64 = threats.map(|enemy| self.estimate_strength(enemy)).sum();
        let terrain = &view.get_rules().terrain[view.get_map().get_terrain(tile)];
        let defense_percent = terrain.get_defense_percent(view.get_base_stats(unit).unit_type);
        let defense_factor = 1.0 + f64::from(defense_percent) / 100.0;
        let own_strength = self.estimate_strength(unit) * defense_factor;
        enemy_strength / (enemy_strength + own_strength.max(1.0))
    }

    /// Returns the nearest reachable tile with the lowest expected loss, unless `unit` is on it or
    /// holds an objective cell.
    pub fn find_withdrawal_tile(&self, unit: &Unit) -> Option<Tile> {
        if self.is_holding_cell(unit) {
            return None;
        }
        let zones = self.list_threat_zones(unit, self.personality.guard_radius);
        let unit_value = self.get_unit_value(unit) + self.get_cargo_value(unit);
        let get_loss = |tile| {
            let loss = unit_value * self.estimate_exposure(unit, tile, &zones);
            (
                tile,
                loss - self.score_terrain_abilities(unit, tile).min(0.0),
            )
        };
        let (tile, _) =
            (self.list_stops(unit).into_iter().map(get_loss)).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (tile != self.view.expect_tile(unit.id)).then_some(tile)
    }
}
