//! Validates the stats of a set of rules, and compiles its formulas.

use std::collections::{BTreeMap, BTreeSet};

use smol_str::StrExt;

use super::consistency::find_typo_target;
use super::load::{COMBAT_MODEL, TERRAIN, UNITS};
use super::stat::DEFAULT_KEY;
use super::variables::{
    BUILT_IN_FIELD_ERROR, Scope, SideVariable, TERRAIN_FIELDS, Variable, find_name_error,
};
use super::{
    Ability, CITY_TAG, Catalog, CombatModel, CompiledAbilities, CustomStats, FormulaSource,
    StatBlock, StatValue, StrikeOrder, StrikesModel, Terrain, UnitType,
};
use crate::Name;
use crate::formula::Formula;
use crate::json::{Diagnostics, Field};
use crate::types::{MAX_HIT_ATTEMPTS, MAX_ROLL_COUNT};

const MAX_STAT_COUNT: usize = 256;

pub(crate) type RuleFormula = Formula<Variable>;

/// Every formula of a set of rules.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompiledFormulas {
    /// The names of the custom stats.
    pub stat_names: BTreeSet<Name>,
    /// `None` for the ratio model.
    pub strikes: Option<CompiledStrikes>,
    /// For each unit type, in catalog order.
    pub target_filters: Vec<TargetFilters>,
    pub abilities: CompiledAbilities,
    /// Whether any formula reads a property that depends on the occupants of nearby cells.
    pub reads_surroundings: bool,
}

/// The `can_target` formulas of a unit type.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TargetFilters {
    pub of_type: Option<RuleFormula>,
    pub by_weapon: BTreeMap<Name, RuleFormula>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CompiledStrikes {
    /// Each derived stat's index and formula, with dependencies first.
    pub derived_stats: Vec<(usize, RuleFormula)>,
    pub is_weighted: bool,
    pub hit_chance_scale: u32,
    pub weight: RuleFormula,
    pub strike_count: RuleFormula,
    pub hits_per_strike: RuleFormula,
    pub priority: RuleFormula,
    pub round_count: RuleFormula,
    pub hit_chance: RuleFormula,
    pub critical_percent: RuleFormula,
    pub roll_min: RuleFormula,
    pub roll_max: RuleFormula,
    pub damage: RuleFormula,
    pub drain_percent: RuleFormula,
}

pub(super) struct Compiler<'a> {
    pub scope: Scope<'a>,
    pub diagnostics: &'a mut Diagnostics,
    reads_surroundings: bool,
}

/// A formula with an error is reported to `diagnostics`, and compiled as 0.
pub(super) fn compile_formulas(
    model: &CombatModel,
    units: &Catalog<UnitType>,
    terrain: &Catalog<Terrain>,
    abilities: &Catalog<Ability>,
    diagnostics: &mut Diagnostics,
) -> CompiledFormulas {
    let mut stat_names = BTreeSet::new();
    for (field, stats) in iter_custom_stats(units, terrain) {
        for name in stats.keys() {
            if let Some(message) = find_name_error(name) {
                diagnostics.add_error(field.with_key(name), || message.into());
            } else if stat_names.insert(name.clone()) && stat_names.len() == MAX_STAT_COUNT + 1 {
                diagnostics.add_error(field.with_key(name), || {
                    format!("exceeds the limit of {MAX_STAT_COUNT} custom stats")
                });
            }
        }
    }
    check_terrain_stat_names(terrain, diagnostics);
    let strikes_model = match model {
        CombatModel::Strikes(model) => Some(model),
        CombatModel::Ratio => None,
    };
    let derived_names = strikes_model
        .iter()
        .flat_map(|model| model.derived_stats.keys());
    let derived_names = Vec::from_iter(derived_names.map(|name| name.to_lowercase_smolstr()));
    let unit_tags = units.iter().flat_map(|(_, unit)| unit.iter_all_tags());
    let terrain_tags = terrain.iter().flat_map(|(_, terrain)| &terrain.tags);
    let scope = Scope {
        stat_names: &stat_names,
        abilities,
        derived_names: &derived_names,
        unit_tags: unit_tags.map(Name::as_str).chain([CITY_TAG]).collect(),
        terrain_tags: terrain_tags.map(Name::as_str).collect(),
    };
    let mut compiler = Compiler {
        scope,
        diagnostics,
        reads_surroundings: false,
    };
    compiler.check_table_keys(units, terrain);
    let strikes = strikes_model.map(|model| compiler.compile_strikes(model));
    let target_filters = units
        .iter()
        .map(|(index, unit)| compiler.compile_unit_type(units.get_id(index), unit))
        .collect();
    CompiledFormulas {
        abilities: compiler.compile_abilities(units, terrain),
        reads_surroundings: compiler.reads_surroundings,
        strikes,
        target_filters,
        stat_names,
    }
}

