//! Selection of the unit types to recruit, and of the cities that recruit them.

use rustc_hash::FxHashMap;

use super::board_analysis::BoardAnalysis;
use super::context::{AiContext, is_soldier};
use super::support_units::is_support;
use super::task::Task;
use crate::combat::{MAX_OPPONENT_COUNT, UnitStats};
use crate::map::Tile;
use crate::rules::{MovementProfile, Rules, UnitTypeIndex};
use crate::view::get_unit_value;
use crate::{Gold, Id};

/// Bounds a turn's recruits, since a city has few spawn tiles.
const MAX_RECRUITS_PER_CITY: usize = 4;

/// Under custom matchups, at least one in this many soldiers must be able to conquer a city.
const SOLDIERS_PER_CONQUEROR: u32 = 4;

/// The player recruits one support unit for this many soldiers.
const SOLDIERS_PER_SUPPORT_UNIT: u32 = 4;

/// The minimum value of a support unit's abilities, as a fraction of its own value.
const MIN_SUPPORT_VALUE: f64 = 1.0 / 3.0;

/// The player's unit counts, including planned recruits.
#[derive(Default)]
struct UnitCounts {
    by_type: Vec<u32>,
    soldiers: u32,
    melee_soldiers: u32,
    conquerors: u32,
    support_units: u32,
    workers: u32,
    founders: u32,
}

impl UnitCounts {
    fn add_unit(&mut self, rules: &Rules, type_index: UnitTypeIndex, stats: &UnitStats) {
        self.by_type[type_index.to_usize()] += 1;
        self.soldiers += u32::from(is_soldier(stats));
        self.melee_soldiers += u32::from(is_soldier(stats) && stats.is_melee());
        self.conquerors += u32::from(is_conqueror(rules, stats));
        self.support_units += u32::from(is_support(rules, stats, std::iter::empty()));
        self.workers += u32::from(stats.has_income());
        self.founders += u32::from(stats.unit_type.founds_city);
    }
}

/// Returns whether a unit is a melee soldier that can damage a city with default stats.
fn is_conqueror(rules: &Rules, stats: &UnitStats) -> bool {
    is_soldier(stats)
        && stats.is_melee()
        && stats.can_damage(rules, &UnitStats::from_city(rules, None))
}

impl<'a> BoardAnalysis<'a> {
    /// Selects recruits until the preferred one is unaffordable. Soldiers are recruited in the most
    /// threatened cities first, and civilians in the least threatened.
    pub fn list_recruit_tasks(&self) -> Vec<Task> {
        let AiContext {
            view,
            player_id,
            personality,
        } = self.context;
        let (rules, gold) = (view.get_rules(), view.expect_player(player_id).gold);
        let min_price = rules
            .units
            .iter()
            .filter_map(|(type_index, _)| view.get_recruit_cost(player_id, type_index))
            .min();
        if !rules.balance.economy || min_price.is_none_or(|price| price > gold) {
            return Vec::new();
        }
        let cities = self.list_cities_by_threat();
        let is_outnumbered = cities
            .first()
            .is_some_and(|&(tile, _)| self.is_outnumbered_at(tile));
        let reserve = if is_outnumbered {
            0
        } else {
            Gold::from(personality.gold_reserve)
        };
        let mut budget = gold.saturating_sub(reserve.max(self.context.get_ransom_reserve()));
        let is_ahead = self.strength_ratio >= personality.invest_margin;

        let (mut counts, mut tasks) = (self.count_units(), Vec::new());
        let opponents = self.list_opponent_types();
        let front_cities = cities
            .iter()
            .cycle()
            .take(cities.len() * MAX_RECRUITS_PER_CITY);
        let mut civilian_count = 0;
        for &(front_tile, front_id) in front_cities {
            let (rear_tile, rear_id) = cities[cities.len() - 1 - civilian_count % cities.len()];
            let soldier_type = self.choose_soldier_type(
                front_tile,
                &counts,
                &opponents,
                is_outnumbered.then_some(budget),
            );
            let prefers_civilian = !is_outnumbered && (is_ahead || soldier_type.is_none());
            let civilian_type = prefers_civilian
                .then(|| self.choose_civilian_type(rear_tile, &counts))
                .flatten();
            let support_type =
                (!is_outnumbered).then(|| self.choose_support_type(front_tile, &counts));
            let soldier_type = support_type.flatten().or(soldier_type);
            let (type_index, city_id) = match (civilian_type, soldier_type) {
                (Some(type_index), _) => {
                    civilian_count += 1;
                    (type_index, rear_id)
                }
                (None, Some(type_index)) => (type_index, front_id),
                (None, None) => continue,
            };
            let price = rules.get_recruit_cost(type_index);
            let Some(remaining) = price.and_then(|price| budget.checked_sub(price)) else {
                break;
            };
            budget = remaining;
            counts.add_unit(rules, type_index, &UnitStats::from_type(rules, type_index));
            let unit_type = rules.units.get_id(type_index).clone();
            tasks.push(Task::Recruit { city_id, unit_type });
        }
        tasks
    }

