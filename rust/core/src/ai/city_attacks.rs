//! Allocation of the remaining soldiers to objectives and to attacks on enemy and neutral cities.

use std::collections::{BTreeMap, BTreeSet};

use super::context::AiContext;
use super::movement::RALLY_RADIUS;
use super::task::Task;
use super::task_allocator::TaskAllocator;
use crate::Id;
use crate::map::{SpatialIndex, Tile};
use crate::state::board::SQUAD_SIZES;
use crate::state::war::Unit;

/// Soldiers with no city to attack share one target, and so one distance field, per square sector
/// of this side length.
const SECTOR_SIZE: i32 = 8;

type AttackGroup<'a> = Vec<(Tile, &'a Unit)>;

impl TaskAllocator<'_> {
    /// Groups the unassigned soldiers by nearest enemy city. A group attacks if it is strong enough,
    /// and otherwise rallies at the own city nearest to its target. A soldier that cannot damage its
    /// nearest city targets units instead. An objective takes precedence over the nearest city, and
    /// a team that only has to survive attacks none.
    pub fn assign_city_attacks(&mut self) {
        let (context, analysis) = (self.context, self.analysis);
        let mut groups = BTreeMap::<Id, AttackGroup>::new();
        let mut ungrouped = AttackGroup::new();
        let claimed_ids = self.assign_city_entries();
        for (tile, unit) in Vec::from_iter(self.iter_unassigned()) {
            if let Some(goal) = analysis.find_objective_tile(unit, tile) {
                let city_id = context
                    .view
                    .get_occupants(goal)
                    .get_city_id()
                    .filter(|&id| {
                        context.has_defending_city(goal)
                            && context.can_conquer(context.view.expect_city(id).owner)
                            && context.can_damage(unit, id)
                    });
                match city_id {
                    Some(city_id) => groups.entry(city_id).or_default().push((tile, unit)),
                    None => self.push_objective_task(unit, goal),
                }
                continue;
            }
            if context.is_defensive() {
                self.push_defensive_task(unit, tile);
                continue;
            }
            let (profile, region_tile) = analysis.get_region(unit, tile);
            let cities = &analysis.enemy_cities;
            let mut city = cities.find_nearest_connected(profile, region_tile);
            if city.is_some_and(|(_, city_id)| claimed_ids.contains(city_id)) {
                city = cities.find_nearest(region_tile, u32::MAX, |&(city_tile, city_id)| {
                    !claimed_ids.contains(&city_id) && analysis.is_connected(unit, tile, city_tile)
                });
            }
            match city.filter(|&&(_, city_id)| context.can_damage(unit, city_id)) {
                Some(&(_, city_id)) => groups.entry(city_id).or_default().push((tile, unit)),
                None => ungrouped.push((tile, unit)),
            }
        }
        let mut committed_strength = BTreeMap::<Id, f64>::new();
        for (_, unit) in &analysis.soldiers {
            if let Some(order) = context.view.find_order(unit.id) {
                *committed_strength.entry(order.get_target_id()).or_default() +=
                    context.estimate_strength(unit);
            }
        }
        for (city_id, group) in groups {
            if self.should_attack_city(&group, city_id, committed_strength.get(&city_id).copied()) {
                self.push_city_attack_tasks(group, city_id);
            } else {
                self.push_rally_tasks(&group, city_id);
            }
        }
        self.assign_unit_targets(&ungrouped);
    }

    /// Sends one soldier into each empty city within `raid_radius` that does not defend, if it is at
    /// least as strong as the enemies near that city. Returns the ids of those cities.
    fn assign_city_entries(&mut self) -> BTreeSet<Id> {
        let (context, analysis) = (self.context, self.analysis);
        let AiContext {
            view,
            player_id,
            personality,
        } = context;
        let mut claimed_ids = BTreeSet::new();
        if view.get_rules().balance.cities_defend || context.is_defensive() {
            return claimed_ids;
        }
        for &(tile, city_id) in analysis.enemy_cities.iter() {
            let min_strength = analysis.sum_enemy_strength(tile, personality.alert_radius);
            let is_eligible = |unit: &Unit| {
                context.estimate_strength(unit) >= min_strength
                    && context.has_route(unit, tile, 2 * personality.raid_radius)
            };
            if view.find_defender(player_id, tile).is_none()
                && let Some(unit) = self.reserve_nearest(tile, personality.raid_radius, is_eligible)
            {
                self.push_hold_task(unit, tile);
                claimed_ids.insert(city_id);
            }
        }
        claimed_ids
    }

    /// Rallies `unit`, which is on `tile`, at the nearest own city, or holds `tile` if there is none.
    fn push_defensive_task(&mut self, unit: &Unit, tile: Tile) {
        match self.analysis.find_nearest_own_city(unit, tile) {
            Some(city_tile) => self.tasks.push(Task::Rally {
                unit_id: unit.id,
                cell: self.context.view.get_map().get_cell(city_tile),
            }),
            None => self.push_hold_task(unit, tile),
        }
    }

    /// `committed_strength` is that of the soldiers whose orders already target `city_id`, if any.
    fn should_attack_city(
        &self,
        group: &AttackGroup,
        city_id: Id,
        committed_strength: Option<f64>,
    ) -> bool {
        let AiContext {
            view, personality, ..
        } = self.context;
        let (balance, city_tile) = (&view.get_rules().balance, view.expect_tile(city_id));
        let city = view.expect_city(city_id);
        let city_strength = f64::from(balance.cities_defend)
            * view
                .get_city_stats(city)
                .estimate_strength(view.get_rules(), city.hp);
        let enemy_strength = city_strength
            + self
                .analysis
                .sum_enemy_strength(city_tile, personality.scout_radius);
        let group_strength: f64 = group
            .iter()
            .map(|(_, unit)| self.context.estimate_offensive_strength(unit))
            .sum();
        let ally_strength: f64 = self
            .analysis
            .armed_allies
            .iter()
            .filter(|&&(tile, ally)| {
                self.context.get_distance(tile, city_tile) <= personality.scout_radius
                    || view
                        .find_order(ally.id)
                        .is_some_and(|order| order.get_target_id() == city_id)
            })
            .map(|(_, ally)| self.context.estimate_strength(ally))
            .sum();
        let can_recruit = balance.economy && !self.analysis.own_cities.is_empty();
        let is_large_enough = group.len() >= *SQUAD_SIZES.start()
            || !can_recruit
            || self.context.find_enemy_survival_turn().is_some();
        let can_start = is_large_enough && self.has_conqueror(group, city_tile);
        (committed_strength.is_some() || can_start)
            && group_strength + ally_strength + committed_strength.unwrap_or(0.0)
                >= enemy_strength * personality.attack_margin
    }

    fn has_conqueror(&self, units: &[(Tile, &Unit)], city_tile: Tile) -> bool {
        units
            .iter()
            .any(|(_, unit)| self.context.view.can_conquer_city(unit, city_tile))
    }

    /// Partitions `group` evenly by distance to the city. A partition that is not a valid squad gets
    /// individual missions.
    fn push_city_attack_tasks(&mut self, mut group: AttackGroup, city_id: Id) {
        let city_tile = self.context.view.expect_tile(city_id);
        group.sort_by_key(|&(tile, _)| self.context.get_distance(tile, city_tile));
        let unit_count = group.len();
        let squad_count = unit_count
            .div_ceil(self.context.personality.squad_size as usize)
            .min(unit_count / SQUAD_SIZES.start())
            .max(1);
        for index in 0..squad_count {
            let members =
                &group[unit_count * index / squad_count..unit_count * (index + 1) / squad_count];
            let as_squad =
                self.has_conqueror(members, city_tile) && SQUAD_SIZES.contains(&members.len());
            let unit_ids = members.iter().map(|(_, unit)| unit.id).collect();
            self.tasks.push(Task::AttackCity {
                unit_ids,
                city_id,
                as_squad,
            });
        }
    }

    /// A soldier changes its rally city only for one more than `RALLY_RADIUS` closer to the target.
    /// Without this hysteresis, each move could change its target and so its rally city.
    fn push_rally_tasks(&mut self, group: &AttackGroup, city_id: Id) {
        let (view, analysis) = (self.context.view, self.analysis);
        let (map, target_tile) = (view.get_map(), view.expect_tile(city_id));
        let front_tile = analysis.find_nearest_own_city(group[0].1, target_tile);
        let max_distance =
            front_tile.map_or(0, |tile| map.get_distance(tile, target_tile) + RALLY_RADIUS);
        let is_near_front = |&(tile, _): &_| map.get_distance(tile, target_tile) <= max_distance;
        for &(tile, unit) in group {
            let current_city = analysis
                .own_cities
                .find_nearest(tile, RALLY_RADIUS, is_near_front);
            match current_city.map(|&(city_tile, _)| city_tile).or(front_tile) {
                Some(city_tile) => self.tasks.push(Task::Rally {
                    unit_id: unit.id,
                    cell: map.get_cell(city_tile),
                }),
                None => self.push_hold_task(unit, tile),
            }
        }
    }

    /// Sends `soldiers`, which have no city to attack, toward enemy units. A soldier that is
    /// connected to no enemy unit that it can damage holds its tile.
    fn assign_unit_targets(&mut self, soldiers: &AttackGroup) {
        if soldiers.is_empty() {
            return;
        }
        let (context, analysis) = (self.context, self.analysis);
        let (map, radius) = (context.view.get_map(), context.personality.guard_radius);
        let enemies = analysis
            .armed_enemies
            .iter()
            .chain(analysis.unarmed_enemies.iter());
        let enemies = SpatialIndex::new(map, enemies.copied());
        let mut sector_targets = BTreeMap::new();
        for &(tile, unit) in soldiers {
            let is_valid_target = |&(enemy_tile, enemy): &(Tile, &Unit)| {
                analysis.is_connected(unit, tile, enemy_tile) && context.can_damage(unit, enemy.id)
            };
            if let Some(&(enemy_tile, enemy)) = enemies.find_nearest(tile, radius, is_valid_target)
                && context.has_route(unit, enemy_tile, 2 * radius)
            {
                self.push_pursuit_task(unit, enemy);
                continue;
            }
            let cell = map.get_cell(tile);
            let sector = (
                cell.0.div_euclid(SECTOR_SIZE),
                cell.1.div_euclid(SECTOR_SIZE),
            );
            let (profile, region_tile) = analysis.get_region(unit, tile);
            // With custom matchups, the valid targets depend on the unit's type.
            let type_key = (context.view.get_rules().has_custom_matchups())
                .then(|| unit.type_index.to_usize());
            let find_target = || {
                let nearest = enemies.find_nearest_connected(profile, region_tile)?;
                if type_key.is_none() {
                    return Some(*nearest);
                }
                enemies
                    .find_nearest(tile, u32::MAX, is_valid_target)
                    .copied()
            };
            let target = *sector_targets
                .entry((sector, profile, type_key))
                .or_insert_with(find_target);
            let target_tile = target
                .filter(is_valid_target)
                .map(|(enemy_tile, _)| enemy_tile);
            let goal = target_tile.or_else(|| self.find_withdrawal_goal(unit, tile));
            self.push_hold_task(unit, goal.unwrap_or(tile));
        }
    }

    /// Returns the nearest own city for a soldier that is near an enemy city that it cannot damage,
    /// where it would block the soldiers that can.
    fn find_withdrawal_goal(&self, unit: &Unit, tile: Tile) -> Option<Tile> {
        let mut cities = self.analysis.enemy_cities.iter_within(tile, RALLY_RADIUS);
        let is_blocking = cities.any(|&(_, city_id)| !self.context.can_damage(unit, city_id));
        is_blocking.then(|| self.analysis.find_nearest_own_city(unit, tile))?
    }
}
