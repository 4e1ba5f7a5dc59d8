//! Tracks the orders that have not run yet, so that cancelling one leaves no entry.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::event::{MissionCause, OrderEndReason, OrderKind};
use crate::{Event, Id, PlayerId, SquadId};

/// The missions and squads that were ordered since their owner last ended a turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PendingOrders {
    mission_unit_ids: BTreeMap<PlayerId, BTreeSet<Id>>,
    /// The id of each squad's `squad_formed` entry.
    squad_entry_ids: BTreeMap<PlayerId, BTreeMap<SquadId, u64>>,
}

/// What the chronicle does with an event.
pub(super) enum Disposition {
    Record,
    Skip,
    /// Skip the event, and remove the entry with this id.
    Retract(u64),
}

/// Returns whether `event` ends an order at its owner's request.
pub(super) fn is_cancellation(event: &Event) -> bool {
    matches!(
        event,
        Event::OrderEnded {
            reason: OrderEndReason::Cancelled | OrderEndReason::Replaced,
            ..
        }
    )
}

impl PendingOrders {
    pub fn mark_as_run(&mut self, owner: PlayerId) {
        self.mission_unit_ids.remove(&owner);
        self.squad_entry_ids.remove(&owner);
    }

    /// `entry_id` is the id that `event` gets if it is recorded. `follows_cancellation` is whether
    /// an earlier event of the same command satisfied [`is_cancellation`].
    pub fn track_event(
        &mut self,
        event: &Event,
        entry_id: u64,
        follows_cancellation: bool,
    ) -> Disposition {
        match *event {
            Event::OrderGiven {
                unit_id,
                owner,
                order: OrderKind::AttackCity,
                ..
            } => {
                let unit_ids = self.mission_unit_ids.entry(owner).or_default();
                unit_ids.insert(unit_id);
            }
            Event::MissionEnded {
                unit_id,
                owner,
                cause,
                ..
            } => {
                let unit_ids = self.mission_unit_ids.get_mut(&owner);
                if unit_ids.is_some_and(|ids| ids.remove(&unit_id))
                    && cause == MissionCause::Cancelled
                {
                    return Disposition::Skip;
                }
            }
            Event::SquadFormed {
                squad_id, owner, ..
            } => {
                let entry_ids = self.squad_entry_ids.entry(owner).or_default();
                entry_ids.insert(squad_id, entry_id);
            }
            Event::SquadEnded {
                squad_id, owner, ..
            } => {
                let entry_ids = self.squad_entry_ids.get_mut(&owner);
                if let Some(formed_id) = entry_ids.and_then(|ids| ids.remove(&squad_id))
                    && follows_cancellation
                {
                    return Disposition::Retract(formed_id);
                }
            }
            _ => {}
        }
        Disposition::Record
    }
}
