//! Estimates the value of an ability as a fraction of a unit's value, from hypothetical combats in
//! several situations. Results are cached in the rules.

use super::strength_estimate::{
    DEALT_OFFSET, TAKEN_OFFSET, compute_best_losses, sample_armed_types,
};
use super::{ActiveAbilities, Adjustments, CombatSide, FormulaEvaluator, Pair, Side, UnitStats};
use crate::rules::{AbilityIndex, Affects, BuiltInStat, CompiledImpact, Rules, TriggerEvent};

/// The number of turns in combat over which an ability is valued.
const HORIZON_TURNS: u32 = 3;
/// Bounds the cost of one estimate under rules with many unit types.
const OPPONENT_COUNT: usize = 8;
/// The assumed number of units that an aura or an area affects.
const AREA_UNIT_COUNT: f64 = 2.0;
/// The assumed number of a unit's kills within `HORIZON_TURNS`.
const KILL_COUNT: f64 = 0.75;
/// The assumed chance that a target holds the ability that an impact removes.
const REMOVAL_CHANCE: f64 = 0.25;
/// The fraction of an action's value that an armed unit gains, since it replaces an attack.
const ARMED_ACTION_WEIGHT: f64 = 0.5;
/// The value of a unit in gold, for converting amounts of gold.
const TYPICAL_UNIT_COST: f64 = 20.0;

/// The relative strength per point of each stat that the odds of one combat do not reflect.
const STAT_WEIGHTS: [(BuiltInStat, f64); 6] = [
    (BuiltInStat::Movement, 0.06),
    (BuiltInStat::Range, 0.2),
    (BuiltInStat::MoveAfterAttack, 0.1),
    (BuiltInStat::IgnoresZoneOfControl, 0.03),
    (BuiltInStat::Heal, 0.005),
    (
        BuiltInStat::Income,
        HORIZON_TURNS as f64 / TYPICAL_UNIT_COST,
    ),
];

/// The circumstances of a hypothetical combat, which the conditions of abilities read.
struct Situation {
    hp_percent: u32,
    opponent_hp_percent: u32,
    has_moved: bool,
    adjacent_allies: u8,
}

#[rustfmt::skip]
const SITUATIONS: [Situation; 4] = [
    Situation { hp_percent: 100, opponent_hp_percent: 100, has_moved: false, adjacent_allies: 0 },
    Situation { hp_percent: 100, opponent_hp_percent: 50, has_moved: true, adjacent_allies: 1 },
    Situation { hp_percent: 45, opponent_hp_percent: 100, has_moved: true, adjacent_allies: 2 },
    Situation { hp_percent: 70, opponent_hp_percent: 25, has_moved: false, adjacent_allies: 1 },
];

/// Returns the fraction of an ability's value that applies for a duration of `turns`; 1 for `None`.
pub(crate) fn get_duration_weight(turns: Option<u32>) -> f64 {
    f64::from(turns.unwrap_or(HORIZON_TURNS).min(HORIZON_TURNS)) / f64::from(HORIZON_TURNS)
}

