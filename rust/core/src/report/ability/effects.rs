//! Describes an effect.

use super::conditions::{Perspective, describe_condition};
use super::phrases::{
    AROUND_HOLDER, append_condition, format_amount, format_area, format_built_in_stat,
    format_identifier, join_phrases,
};
use super::templates::*;
use crate::Rules;
use crate::rules::{
    Affects, BuiltInStat, CompiledEffect, Effect, EffectStat, FormulaSource, RuleFormula,
};
use crate::text::{Arg, Message, Template};

pub(super) fn describe_effect(rules: &Rules, source: &Effect, effect: &CompiledEffect) -> Message {
    let condition = describe_condition(
        rules,
        source.when.as_ref(),
        &effect.when,
        Perspective::Combat,
    );
    let text = append_condition(describe_change(source, effect), condition);
    let template = match effect.affects {
        Affects::Holder => return text,
        Affects::Opponent => &OPPONENT_EFFECT,
        Affects::Allies => &ALLY_AURA,
        Affects::Enemies => &ENEMY_AURA,
        Affects::All => &UNIT_AURA,
    };
    template
        .with_arg("area", format_area(AROUND_HOLDER, effect.radius))
        .with_arg("effect", text)
}

fn describe_change(source: &Effect, effect: &CompiledEffect) -> Message {
    if let EffectStat::BuiltIn(stat) = effect.stat
        && source.add.is_none()
        && source.percent.is_none()
        && let Some(value) = effect.set.as_ref().and_then(RuleFormula::get_constant)
        && let Some(template) = find_capability_template(stat, value > 0)
    {
        return template.to_message();
    }
    let format_part = |template: &'static Template, amount: String, count| {
        template
            .with_arg("amount", amount.as_str())
            .with_arg("stat", format_stat(&effect.stat, count))
    };
    let added_count = effect.add.get_constant().map_or(0, i64::unsigned_abs);
    let parts = [
        (source.set.as_ref().zip(effect.set.as_ref()))
            .map(|(source, formula)| format_part(&SET_STAT, format_amount(source, formula), 0)),
        (source.add.as_ref()).map(|source| {
            format_part(
                &ADD_TO_STAT,
                format_signed_amount(source, &effect.add),
                added_count,
            )
        }),
        (source.percent.as_ref()).map(|source| {
            format_part(
                &SCALE_STAT,
                format_signed_amount(source, &effect.percent),
                0,
            )
        }),
    ];
    join_phrases(parts.into_iter().flatten().collect(), &LIST_AND)
        .expect("a valid effect has `set`, `add` or `percent`")
}

/// Returns the text for setting `stat` to a positive value or to 0, if that enables or disables something.
fn find_capability_template(stat: BuiltInStat, is_positive: bool) -> Option<&'static Template> {
    use BuiltInStat as S;
    Some(match (stat, is_positive) {
        (S::Attack | S::AttacksPerTurn, false) => &CANNOT_ATTACK,
        (S::CounterRange, false) => &CANNOT_COUNTER,
        (S::Movement, false) => &CANNOT_MOVE,
        (S::Heal, false) => &CANNOT_HEAL,
        (S::Ranged, true) => &IS_RANGED,
        (S::Ranged, false) => &IS_MELEE,
        (S::TerrainDefense, true) => &HAS_TERRAIN_DEFENSE,
        (S::TerrainDefense, false) => &NO_TERRAIN_DEFENSE,
        (S::MoveAfterAttack, true) => &MOVES_AFTER_ATTACK,
        (S::MoveAfterAttack, false) => &STOPS_AFTER_ATTACK,
        (S::IgnoresZoneOfControl, true) => &IGNORES_ZONES,
        (S::IgnoresZoneOfControl, false) => &OBEYS_ZONES,
        _ => return None,
    })
}

fn format_signed_amount(source: &FormulaSource, formula: &RuleFormula) -> String {
    let amount = format_amount(source, formula);
    if amount.starts_with('-') {
        amount
    } else {
        format!("+{amount}")
    }
}

fn format_stat(stat: &EffectStat, count: u64) -> Arg {
    match stat {
        EffectStat::Strength => STRENGTH.to_message().into(),
        EffectStat::BuiltIn(stat) => format_built_in_stat(*stat, count),
        EffectStat::Custom(name) => format_identifier(name),
    }
}
