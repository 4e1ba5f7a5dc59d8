//! Describes a `when` formula.

use super::phrases::{format_built_in_stat, format_identifier, format_source, join_phrases};
use super::templates::*;
use crate::Rules;
use crate::formula::{Condition, Operand, Relation};
use crate::rules::{
    BuiltInStat, CITY_TAG, FormulaSource, Property, Role, RuleFormula, SideVariable, Variable,
};
use crate::text::{Arg, Message, Template};

/// What `opponent` denotes in a formula.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Perspective {
    /// The other side of a combat.
    Combat,
    /// Each unit that an action or an area affects.
    Recipient,
}

/// One comparison, in the grammatical forms that a sentence may need.
enum Term {
    IsAttacker(bool),
    Side(Role, Attribute),
    /// A complete phrase.
    Global(Message),
}

/// What a comparison states about one side.
struct Attribute {
    /// As a phrase about the sentence's subject: `when wounded`.
    phrase: Message,
    /// As a noun phrase: `a unit that is wounded`.
    noun: Message,
    /// As an adjective phrase, if it has one: `wounded`.
    state: Option<Message>,
}

/// Returns `None` if `formula` is always true. A formula that has no template is quoted from `source`.
pub(super) fn describe_condition(
    rules: &Rules,
    source: Option<&FormulaSource>,
    formula: &RuleFormula,
    perspective: Perspective,
) -> Option<Message> {
    let source = source.filter(|_| formula.get_constant().is_none_or(|value| value == 0))?;
    (formula.to_condition())
        .and_then(|condition| format_condition(rules, &condition, perspective))
        .or_else(|| Some(WHEN_FORMULA.with_arg("formula", format_source(source).as_str())))
}

fn format_condition(
    rules: &Rules,
    condition: &Condition<Variable>,
    perspective: Perspective,
) -> Option<Message> {
    let (operands, is_conjunction) = match condition {
        Condition::All(operands) => (operands.as_slice(), true),
        Condition::Any(operands) => (operands.as_slice(), false),
        Condition::Comparison(..) => (std::slice::from_ref(condition), true),
    };
    let to_term = |operand: &Condition<Variable>| match operand {
        Condition::Comparison(variable, relation, right) => {
            create_term(rules, variable, *relation, right)
        }
        group => Some(Term::Global(
            GROUP.with_arg("conditions", format_condition(rules, group, perspective)?),
        )),
    };
    let mut terms = operands.iter().map(to_term).collect::<Option<Vec<_>>>()?;
    if is_conjunction {
        merge_role_with_opponent(&mut terms);
    }
    let phrases = terms.into_iter().map(|term| format_term(term, perspective));
    join_phrases(
        phrases.collect(),
        if is_conjunction { &LIST_AND } else { &LIST_OR },
    )
}

/// Replaces `when attacking` and `against a city` with `when attacking a city`.
fn merge_role_with_opponent(terms: &mut Vec<Term>) {
    let role = terms
        .iter()
        .enumerate()
        .find_map(|(index, term)| match term {
            Term::IsAttacker(true) => Some((index, &WHEN_ATTACKING_UNIT)),
            Term::IsAttacker(false) => Some((index, &WHEN_DEFENDING_AGAINST)),
            _ => None,
        });
    let opponent = terms
        .iter()
        .enumerate()
        .find_map(|(index, term)| match term {
            Term::Side(Role::Opponent, attribute) => Some((index, attribute.noun.clone())),
            _ => None,
        });
    if let Some(((role_index, template), (opponent_index, noun))) = role.zip(opponent) {
        terms[role_index] = Term::Global(template.with_arg("unit", noun));
        terms.remove(opponent_index);
    }
}

fn format_term(term: Term, perspective: Perspective) -> Message {
    match (term, perspective) {
        (Term::IsAttacker(true), _) => WHEN_ATTACKING.to_message(),
        (Term::IsAttacker(false), _) => WHEN_DEFENDING.to_message(),
        (Term::Global(phrase), _) => phrase,
        (Term::Side(Role::Unit, attribute), Perspective::Combat) => attribute.phrase,
        (Term::Side(Role::Opponent, attribute), Perspective::Combat) => {
            AGAINST_UNIT.with_arg("unit", attribute.noun)
        }
        (Term::Side(role, attribute), Perspective::Recipient) => match (role, attribute.state) {
            (Role::Unit, Some(state)) => IF_HOLDER_IS.with_arg("description", state),
            (Role::Unit, None) => IF_HOLDER_IS_UNIT.with_arg("unit", attribute.noun),
            (Role::Opponent, Some(state)) => IF_RECIPIENT_IS.with_arg("description", state),
            (Role::Opponent, None) => IF_RECIPIENT_IS_UNIT.with_arg("unit", attribute.noun),
        },
    }
}

/// Returns `None` if the comparison has no template.
fn create_term(
    rules: &Rules,
    variable: &Variable,
    relation: Relation,
    right: &Operand<Variable>,
) -> Option<Term> {
    let value = match *right {
        Operand::Constant(value) => value,
        Operand::Variable(right) => return create_health_term(variable, relation, right),
    };
    // For a variable that is never negative: whether the comparison tests for "not 0" or for 0.
    let is_set = match (relation, value) {
        (Relation::NotEqual | Relation::Greater, 0) | (Relation::GreaterOrEqual, 1) => Some(true),
        (Relation::Equal | Relation::LessOrEqual, 0) | (Relation::Less, 1) => Some(false),
        _ => None,
    };
    let comparison = format_comparison(relation, value);
    Some(match variable {
        Variable::IsAttacker => Term::IsAttacker(is_set?),
        Variable::Distance => Term::Global(WHEN_DISTANCE.with_arg("comparison", comparison)),
        Variable::Turn => Term::Global(WHEN_TURN.with_arg("comparison", comparison)),
        Variable::Side(role, variable) => {
            let flag = is_set.and_then(|is_set| describe_flag(rules, variable, is_set));
            Term::Side(*role, flag.or_else(|| describe_stat(variable, comparison))?)
        }
        Variable::Roll | Variable::IsCritical => return None,
    })
}

