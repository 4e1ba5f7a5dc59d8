//! Game data: balance parameters, unit types, terrain, abilities and AI personalities.

mod ability;
mod ability_compiler;
mod added_fields;
mod balance;
mod built_in;
mod catalog;
mod combat_model;
mod compiled_ability;
mod consistency;
mod defaults;
mod directory;
mod file_role;
mod files;
mod formulas;
mod load;
mod memo;
mod movement;
mod personality;
mod serialized;
mod stat;
mod terrain;
mod unit;
mod variables;
mod weapon;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use ability::{
    Ability, Action, Affects, AreaCenter, Effect, Impact, Promotion, Trigger, TriggerEvent,
};
pub(crate) use added_fields::insert_format_1_values;
pub use balance::{Balance, Elimination, ZoneOfControl};
pub use catalog::{Catalog, CatalogIndex};
pub use combat_model::{CombatModel, FormulaSource, StrikeOrder, StrikesModel};
pub(crate) use compiled_ability::{
    CompiledAbilities, CompiledEffect, CompiledImpact, CompiledTrigger, EffectStat,
};
pub use directory::{DirectoryListing, LoadedRules, RulesDirectory};
pub use file_role::{SkipReason, SkippedFile};
use formulas::{CompiledFormulas, TargetFilters};
pub(crate) use formulas::{CompiledStrikes, RuleFormula};
pub use load::RulesPatch;
pub(crate) use load::RulesPatchSchema;
use memo::Memo;
pub(crate) use memo::StatsKey;
pub use movement::MovementProfile;
use movement::MovementProfiles;
pub(crate) use movement::{IMPASSABLE, TerrainCosts};
pub use personality::Personality;
pub use stat::{BuiltInStat, CustomStats, StatBlock, StatOverrides, StatValue};
pub(crate) use stat::{MAX_CUSTOM_STAT, TableKeys};
pub use terrain::{ClassValue, Terrain};
pub use unit::{Archetype, UnitType};
pub(crate) use variables::{Property, Role, SideVariable, Variable};
pub use weapon::Weapon;

use once_cell::sync::Lazy;
use smol_str::StrExt;

use crate::json::Problems;
use crate::{Gold, Name};

/// An index into [`Rules::units`].
pub type UnitTypeIndex = CatalogIndex<UnitType>;
/// An index into [`Rules::terrain`], less than 255.
pub type TerrainIndex = CatalogIndex<Terrain>;
/// An index into [`Rules::personalities`].
pub type PersonalityIndex = CatalogIndex<Personality>;
/// An index into [`Rules::abilities`].
pub type AbilityIndex = CatalogIndex<Ability>;
/// Custom data that a game stores in an entry.
pub type Meta = serde_json::Map<String, serde_json::Value>;

/// The tag that every city has, for `bonus_vs`.
pub(crate) const CITY_TAG: &str = "city";

/// A complete, validated set of rules. Derive a modified set with [`Rules::with_patch`].
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    /// The global balance parameters.
    pub balance: Balance,
    /// How an attack is resolved.
    pub combat_model: CombatModel,
    /// The unit types.
    pub units: Catalog<UnitType>,
    /// The terrain types.
    pub terrain: Catalog<Terrain>,
    /// The AI personalities.
    pub personalities: Catalog<Personality>,
    /// The abilities.
    pub abilities: Catalog<Ability>,
    movement_profiles: MovementProfiles,
    formulas: CompiledFormulas,
    unit_references: Vec<UnitReferences>,
    has_custom_matchups: bool,
    serialized: serialized::SerializedCache,
    /// The estimated strength of a combatant at full HP.
    pub(crate) strength_memo: Memo<StatsKey, f64>,
    /// The expected HP fractions that an attacker and a defender lose.
    pub(crate) loss_memo: Memo<[StatsKey; 2], [f64; 2]>,
    /// The estimated relative strength of a unit with added abilities.
    pub(crate) holder_memo: Memo<(StatsKey, Vec<AbilityIndex>), f64>,
    /// The estimated value of an ability's auras, triggers and action, with or without nested abilities.
    pub(crate) ability_memo: Memo<(StatsKey, AbilityIndex, bool), f64>,
}

/// What is derived from a unit type when rules load.
#[derive(Clone, Debug, PartialEq)]
struct UnitReferences {
    captured_as: UnitTypeIndex,
    lowercase_id: Name,
    stat_block: StatBlock,
}

impl Rules {
    fn new(
        balance: Balance,
        combat_model: CombatModel,
        formulas: CompiledFormulas,
        units: Catalog<UnitType>,
        terrain: Catalog<Terrain>,
        personalities: Catalog<Personality>,
        abilities: Catalog<Ability>,
    ) -> Self {
        let movement_profiles = MovementProfiles::new(&units, &terrain, balance.strict_move_cost);
        let resolve_references = |(index, unit): (UnitTypeIndex, &UnitType)| UnitReferences {
            captured_as: unit
                .captured_as
                .as_ref()
                .and_then(|id| units.find_index(id))
                .unwrap_or(index),
            lowercase_id: units.get_id(index).to_lowercase_smolstr(),
            stat_block: StatBlock::with_all_weapons(unit, None),
        };
        let unit_references = units.iter().map(resolve_references).collect();
        let has_custom_matchups = formulas.strikes.is_some()
            || abilities
                .iter()
                .any(|(_, ability)| !ability.effects.is_empty())
            || units.iter().any(|(_, unit)| {
                let is_table = |value| matches!(value, &StatValue::Table(_));
                is_table(&unit.attack)
                    || is_table(&unit.defense)
                    || unit.can_target.is_some()
                    || !unit.weapons.is_empty()
            });
        Self {
            balance,
            combat_model,
            formulas,
            units,
            terrain,
            personalities,
            abilities,
            movement_profiles,
            unit_references,
            has_custom_matchups,
            serialized: Default::default(),
            strength_memo: Memo::default(),
            loss_memo: Memo::default(),
            holder_memo: Memo::default(),
            ability_memo: Memo::default(),
        }
    }