/// Reports each terrain stat that a terrain field would shadow. Units may use those names.
fn check_terrain_stat_names(terrain: &Catalog<Terrain>, diagnostics: &mut Diagnostics) {
    for (index, entry) in terrain.iter() {
        for name in TERRAIN_FIELDS {
            if entry.stats.contains_key(name) {
                let field = Field::new(TERRAIN).with_key(terrain.get_id(index));
                diagnostics.add_error(field.with_key("stats").with_key(name), || {
                    BUILT_IN_FIELD_ERROR.into()
                });
            }
        }
    }
}

/// Iterates over every non-empty `stats` object, with its path.
fn iter_custom_stats<'a>(
    units: &'a Catalog<UnitType>,
    terrain: &'a Catalog<Terrain>,
) -> impl Iterator<Item = (Field, &'a CustomStats)> {
    let of_units = units
        .iter()
        .filter(|(_, unit)| !unit.stats.is_empty() || !unit.weapons.is_empty())
        .flat_map(|(index, unit)| {
            let field = Field::new(UNITS).with_key(units.get_id(index));
            let weapons_field = field.with_key("weapons");
            let of_weapons = (unit.weapons.iter())
                .map(move |(id, weapon)| (weapons_field.with_key(id), &weapon.stats));
            std::iter::once((field, &unit.stats)).chain(of_weapons)
        });
    let of_terrain = terrain
        .iter()
        .filter(|(_, entry)| !entry.stats.is_empty())
        .map(|(index, entry)| {
            (
                Field::new(TERRAIN).with_key(terrain.get_id(index)),
                &entry.stats,
            )
        });
    of_units
        .chain(of_terrain)
        .map(|(field, stats)| (field.with_key("stats"), stats))
}

