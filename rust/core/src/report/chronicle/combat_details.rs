//! The breakdown of a combat, as lines of text.

use super::ability_text::{get_side_object, iter_trigger_sentences};
use super::templates::*;
use crate::Name;
use crate::combat::{ModelType, ModifierSource, Side, Strike};
use crate::event::{Combat, CombatTrigger};
use crate::text::{Arg, Message};

/// The number of strikes that are listed at each end of a long combat.
const EDGE_STRIKE_COUNT: usize = 12;

/// `weapon_names` are the display names of the attacker's and the defender's weapon, or empty.
/// `ability_names` has the display name of each trigger's ability.
pub(super) fn format_details(
    combat: &Combat,
    [attacker_weapon, defender_weapon]: &[Name; 2],
    ability_names: &[Name],
) -> Vec<Message> {
    let mut lines = Vec::new();
    append_side(&mut lines, combat, Side::Attacker, attacker_weapon);
    append_side(&mut lines, combat, Side::Defender, defender_weapon);
    if combat.model == ModelType::Strikes {
        append_strikes(&mut lines, &combat.strikes);
    }
    lines.extend((!combat.triggers.is_empty()).then(|| TRIGGERS_HEADING.to_message()));
    for (trigger, name) in combat.triggers.iter().zip(ability_names) {
        lines.push(format_trigger(trigger, name));
    }
    lines
}

fn format_trigger(trigger: &CombatTrigger, name: &Name) -> Message {
    let text = iter_trigger_sentences(trigger, Arg::from_term(name), get_side_object)
        .reduce(Message::append_sentence)
        .unwrap_or_else(|| TRIGGER_FIRED.with_arg("ability", Arg::from_term(name)));
    TRIGGER_ROW
        .with_arg("side", format_side_label(trigger.side))
        .with_arg("trigger", text)
}

fn append_side(lines: &mut Vec<Message>, combat: &Combat, side: Side, weapon_name: &Name) {
    let (heading, strength, roll, [before, after], xp) = match side {
        Side::Attacker => (
            &ATTACK_STRENGTH,
            &combat.attacker_strength,
            combat.attacker_roll,
            [combat.attacker_hp_before, combat.attacker_hp_after],
            combat.attacker_xp_gained,
        ),
        Side::Defender => (
            &DEFENSE_STRENGTH,
            &combat.defender_strength,
            combat.defender_roll,
            [combat.defender_hp_before, combat.defender_hp_after],
            combat.defender_xp_gained,
        ),
    };
    if combat.model == ModelType::Ratio {
        let total = strength.get_total().to_string();
        lines.push(
            heading
                .with_arg("total", total.as_str())
                .with_arg("base", strength.base),
        );
    } else {
        lines.push(format_side_label(side));
    }
    let rows = strength.modifiers.iter().filter(|row| match combat.model {
        ModelType::Ratio => true,
        ModelType::Strikes => row.source == ModifierSource::Ability,
        ModelType::Custom => false,
    });
    lines.extend(rows.map(|row| {
        MODIFIER_ROW
            .with_arg("label", row.get_label())
            .with_arg("percent", format!("{:+}", row.percent).as_str())
    }));
    // The caller's `outcomes` do not depend on the weapons that the event names.
    if !weapon_name.is_empty() && combat.model != ModelType::Custom {
        lines.push(WEAPON_ROW.with_arg("weapon", Arg::from_term(weapon_name)));
    }
    lines.extend((roll > 0).then(|| ROLL_ROW.with_arg("roll", roll)));
    lines.push(HP_ROW.with_arg("before", before).with_arg("after", after));
    lines.extend((xp > 0).then(|| XP_ROW.with_arg("xp", xp)));
}

fn append_strikes(lines: &mut Vec<Message>, strikes: &[Strike]) {
    lines.push(STRIKES_HEADING.with_count(strikes.len() as u64));
    let omitted_count = strikes.len().saturating_sub(2 * EDGE_STRIKE_COUNT);
    if omitted_count == 0 {
        return lines.extend(strikes.iter().map(format_strike));
    }
    lines.extend(strikes[..EDGE_STRIKE_COUNT].iter().map(format_strike));
    lines.push(OMITTED_STRIKES_ROW.with_count(omitted_count as u64));
    lines.extend(
        strikes[EDGE_STRIKE_COUNT + omitted_count..]
            .iter()
            .map(format_strike),
    );
}

fn format_strike(strike: &Strike) -> Message {
    let template = match (strike.hit, strike.critical) {
        (false, _) => &MISS_ROW,
        (true, false) => &HIT_ROW,
        (true, true) => &CRITICAL_HIT_ROW,
    };
    let line = template
        .with_arg("side", format_side_label(strike.side))
        .with_arg("hp", strike.damage);
    match strike.healed {
        0 => line,
        healed => DRAIN_ROW.with_arg("strike", line).with_arg("hp", healed),
    }
}

fn format_side_label(side: Side) -> Message {
    match side {
        Side::Attacker => ATTACKER_HEADING.to_message(),
        Side::Defender => DEFENDER_HEADING.to_message(),
    }
}