impl UnitStats<'_> {
    /// Returns the value of `ability` to a unit that also holds its type's abilities and `added`.
    /// It is negative for a harmful ability.
    pub(crate) fn estimate_ability_value(
        &self,
        rules: &Rules,
        added: &[AbilityIndex],
        ability: AbilityIndex,
    ) -> f64 {
        self.estimate_holder_gain(rules, added, ability)
            + self.estimate_indirect_value(rules, ability, true)
    }

    /// Returns the value of the auras, actions and triggers of its type's abilities, except for
    /// what the odds of its own combats include.
    pub(crate) fn estimate_type_ability_value(&self, rules: &Rules) -> f64 {
        let abilities = self.collect_type_abilities(rules);
        (abilities.held.iter())
            .map(|&ability| self.estimate_indirect_value(rules, ability, true))
            .sum()
    }

    /// Returns the relative change of the holder's own strength, from -1 to 1.
    fn estimate_holder_gain(
        &self,
        rules: &Rules,
        added: &[AbilityIndex],
        ability: AbilityIndex,
    ) -> f64 {
        let estimate = |abilities: Vec<AbilityIndex>| {
            let key = (self.create_key(), abilities.clone());
            rules.holder_memo.get_or_compute(key, || {
                let mut active = self.collect_type_abilities(rules);
                active.add_held(abilities);
                self.compute_mean_strength(rules, &active)
            })
        };
        let extended = [added, &[ability]].concat();
        (estimate(extended) / estimate(added.to_vec()) - 1.0).min(1.0)
    }

    /// Returns the value of the auras, triggers and action of `ability`. The abilities that they add
    /// or remove count only if `includes_nested`, which bounds the recursion.
    fn estimate_indirect_value(
        &self,
        rules: &Rules,
        ability: AbilityIndex,
        includes_nested: bool,
    ) -> f64 {
        let key = (self.create_key(), ability, includes_nested);
        rules.ability_memo.get_or_compute(key, || {
            let abilities = self.collect_type_abilities(rules);
            let impact_value = self.compute_mean(rules, &abilities, |sides| {
                [sum_impact_values(rules, sides, ability, includes_nested)]
            });
            impact_value[0] + compute_aura_value(rules, ability)
        })
    }

    /// Returns a strength that is comparable only between sets of `abilities` of this unit.
    fn compute_mean_strength(&self, rules: &Rules, abilities: &ActiveAbilities) -> f64 {
        let [dealt, taken, stat_factor] = self.compute_mean(rules, abilities, |sides| {
            let (own, opponent) = (sides.attacker, sides.defender);
            let stats = Adjustments::from_side(rules, &own, 1).adjust_stats(rules, own.stats);
            let attacking = match stats.can_attack() {
                true => compute_best_losses(rules, sides),
                false => [0.0; 2],
            };
            let swapped = Pair {
                attacker: opponent,
                defender: own,
            };
            let defending = compute_best_losses(rules, swapped);
            let factors = STAT_WEIGHTS
                .map(|(stat, weight)| 1.0 + weight * stats.get_built_in_stat(rules, stat) as f64);
            [
                attacking[1] * f64::from(stats.attacks_per_turn) + defending[0],
                attacking[0] * f64::from(stats.attacks_per_turn.max(1)).sqrt() + defending[1],
                factors.iter().product(),
            ]
        });
        let ratio = (dealt.max(0.0) + DEALT_OFFSET) / (taken.max(0.0) + TAKEN_OFFSET);
        ratio.sqrt() * stat_factor
    }

    /// Returns the means of `measure` over the sampled opponents, situations and terrains. This
    /// unit is the attacker. With no armed type, its opponent is a unit like itself.
    fn compute_mean<const N: usize>(
        &self,
        rules: &Rules,
        abilities: &ActiveAbilities,
        measure: impl Fn(Pair<CombatSide>) -> [f64; N],
    ) -> [f64; N] {
        let mut opponents = sample_armed_types(rules, OPPONENT_COUNT);
        opponents.extend(opponents.is_empty().then_some(*self));
        let mut sums = [0.0; N];
        for (opponent_index, opponent) in opponents.iter().enumerate() {
            let opponent_abilities = opponent.collect_type_abilities(rules);
            for (index, situation) in SITUATIONS.iter().enumerate() {
                let mut sides = Pair {
                    attacker: self.create_side(rules, abilities),
                    defender: opponent.create_side(rules, &opponent_abilities),
                };
                let terrain_index = opponent_index + index;
                vary_side(
                    rules,
                    &mut sides.attacker,
                    situation.hp_percent,
                    terrain_index,
                );
                vary_side(
                    rules,
                    &mut sides.defender,
                    situation.opponent_hp_percent,
                    terrain_index + index / 2,
                );
                sides.attacker.has_moved = situation.has_moved;
                sides.attacker.adjacent_allies = situation.adjacent_allies;
                for (sum, value) in sums.iter_mut().zip(measure(sides)) {
                    *sum += value;
                }
            }
        }
        sums.map(|sum| sum / (opponents.len() * SITUATIONS.len()) as f64)
    }
}

/// Sets the HP of `side`, and its terrain. `terrain_index` wraps around those that it can enter.
fn vary_side<'a>(
    rules: &'a Rules,
    side: &mut CombatSide<'a>,
    hp_percent: u32,
    terrain_index: usize,
) {
    let unit_type = side.stats.unit_type;
    let terrains = Vec::from_iter((rules.terrain.iter().map(|(_, terrain)| terrain)).filter(
        |terrain| terrain.has_domain_of(unit_type) && terrain.get_move_cost(unit_type).is_some(),
    ));
    side.terrain = (terrain_index.checked_rem(terrains.len())).map(|index| terrains[index]);
    side.hp = (side.hp * hp_percent).div_ceil(100);
    side.adjacent_enemies = 1;
}