    /// Returns the rules in the addon's `data/` directory, which are embedded in the library.
    pub fn built_in() -> Arc<Self> {
        static RULES: Lazy<Arc<Rules>> = Lazy::new(|| {
            let files = built_in::FILES
                .iter()
                .map(|&(path, text)| (path, move || Ok(text)));
            let rules = files::parse_files(None, files, Problems::default());
            Arc::new(rules.unwrap_or_else(|problems| panic!("invalid built-in rules:\n{problems}")))
        });
        Arc::clone(&RULES)
    }

    /// Returns the ransom price of the unit type at `index`.
    pub fn get_ransom_price(&self, index: UnitTypeIndex) -> Gold {
        let unit = &self.units[index];
        self.compute_ransom_price(unit, unit.build_cost)
    }

    pub(crate) fn compute_ransom_price(
        &self,
        unit_type: &UnitType,
        build_cost: Option<u32>,
    ) -> Gold {
        let multiplier = unit_type
            .ransom_multiplier
            .unwrap_or(self.balance.default_ransom_multiplier);
        scale_cost(build_cost.unwrap_or(0), multiplier)
    }

    /// Returns the recruit cost of the unit type at `index`, or `None` if it has no `build_cost`.
    pub fn get_recruit_cost(&self, index: UnitTypeIndex) -> Option<Gold> {
        let cost = self.units[index].build_cost?;
        Some(scale_cost(cost, self.balance.recruit_cost_multiplier))
    }

    /// Returns the type that the unit type at `index` converts to when captured.
    pub(crate) fn get_captured_type(&self, index: UnitTypeIndex) -> UnitTypeIndex {
        self.unit_references[index.to_usize()].captured_as
    }

    #[inline]
    pub(crate) fn get_stat_block(&self, index: UnitTypeIndex) -> &StatBlock {
        &self.unit_references[index.to_usize()].stat_block
    }

    pub(crate) fn get_lowercase_type_id(&self, index: UnitTypeIndex) -> &str {
        &self.unit_references[index.to_usize()].lowercase_id
    }

    /// Returns whether `attack`, `defense` and the ranges do not suffice to describe a unit: the rules
    /// use the strikes model, ability effects, weapons, `can_target`, or a table for `attack` or `defense`.
    #[inline]
    pub(crate) fn has_custom_matchups(&self) -> bool {
        self.has_custom_matchups
    }

    /// Returns `None` for the ratio model.
    #[inline]
    pub(crate) fn get_strikes_model(&self) -> Option<&CompiledStrikes> {
        self.formulas.strikes.as_ref()
    }

    #[inline]
    pub(crate) fn get_target_filters(&self, index: UnitTypeIndex) -> &TargetFilters {
        &self.formulas.target_filters[index.to_usize()]
    }

    #[inline]
    pub(crate) fn get_compiled_abilities(&self) -> &CompiledAbilities {
        &self.formulas.abilities
    }

    /// Returns whether any formula reads `in_city`, `is_stacked` or a count of adjacent units.
    #[inline]
    pub(crate) fn reads_surroundings(&self) -> bool {
        self.formulas.reads_surroundings
    }

    /// Returns the name of every stat under `stats` of a unit type, weapon or terrain.
    pub fn get_custom_stat_names(&self) -> &BTreeSet<Name> {
        &self.formulas.stat_names
    }
}

/// Returns `cost * multiplier`, rounded half up. It uses fixed-point arithmetic, because in floating
/// point `15.0 * 2.3` is less than 34.5.
pub(crate) fn scale_cost(cost: u32, multiplier: f64) -> Gold {
    const BILLION: u64 = 1_000_000_000;
    let billionths = (multiplier * BILLION as f64 + 0.5) as u64;
    (u64::from(cost) * billionths + BILLION / 2) / BILLION
}

fn to_lowercase_keys<T: Clone>(by_tag: &BTreeMap<Name, T>) -> BTreeMap<Name, T> {
    let entries = by_tag
        .iter()
        .map(|(tag, value)| (tag.to_lowercase().into(), value.clone()));
    entries.collect()
}

#[cfg(test)]
mod tests {
    use super::scale_cost;

    #[test]
    fn scale_cost_rounds_decimal_halves_up() {
        assert_eq!(
            [
                scale_cost(15, 2.3),
                scale_cost(15, 0.1),
                scale_cost(1_000_000, 100.0)
            ],
            [35, 2, 100_000_000]
        );
    }
}
