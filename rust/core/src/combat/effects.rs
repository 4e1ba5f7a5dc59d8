//! The abilities that apply to a unit, and how their effects change its stats.

use smallvec::SmallVec;

use super::evaluator::FormulaEvaluator;
use super::modifiers::MAX_PERCENT;
use super::{CombatContext, CombatSide, Pair, Side, UnitStats};
use crate::rules::{
    AbilityIndex, Affects, BuiltInStat, CompiledEffect, EffectStat, MAX_CUSTOM_STAT, RuleFormula,
    Rules,
};

pub(super) static NO_ABILITIES: ActiveAbilities = ActiveAbilities {
    held: SmallVec::new(),
    auras: SmallVec::new(),
};

/// The abilities that a unit holds, and the auras that reach it. Neither has duplicates, so no
/// ability stacks with itself.
#[derive(Default)]
pub(crate) struct ActiveAbilities<'a> {
    pub held: SmallVec<AbilityIndex, 16>,
    pub auras: SmallVec<&'a CompiledEffect, 4>,
}

/// The combined effects on one stat.
#[derive(Clone, Copy, Default)]
pub(crate) struct StatAdjustment {
    set: Option<i64>,
    add: i64,
    percent: i64,
}

/// The evaluated effects on one unit.
#[derive(Default)]
pub(crate) struct Adjustments<'a> {
    stats: SmallVec<(&'a EffectStat, StatAdjustment), 4>,
    /// The `strength` percentage of each ability.
    pub(super) strength_rows: SmallVec<(AbilityIndex, i32), 8>,
}

impl<'a> ActiveAbilities<'a> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.held.is_empty() && self.auras.is_empty()
    }

    /// Returns the abilities of a unit that holds only `held`.
    pub fn from_held(held: impl IntoIterator<Item = AbilityIndex>) -> Self {
        let mut abilities = Self::default();
        abilities.add_held(held);
        abilities
    }

    pub fn add_held(&mut self, held: impl IntoIterator<Item = AbilityIndex>) {
        for index in held {
            if !self.held.contains(&index) {
                self.held.push(index);
            }
        }
    }

    pub fn add_aura(&mut self, effect: &'a CompiledEffect) {
        if !self.auras.iter().any(|&other| std::ptr::eq(other, effect)) {
            self.auras.push(effect);
        }
    }

    pub fn iter_held_effects(&self, rules: &'a Rules) -> impl Iterator<Item = &'a CompiledEffect> {
        let compiled = rules.get_compiled_abilities();
        self.held
            .iter()
            .flat_map(move |&index| &compiled[index].effects)
    }

    /// Iterates over the effects on the unit itself, except those on `max_hp`, which its base stats include.
    fn iter_own_effects(&self, rules: &'a Rules) -> impl Iterator<Item = &'a CompiledEffect> {
        self.iter_held_effects(rules)
            .filter(|effect| effect.affects == Affects::Holder && !effect.changes_max_hp())
            .chain(self.auras.iter().copied())
    }

    /// Returns the maximum HP of a unit whose own stat is `base`.
    pub fn get_max_hp(&self, rules: &'a Rules, base: u32) -> u32 {
        let mut adjustment = StatAdjustment::default();
        for effect in self
            .iter_held_effects(rules)
            .filter(|effect| effect.changes_max_hp())
        {
            adjustment.add_effect(effect, |formula| formula.get_constant().unwrap_or(0));
        }
        adjustment.apply_to(&EffectStat::BuiltIn(BuiltInStat::MaxHp), base.into()) as u32
    }
}

impl StatAdjustment {
    fn add_effect(&mut self, effect: &CompiledEffect, evaluate: impl Fn(&RuleFormula) -> i64) {
        self.set = effect.set.iter().map(&evaluate).chain(self.set).min();
        self.add = self.add.saturating_add(evaluate(&effect.add));
        self.percent = self.percent.saturating_add(evaluate(&effect.percent));
    }

    /// The result is truncated, and clamped to the valid range of `stat`.
    fn apply_to(self, stat: &EffectStat, base: i64) -> i64 {
        let range = match stat {
            EffectStat::BuiltIn(stat) => stat.get_valid_range(),
            EffectStat::Strength | EffectStat::Custom(_) => -MAX_CUSTOM_STAT..=MAX_CUSTOM_STAT,
        };
        let sum = self.set.unwrap_or(base).saturating_add(self.add);
        let value = sum.saturating_mul(self.percent.saturating_add(100).max(0)) / 100;
        value.clamp((*range.start()).into(), (*range.end()).into())
    }
}

impl<'a> Adjustments<'a> {
    /// Evaluates the effects that apply to `side` outside combat.
    pub fn from_side(rules: &'a Rules, side: &CombatSide<'a>, turn: u32) -> Self {
        let evaluator = FormulaEvaluator::for_abilities(rules, Pair::from_fn(|_| side), 0, turn);
        let effects = side.abilities.iter_own_effects(rules);
        Self::from_effects(
            effects.filter(|effect| !effect.is_combat_only),
            &evaluator,
            Side::Attacker,
        )
    }

    fn from_effects(
        effects: impl Iterator<Item = &'a CompiledEffect>,
        evaluator: &FormulaEvaluator,
        side: Side,
    ) -> Self {
        let evaluate = |formula: &_| evaluator.evaluate_formula(formula, side);
        let mut adjustments = Self::default();
        for effect in effects.filter(|effect| evaluate(&effect.when) != 0) {
            if effect.stat == EffectStat::Strength {
                let total = get_or_insert(&mut adjustments.strength_rows, effect.ability);
                let sum = evaluate(&effect.percent).saturating_add((*total).into());
                *total = sum.clamp(-MAX_PERCENT, MAX_PERCENT) as i32;
            } else {
                get_or_insert(&mut adjustments.stats, &effect.stat).add_effect(effect, evaluate);
            }
        }
        adjustments
    }

    /// Returns the value of the stat that satisfies `is_stat`, whose value without effects is `base`.
    pub fn adjust_value(&self, is_stat: impl Fn(&EffectStat) -> bool, base: i64) -> i64 {
        let entry = self.stats.iter().find(|(stat, _)| is_stat(stat));
        entry.map_or(base, |(stat, adjustment)| adjustment.apply_to(stat, base))
    }

    pub fn adjust_stats<'s>(&self, rules: &Rules, base: UnitStats<'s>) -> UnitStats<'s> {
        let mut stats = base;
        for &(stat, adjustment) in &self.stats {
            if let EffectStat::BuiltIn(built_in) = *stat {
                let value = adjustment.apply_to(stat, base.get_built_in_stat(rules, built_in));
                stats.block.set_stat(built_in, value as u32);
            }
        }
        stats
    }
}

