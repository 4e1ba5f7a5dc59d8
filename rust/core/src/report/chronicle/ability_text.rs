//! The text of actions, of damage by abilities, and of gained and lost abilities.

use super::EntryFormatter;
use super::templates::*;
use crate::combat::Side;
use crate::event::{AbilityAddReason, AbilityRemoveReason, CombatTrigger};
use crate::text::{Arg, Message, Template};
use crate::{Name, PlayerId};

/// Binds `{ability}` and the event's unit, and names the player who caused the event, if that is
/// not the unit's owner.
pub(super) fn format_sentence(
    formatter: &EntryFormatter,
    template: &'static Template,
    unit_type: &Name,
    bind_args: impl FnOnce(Message) -> Message,
) -> Message {
    let sentence = formatter.format_unit_sentence(template, unit_type);
    let sentence = bind_args(sentence.with_arg("ability", formatter.format_ability_name(0)));
    let actor = formatter.get_actor();
    let has_other_actor = actor != PlayerId::NONE && actor != formatter.get_owner();
    sentence.append_sentence(has_other_actor.then(|| {
        formatter.format_sentence(formatter.select_for_viewer(
            actor,
            &CAUSED_BY_VIEWER,
            &CAUSED_BY_OTHER,
        ))
    }))
}

/// `unit_type` is empty if a player gained the ability.
pub(super) fn format_addition(
    formatter: &EntryFormatter,
    unit_type: &Name,
    reason: AbilityAddReason,
    turns: u32,
) -> Message {
    let template = match (reason, turns) {
        _ if unit_type.is_empty() => formatter.select_for_viewer(
            formatter.get_owner(),
            &OWN_UNITS_GAINED,
            &OTHER_UNITS_GAINED,
        ),
        (AbilityAddReason::Promotion, _) => &PROMOTION_CHOSEN,
        (_, 0) => &ABILITY_GAINED,
        _ => &TIMED_ABILITY_GAINED,
    };
    format_sentence(formatter, template, unit_type, |sentence| {
        sentence.with_arg("count", turns)
    })
}

/// `unit_type` is empty if a player lost the ability.
pub(super) fn format_removal(
    formatter: &EntryFormatter,
    unit_type: &Name,
    reason: AbilityRemoveReason,
) -> Message {
    let template = match reason {
        _ if unit_type.is_empty() => formatter.select_for_viewer(
            formatter.get_owner(),
            &OWN_UNITS_EXPIRED,
            &OTHER_UNITS_EXPIRED,
        ),
        AbilityRemoveReason::Expired => &ABILITY_EXPIRED,
        AbilityRemoveReason::Ability | AbilityRemoveReason::ByGame => &ABILITY_LOST,
    };
    format_sentence(formatter, template, unit_type, |sentence| sentence)
}

/// Iterates over a sentence for the damage of `trigger` and one for its healing, if not 0.
/// `select_target` returns the object that denotes the affected side.
pub(super) fn iter_trigger_sentences(
    trigger: &CombatTrigger,
    ability: Arg,
    select_target: impl Fn(Side) -> &'static Template,
) -> impl Iterator<Item = Message> {
    let changes = [
        (&TRIGGER_DAMAGE, trigger.damage),
        (&TRIGGER_HEALING, trigger.healed),
    ];
    changes.into_iter().filter_map(move |(template, hp)| {
        let target = select_target(trigger.target.filter(|_| hp > 0)?);
        Some(
            template
                .with_arg("ability", ability.clone())
                .with_arg("target", target.to_message())
                .with_arg("hp", hp),
        )
    })
}

pub(super) fn get_side_object(side: Side) -> &'static Template {
    match side {
        Side::Attacker => &ATTACKER_OBJECT,
        Side::Defender => &DEFENDER_OBJECT,
    }
}
