//! The text that missions and squads share.

use super::EntryFormatter;
use super::templates::*;
use crate::event::{MissionCause, MissionEnd};
use crate::text::{Arg, Message};
use crate::{Cell, Name};

pub(super) fn format_squad_subject(formatter: &EntryFormatter) -> Message {
    let template = formatter.select_for_viewer(formatter.get_actor(), &OWN_SQUAD, &OTHER_SQUAD);
    formatter.format_sentence(template)
}

/// Leaves `{subject}` unbound. If `city` is `None`, `cell` identifies the removed city.
pub(super) fn format_ending(
    reason: MissionEnd,
    cause: MissionCause,
    city: &Option<Name>,
    cell: Cell,
) -> Message {
    let template = match reason {
        MissionEnd::Conquered => &MISSION_COMPLETED,
        MissionEnd::Failed if cause != MissionCause::Cancelled => &MISSION_FAILED,
        MissionEnd::Failed | MissionEnd::Stuck => &MISSION_ABORTED,
    };
    let cause = match cause {
        MissionCause::TookCity => &CAUSE_TOOK_CITY,
        MissionCause::AlreadyOurs => &CAUSE_ALREADY_OURS,
        MissionCause::ArmyLost => &CAUSE_ARMY_LOST,
        MissionCause::CityGone => &CAUSE_CITY_GONE,
        MissionCause::Peace => &CAUSE_PEACE,
        MissionCause::Unarmed => &CAUSE_UNARMED,
        MissionCause::NoTaker => &CAUSE_NO_TAKER,
        MissionCause::Cancelled => &CAUSE_CANCELLED,
        MissionCause::NoRoute => &CAUSE_NO_ROUTE,
        MissionCause::NoProgress => &CAUSE_NO_PROGRESS,
    };
    template
        .with_arg("city", city.as_ref().map_or(cell.into(), Arg::from))
        .with_arg("cause", cause.to_message())
}
