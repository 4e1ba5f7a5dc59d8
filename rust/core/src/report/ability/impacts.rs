//! Describes a trigger or an action.

use super::conditions::{Perspective, describe_condition};
use super::phrases::{
    AROUND_HOLDER, AROUND_OPPONENT, AROUND_TARGET, AreaTemplates, append_condition, format_amount,
    format_area, join_phrases, join_with_commas,
};
use super::templates::*;
use crate::Rules;
use crate::rules::{
    Action, Affects, AreaCenter, CompiledImpact, CompiledTrigger, FormulaSource, Impact,
    TriggerEvent,
};
use crate::text::{Arg, Message, Template};

pub(super) fn describe_trigger(
    rules: &Rules,
    source: &Impact,
    trigger: &CompiledTrigger,
) -> Message {
    let event = match trigger.on {
        TriggerEvent::Hit => ON_HIT.to_message(),
        TriggerEvent::Kill => ON_KILL.to_message(),
        TriggerEvent::TurnStart => ON_TURN_START.to_message(),
    };
    let area = match trigger.center {
        AreaCenter::Holder => AROUND_HOLDER,
        AreaCenter::Opponent => AROUND_OPPONENT,
    };
    let impact = describe_impact(rules, source, &trigger.impact, area, &EACH_OTHER_UNIT);
    let describe_when = |perspective| {
        describe_condition(
            rules,
            source.when.as_ref(),
            &trigger.impact.when,
            perspective,
        )
    };
    let (event, impact) = match trigger.impact.affects.is_area() {
        true => (
            event,
            append_condition(impact, describe_when(Perspective::Recipient)),
        ),
        false => (
            append_condition(event, describe_when(Perspective::Combat)),
            impact,
        ),
    };
    TRIGGER.with_arg("event", event).with_arg("impact", impact)
}

pub(super) fn describe_action(
    rules: &Rules,
    action: &Action,
    compiled: &CompiledImpact,
) -> Message {
    let is_aimed = action.range > 0 && compiled.affects != Affects::Holder;
    let range = if action.min_range == 0 || action.range == 1 {
        &ACTION_RANGE
    } else {
        &ACTION_RANGES
    };
    let parameters = [
        is_aimed.then(|| {
            range
                .with_arg("min_range", action.min_range)
                .with_arg("range", action.range)
        }),
        (action.cooldown > 0).then(|| ACTION_COOLDOWN.with_count(action.cooldown)),
        (action.xp > 0).then(|| ACTION_XP.with_arg("xp", action.xp)),
    ];
    let area = if is_aimed {
        AROUND_TARGET
    } else {
        AROUND_HOLDER
    };
    let impact = append_condition(
        describe_impact(rules, &action.impact, compiled, area, &EACH_UNIT),
        describe_condition(
            rules,
            action.impact.when.as_ref(),
            &compiled.when,
            Perspective::Recipient,
        ),
    );
    match join_with_commas(parameters.into_iter().flatten()) {
        Some(parameters) => ACTION_WITH_PARAMETERS.with_arg("parameters", parameters),
        None => ACTION.to_message(),
    }
    .with_arg("impact", impact)
}

/// `all_units` is the recipient for [`Affects::All`].
fn describe_impact(
    rules: &Rules,
    source: &Impact,
    impact: &CompiledImpact,
    area: AreaTemplates,
    all_units: &'static Template,
) -> Message {
    let recipient = match impact.affects {
        Affects::Holder => &THIS_UNIT,
        Affects::Opponent => &THE_OPPONENT,
        Affects::Allies => &EACH_ALLY,
        Affects::Enemies => &EACH_ENEMY,
        Affects::All => all_units,
    };
    let format_change = |template: &'static Template, source: &Option<FormulaSource>, formula| {
        Some(template.with_arg("amount", format_amount(source.as_ref()?, formula).as_str()))
    };
    let get_name = |index| Arg::from_term(&rules.abilities[index].name);
    let gains = if impact.turns > 0 {
        &GAINS_TIMED_ABILITY
    } else {
        &GAINS_ABILITY
    };
    let changes = [
        format_change(&TAKES_DAMAGE, &source.damage, &impact.damage),
        format_change(&REGAINS_HP, &source.heal, &impact.heal),
        match impact.gold.get_constant() {
            Some(gold @ ..0) => Some(COSTS_GOLD.with_arg("amount", gold.unsigned_abs())),
            _ => format_change(&EARNS_GOLD, &source.gold, &impact.gold),
        },
        impact
            .remove_ability
            .map(|index| LOSES_ABILITY.with_arg("ability", get_name(index))),
        impact.add_ability.map(|index| {
            gains
                .with_count(impact.turns)
                .with_arg("ability", get_name(index))
        }),
    ];
    let changes = join_phrases(changes.into_iter().flatten().collect(), &LIST_AND)
        .expect("a valid impact has at least one change");
    IMPACT
        .with_arg(
            "recipient",
            recipient.with_arg("area", format_area(area, impact.radius)),
        )
        .with_arg("changes", changes)
}
