//! Abilities with their formulas compiled and their references resolved.

use super::{AbilityIndex, Affects, AreaCenter, BuiltInStat, RuleFormula, TriggerEvent};
use crate::Name;

pub(super) const STRENGTH: &str = "strength";

/// Every ability of a set of rules, and what is derived from them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CompiledAbilities {
    /// In catalog order.
    pub entries: Vec<CompiledAbility>,
    /// The abilities of each unit type, in catalog order.
    pub by_unit_type: Vec<Vec<AbilityIndex>>,
    /// The abilities of each terrain, in catalog order.
    pub by_terrain: Vec<Vec<AbilityIndex>>,
    /// The largest radius of any aura.
    pub aura_radius: Option<u32>,
    /// The largest radius of the auras that change a built-in stat outside combat.
    pub stat_aura_radius: Option<u32>,
    /// Whether any effect other than on `max_hp` changes a built-in stat outside combat.
    pub has_stat_effects: bool,
    pub has_max_hp_effects: bool,
    pub has_turn_start_triggers: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompiledAbility {
    pub effects: Vec<CompiledEffect>,
    pub triggers: Vec<CompiledTrigger>,
    pub action: Option<CompiledImpact>,
    pub promotion: Option<CompiledPromotion>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompiledEffect {
    pub ability: AbilityIndex,
    pub stat: EffectStat,
    pub set: Option<RuleFormula>,
    pub add: RuleFormula,
    pub percent: RuleFormula,
    pub when: RuleFormula,
    pub affects: Affects,
    pub radius: u32,
    /// It needs an opponent, so it has no effect outside combat.
    pub is_combat_only: bool,
}

/// What an effect changes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum EffectStat {
    Strength,
    BuiltIn(BuiltInStat),
    Custom(Name),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompiledTrigger {
    pub on: TriggerEvent,
    pub center: AreaCenter,
    pub impact: CompiledImpact,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompiledImpact {
    pub ability: AbilityIndex,
    pub affects: Affects,
    pub radius: u32,
    pub when: RuleFormula,
    pub damage: RuleFormula,
    pub heal: RuleFormula,
    pub gold: RuleFormula,
    pub add_ability: Option<AbilityIndex>,
    /// 0 is permanent.
    pub turns: u32,
    pub remove_ability: Option<AbilityIndex>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompiledPromotion {
    pub requires: Vec<AbilityIndex>,
    pub when: RuleFormula,
}

impl CompiledAbilities {
    pub(super) fn new(
        entries: Vec<CompiledAbility>,
        by_unit_type: Vec<Vec<AbilityIndex>>,
        by_terrain: Vec<Vec<AbilityIndex>>,
    ) -> Self {
        let effects = || entries.iter().flat_map(|ability| &ability.effects);
        let stat_effects = || {
            effects().filter(|effect| {
                matches!(effect.stat, EffectStat::BuiltIn(_))
                    && !effect.is_combat_only
                    && !effect.changes_max_hp()
            })
        };
        let find_radius =
            |effect: &CompiledEffect| effect.affects.is_area().then_some(effect.radius);
        let mut triggers = entries.iter().flat_map(|ability| &ability.triggers);
        Self {
            aura_radius: effects().filter_map(find_radius).max(),
            stat_aura_radius: stat_effects().filter_map(find_radius).max(),
            has_stat_effects: stat_effects().next().is_some(),
            has_max_hp_effects: effects().any(CompiledEffect::changes_max_hp),
            has_turn_start_triggers: triggers.any(|trigger| trigger.on == TriggerEvent::TurnStart),
            entries,
            by_unit_type,
            by_terrain,
        }
    }
}

impl std::ops::Index<AbilityIndex> for CompiledAbilities {
    type Output = CompiledAbility;

    #[inline]
    fn index(&self, index: AbilityIndex) -> &CompiledAbility {
        &self.entries[index.to_usize()]
    }
}

impl EffectStat {
    pub fn get_name(&self) -> &str {
        match self {
            Self::Strength => STRENGTH,
            Self::BuiltIn(stat) => stat.get_name(),
            Self::Custom(name) => name,
        }
    }
}

impl CompiledImpact {
    /// Returns the duration of `add_ability`, or `None` if it is permanent.
    pub fn get_duration(&self) -> Option<u32> {
        (self.turns > 0).then_some(self.turns)
    }
}

impl CompiledEffect {
    /// Such an effect is constant and affects only its holder.
    #[inline]
    pub fn changes_max_hp(&self) -> bool {
        matches!(self.stat, EffectStat::BuiltIn(BuiltInStat::MaxHp))
    }

    pub(super) fn iter_formulas(&self) -> impl Iterator<Item = &RuleFormula> {
        self.set
            .iter()
            .chain([&self.add, &self.percent, &self.when])
    }
}
