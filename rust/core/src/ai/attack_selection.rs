//! Selection of a unit's attack by expected value, from the exact odds.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::NodeBudget;
use super::context::AiContext;
use super::task::Task;
use crate::combat::{AttackPlan, Odds};
use crate::map::Tile;
use crate::rules::{BuiltInStat, EffectStat};
use crate::state::board::Order;
use crate::state::war::{Posture, Unit};
use crate::{Attack, Command, Id, PlayerId};

/// The cap on strength and unit count ratios, since few units can attack one target at a time.
const MAX_ADVANTAGE_RATIO: f64 = 3.0;

/// The minimum fraction of an attack's gain that an action must exceed, so that armies also attack
/// when the trades are even.
const MIN_GAIN_FRACTION: f64 = 0.5;

/// The factor on `caution` while the team only has to survive.
const DEFENSIVE_CAUTION_FACTOR: f64 = 2.0;

/// An attack with a positive score.
pub(super) struct SelectedAttack {
    pub from: Tile,
    pub target_id: Id,
    /// Its gain in gold without the factors for aggression, for comparison with an action.
    pub value: f64,
}

/// The expected result of an attack, in gold.
struct AttackScore {
    gain: f64,
    /// The loss multiplied by `caution`.
    cost: f64,
    /// The gain, weighted for aggression, minus the cost.
    total: f64,
}

