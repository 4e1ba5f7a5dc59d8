//! The `hit` and `kill` triggers of one combat. Their amounts are evaluated before it, so their
//! effect on the two sides' HP is a function of its result, which the odds include.

use super::evaluator::FormulaEvaluator;
use super::{CombatContext, Pair, Side};
use crate::rules::{AbilityIndex, Affects, CompiledImpact, CompiledTrigger, Rules, TriggerEvent};
use crate::types::{MAX_GOLD, MAX_HP, Posture};

/// What a trigger or an action does to one unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ImpactAmounts {
    pub damage: u32,
    pub heal: u32,
    pub gold: i64,
}

/// A trigger whose `when` holds, or will be tested for each unit in its area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlannedTrigger {
    /// The side that holds it.
    pub side: Side,
    pub on: TriggerEvent,
    pub ability: AbilityIndex,
    trigger_index: usize,
    /// `None` for a trigger with a radius, which never affects either side.
    pub target: Option<(Side, ImpactAmounts)>,
}

/// A trigger that a combat fired, with the HP that its target lost and regained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FiredTrigger {
    pub trigger: PlannedTrigger,
    pub damage: u32,
    pub healed: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct CombatTriggers {
    /// Hits before kills, and the attacker's before the defender's.
    pub triggers: Vec<PlannedTrigger>,
    max_hp: Pair<u32>,
    is_defender_city: bool,
    /// False for a defender that is conquered, captured or ransomed when it is defeated.
    is_defender_killable: bool,
}

impl ImpactAmounts {
    /// Returns the HP that a unit loses, and then regains if it survives.
    pub fn get_hp_changes(self, hp: u32, max_hp: u32) -> (u32, u32) {
        let damage = self.damage.min(hp);
        let healed = if damage < hp {
            self.heal.min(max_hp - (hp - damage))
        } else {
            0
        };
        (damage, healed)
    }
}

impl PlannedTrigger {
    pub fn get_compiled(self, rules: &Rules) -> &CompiledTrigger {
        &rules.get_compiled_abilities()[self.ability].triggers[self.trigger_index]
    }
}

impl FormulaEvaluator<'_> {
    /// Returns the amounts of `impact` with `side` as `unit`, or `None` if its `when` is 0.
    pub fn evaluate_impact(&self, impact: &CompiledImpact, side: Side) -> Option<ImpactAmounts> {
        let evaluate = |formula| self.evaluate_formula(formula, side);
        let max_gold = MAX_GOLD.cast_signed();
        (evaluate(&impact.when) != 0).then(|| ImpactAmounts {
            damage: evaluate(&impact.damage).clamp(0, MAX_HP.into()) as u32,
            heal: evaluate(&impact.heal).clamp(0, MAX_HP.into()) as u32,
            gold: evaluate(&impact.gold).clamp(-max_gold, max_gold),
        })
    }

    /// Iterates over the triggers that `side` has for the event `on`, in the order of its abilities.
    pub fn plan_triggers(
        &self,
        side: Side,
        on: TriggerEvent,
    ) -> impl Iterator<Item = PlannedTrigger> {
        let compiled = self.rules.get_compiled_abilities();
        let held = self.sides[side].abilities.held.iter();
        let triggers = held.flat_map(move |&ability| compiled[ability].triggers.iter().enumerate());
        triggers
            .filter(move |(_, trigger)| trigger.on == on)
            .filter_map(move |(trigger_index, trigger)| {
                let impact = &trigger.impact;
                let target = match impact.affects {
                    Affects::Holder => Some((side, self.evaluate_impact(impact, side)?)),
                    Affects::Opponent => {
                        Some((side.get_opposite(), self.evaluate_impact(impact, side)?))
                    }
                    Affects::Allies | Affects::Enemies | Affects::All => None,
                };
                Some(PlannedTrigger {
                    side,
                    on,
                    ability: impact.ability,
                    trigger_index,
                    target,
                })
            })
    }
}

impl CombatTriggers {
    /// Returns `None` if neither side has a trigger.
    #[inline]
    pub fn from_context(context: &CombatContext) -> Option<Box<Self>> {
        let Pair { attacker, defender } = &context.sides;
        if attacker.abilities.is_empty() && defender.abilities.is_empty() {
            return None;
        }
        let (evaluator, mut triggers) = (context.create_ability_evaluator(), Vec::new());
        for on in [TriggerEvent::Hit, TriggerEvent::Kill] {
            for side in [Side::Attacker, Side::Defender] {
                triggers.extend(evaluator.plan_triggers(side, on));
            }
        }
        let is_taken = defender.stats.unit_type.capturable && context.posture != Posture::Destroy;
        (!triggers.is_empty()).then(|| {
            Box::new(Self {
                triggers,
                max_hp: Pair::from_fn(|side| context.sides[side].stats.max_hp),
                is_defender_city: defender.is_city,
                is_defender_killable: !defender.is_city && !is_taken,
            })
        })
    }

    pub fn changes_hp(&self) -> bool {
        let mut targets = self.triggers.iter().filter_map(|trigger| trigger.target);
        targets.any(|(_, amounts)| amounts.damage > 0 || amounts.heal > 0)
    }

    /// Returns the HP after the triggers of a fight that ended at `hp`, and reports each that fires.
    pub fn resolve_triggers(
        &self,
        mut hp: Pair<u32>,
        was_hit: Pair<bool>,
        mut on_fired: impl FnMut(FiredTrigger),
    ) -> Pair<u32> {
        for &trigger in &self.triggers {
            let opponent = trigger.side.get_opposite();
            let is_killable = opponent == Side::Attacker || self.is_defender_killable;
            let has_fired = match trigger.on {
                TriggerEvent::Hit => was_hit[opponent],
                TriggerEvent::Kill => hp[trigger.side] > 0 && hp[opponent] == 0 && is_killable,
                TriggerEvent::TurnStart => false,
            };
            if !has_fired {
                continue;
            }
            let (mut damage, mut healed) = (0, 0);
            if let Some((target, amounts)) = trigger.target
                && !(target == Side::Defender && self.is_defender_city)
            {
                (damage, healed) = amounts.get_hp_changes(hp[target], self.max_hp[target]);
                hp[target] = hp[target] - damage + healed;
            }
            on_fired(FiredTrigger {
                trigger,
                damage,
                healed,
            });
        }
        // A city falls only to an attacker that survives.
        hp.defender = hp
            .defender
            .max((self.is_defender_city && hp.attacker == 0).into());
        hp
    }
}