fn get_or_insert<K: PartialEq, V: Default, const N: usize>(
    entries: &mut SmallVec<(K, V), N>,
    key: K,
) -> &mut V {
    let index = entries
        .iter()
        .position(|(other, _)| *other == key)
        .unwrap_or_else(|| {
            entries.push((key, V::default()));
            entries.len() - 1
        });
    &mut entries[index].1
}

impl<'a> CombatSide<'a> {
    /// Returns this side with the stats that `adjustments` give it.
    pub fn with_adjustments(self, rules: &Rules, adjustments: &'a Adjustments<'a>) -> Self {
        Self {
            stats: adjustments.adjust_stats(rules, self.stats),
            adjustments: Some(adjustments),
            ..self
        }
    }
}

impl CombatContext<'_> {
    /// Calls `run` with both sides' effects applied. Their formulas read the stats without effects,
    /// so the result does not depend on any order.
    #[inline(always)]
    pub(super) fn with_effects<R>(&self, run: impl FnOnce(&CombatContext) -> R) -> R {
        let (adjustments, adjusted);
        let Pair { attacker, defender } = &self.sides;
        let context = if attacker.abilities.is_empty() && defender.abilities.is_empty() {
            self
        } else {
            adjustments = self.evaluate_effects();
            let adjust_side =
                |side| self.sides[side].with_adjustments(self.rules, &adjustments[side]);
            adjusted = CombatContext {
                sides: Pair::from_fn(adjust_side),
                ..*self
            };
            &adjusted
        };
        run(context)
    }

    #[inline(never)]
    fn evaluate_effects(&self) -> Pair<Adjustments<'_>> {
        let evaluator = self.create_ability_evaluator();
        Pair::from_fn(|side| {
            let opposing = self.sides[side.get_opposite()]
                .abilities
                .iter_held_effects(self.rules);
            let received = opposing
                .filter(|effect| effect.affects == Affects::Opponent && !self.sides[side].is_city);
            let own = self.sides[side].abilities.iter_own_effects(self.rules);
            Adjustments::from_effects(own.chain(received), &evaluator, side)
        })
    }

    pub(super) fn create_ability_evaluator(&self) -> FormulaEvaluator<'_> {
        let sides = Pair::from_fn(|side| &self.sides[side]);
        FormulaEvaluator::for_abilities(self.rules, sides, self.distance, self.turn)
    }
}