impl Compiler<'_> {
    pub(super) fn compile_formula(
        &mut self,
        field: Field,
        source: &FormulaSource,
        is_damage: bool,
    ) -> RuleFormula {
        let result = match source {
            FormulaSource::Number(value) => Ok(Formula::from_constant((*value).into())),
            FormulaSource::Flag(flag) => Ok(Formula::from_constant((*flag).into())),
            FormulaSource::Text(text) => Formula::compile(text, |reference| {
                self.scope.resolve_reference(reference, is_damage)
            }),
        };
        self.reads_surroundings |= result
            .iter()
            .flat_map(Formula::iter_variables)
            .any(Variable::reads_surroundings);
        result.unwrap_or_else(|error| {
            self.diagnostics.add_error(field, || {
                format!("column {}: {}", error.column, error.message)
            });
            Formula::from_constant(0)
        })
    }

    fn compile_unit_type(&mut self, id: &str, unit: &UnitType) -> TargetFilters {
        let get_field = |weapon_id: Option<&Name>, name| {
            let field = Field::new(UNITS).with_key(id);
            weapon_id
                .map_or(field.clone(), |id| field.with_key("weapons").with_key(id))
                .with_key(name)
        };
        let mut filters = TargetFilters::default();
        let weapons = unit
            .weapons
            .iter()
            .map(|(id, weapon)| (Some(id), Some(weapon)));
        for (weapon_id, weapon) in std::iter::once((None, None)).chain(weapons) {
            let StatBlock {
                min_range, range, ..
            } = StatBlock::new(unit, None, weapon);
            if min_range > range
                && (weapon.is_some() || unit.weapons.is_empty())
                && self.diagnostics.is_valid(&get_field(weapon_id, "range"))
            {
                self.diagnostics
                    .add_error(get_field(weapon_id, "min_range"), || {
                        format!("must be at most range ({range}), not {min_range}")
                    });
            }
            let Some(source) = weapon.map_or(&unit.can_target, |weapon| &weapon.can_target) else {
                continue;
            };
            let formula = self.compile_formula(get_field(weapon_id, "can_target"), source, false);
            match weapon_id {
                Some(id) => filters.by_weapon.extend([(id.clone(), formula)]),
                None => filters.of_type = Some(formula),
            }
        }
        filters
    }

    fn compile_strikes(&mut self, model: &StrikesModel) -> CompiledStrikes {
        let derived_stats = self.compile_derived_stats(model);
        let always_hits = FormulaSource::Number(model.hit_chance_scale.cast_signed());
        let mut compile = |name, source| {
            self.compile_formula(
                Field::new(COMBAT_MODEL).with_key(name),
                source,
                name == "damage",
            )
        };
        let strikes = CompiledStrikes {
            derived_stats,
            is_weighted: model.order == StrikeOrder::Weighted,
            hit_chance_scale: model.hit_chance_scale,
            weight: compile("weight", &model.weight),
            strike_count: compile("strike_count", &model.strike_count),
            hits_per_strike: compile("hits_per_strike", &model.hits_per_strike),
            priority: compile("priority", &model.priority),
            round_count: compile("round_count", &model.round_count),
            hit_chance: compile(
                "hit_chance",
                model.hit_chance.as_ref().unwrap_or(&always_hits),
            ),
            critical_percent: compile("critical_percent", &model.critical_percent),
            roll_min: compile("roll_min", &model.roll_min),
            roll_max: compile("roll_max", &model.roll_max),
            damage: compile("damage", &model.damage),
            drain_percent: compile("drain_percent", &model.drain_percent),
        };
        self.check_constant_limits(&strikes);
        strikes
    }

    /// Reports the sizes that would exceed a limit in every combat. Others are checked per attack.
    fn check_constant_limits(&mut self, strikes: &CompiledStrikes) {
        let mut add_error = |name, message| {
            self.diagnostics
                .add_error(Field::new(COMBAT_MODEL).with_key(name), || message)
        };
        let mut attempt_count = 1_i64;
        for (name, formula) in [
            ("hits_per_strike", &strikes.hits_per_strike),
            ("strike_count", &strikes.strike_count),
            ("round_count", &strikes.round_count),
        ] {
            attempt_count = attempt_count.saturating_mul(formula.get_constant().unwrap_or(1));
            if attempt_count > MAX_HIT_ATTEMPTS {
                add_error(
                    name,
                    format!(
                        "gives {attempt_count} hit attempts in a fight, and the limit is {MAX_HIT_ATTEMPTS}"
                    ),
                );
                break;
            }
        }
        if let (Some(min), Some(max)) = (
            strikes.roll_min.get_constant(),
            strikes.roll_max.get_constant(),
        ) {
            match max.saturating_sub(min).saturating_add(1) {
                1 if max == 0
                    && strikes
                        .damage
                        .iter_variables()
                        .any(|variable| *variable == Variable::Roll) =>
                {
                    add_error(
                        "damage",
                        "reads `roll`, which is always 0; set `roll_max`".into(),
                    )
                }
                ..=0 => add_error(
                    "roll_max",
                    format!("must be at least roll_min ({min}), not {max}"),
                ),
                1..=MAX_ROLL_COUNT => {}
                count => add_error(
                    "roll_max",
                    format!("gives {count} values of `roll`, and the limit is {MAX_ROLL_COUNT}"),
                ),
            }
        }
    }

    /// Compiles the derived stats, and sorts them so that each follows those that it reads.
    fn compile_derived_stats(&mut self, model: &StrikesModel) -> Vec<(usize, RuleFormula)> {
        let names = self.scope.derived_names;
        let get_field = |index: usize| {
            Field::new(COMBAT_MODEL)
                .with_key("derived_stats")
                .with_key(&names[index])
        };
        let mut pending = BTreeMap::new();
        for (index, source) in model.derived_stats.values().enumerate() {
            let is_duplicate = self.scope.stat_names.contains(&names[index])
                || names[..index].contains(&names[index]);
            if let Some(message) = find_name_error(&names[index])
                .or(is_duplicate.then_some("is already the name of a stat"))
            {
                self.diagnostics
                    .add_error(get_field(index), || message.into());
            }
            pending.insert(index, self.compile_formula(get_field(index), source, false));
        }
        let find_pending_dependency = |pending: &BTreeMap<usize, RuleFormula>, index: usize| {
            pending[&index]
                .iter_variables()
                .find_map(|variable| match variable {
                    Variable::Side(_, SideVariable::DerivedStat(other))
                        if pending.contains_key(other) =>
                    {
                        Some(*other)
                    }
                    _ => None,
                })
        };
        let mut sorted = Vec::new();
        while let Some(&first) = pending.keys().next() {
            let mut chain = vec![first];
            while let Some(next) = find_pending_dependency(&pending, chain[chain.len() - 1]) {
                if let Some(start) = chain.iter().position(|&index| index == next) {
                    let cycle = Vec::from_iter(
                        chain[start..]
                            .iter()
                            .chain([&next])
                            .map(|&index| names[index].as_str()),
                    );
                    self.diagnostics.add_error(get_field(next), || {
                        format!("derived stats form a cycle: {}", cycle.join(" -> "))
                    });
                    return Vec::new();
                }
                chain.push(next);
            }
            sorted.extend(chain.pop().and_then(|index| pending.remove_entry(&index)));
        }
        sorted
    }

    /// A table key that names no type or tag is an error only if it is a likely typo.
    fn check_table_keys(&mut self, units: &Catalog<UnitType>, terrain: &Catalog<Terrain>) {
        let type_ids = Vec::from_iter(units.get_ids().iter().map(|id| id.to_lowercase_smolstr()));
        let mut known_keys = self.scope.unit_tags.clone();
        known_keys.extend(type_ids.iter().map(Name::as_str).chain([DEFAULT_KEY]));
        let mut checked_keys = BTreeSet::new();
        let mut check_table = |get_field: &dyn Fn() -> Field, value: &StatValue| {
            for key in value
                .iter_keys()
                .filter(|&key| checked_keys.insert(key.clone()))
            {
                if let Some(known) = find_typo_target(key, &known_keys) {
                    self.diagnostics.add_error(get_field().with_key(key), || {
                        format!("no type has this id or tag; did you mean {known:?}?")
                    });
                }
            }
        };
        for (field, stats) in iter_custom_stats(units, terrain) {
            stats
                .iter()
                .for_each(|(name, value)| check_table(&|| field.with_key(name), value));
        }
        for (index, unit) in units.iter() {
            let get_field = || Field::new(UNITS).with_key(units.get_id(index));
            check_table(&|| get_field().with_key("attack"), &unit.attack);
            check_table(&|| get_field().with_key("defense"), &unit.defense);
            for (id, weapon) in &unit.weapons {
                for (name, value) in [("attack", &weapon.attack), ("defense", &weapon.defense)] {
                    value.iter().for_each(|value| {
                        check_table(
                            &|| get_field().with_key("weapons").with_key(id).with_key(name),
                            value,
                        )
                    });
                }
            }
        }
    }
}