    fn is_outnumbered_at(&self, city_tile: Tile) -> bool {
        self.sum_enemy_strength(city_tile, self.context.personality.guard_radius) > 0.0
            && self.context.get_local_strength_ratio(city_tile) < 1.0
    }

    /// Returns own cities by descending nearby enemy strength, then ascending distance to an enemy city.
    fn list_cities_by_threat(&self) -> Vec<(Tile, Id)> {
        let mut cities: Vec<(Tile, Id)> = self.own_cities.iter().copied().collect();
        cities.sort_by_cached_key(|&(tile, _)| {
            let strength = self.sum_enemy_strength(tile, self.context.personality.guard_radius);
            (
                std::cmp::Reverse(strength as u64),
                self.find_enemy_city_distance(tile),
            )
        });
        cities
    }

    fn count_units(&self) -> UnitCounts {
        let view = self.context.view;
        let mut counts = UnitCounts {
            by_type: vec![0; view.get_rules().units.len()],
            ..UnitCounts::default()
        };
        for unit in view.iter_units_of(self.context.player_id) {
            counts.add_unit(
                view.get_rules(),
                unit.type_index,
                &view.get_unit_stats(unit),
            );
        }
        counts
    }

    /// Returns the most common armed enemy types with their unit counts, or none if the rules have
    /// no custom matchups.
    fn list_opponent_types(&self) -> Vec<(UnitStats<'a>, u32)> {
        let rules = self.context.view.get_rules();
        if !rules.has_custom_matchups() {
            return Vec::new();
        }
        let mut opponents = Vec::from_iter(
            (rules.units.iter()).map(|(index, _)| (UnitStats::from_type(rules, index), 0)),
        );
        for (_, enemy) in self.armed_enemies.iter() {
            opponents[enemy.type_index.to_usize()].1 += 1;
        }
        opponents.retain(|&(_, count)| count > 0);
        opponents.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        opponents.truncate(MAX_OPPONENT_COUNT);
        opponents
    }

    /// Returns the strength of a recruit at full HP. `opponents` is from [`Self::list_opponent_types`].
    fn estimate_recruit_strength(&self, stats: &UnitStats, opponents: &[(UnitStats, u32)]) -> f64 {
        let rules = self.context.view.get_rules();
        let ability_factor = (1.0 + stats.estimate_type_ability_value(rules)).max(0.0);
        let attack_weight = if stats.is_ranged() {
            self.context.personality.ranged_weight
        } else {
            1.0
        };
        let strength = if !rules.has_custom_matchups() {
            (f64::from(stats.attack * stats.attacks_per_turn) * attack_weight
                + f64::from(stats.defense))
                * f64::from(stats.max_hp)
        } else if opponents.is_empty() {
            stats.estimate_full_strength(rules)
        } else {
            stats.estimate_strength_against(rules, opponents, attack_weight)
        };
        strength * ability_factor
    }

    /// Returns the most cost-effective support type, if the army has too few support units. A type's
    /// score falls with its unit count.
    fn choose_support_type(&self, city_tile: Tile, counts: &UnitCounts) -> Option<UnitTypeIndex> {
        let (view, rules) = (self.context.view, self.context.view.get_rules());
        if rules.abilities.is_empty()
            || counts.support_units >= counts.soldiers / SOLDIERS_PER_SUPPORT_UNIT
        {
            return None;
        }
        let soldier_values = self
            .soldiers
            .iter()
            .map(|(_, unit)| self.context.get_unit_value(unit));
        let mean_soldier_value = soldier_values.sum::<f64>() / self.soldiers.len().max(1) as f64;
        self.find_best_type(|type_index, stats| {
            let is_eligible = is_support(rules, stats, std::iter::empty())
                && view.can_enter_terrain(stats, city_tile);
            let value = is_eligible
                .then(|| stats.estimate_type_ability_value(rules) * mean_soldier_value)?;
            (value >= MIN_SUPPORT_VALUE * get_unit_value(rules, stats))
                .then(|| value / f64::from(1 + counts.by_type[type_index.to_usize()]))
        })
    }

