//! The summary text of a combat.

use super::ability_text::{get_side_object, iter_trigger_sentences};
use super::templates::*;
use super::{EntryFormatter, SPECTATOR};
use crate::combat::{ModelType, Side};
use crate::event::{Combat, Outcome};
use crate::text::Message;

/// It keeps the summary short. The details list every trigger.
const MAX_TRIGGER_SENTENCES: usize = 4;

pub(super) fn format_combat(combat: &Combat, formatter: &EntryFormatter) -> Message {
    let template = match combat.outcome {
        Outcome::Survived if combat.attacker_hp_after == 0 => &ATTACKER_KILLED,
        Outcome::Survived if combat.ranged => &RANGED_ATTACK,
        Outcome::Survived => &MELEE_ATTACK,
        Outcome::Killed if combat.attacker_hp_after == 0 => &BOTH_KILLED,
        Outcome::Killed => &DEFENDER_KILLED,
        _ if combat.city_name.is_some() => &CITY_DEFEATED,
        _ => &DEFENDER_DEFEATED,
    };
    let summary = match &combat.city_name {
        Some(city) => formatter.format_city_sentence(template, city),
        None => formatter.format_unit_sentence(template, &combat.defender_type),
    };
    let summary = summary.with_arg("hp", combat.defender_hp_after);
    let summary = (list_trigger_sentences(combat, formatter).into_iter())
        .fold(summary, Message::append_sentence);
    if combat.attacker_hp_after > combat.attacker_hp_before
        || combat.defender_hp_after > combat.defender_hp_before
    {
        return iter_hp_changes(combat, formatter).fold(summary, Message::append_sentence);
    }
    // In the ratio model only a shot at a city with 1 HP deals no damage, and the summary shows that.
    let is_harmless = combat.model != ModelType::Ratio
        && combat.strikes.iter().all(|strike| strike.damage == 0)
        && combat.triggers.iter().all(|trigger| trigger.damage == 0);
    summary.append_sentence(match is_harmless {
        true => Some(NO_DAMAGE.to_message()),
        false => format_damage(combat, formatter),
    })
}

/// Reports the first [`MAX_TRIGGER_SENTENCES`] HP changes by triggers.
fn list_trigger_sentences(combat: &Combat, formatter: &EntryFormatter) -> Vec<Message> {
    let select_target = |side| match (side, formatter.viewer) {
        (_, SPECTATOR) => get_side_object(side),
        (Side::Attacker, _) => {
            formatter.select_for_viewer(combat.attacker_owner, &OWN_SIDE_OBJECT, &OTHER_SIDE_OBJECT)
        }
        (Side::Defender, _) => {
            formatter.select_for_viewer(combat.defender_owner, &OWN_SIDE_OBJECT, &OTHER_SIDE_OBJECT)
        }
    };
    let sentences = (combat.triggers.iter().enumerate()).flat_map(|(index, trigger)| {
        iter_trigger_sentences(trigger, formatter.format_ability_name(index), select_target)
    });
    sentences.take(MAX_TRIGGER_SENTENCES).collect()
}

/// Iterates over the net gain or loss of each combatant that has HP left, the attacker's first.
fn iter_hp_changes(combat: &Combat, formatter: &EntryFormatter) -> impl Iterator<Item = Message> {
    let format_change = |owner, spectator_templates, before: u32, after: u32| {
        let [damage, healing] = match formatter.viewer {
            SPECTATOR => spectator_templates,
            _ => formatter.select_for_viewer(
                owner,
                [&OWN_DAMAGE, &OWN_HEALING],
                [&OTHER_DAMAGE, &OTHER_HEALING],
            ),
        };
        let template = if after > before { healing } else { damage };
        (after > 0 && after != before).then(|| template.with_arg("hp", after.abs_diff(before)))
    };
    let changes = [
        format_change(
            combat.attacker_owner,
            [&ATTACKER_DAMAGE, &ATTACKER_HEALING],
            combat.attacker_hp_before,
            combat.attacker_hp_after,
        ),
        format_change(
            combat.defender_owner,
            [&DEFENDER_DAMAGE, &DEFENDER_HEALING],
            combat.defender_hp_before,
            combat.defender_hp_after,
        ),
    ];
    changes.into_iter().flatten()
}

/// Reports the damage to the combatants that have HP left, or returns `None` if there is none.
fn format_damage(combat: &Combat, formatter: &EntryFormatter) -> Option<Message> {
    let get_reported_damage = |hp_after: u32, damage: u32| if hp_after > 0 { damage } else { 0 };
    let attacker = get_reported_damage(combat.attacker_hp_after, combat.get_damage_taken());
    let defender = get_reported_damage(combat.defender_hp_after, combat.get_damage_dealt());
    let (own, other) = formatter.select_for_viewer(
        combat.attacker_owner,
        (attacker, defender),
        (defender, attacker),
    );
    Some(match (own, other) {
        (0, 0) => return None,
        _ if formatter.viewer == SPECTATOR => SPECTATOR_DAMAGE
            .with_arg("attacker", combat.get_damage_taken())
            .with_arg("defender", combat.get_damage_dealt()),
        (hp, 0) => OWN_DAMAGE.with_arg("hp", hp),
        (0, hp) => OTHER_DAMAGE.with_arg("hp", hp),
        _ => MUTUAL_DAMAGE
            .with_arg("yours", own)
            .with_arg("theirs", other),
    })
}