impl AiContext<'_> {
    /// Returns the tasks of the units with an action, or with an enemy in threat range. Units with
    /// an action are first, and then ranged units, so that melee units attack with their buffs and
    /// against damaged targets.
    pub fn list_attack_tasks(&self) -> Vec<Task> {
        let view = self.view;
        let has_attack_order = |unit: &Unit| {
            matches!(
                view.find_order(unit.id),
                Some(Order::QueueAttack { .. } | Order::AutoEngage { .. } | Order::Guard { .. })
            )
        };
        let mut tasks = Vec::new();
        for unit in view.iter_units_of(self.player_id) {
            let (stats, unit_id, has_action) =
                (view.get_unit_stats(unit), unit.id, view.has_action(unit));
            if !(stats.can_attack() || has_action)
                || view.check_can_act(unit).is_err()
                || view.find_carrier_id(unit_id).is_some()
            {
                continue;
            }
            let has_target = stats.can_attack() && self.iter_target_tiles(unit).next().is_some();
            if (has_action || has_target) && !has_attack_order(unit) {
                let key = (!has_action, !stats.is_ranged());
                tasks.extend(has_action.then_some((key, Task::SelectAction { unit_id })));
                tasks.extend(has_target.then_some((key, Task::SelectAttack { unit_id })));
            }
        }
        tasks.sort_by_key(|&(key, _)| key);
        tasks.into_iter().map(|(_, task)| task).collect()
    }

    /// Returns the attack with the highest positive score.
    pub fn find_best_attack(&self, unit: &Unit, budget: &mut NodeBudget) -> Option<SelectedAttack> {
        self.view.check_has_attack(unit).ok()?;
        let (view, origins) = (self.view, self.list_attack_origins(unit));
        let (mut best_attack, mut best_score) = (None, 0.0);
        for tile in self
            .iter_target_tiles(unit)
            .take_while(|_| budget.try_consume_node())
        {
            let Some(target_id) = view.find_defender(self.player_id, tile) else {
                continue;
            };
            for from in self.list_candidate_origins(unit, &origins, target_id) {
                if let Ok(plan) =
                    view.plan_attack_from(&Attack::new(unit.id, target_id), Some(from))
                    && let Some(score) = self.score_plan(unit, &plan, from, tile)
                    && score.total > best_score
                    && self.is_posture_acceptable(&plan)
                {
                    let value = (score.gain - score.cost).max(score.gain * MIN_GAIN_FRACTION);
                    (best_attack, best_score) = (
                        Some(SelectedAttack {
                            from,
                            target_id,
                            value,
                        }),
                        score.total,
                    );
                }
            }
        }
        best_attack
    }

    pub fn build_attack(&self, unit_id: Id, target_id: Id) -> Option<Command> {
        let attack = Attack::new(unit_id, target_id);
        let plan = self.view.plan_attack_from(&attack, None).ok()?;
        let posture = self.view.choose_ai_posture(&plan);
        Some(Command::Attack(attack.with_posture(posture)))
    }

    /// Returns whether `unit` may still move or attack after one more attack or action.
    pub fn can_act_after_attack(&self, unit: &Unit) -> bool {
        self.view.get_attacks_left(unit) > 1
            || self.view.get_unit_stats(unit).move_after_attack
            || !self.view.get_rules().balance.capture_ends_turn
    }

    /// Returns the sum of the moves and attacks that `unit` has left.
    pub fn get_allowance(&self, unit: &Unit) -> u32 {
        u32::from(self.view.expect_placement(unit.id).moves_left) + self.view.get_attacks_left(unit)
    }

    /// Returns whether any ability changes `range` or `min_range`.
    fn has_range_effects(&self) -> bool {
        let abilities = &self.view.get_rules().get_compiled_abilities().entries;
        let mut effects = abilities.iter().flat_map(|ability| &ability.effects);
        effects.any(|effect| {
            matches!(
                effect.stat,
                EffectStat::BuiltIn(BuiltInStat::Range | BuiltInStat::MinRange)
            )
        })
    }

    /// Iterates over a superset of the enemy and neutral tiles that `unit` can attack this turn.
    fn iter_target_tiles(&self, unit: &Unit) -> impl Iterator<Item = Tile> {
        let (view, placement) = (self.view, self.view.expect_placement(unit.id));
        let stats = view.get_unit_stats(unit);
        let mut radius = self.get_threat_range(&stats);
        if placement.attacks.has_attacked || u32::from(placement.moves_left) > stats.movement {
            radius = u32::from(placement.moves_left) + stats.range;
        }
        if self.has_range_effects() {
            let get_reach = |tile| {
                self.get_distance(placement.tile, tile)
                    + view.get_relocated_stats(unit, Some((unit.id, tile))).range
            };
            radius = self
                .list_attack_origins(unit)
                .into_iter()
                .map(get_reach)
                .fold(radius, u32::max);
        }
        view.iter_occupied_within(placement.tile, radius)
            .filter_map(|(tile, owner)| self.can_conquer(owner).then_some(tile))
    }

    /// Returns the tile of `unit`, and then those that it can reach with an attack or action left, by
    /// move cost. It does not leave an outnumbered city or an objective cell.
    pub fn list_attack_origins(&self, unit: &Unit) -> SmallVec<Tile, 32> {
        let placement = self.view.expect_placement(unit.id);
        let mut origins = SmallVec::from([placement.tile]);
        if self.must_stay(unit) {
            return origins;
        }
        let (view, moves_left) = (self.view, u32::from(placement.moves_left));
        let needs_move = !view.can_attack_after_move(unit, moves_left);
        let reachable =
            view.find_tiles_within_moves(unit, moves_left.saturating_sub(needs_move.into()));
        let has_stat_effects = view.get_rules().get_compiled_abilities().has_stat_effects;
        let allows_attack = |tile| {
            !has_stat_effects
                || view
                    .get_relocated_stats(unit, Some((unit.id, tile)))
                    .attacks_per_turn
                    > 0
        };
        let tiles = reachable
            .iter()
            .filter(|&(_, cost)| !needs_move || cost < moves_left)
            .map(|(tile, _)| tile);
        // Entering a foreign city conquers it, which takes all of the unit's moves.
        let is_foreign_city = |tile| self.has_city(tile) && !self.is_friendly_tile(tile);
        origins.extend(tiles.filter(|&tile| {
            view.can_stop(unit, tile) && allows_attack(tile) && !is_foreign_city(tile)
        }));
        origins
    }

    /// Returns the origins to evaluate, in order of preference: the maximum distance, or the minimum
    /// if the target can be captured, and then the highest terrain defense. With abilities it
    /// returns all that may be in range. With custom matchups it returns the unit's tile and one origin
    /// per distance and terrain, and otherwise only the first.
    fn list_candidate_origins(
        &self,
        unit: &Unit,
        origins: &[Tile],
        target_id: Id,
    ) -> SmallVec<Tile, 8> {
        let (view, target_tile) = (self.view, self.view.expect_tile(target_id));
        let (map, rules, stats) = (view.get_map(), view.get_rules(), view.get_unit_stats(unit));
        let is_capturable = (view.get_occupants(target_tile).iter_ids().next())
            .and_then(|id| view.find_unit(id))
            .is_some_and(|target| view.get_unit_stats(target).unit_type.capturable);
        let has_city = self.has_defending_city(target_tile);
        let can_conquer = has_city && view.can_conquer_city(unit, target_tile);
        // An ability can change the ranges on another tile. Planning the attack checks them.
        let (min_range, max_range) = match self.has_range_effects() {
            true => (1, u32::MAX),
            false => (stats.min_range, stats.range),
        };
        let allowed_distances = if can_conquer && self.is_mission_target(unit, target_id) {
            1..=1
        } else if has_city && view.get_siege_distances(unit, target_id).get_max() > 1 {
            // The adjacent tiles are left to the units that can conquer the city.
            min_range.max(2)..=max_range
        } else {
            min_range..=max_range
        };
        let get_distance = |tile| map.get_distance(tile, target_tile);
        let get_preference = |&tile: &Tile| {
            let distance_penalty = if is_capturable || can_conquer {
                get_distance(tile)
            } else {
                stats.range.saturating_sub(get_distance(tile))
            };
            (
                distance_penalty,
                -rules.terrain[map.get_terrain(tile)].get_defense_percent(stats.unit_type),
            )
        };
        let in_range = (origins.iter().copied())
            .filter(|&tile| allowed_distances.contains(&get_distance(tile)));
        if !rules.has_custom_matchups() && rules.abilities.is_empty() {
            return in_range.min_by_key(get_preference).into_iter().collect();
        }
        let (unit_tile, mut seen_keys) = (view.expect_tile(unit.id), BTreeSet::new());
        let mut candidates = SmallVec::from_iter(in_range.filter(|&tile| {
            !rules.abilities.is_empty()
                || seen_keys.insert((
                    tile == unit_tile,
                    get_distance(tile),
                    map.get_terrain(tile).to_usize(),
                ))
        }));
        candidates.sort_by_key(get_preference);
        candidates
    }

    fn is_mission_target(&self, unit: &Unit, target_id: Id) -> bool {
        (self.view.find_mission(unit.id)).is_some_and(|mission| mission.city_id == target_id)
    }

    /// Returns false if `plan` can only destroy its target, and either a stored posture forbids that
    /// or the target is unarmed, is no objective and scores higher alive.
    fn is_posture_acceptable(&self, plan: &AttackPlan) -> bool {
        if plan.get_allowed_postures() != [Posture::Destroy] || !plan.combat.can_defeat_defender() {
            return true;
        }
        let scores = self.view.score_plan_postures(plan);
        let defender = self.view.find_unit(plan.defender_id);
        let is_armed = defender.is_some_and(|unit| self.view.get_unit_stats(unit).can_attack());
        let prefers_destroy =
            plan.posture == Posture::Destroy || scores.destroy >= scores.capture.max(scores.ransom);
        scores.chosen == Posture::Destroy
            && (prefers_destroy || is_armed || self.defeats_target_unit(plan))
    }

    /// Scores `plan`, an attack from `from`, with its triggers and the terrain abilities of `from`.
    /// It returns `None` if an objective forbids the attack.
    fn score_plan(
        &self,
        unit: &Unit,
        plan: &AttackPlan,
        from: Tile,
        target_tile: Tile,
    ) -> Option<AttackScore> {
        let odds = plan.combat.compute_odds();
        let objective_gain = self.score_objectives(unit, plan, &odds, from)?;
        let mut score = self.score_attack(unit, plan, &odds, target_tile);
        score.gain += objective_gain;
        score.total += objective_gain;
        if !self.view.get_rules().abilities.is_empty() {
            let trigger_gain = self.score_triggers(plan, &odds, from);
            score.gain += trigger_gain;
            score.total += trigger_gain;
            // Better terrain alone is no reason to attack.
            if score.total > 0.0 {
                score.total += self.score_terrain_abilities(unit, from)
                    - self.score_terrain_abilities(unit, self.view.expect_tile(unit.id));
            }
        }
        Some(score)
    }

    /// Scores the HP, deaths and captures of `plan`.
    fn score_attack(
        &self,
        unit: &Unit,
        plan: &AttackPlan,
        odds: &Odds,
        target_tile: Tile,
    ) -> AttackScore {
        let AiContext {
            view,
            player_id,
            personality,
        } = *self;
        let hp = plan.combat.get_hp();
        let (win_chance, death_chance) =
            (odds.defender.falls_chance(), odds.attacker.falls_chance());
        let mut damage_dealt = f64::from(hp.defender) - odds.defender.get_mean_hp();
        if odds
            .defender
            .iter_chances()
            .all(|(hp_left, _)| hp_left >= hp.defender)
        {
            // A rounding error in the mean must not make a harmless attack score above 0.
            damage_dealt = damage_dealt.min(0.0);
        }
        let damage_taken = f64::from(hp.attacker) - odds.attacker.get_mean_hp();
        let get_damage_value = |unit: &Unit, damage: f64, defeat_chance: f64| {
            let hp_fraction = damage / f64::from(view.get_unit_stats(unit).max_hp);
            // `capture_gain` includes the cargo that can be captured.
            let cargo_ids = view
                .list_cargo_ids(unit.id)
                .into_iter()
                .filter(|id| !plan.capturable_ids.contains(id));
            self.get_unit_value(unit) * (hp_fraction + defeat_chance * personality.kill_bonus)
                + self.sum_unit_values(cargo_ids) * hp_fraction.max(defeat_chance)
        };
        let held_ids = view.iter_offers_held_by(unit.id).map(|offer| offer.unit_id);
        let loss = get_damage_value(unit, damage_taken, death_chance)
            + death_chance * self.sum_unit_values(held_ids);
        let caution_factor = if self.is_defensive() {
            DEFENSIVE_CAUTION_FACTOR
        } else {
            1.0
        };
        let cost = loss * personality.caution * caution_factor;
        let capture_gain = win_chance * self.sum_unit_values(plan.capturable_ids.iter().copied());

        let Some(defender) = view.find_unit(plan.defender_id) else {
            let unit_value = self.get_unit_value(unit);
            let is_mission_target = self.is_mission_target(unit, plan.defender_id);
            let mut gain = unit_value * personality.city_value * win_chance + capture_gain;
            if is_mission_target || plan.is_ranged() {
                gain += unit_value * (damage_dealt / f64::from(plan.combat.get_max_hp().defender));
            }
            let mut total = gain - cost;
            // The mission would attack regardless; attacking here lets the AI choose the posture.
            if is_mission_target {
                total = total.max(f64::MIN_POSITIVE);
            }
            return AttackScore { gain, cost, total };
        };
        let rescuable_ids = (view.iter_offers_held_by(defender.id))
            .filter(|offer| self.is_friendly(offer.owner))
            .map(|offer| offer.unit_id);
        // The city does not defend, so defeating its occupant opens it to conquest.
        let city_gain = f64::from(self.has_city(target_tile))
            * self.get_unit_value(unit)
            * personality.city_value
            * win_chance;
        let gain = get_damage_value(defender, damage_dealt, win_chance)
            + self.sum_unit_values(rescuable_ids) * damage_dealt / f64::from(hp.defender)
            + capture_gain
            + city_gain;
        if loss == 0.0 {
            return AttackScore {
                gain,
                cost,
                total: gain,
            };
        }
        let strength_ratio = self
            .get_local_strength_ratio(target_tile)
            .min(MAX_ADVANTAGE_RATIO);
        let support_factor = 1.0 + personality.numbers_weight * (strength_ratio - 1.0);
        let count_units = |owner: PlayerId| {
            let counts = view
                .iter_side_ids(owner)
                .map(|id| view.expect_player(id).unit_count);
            f64::from(counts.sum::<u32>())
        };
        // An equal trade benefits the team with more units.
        let unit_count_ratio =
            (count_units(player_id) / count_units(defender.owner)).clamp(1.0, MAX_ADVANTAGE_RATIO);
        let total =
            gain * support_factor * unit_count_ratio * self.get_aggression_factor(unit) - cost;
        AttackScore { gain, cost, total }
    }

    pub fn sum_unit_values(&self, unit_ids: impl Iterator<Item = Id>) -> f64 {
        let view = self.view;
        unit_ids
            .map(|unit_id| self.get_unit_value(view.expect_unit(unit_id)))
            .sum()
    }
}
