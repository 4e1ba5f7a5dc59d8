//! The phrases that effects, triggers, actions and conditions share.

use super::templates::*;
use crate::Name;
use crate::rules::{BuiltInStat, FormulaSource, RuleFormula};
use crate::text::{Arg, Message, Template};

/// The templates for a radius of 0 and for a larger one.
pub(super) type AreaTemplates = [&'static Template; 2];

pub(super) static AROUND_HOLDER: AreaTemplates = [&OWN_CELL, &OWN_AREA];
pub(super) static AROUND_OPPONENT: AreaTemplates = [&OPPONENT_CELL, &OPPONENT_AREA];
pub(super) static AROUND_TARGET: AreaTemplates = [&TARGET_CELL, &TARGET_AREA];

pub(super) fn format_area(templates: AreaTemplates, radius: u32) -> Message {
    templates[usize::from(radius > 0)].with_count(radius)
}

/// Separates `items` with commas. Returns `None` if there are none.
pub(super) fn join_with_commas(items: impl IntoIterator<Item = Message>) -> Option<Message> {
    items.into_iter().reduce(|item, next_item| {
        LIST_COMMA
            .with_arg("item", item)
            .with_arg("next_item", next_item)
    })
}

/// Separates `items` with commas, and the last with `conjunction`. Returns `None` if there are none.
pub(super) fn join_phrases(
    mut items: Vec<Message>,
    conjunction: &'static Template,
) -> Option<Message> {
    let last_item = items.pop()?;
    Some(match join_with_commas(items) {
        Some(items) => conjunction
            .with_arg("items", items)
            .with_arg("last_item", last_item),
        None => last_item,
    })
}

pub(super) fn append_condition(effect: Message, condition: Option<Message>) -> Message {
    match condition {
        Some(condition) => CONDITIONAL
            .with_arg("effect", effect)
            .with_arg("condition", condition),
        None => effect,
    }
}

/// Returns `source` as it was written, on one line.
pub(super) fn format_source(source: &FormulaSource) -> String {
    match source {
        FormulaSource::Number(number) => number.to_string(),
        FormulaSource::Flag(flag) => flag.to_string(),
        FormulaSource::Text(text) => Vec::from_iter(text.split_whitespace()).join(" "),
    }
}

/// Returns the value of a constant `formula`, and otherwise its `source` in parentheses.
pub(super) fn format_amount(source: &FormulaSource, formula: &RuleFormula) -> String {
    formula.get_constant().map_or_else(
        || format!("({})", format_source(source)),
        |value| value.to_string(),
    )
}

/// Returns a translatable tag or custom stat, which has spaces for underscores if it has no translation.
pub(super) fn format_identifier(identifier: &Name) -> Arg {
    Arg::Term {
        english: identifier.clone(),
        fallback: identifier.replace('_', " ").into(),
    }
}

/// `count` selects the plural form of a label that has one.
pub(super) fn format_built_in_stat(stat: BuiltInStat, count: u64) -> Arg {
    use BuiltInStat as S;
    let template = match stat {
        S::Attack => &ATTACK,
        S::Defense => &DEFENSE,
        S::MaxHp => &MAX_HP,
        S::Movement => &MOVEMENT,
        S::Range => &RANGE,
        S::MinRange => &MIN_RANGE,
        S::Ranged => &RANGED,
        S::CounterRange => &COUNTER_RANGE,
        S::BuildCost => &BUILD_COST,
        S::Income => &INCOME,
        S::TerrainDefense => &TERRAIN_DEFENSE,
        S::Capacity => &CAPACITY,
        S::Heal => &HEAL,
        S::AttacksPerTurn => &ATTACKS_PER_TURN,
        S::MoveAfterAttack => &MOVE_AFTER_ATTACK,
        S::IgnoresZoneOfControl => &IGNORES_ZONE_OF_CONTROL,
    };
    template.with_count(count).into()
}