/// Returns what the auras of `ability` add to typical allies, plus what they remove from enemies.
fn compute_aura_value(rules: &Rules, ability: AbilityIndex) -> f64 {
    let effects = &rules.get_compiled_abilities()[ability].effects;
    let compute_gain = |affects: Affects| {
        let auras = || effects.iter().filter(|effect| effect.affects == affects);
        if auras().next().is_none() {
            return 0.0;
        }
        let types = sample_armed_types(rules, OPPONENT_COUNT / 2);
        let gains = types.iter().map(|stats| {
            let mut abilities = stats.collect_type_abilities(rules);
            let base = stats.compute_mean_strength(rules, &abilities);
            auras().for_each(|effect| abilities.add_aura(effect));
            (stats.compute_mean_strength(rules, &abilities) / base - 1.0).min(1.0)
        });
        gains.sum::<f64>() / types.len().max(1) as f64
    };
    AREA_UNIT_COUNT * (compute_gain(Affects::Allies) - compute_gain(Affects::Enemies))
}

/// Returns the value of the triggers and the action of `ability` to `sides.attacker`, within `HORIZON_TURNS`.
fn sum_impact_values(
    rules: &Rules,
    sides: Pair<CombatSide>,
    ability: AbilityIndex,
    includes_nested: bool,
) -> f64 {
    let evaluator =
        FormulaEvaluator::for_abilities(rules, Pair::from_fn(|side| &sides[side]), 1, 1);
    // The benefit to the affected units, whoever owns them.
    let get_benefit = |impact: &CompiledImpact, includes_hp: bool| {
        let Some(amounts) = evaluator.evaluate_impact(impact, Side::Attacker) else {
            return 0.0;
        };
        let target = match impact.affects {
            Affects::Holder => sides.attacker.stats,
            _ => sides.defender.stats,
        };
        let get_nested_value = |ability: Option<AbilityIndex>| {
            ability.filter(|_| includes_nested).map_or(0.0, |ability| {
                target.estimate_holder_gain(rules, &[], ability)
                    + target.estimate_indirect_value(rules, ability, false)
            })
        };
        let hp_change =
            (f64::from(amounts.heal) - f64::from(amounts.damage)) / f64::from(target.max_hp);
        let benefit = f64::from(includes_hp) * hp_change.clamp(-1.0, 0.5)
            + amounts.gold as f64 / TYPICAL_UNIT_COST
            + get_nested_value(impact.add_ability) * get_duration_weight(impact.get_duration())
            - get_nested_value(impact.remove_ability) * REMOVAL_CHANCE;
        benefit
            * if impact.radius > 0 {
                AREA_UNIT_COUNT
            } else {
                1.0
            }
    };
    let get_sign = |affects| match affects {
        Affects::Holder | Affects::Allies => 1.0,
        Affects::Opponent | Affects::Enemies => -1.0,
        Affects::All => 0.0,
    };
    let (compiled, horizon) = (
        &rules.get_compiled_abilities()[ability],
        f64::from(HORIZON_TURNS),
    );
    let is_armed = sides.attacker.stats.can_attack();
    let trigger_values = compiled.triggers.iter().map(|trigger| {
        let count = match trigger.on {
            TriggerEvent::TurnStart => horizon,
            TriggerEvent::Hit => horizon * f64::from(is_armed),
            TriggerEvent::Kill => KILL_COUNT * f64::from(is_armed),
        };
        // The odds include the HP changes of a combat's two sides.
        let includes_hp = trigger.on == TriggerEvent::TurnStart || trigger.impact.affects.is_area();
        count * get_sign(trigger.impact.affects) * get_benefit(&trigger.impact, includes_hp)
    });
    let action = compiled
        .action
        .as_ref()
        .zip(rules.abilities[ability].action.as_ref());
    let action_value = action.map_or(0.0, |(impact, action)| {
        let benefit = get_benefit(impact, true);
        // The user chooses the cell, and never has to use the action.
        let value = match impact.affects {
            Affects::All => benefit.abs(),
            affects => (get_sign(affects) * benefit).max(0.0),
        };
        let use_count = (horizon / f64::from(action.cooldown.max(1))).max(1.0);
        value * use_count * if is_armed { ARMED_ACTION_WEIGHT } else { 1.0 }
    });
    trigger_values.sum::<f64>() + action_value
}
