//! Spatial indexes of all units and cities, built once per turn for task allocation.

use super::context::{AiContext, is_soldier};
use crate::Id;
use crate::map::{SpatialIndex, Tile};
use crate::rules::MovementProfile;
use crate::state::war::Unit;

/// Own, allied and enemy units and cities, excluding captives and cargo.
pub(super) struct BoardAnalysis<'a> {
    pub context: AiContext<'a>,
    pub own_cities: SpatialIndex<'a, Id>,
    /// Includes neutral cities.
    pub enemy_cities: SpatialIndex<'a, Id>,
    /// The armed units of team mates.
    pub armed_allies: SpatialIndex<'a, &'a Unit>,
    pub armed_enemies: SpatialIndex<'a, &'a Unit>,
    pub unarmed_enemies: SpatialIndex<'a, &'a Unit>,
    /// Own units that satisfy [`is_soldier`].
    pub soldiers: Vec<(Tile, &'a Unit)>,
    /// Own units that satisfy [`AiContext::is_support_unit`].
    pub support_units: Vec<(Tile, &'a Unit)>,
    /// All other own units.
    pub civilians: Vec<(Tile, &'a Unit)>,
    /// The team's total strength divided by that of the strongest enemy team.
    pub strength_ratio: f64,
}

impl<'a> BoardAnalysis<'a> {
    pub fn new(context: AiContext<'a>) -> Self {
        let AiContext {
            view, player_id, ..
        } = context;
        let (mut armed_enemies, mut unarmed_enemies) = (Vec::new(), Vec::new());
        let (mut soldiers, mut support_units, mut civilians) = (Vec::new(), Vec::new(), Vec::new());
        let mut armed_allies = Vec::new();
        let mut strength_by_player = vec![0.0; view.get_players().len() + 1];
        for unit in view.iter_units().filter(|unit| view.is_deployed(unit.id)) {
            let stats = view.get_unit_stats(unit);
            let group = match unit.owner == player_id {
                true if is_soldier(&stats) => &mut soldiers,
                true if context.is_support_unit(unit, &stats) => &mut support_units,
                true => &mut civilians,
                false if context.is_friendly(unit.owner) && stats.can_attack() => &mut armed_allies,
                false if !context.is_enemy(unit.owner) => continue,
                false if stats.can_attack() => &mut armed_enemies,
                false => &mut unarmed_enemies,
            };
            group.push((view.expect_tile(unit.id), unit));
            if stats.can_attack() {
                strength_by_player[unit.owner.0 as usize] += context.estimate_strength(unit);
            }
        }
        let sum_side_strength = |id| {
            view.iter_side_ids(id)
                .map(|id| strength_by_player[id.0 as usize])
                .sum::<f64>()
        };
        let enemy_ids = view
            .get_players()
            .iter()
            .map(|player| player.id)
            .filter(|&id| context.is_enemy(id));
        let enemy_strength = enemy_ids.map(sum_side_strength).fold(1.0, f64::max);
        let index_cities = |is_included: &dyn Fn(_) -> bool| {
            let cities = view.iter_cities().filter(|city| is_included(city.owner));
            SpatialIndex::new(
                view.get_map(),
                cities.map(|city| (view.expect_tile(city.id), city.id)),
            )
        };
        Self {
            context,
            own_cities: index_cities(&|owner| owner == player_id),
            enemy_cities: index_cities(&|owner| context.can_conquer(owner)),
            armed_allies: SpatialIndex::new(view.get_map(), armed_allies),
            armed_enemies: SpatialIndex::new(view.get_map(), armed_enemies),
            unarmed_enemies: SpatialIndex::new(view.get_map(), unarmed_enemies),
            soldiers,
            support_units,
            civilians,
            strength_ratio: sum_side_strength(player_id) / enemy_strength,
        }
    }

    pub fn has_armed_enemy_within(&self, center: Tile, radius: u32) -> bool {
        self.armed_enemies
            .iter_within(center, radius)
            .next()
            .is_some()
    }

    /// Returns the total enemy strength within `radius` of `center`.
    pub fn sum_enemy_strength(&self, center: Tile, radius: u32) -> f64 {
        let enemies = self.armed_enemies.iter_within(center, radius);
        enemies
            .map(|(_, enemy)| self.context.estimate_strength(enemy))
            .sum()
    }

    /// Returns the total strength of the enemies within `guard_radius` of `city_tile`, excluding
    /// those that are closer to an enemy city that is not neutral, if cities defend.
    pub fn sum_invader_strength(&self, city_tile: Tile) -> f64 {
        let context = self.context;
        let enemies = self
            .armed_enemies
            .iter_within(city_tile, context.personality.guard_radius);
        let invaders = enemies.filter(|&&(tile, _)| {
            let radius = context.get_distance(tile, city_tile).saturating_sub(1);
            let mut cities = self.enemy_cities.iter_within(tile, radius);
            !context.has_defending_city(city_tile)
                || !cities.any(|&(_, id)| context.is_enemy(context.view.expect_city(id).owner))
        });
        invaders
            .map(|(_, enemy)| context.estimate_strength(enemy))
            .sum()
    }

    /// Returns the distance from `tile` to the nearest enemy city.
    pub fn find_enemy_city_distance(&self, tile: Tile) -> Option<u32> {
        let &(city_tile, _) = self.enemy_cities.find_nearest(tile, u32::MAX, |_| true)?;
        Some(self.context.get_distance(tile, city_tile))
    }

    /// Returns the step profile of `unit`, and a tile in the connected component that it moves in
    /// from `tile`. That is `tile`, unless the unit stands there on terrain that it could not enter.
    pub fn get_region(&self, unit: &Unit, tile: Tile) -> (MovementProfile, Tile) {
        let view = self.context.view;
        let profile = view.get_unit_stats(unit).get_step_profile(view.get_rules());
        let can_be_impassable =
            view.get_rules().balance.strict_move_cost && view.expect_tile(unit.id) == tile;
        let exit_tile = can_be_impassable.then(|| view.get_map().find_exit_tile(profile, tile));
        (profile, exit_tile.flatten().unwrap_or(tile))
    }

    /// Returns whether the terrain connects `from` and `to` for `unit`.
    pub fn is_connected(&self, unit: &Unit, from: Tile, to: Tile) -> bool {
        let (profile, from) = self.get_region(unit, from);
        self.context.view.get_map().is_connected(profile, from, to)
    }

    /// Returns the tile of the nearest own city that the terrain connects to `center` for `unit`.
    pub fn find_nearest_own_city(&self, unit: &Unit, center: Tile) -> Option<Tile> {
        let (profile, center) = self.get_region(unit, center);
        let &(city_tile, _) = self.own_cities.find_nearest_connected(profile, center)?;
        Some(city_tile)
    }
}
