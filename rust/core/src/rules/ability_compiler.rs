//! Validates abilities, and compiles them.

use strum::VariantNames;

use super::ability::{Ability, Action, Effect, Impact, Trigger};
use super::compiled_ability::{
    CompiledAbilities, CompiledAbility, CompiledEffect, CompiledImpact, CompiledPromotion,
    CompiledTrigger, EffectStat, STRENGTH,
};
use super::formulas::Compiler;
use super::load::{ABILITIES, TERRAIN, UNITS};
use super::{
    AbilityIndex, Affects, AreaCenter, BuiltInStat, Catalog, FormulaSource, Property, Role,
    RuleFormula, SideVariable, Terrain, TriggerEvent, UnitType, Variable,
};
use crate::Name;
use crate::formula::Formula;
use crate::json::{Field, suggest_closest};

/// What a formula has besides `unit`.
#[derive(Clone, Copy, PartialEq)]
enum FormulaContext {
    Alone,
    /// `opponent` and `distance`.
    Target,
    /// Also `is_attacker`.
    Combat,
}

impl Compiler<'_> {
    pub(super) fn compile_abilities(
        &mut self,
        units: &Catalog<UnitType>,
        terrain: &Catalog<Terrain>,
    ) -> CompiledAbilities {
        let abilities = self.scope.abilities;
        let entries = Vec::from_iter(
            (abilities.iter()).map(|(index, ability)| self.compile_ability(index, ability)),
        );
        let get_field = |category, id: &Name| Field::new(category).with_key(id).with_key(ABILITIES);
        let by_unit_type = Vec::from_iter(units.iter().map(|(index, unit)| {
            self.resolve_abilities(&get_field(UNITS, units.get_id(index)), &unit.abilities)
        }));
        let by_terrain = Vec::from_iter(terrain.iter().map(|(index, entry)| {
            let field = get_field(TERRAIN, terrain.get_id(index));
            let held = self.resolve_abilities(&field, &entry.abilities);
            for ability in &held {
                let effects = &entries[ability.to_usize()].effects;
                self.reject_if(
                    effects.iter().any(CompiledEffect::changes_max_hp),
                    &field,
                    &format!(
                        "{:?} changes max_hp, which cannot depend on the cell",
                        abilities.get_id(*ability)
                    ),
                );
            }
            held
        }));
        CompiledAbilities::new(entries, by_unit_type, by_terrain)
    }

    fn compile_ability(&mut self, index: AbilityIndex, ability: &Ability) -> CompiledAbility {
        let field = Field::new(ABILITIES).with_key(self.scope.abilities.get_id(index));
        let get_item_field = |key, item_index| field.with_key(key).with_index(item_index);
        CompiledAbility {
            effects: (ability.effects.iter().enumerate())
                .map(|(item, effect)| {
                    self.compile_effect(&get_item_field("effects", item), index, effect)
                })
                .collect(),
            triggers: (ability.triggers.iter().enumerate())
                .map(|(item, trigger)| {
                    self.compile_trigger(&get_item_field("triggers", item), index, trigger)
                })
                .collect(),
            action: (ability.action.as_ref())
                .map(|action| self.compile_action(&field.with_key("action"), index, action)),
            promotion: ability.promotion.as_ref().map(|promotion| {
                let field = field.with_key("promotion");
                let requires =
                    self.resolve_abilities(&field.with_key("requires"), &promotion.requires);
                self.reject_if(
                    requires.contains(&index),
                    &field.with_key("requires"),
                    "an ability cannot require itself",
                );
                let when = self.compile_optional(
                    field.with_key("when"),
                    promotion.when.as_ref(),
                    FormulaContext::Alone,
                );
                CompiledPromotion {
                    requires,
                    when: when.unwrap_or(Formula::from_constant(1)),
                }
            }),
        }
    }

    fn compile_effect(
        &mut self,
        field: &Field,
        ability: AbilityIndex,
        effect: &Effect,
    ) -> CompiledEffect {
        use BuiltInStat as S;
        let stat = self.resolve_effect_stat(field.with_key("stat"), &effect.stat);
        let affects = effect.get_affects();
        self.check_radius(field, affects, effect.radius);
        let has_amount = effect.set.is_some() || effect.add.is_some() || effect.percent.is_some();
        let is_well_formed = ["set", "add", "percent"]
            .iter()
            .all(|key| self.diagnostics.is_valid(&field.with_key(key)));
        self.reject_if(
            !has_amount && is_well_formed,
            field,
            "needs `set`, `add` or `percent`",
        );
        self.reject_if(
            stat == EffectStat::Strength && (effect.set.is_some() || effect.add.is_some()),
            field,
            "`strength` takes only `percent`; use `set` or `add` on `attack` or `defense`",
        );
        let mut compile = |key, source: &Option<FormulaSource>| {
            self.compile_optional(field.with_key(key), source.as_ref(), FormulaContext::Combat)
        };
        let mut compiled = CompiledEffect {
            ability,
            set: compile("set", &effect.set),
            add: compile("add", &effect.add).unwrap_or(Formula::from_constant(0)),
            percent: compile("percent", &effect.percent).unwrap_or(Formula::from_constant(0)),
            when: compile("when", &effect.when).unwrap_or(Formula::from_constant(1)),
            affects,
            radius: effect.radius.unwrap_or(0),
            is_combat_only: stat == EffectStat::Strength || affects == Affects::Opponent,
            stat,
        };
        let reads_combat = (compiled.iter_formulas().flat_map(Formula::iter_variables))
            .any(|variable| find_unavailable_name(variable, FormulaContext::Alone).is_some());
        compiled.is_combat_only |= reads_combat;
        if compiled.changes_max_hp() {
            let is_constant = compiled
                .iter_formulas()
                .all(|formula| formula.get_constant().is_some());
            self.reject_if(
                !is_constant || effect.when.is_some() || affects != Affects::Holder,
                field,
                "an effect on max_hp must be a number for its holder, with no `when` or `radius`",
            );
        } else if let EffectStat::BuiltIn(stat) = compiled.stat {
            self.reject_if(
                compiled.is_combat_only && !matches!(stat, S::Attack | S::Defense | S::CounterRange | S::TerrainDefense),
                field,
                &format!(
                    "{} is read outside combat, so it cannot depend on `opponent`, `is_attacker` or `distance`",
                    stat.get_name()
                ),
            );
        }
        compiled
    }

    fn resolve_effect_stat(&mut self, field: Field, name: &Name) -> EffectStat {
        let custom_names = self.scope.stat_names;
        if let Ok(stat) = name.parse() {
            return EffectStat::BuiltIn(stat);
        }
        if name == STRENGTH {
            self.reject_if(
                custom_names.contains(name),
                &field,
                "`strength` is ambiguous, since a custom stat has that name too; rename the custom stat",
            );
            return EffectStat::Strength;
        }
        if !custom_names.contains(name) {
            let known = BuiltInStat::VARIANTS.iter().copied().chain([STRENGTH]);
            let hint =
                match suggest_closest(name, known.chain(custom_names.iter().map(Name::as_str))) {
                    hint if hint.is_empty() => {
                        "; declare it under `stats` of a unit type, weapon or terrain".into()
                    }
                    hint => hint,
                };
            self.diagnostics
                .add_error(field, || format!("unknown stat {name:?}{hint}"));
        }
        EffectStat::Custom(name.clone())
    }

    fn compile_trigger(
        &mut self,
        field: &Field,
        ability: AbilityIndex,
        trigger: &Trigger,
    ) -> CompiledTrigger {
        let affects = trigger.get_affects();
        self.check_radius(field, affects, trigger.impact.radius);
        let has_opponent = trigger.on != TriggerEvent::TurnStart;
        self.reject_if(
            !has_opponent
                && (affects == Affects::Opponent || trigger.center == Some(AreaCenter::Opponent)),
            field,
            "a `turn_start` trigger has no opponent",
        );
        self.reject_if(
            trigger.center.is_some() && trigger.impact.radius.is_none(),
            &field.with_key("center"),
            "needs a `radius`",
        );
        let context = match (affects.is_area(), has_opponent) {
            (true, _) => FormulaContext::Target,
            (false, true) => FormulaContext::Combat,
            (false, false) => FormulaContext::Alone,
        };
        CompiledTrigger {
            on: trigger.on,
            center: trigger.center.unwrap_or(AreaCenter::Holder),
            impact: self.compile_impact(field, ability, &trigger.impact, affects, context),
        }
    }

    fn compile_action(
        &mut self,
        field: &Field,
        ability: AbilityIndex,
        action: &Action,
    ) -> CompiledImpact {
        let affects = action.get_affects();
        self.reject_if(
            affects == Affects::Opponent,
            &field.with_key("affects"),
            "an action has no opponent; use \"enemies\"",
        );
        self.reject_if(
            affects == Affects::Holder && action.min_range > 0,
            &field.with_key("min_range"),
            "must be 0 if `affects` is \"self\"",
        );
        self.reject_if(
            action.min_range > action.range,
            &field.with_key("min_range"),
            &format!(
                "must be at most range ({}), not {}",
                action.range, action.min_range
            ),
        );
        self.compile_impact(
            field,
            ability,
            &action.impact,
            affects,
            FormulaContext::Target,
        )
    }

    fn compile_impact(
        &mut self,
        field: &Field,
        ability: AbilityIndex,
        impact: &Impact,
        affects: Affects,
        context: FormulaContext,
    ) -> CompiledImpact {
        let parts = [
            ("damage", impact.damage.is_some()),
            ("heal", impact.heal.is_some()),
            ("gold", impact.gold.is_some()),
            ("add_ability", impact.add_ability.is_some()),
            ("remove_ability", impact.remove_ability.is_some()),
        ];
        self.reject_if(
            parts
                .iter()
                .all(|(key, is_set)| !is_set && self.diagnostics.is_valid(&field.with_key(key))),
            field,
            "needs `damage`, `heal`, `gold`, `add_ability` or `remove_ability`",
        );
        self.reject_if(
            impact.turns.is_some() && impact.add_ability.is_none(),
            &field.with_key("turns"),
            "needs `add_ability`",
        );
        let mut resolve =
            |key, id: &Option<Name>| self.resolve_ability(field.with_key(key), id.as_ref()?);
        let add_ability = resolve("add_ability", &impact.add_ability);
        let remove_ability = resolve("remove_ability", &impact.remove_ability);
        let mut compile = |key, source: &Option<FormulaSource>, default| {
            let formula = self.compile_optional(field.with_key(key), source.as_ref(), context);
            let formula = formula.unwrap_or(Formula::from_constant(default));
            let is_negative = formula.get_constant().is_some_and(|value| value < 0);
            self.reject_if(
                is_negative && ["damage", "heal"].contains(&key),
                &field.with_key(key),
                "must be at least 0",
            );
            formula
        };
        CompiledImpact {
            ability,
            affects,
            radius: impact.radius.unwrap_or(0),
            when: compile("when", &impact.when, 1),
            damage: compile("damage", &impact.damage, 0),
            heal: compile("heal", &impact.heal, 0),
            gold: compile("gold", &impact.gold, 0),
            add_ability,
            turns: impact.turns.unwrap_or(0),
            remove_ability,
        }
    }

    fn check_radius(&mut self, field: &Field, affects: Affects, radius: Option<u32>) {
        let message = match radius {
            None => "is missing; it is required for \"allies\", \"enemies\" and \"all\"",
            Some(_) => "applies only if `affects` is \"allies\", \"enemies\" or \"all\"",
        };
        self.reject_if(
            affects.is_area() != radius.is_some(),
            &field.with_key("radius"),
            message,
        );
    }

    fn compile_optional(
        &mut self,
        field: Field,
        source: Option<&FormulaSource>,
        context: FormulaContext,
    ) -> Option<RuleFormula> {
        let formula = self.compile_formula(field.clone(), source?, false);
        let unavailable = formula
            .iter_variables()
            .find_map(|variable| find_unavailable_name(variable, context));
        if let Some(name) = unavailable {
            self.diagnostics
                .add_error(field, || format!("{name} is not available in this formula"));
        }
        Some(formula)
    }

    /// Returns the distinct abilities that `ids` name.
    fn resolve_abilities(&mut self, field: &Field, ids: &[Name]) -> Vec<AbilityIndex> {
        let mut indices = Vec::new();
        for (item_index, id) in ids.iter().enumerate() {
            let index = self.resolve_ability(field.with_index(item_index), id);
            indices.extend(index.filter(|index| !indices.contains(index)));
        }
        indices
    }

    fn resolve_ability(&mut self, field: Field, id: &Name) -> Option<AbilityIndex> {
        let result = self.scope.resolve_ability(id);
        // A reference to an ability that has its own error is not a second error.
        if self
            .diagnostics
            .is_valid(&Field::new(ABILITIES).with_key(id))
            && let Err(message) = &result
        {
            self.diagnostics.add_error(field, || message.clone());
        }
        result.ok()
    }

    fn reject_if(&mut self, is_invalid: bool, field: &Field, message: &str) {
        if is_invalid {
            self.diagnostics.add_error(field.clone(), || message.into());
        }
    }
}

/// Names `variable` if an ability's formula cannot read it in `context`.
fn find_unavailable_name(variable: &Variable, context: FormulaContext) -> Option<&'static str> {
    match variable {
        Variable::Side(_, SideVariable::DerivedStat(_)) => Some("a derived stat"),
        Variable::Side(_, SideVariable::Property(Property::ModifierPercent)) => {
            Some("`modifier_percent`")
        }
        Variable::Side(Role::Opponent, _) if context == FormulaContext::Alone => Some("`opponent`"),
        Variable::Distance if context == FormulaContext::Alone => Some("`distance`"),
        Variable::IsAttacker if context != FormulaContext::Combat => Some("`is_attacker`"),
        _ => None,
    }
}
