//! The text of each recorded event.

#![deny(clippy::wildcard_enum_match_arm)]

use std::convert::identity;

use super::classification::unrecorded_event;
use super::mission_text::{format_ending, format_squad_subject};
use super::templates::*;
use super::{EntryFormatter, ability_text, combat_text};
use crate::event::{CaptureReason, ExpiryReason, KillReason, ObjectiveChange, OrderKind};
use crate::state::board::SquadState;
use crate::text::{Message, Template};
use crate::{Event, Gold, Name, PlayerId};

/// Returns `None` for an event type that is never recorded.
pub(super) fn format_event(event: &Event, formatter: &EntryFormatter) -> Option<Message> {
    use Event as E;
    let select_by_actor =
        |own, other| formatter.select_for_viewer(formatter.get_actor(), own, other);
    let select_by_owner =
        |own, other| formatter.select_for_viewer(formatter.get_owner(), own, other);
    Some(match event {
        E::CombatResolved(combat) => combat_text::format_combat(combat, formatter),
        E::UnitKilled {
            unit_type,
            reason: KillReason::Ability,
            ..
        } => ability_text::format_sentence(formatter, &ABILITY_KILLED, unit_type, identity),
        E::CivilianDestroyed { unit_type, .. } if !formatter.ability_names.is_empty() => {
            ability_text::format_sentence(formatter, &ABILITY_DESTROYED, unit_type, identity)
        }
        E::UnitDamaged {
            unit_type,
            hp_before,
            hp_after,
            ..
        } => ability_text::format_sentence(formatter, &ABILITY_DAMAGE, unit_type, |sentence| {
            sentence
                .with_arg("damage", hp_before.saturating_sub(*hp_after))
                .with_arg("hp", *hp_after)
        }),
        E::AbilityUsed {
            unit_type,
            target_ids,
            ..
        } => ability_text::format_sentence(formatter, &ABILITY_USED, unit_type, |sentence| {
            sentence.with_arg("count", target_ids.len() as u64)
        }),
        E::AbilityAdded {
            unit_type,
            reason,
            turns,
            ..
        } => ability_text::format_addition(formatter, unit_type, *reason, *turns),
        E::AbilityRemoved {
            unit_type, reason, ..
        } => ability_text::format_removal(formatter, unit_type, *reason),
        E::UnitKilled {
            unit_type,
            reason: KillReason::Carried,
            ..
        } => formatter.format_unit_sentence(&CARGO_KILLED, unit_type),
        E::UnitKilled { unit_type, .. } => formatter.format_unit_sentence(&UNIT_OVERRUN, unit_type),
        E::UnitLost { unit_type, .. } => formatter.format_unit_sentence(&UNIT_LOST, unit_type),
        E::UnitPromoted {
            unit_type, level, ..
        } => formatter
            .format_unit_sentence(&UNIT_PROMOTED, unit_type)
            .with_arg("level", *level),

        E::UnitCaptured {
            unit_type,
            reason: CaptureReason::Fight,
            ..
        } => {
            let new_owner =
                formatter.format_sentence(select_by_actor(&NEW_OWNER_VIEWER, &NEW_OWNER_OTHER));
            formatter
                .format_unit_sentence(&UNIT_CAPTURED, unit_type)
                .append_sentence(new_owner)
        }
        E::UnitCaptured { unit_type, .. } => formatter.format_unit_sentence(
            select_by_actor(&TRANSFERRED_TO_VIEWER, &TRANSFERRED_TO_OTHER),
            unit_type,
        ),
        E::CivilianDestroyed { unit_type, .. } => {
            formatter.format_unit_sentence(&CIVILIAN_DESTROYED, unit_type)
        }

        E::UnitRansomOffered {
            unit_type,
            price,
            expires_turn,
            ..
        } => {
            let demand = format_priced_sentence(
                formatter,
                select_by_actor(&DEMANDED_BY_VIEWER, &DEMANDED_BY_OTHER),
                unit_type,
                *price,
            );
            formatter
                .format_unit_sentence(&RANSOM_OFFERED, unit_type)
                .append_sentence(demand.with_arg("turn", *expires_turn))
        }
        E::UnitRansomAccepted {
            unit_type, price, ..
        } => format_priced_sentence(
            formatter,
            select_by_owner(
                &PAID_BY_VIEWER,
                formatter.select_by_unit_name(
                    select_by_actor(&NAMED_PAID_TO_VIEWER, &NAMED_PAID_BY_OTHER),
                    select_by_actor(&PAID_TO_VIEWER, &PAID_BY_OTHER),
                ),
            ),
            unit_type,
            *price,
        ),
        E::UnitRansomExpired {
            unit_type,
            price,
            reason,
            ..
        } => {
            let template = match reason {
                ExpiryReason::Refused => select_by_owner(
                    &REFUSED_BY_VIEWER,
                    formatter.select_by_unit_name(
                        select_by_actor(&NAMED_REFUSED_TO_VIEWER, &NAMED_REFUSED_BY_OTHER),
                        select_by_actor(&REFUSED_TO_VIEWER, &REFUSED_BY_OTHER),
                    ),
                ),
                ExpiryReason::Timeout => &RANSOM_TIMEOUT,
                ExpiryReason::OwnerEliminated => &RANSOM_OWNER_ELIMINATED,
                ExpiryReason::Withdrawn => &RANSOM_WITHDRAWN,
            };
            format_priced_sentence(formatter, template, unit_type, *price)
        }
        E::CaptiveFreed { unit_type, .. } => formatter.format_unit_sentence(
            select_by_actor(&FREED_FROM_VIEWER, &FREED_FROM_OTHER),
            unit_type,
        ),

        E::CityConquered { city_name, .. } => {
            let new_owner = formatter.format_city_sentence(
                select_by_actor(&CITY_OWNER_VIEWER, &CITY_OWNER_OTHER),
                city_name,
            );
            formatter
                .format_city_sentence(&CITY_CONQUERED, city_name)
                .append_sentence(new_owner)
        }
        E::CityFounded { city_name, .. } => formatter
            .format_sentence(select_by_actor(&FOUNDED_BY_VIEWER, &FOUNDED_BY_OTHER))
            .with_arg("city", city_name),
        E::UnitRecruited {
            unit_type,
            city_name,
            price,
            ..
        } => format_priced_sentence(formatter, &UNIT_RECRUITED, unit_type, *price)
            .with_arg("city", city_name),

        E::PostureNeeded { unit_type, .. } => {
            formatter.format_unit_sentence(&POSTURE_NEEDED, unit_type)
        }
        E::OrderEnded {
            order: OrderKind::Move,
            ..
        } => formatter.format_sentence(select_by_owner(&OWN_MOVE_FAILED, &OTHER_MOVE_FAILED)),
        E::OrderEnded { .. } => {
            formatter.format_sentence(select_by_owner(&OWN_ORDER_FAILED, &OTHER_ORDER_FAILED))
        }
        E::MissionEnded {
            unit_type,
            city_name,
            reason,
            cause,
            cell,
            ..
        } => format_ending(*reason, *cause, city_name, *cell).with_arg(
            "subject",
            formatter.format_subject(formatter.get_actor(), unit_type),
        ),
        E::SquadFormed {
            unit_ids,
            city_name,
            ..
        } => SQUAD_FORMED
            .with_count(unit_ids.len() as u64)
            .with_arg("subject", format_squad_subject(formatter))
            .with_arg("city", city_name),
        E::SquadChanged {
            state, city_name, ..
        } => {
            let template = if *state == SquadState::Attacking {
                &SQUAD_ATTACKING
            } else {
                &SQUAD_MARCHING
            };
            template
                .with_arg("subject", format_squad_subject(formatter))
                .with_arg("city", city_name)
        }
        E::SquadEnded {
            city_name,
            reason,
            cause,
            lost_ids,
            cell,
            ..
        } => {
            let losses =
                (!lost_ids.is_empty()).then(|| SQUAD_LOSSES.with_count(lost_ids.len() as u64));
            format_ending(*reason, *cause, city_name, *cell)
                .with_arg("subject", format_squad_subject(formatter))
                .append_sentence(losses)
        }

        E::DiplomacyChanged { at_war, .. } => {
            let (own, other) = if *at_war {
                (&VIEWER_AT_WAR, &OTHER_AT_WAR)
            } else {
                (&VIEWER_AT_PEACE, &OTHER_AT_PEACE)
            };
            let other_player = formatter.select_for_viewer(
                formatter.get_owner(),
                formatter.get_actor(),
                formatter.get_owner(),
            );
            formatter
                .format_sentence(select_by_owner(own, select_by_actor(own, other)))
                .with_arg("other", formatter.format_player_name(other_player))
        }
        E::PlayerEliminated { .. } => {
            formatter.format_sentence(select_by_owner(&VIEWER_ELIMINATED, &OTHER_ELIMINATED))
        }
        E::GameOver {
            winner_id: PlayerId::NONE,
            ..
        } => NO_WINNER.to_message(),
        E::GameOver { winner_ids, .. } if winner_ids.len() > 1 => {
            match winner_ids.contains(&formatter.viewer) {
                true => VIEWER_SHARED_WIN.to_message(),
                false => formatter.format_sentence(&OTHER_SHARED_WIN),
            }
        }
        E::ObjectiveChanged {
            change: ObjectiveChange::Completed,
            ..
        } => formatter.format_sentence(select_by_actor(&VIEWER_COMPLETED, &OTHER_COMPLETED)),
        E::ObjectiveChanged { held_turns, .. } => formatter
            .format_sentence(select_by_actor(&VIEWER_HOLDS, &OTHER_HOLDS))
            .with_arg("count", u64::from(*held_turns)),
        E::GameOver { .. } => formatter.format_sentence(select_by_actor(&VIEWER_WON, &OTHER_WON)),

        unrecorded_event!() => return None,
    })
}

fn format_priced_sentence(
    formatter: &EntryFormatter,
    template: &'static Template,
    unit_type: &Name,
    price: Gold,
) -> Message {
    formatter
        .format_unit_sentence(template, unit_type)
        .with_arg("gold", GOLD_AMOUNT.with_count(price))
}