/// Describes a comparison of a side's `hp` with its `max_hp`.
fn create_health_term(left: &Variable, relation: Relation, right: &Variable) -> Option<Term> {
    let Variable::Side(role, SideVariable::Property(Property::Hp)) = *left else {
        return None;
    };
    let state = match relation {
        Relation::Less | Relation::NotEqual => &WOUNDED,
        Relation::GreaterOrEqual | Relation::Equal => &UNHURT,
        Relation::LessOrEqual | Relation::Greater => return None,
    };
    (*right == Variable::Side(role, SideVariable::BuiltInStat(BuiltInStat::MaxHp))).then(|| {
        Term::Side(
            role,
            Attribute::from_state(&UNIT_IN_STATE, state.to_message()),
        )
    })
}

/// Describes that `variable` is not 0 if `is_set`, and otherwise that it is 0.
fn describe_flag(rules: &Rules, variable: &SideVariable, is_set: bool) -> Option<Attribute> {
    use {Property as P, SideVariable as V};
    let select = |set: &'static Template, unset: &'static Template| {
        if is_set { set } else { unset }.to_message()
    };
    let from_location = |location| Attribute::from_state(&UNIT_AT_LOCATION, location);
    Some(match variable {
        V::Property(P::FortifiedTurns) => {
            Attribute::from_state(&UNIT_IN_STATE, select(&FORTIFIED, &UNFORTIFIED))
        }
        V::Property(P::InCity) => from_location(select(&IN_CITY, &OUTSIDE_CITY)),
        V::Property(P::IsStacked) => from_location(select(&STACKED, &UNSTACKED)),
        V::Property(P::AdjacentAllies) => from_location(select(&NEXT_TO_ALLY, &AWAY_FROM_ALLIES)),
        V::Property(P::AdjacentEnemies) => {
            from_location(select(&NEXT_TO_ENEMY, &AWAY_FROM_ENEMIES))
        }
        V::TerrainHasTag(tag) => {
            from_location(select(&ON_TERRAIN, &OFF_TERRAIN).with_arg("tag", format_identifier(tag)))
        }
        V::Property(P::HasMoved) => Attribute {
            phrase: select(&AFTER_MOVING, &BEFORE_MOVING),
            noun: select(&MOVED_UNIT, &UNMOVED_UNIT),
            state: None,
        },
        V::Property(P::IsCity) => Attribute::from_noun(select(&A_CITY, &A_UNIT)),
        V::HasTag(tag) if tag == CITY_TAG => Attribute::from_noun(select(&A_CITY, &A_UNIT)),
        V::HasTag(tag) => {
            let tagged = if tag.starts_with(['a', 'e', 'i', 'o', 'u']) {
                &VOWEL_TAGGED_UNIT
            } else {
                &TAGGED_UNIT
            };
            Attribute::from_noun(
                select(tagged, &UNTAGGED_UNIT).with_arg("tag", format_identifier(tag)),
            )
        }
        V::HasAbility(index) => Attribute::from_noun(
            select(&UNIT_WITH_ABILITY, &UNIT_WITHOUT_ABILITY)
                .with_arg("ability", Arg::from_term(&rules.abilities[*index].name)),
        ),
        V::BuiltInStat(BuiltInStat::Ranged) => {
            Attribute::from_noun(select(&RANGED_UNIT, &MELEE_UNIT))
        }
        _ => return None,
    })
}

fn describe_stat(variable: &SideVariable, comparison: Message) -> Option<Attribute> {
    use {Property as P, SideVariable as V};
    let stat = match variable {
        V::BuiltInStat(stat) => format_built_in_stat(*stat, 1),
        V::CustomStat(name) => format_identifier(name),
        V::Property(P::Hp) => HP.to_message().into(),
        V::Property(P::Level) => LEVEL.to_message().into(),
        V::Property(P::FortifiedTurns) => FORTIFIED_TURNS.to_message().into(),
        V::Property(P::AdjacentAllies) => ADJACENT_ALLIES.to_message().into(),
        V::Property(P::AdjacentEnemies) => ADJACENT_ENEMIES.to_message().into(),
        _ => return None,
    };
    let [phrase, noun] = [&WHEN_STAT, &UNIT_WITH_STAT].map(|template| {
        template
            .with_arg("stat", stat.clone())
            .with_arg("comparison", comparison.clone())
    });
    Some(Attribute {
        phrase,
        noun,
        state: None,
    })
}

fn format_comparison(relation: Relation, value: i64) -> Message {
    let template = match relation {
        Relation::Less => &LESS,
        Relation::LessOrEqual => &LESS_OR_EQUAL,
        Relation::Greater => &GREATER,
        Relation::GreaterOrEqual => &GREATER_OR_EQUAL,
        Relation::Equal => &EQUAL,
        Relation::NotEqual => &NOT_EQUAL,
    };
    template.with_arg("value", value.to_string().as_str())
}

impl Attribute {
    fn from_state(noun: &'static Template, state: Message) -> Self {
        Self {
            phrase: WHEN_STATE.with_arg("state", state.clone()),
            noun: noun.with_arg("state", state.clone()),
            state: Some(state),
        }
    }

    fn from_noun(noun: Message) -> Self {
        Self {
            phrase: FOR_UNIT.with_arg("unit", noun.clone()),
            noun,
            state: None,
        }
    }
}
