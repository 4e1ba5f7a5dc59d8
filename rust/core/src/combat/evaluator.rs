//! Evaluates rule formulas for one combat, or for an ability.

use smallvec::SmallVec;

use super::{CombatContext, CombatSide, FightVariable, Pair, Side, Strength, StrikerSpec};
use crate::formula::Binding;
use crate::rules::{
    BuiltInStat, CompiledStrikes, Property, Role, RuleFormula, Rules, SideVariable, Variable,
};

/// The values of every formula variable before the first strike.
pub(crate) struct FormulaEvaluator<'a> {
    pub(super) rules: &'a Rules,
    pub(super) sides: Pair<&'a CombatSide<'a>>,
    distance: u32,
    turn: u32,
    modifier_percents: Pair<i64>,
    derived_stats: SmallVec<Pair<i64>, 8>,
}

impl<'a> FormulaEvaluator<'a> {
    /// Creates an evaluator for formulas that read no derived stat and no `modifier_percent`.
    pub fn for_abilities(
        rules: &'a Rules,
        sides: Pair<&'a CombatSide<'a>>,
        distance: u32,
        turn: u32,
    ) -> Self {
        Self {
            rules,
            sides,
            distance,
            turn,
            modifier_percents: Pair::default(),
            derived_stats: SmallVec::new(),
        }
    }

    pub(super) fn new(context: &'a CombatContext<'a>, strengths: &Pair<Strength>) -> Self {
        let formulas =
            (context.rules.get_strikes_model()).map_or(&[][..], |model| &model.derived_stats);
        let mut evaluator = Self {
            modifier_percents: Pair::from_fn(|side| strengths[side].get_percent() - 100),
            derived_stats: smallvec::from_elem(Pair::default(), formulas.len()),
            ..context.create_ability_evaluator()
        };
        for (index, formula) in formulas {
            evaluator.derived_stats[*index] =
                Pair::from_fn(|side| evaluator.evaluate_formula(formula, side));
        }
        evaluator
    }

    /// Evaluates `formula` with `side` as `unit`.
    pub fn evaluate_formula(&self, formula: &RuleFormula, side: Side) -> i64 {
        formula.evaluate(|variable| self.get_value(variable, side))
    }

    pub(super) fn create_striker(
        &self,
        model: &CompiledStrikes,
        side: Side,
        can_strike: bool,
    ) -> StrikerSpec {
        let evaluate = |formula| self.evaluate_formula(formula, side);
        let bind_variable = |variable: &Variable| match *variable {
            Variable::Roll => Binding::Variable(FightVariable::Roll),
            Variable::IsCritical => Binding::Variable(FightVariable::IsCritical),
            Variable::Side(role, SideVariable::Property(Property::Hp)) => {
                Binding::Variable(FightVariable::Hp(get_side(side, role)))
            }
            Variable::Side(role, SideVariable::Property(Property::WasHit)) => {
                Binding::Variable(FightVariable::WasHit(get_side(side, role)))
            }
            _ => Binding::Constant(self.get_value(variable, side)),
        };
        StrikerSpec {
            hp: self.sides[side].hp,
            max_hp: self.sides[side].stats.max_hp,
            can_strike,
            strike_count: evaluate(&model.strike_count),
            hits_per_strike: evaluate(&model.hits_per_strike),
            priority: evaluate(&model.priority),
            round_count: evaluate(&model.round_count),
            weight: evaluate(&model.weight),
            hit_chance: evaluate(&model.hit_chance),
            critical_percent: evaluate(&model.critical_percent),
            roll_min: evaluate(&model.roll_min),
            roll_max: evaluate(&model.roll_max),
            drain_percent: evaluate(&model.drain_percent),
            damage: model.damage.bind_variables(bind_variable),
        }
    }

    fn get_value(&self, variable: &Variable, side: Side) -> i64 {
        match variable {
            Variable::Side(role, variable) => self.get_side_value(variable, get_side(side, *role)),
            Variable::IsAttacker => (side == Side::Attacker).into(),
            Variable::Distance => self.distance.into(),
            Variable::Turn => self.turn.into(),
            // Only `damage` reads these, and it leaves them unbound.
            Variable::Roll | Variable::IsCritical => 0,
        }
    }

    fn get_side_value(&self, variable: &SideVariable, side: Side) -> i64 {
        let (rules, own, opponent) = (
            self.rules,
            self.sides[side],
            self.sides[side.get_opposite()],
        );
        match variable {
            SideVariable::Property(Property::Hp) => own.hp.into(),
            SideVariable::Property(Property::Level) => own.level.into(),
            SideVariable::Property(Property::FortifiedTurns) => own.fortified_turns.into(),
            SideVariable::Property(Property::HasMoved) => own.has_moved.into(),
            SideVariable::Property(Property::IsCity) => own.is_city.into(),
            SideVariable::Property(Property::ModifierPercent) => self.modifier_percents[side],
            SideVariable::Property(Property::WasHit) => 0,
            SideVariable::Property(Property::InCity) => own.in_city.into(),
            SideVariable::Property(Property::IsStacked) => own.is_stacked.into(),
            SideVariable::Property(Property::AdjacentAllies) => own.adjacent_allies.into(),
            SideVariable::Property(Property::AdjacentEnemies) => own.adjacent_enemies.into(),
            SideVariable::HasAbility(ability) => own.abilities.held.contains(ability).into(),
            SideVariable::BuiltInStat(BuiltInStat::Attack) => {
                own.get_attack(rules, opponent).into()
            }
            SideVariable::BuiltInStat(BuiltInStat::Defense) => {
                own.get_defense(rules, opponent).into()
            }
            SideVariable::BuiltInStat(stat) => own.stats.get_built_in_stat(rules, *stat),
            SideVariable::CustomStat(name) => own.get_custom_stat(rules, name, opponent),
            SideVariable::DerivedStat(index) => self.derived_stats[*index][side],
            SideVariable::HasTag(tag) => own.has_tag(tag).into(),
            SideVariable::TerrainMoveCost => own
                .terrain
                .and_then(|terrain| terrain.get_class_move_cost(own.stats.unit_type))
                .map_or(0, i64::from),
            SideVariable::TerrainDefensePercent => own.terrain.map_or(0, |terrain| {
                terrain.get_defense_percent(own.stats.unit_type).into()
            }),
            SideVariable::TerrainHasTag(tag) => own
                .terrain
                .is_some_and(|terrain| terrain.tags.contains(tag))
                .into(),
            SideVariable::TerrainStat(name) => {
                let value = own.terrain.and_then(|terrain| terrain.stats.get(name));
                value.map_or(0, |value| value.get_value(own.get_table_keys(rules)).into())
            }
        }
    }
}

/// Returns the side that `role` names in a formula that is evaluated for `side`.
fn get_side(side: Side, role: Role) -> Side {
    match role {
        Role::Unit => side,
        Role::Opponent => side.get_opposite(),
    }
}