    /// Returns a founder type if the player is below `cities_wanted` and a site exists, or else a
    /// worker type if it is below its target worker count.
    fn choose_civilian_type(&self, city_tile: Tile, counts: &UnitCounts) -> Option<UnitTypeIndex> {
        let AiContext {
            view,
            player_id,
            personality,
        } = self.context;
        let can_enter = |stats: &UnitStats| view.can_enter_terrain(stats, city_tile);
        if view.expect_player(player_id).city_count + counts.founders < personality.cities_wanted
            && let Some(type_index) = self.find_best_type(|_, stats| {
                (stats.unit_type.founds_city && can_enter(stats)).then_some(1.0)
            })
            && self
                .find_city_site(
                    &UnitStats::from_type(view.get_rules(), type_index),
                    city_tile,
                )
                .is_some()
        {
            return Some(type_index);
        }
        let needs_worker = f64::from(counts.workers + 1) <= view.get_target_worker_count(player_id);
        needs_worker.then(|| {
            self.find_best_type(|_, stats| {
                (stats.has_income() && can_enter(stats)).then_some(stats.income.into())
            })
        })?
    }

    /// Returns the most cost-effective soldier type that can reach an enemy from `city_tile`. A type's
    /// score falls with its share of the soldiers, and ranged types need a melee majority. Under
    /// custom matchups it also keeps a share of conquerors, and then, or with `recruitable_types`, it
    /// drops both conditions if no type satisfies them.
    fn choose_soldier_type(
        &self,
        city_tile: Tile,
        counts: &UnitCounts,
        opponents: &[(UnitStats, u32)],
        max_price: Option<Gold>,
    ) -> Option<UnitTypeIndex> {
        let AiContext {
            view,
            player_id,
            personality,
        } = self.context;
        if counts.soldiers
            >= personality.soldiers_per_city * view.expect_player(player_id).city_count
        {
            return None;
        }
        let rules = view.get_rules();
        let mut reachability_cache = FxHashMap::default();
        let mut score_type = |type_index: UnitTypeIndex, stats: &UnitStats| {
            let profile = stats.get_step_profile(rules);
            let is_eligible = is_soldier(stats)
                && max_price.is_none_or(|price| rules.get_recruit_cost(type_index) <= Some(price))
                && *reachability_cache
                    .entry(profile)
                    .or_insert_with(|| self.can_reach_enemy(profile, city_tile));
            let tag_weights = stats
                .unit_type
                .tags
                .iter()
                .filter_map(|tag| personality.recruit_tastes.get(tag));
            let share = f64::from(counts.by_type[type_index.to_usize()])
                / f64::from(counts.soldiers.max(1));
            is_eligible.then(|| {
                self.estimate_recruit_strength(stats, opponents) * tag_weights.product::<f64>()
                    / (1.0 + personality.variety * share)
            })
        };
        let needs_conqueror = rules.has_custom_matchups()
            && !self.enemy_cities.is_empty()
            && SOLDIERS_PER_CONQUEROR * counts.conquerors <= counts.soldiers;
        let balanced_type = self.find_best_type(|type_index, stats| {
            let keeps_balance = (!stats.is_ranged() || 2 * counts.melee_soldiers > counts.soldiers)
                && (!needs_conqueror || is_conqueror(rules, stats));
            keeps_balance.then(|| score_type(type_index, stats))?
        });
        let is_restricted = view.expect_player(player_id).recruitable_types.is_some();
        balanced_type.or_else(|| {
            (rules.has_custom_matchups() || is_restricted)
                .then(|| self.find_best_type(score_type))?
        })
    }

    /// Returns whether a recruit with `profile` at `city_tile` is connected to an enemy unit or city.
    fn can_reach_enemy(&self, profile: MovementProfile, city_tile: Tile) -> bool {
        let exit_tile = self
            .context
            .view
            .get_map()
            .find_exit_tile(profile, city_tile);
        exit_tile.is_some_and(|tile| {
            self.enemy_cities.is_any_connected(profile, tile)
                || self.armed_enemies.is_any_connected(profile, tile)
                || self.unarmed_enemies.is_any_connected(profile, tile)
        })
    }

    /// Returns the first recruitable type with the highest ratio of `score_type` to unit value.
    fn find_best_type(
        &self,
        mut score_type: impl FnMut(UnitTypeIndex, &UnitStats) -> Option<f64>,
    ) -> Option<UnitTypeIndex> {
        let AiContext {
            view, player_id, ..
        } = self.context;
        let rules = view.get_rules();
        let (type_index, _) = rules
            .units
            .iter()
            .filter(|&(type_index, _)| view.get_recruit_cost(player_id, type_index).is_some())
            .filter_map(|(type_index, _)| {
                let stats = UnitStats::from_type(rules, type_index);
                Some((
                    type_index,
                    score_type(type_index, &stats)? / get_unit_value(rules, &stats),
                ))
            })
            .reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        Some(type_index)
    }
}
