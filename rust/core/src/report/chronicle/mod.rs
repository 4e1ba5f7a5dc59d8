//! The combat log. It stores events, and formats them for one viewer when they are read.

mod ability_text;
mod cause;
mod classification;
mod combat_details;
mod combat_text;
mod event_text;
mod formatter;
mod mission_text;
mod pending_orders;
mod saved;
mod selection;
mod storage;
mod templates;

use std::collections::BTreeMap;

use crate::event::Combat;
use crate::text::Message;
use crate::view::View;
use crate::{Cell, Command, Event, Name, PlayerId, Rules};
use cause::{Cause, CauseTracker};
use classification::{EventClassification, get_subject_unit};
pub use classification::{Kind, Severity};
use formatter::EntryFormatter;
use pending_orders::{Disposition, PendingOrders, is_cancellation};
pub(crate) use saved::SavedChronicle;
pub use selection::Filter;
use selection::SelectionCache;
use storage::{DEFAULT_MAX_ENTRIES, Record, Records};
pub(super) use templates::ALL as TEMPLATES;

/// The viewer who reads every entry, in the third person.
pub const SPECTATOR: PlayerId = PlayerId::NONE;

/// The most recent reportable events of a game.
#[derive(Clone, Debug, Default)]
pub struct Chronicle {
    records: Records,
    last_id: u64,
    /// The value of `last_id` when each player last ended a turn.
    turn_end_ids: BTreeMap<PlayerId, u64>,
    pending_orders: PendingOrders,
    selections: SelectionCache,
}

/// The source of the player names in entries.
pub trait PlayerNames {
    fn get_player_name(&self, player_id: PlayerId) -> Option<&Name>;
}

impl PlayerNames for View<'_> {
    fn get_player_name(&self, player_id: PlayerId) -> Option<&Name> {
        self.get_player(player_id).ok().map(|player| &player.name)
    }
}

/// The round and the active player, ordered by time.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct TurnState {
    pub turn: u32,
    pub active_player: PlayerId,
}

/// An event as one viewer reads it.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Ascending from 1, never reused, and equal for every viewer.
    pub id: u64,
    pub turn: u32,
    pub event: Event,
    pub kind: Kind,
    pub severity: Severity,
    pub cell: Option<Cell>,
    /// The acting player.
    pub by: Option<PlayerId>,
    /// The affected player.
    pub to: Option<PlayerId>,
    pub text: Message,
    weapon_names: Option<[Name; 2]>,
    ability_names: Vec<Name>,
}

impl Entry {
    /// Returns the full record, if the event is a combat.
    pub fn get_breakdown(&self) -> Option<&Combat> {
        match &self.event {
            Event::CombatResolved(combat) => Some(combat),
            _ => None,
        }
    }

    /// Returns the breakdown as lines of text.
    pub fn format_details(&self) -> Vec<Message> {
        let weapon_names = self.weapon_names.clone().unwrap_or_default();
        self.get_breakdown()
            .map(|combat| {
                combat_details::format_details(combat, &weapon_names, &self.ability_names)
            })
            .unwrap_or_default()
    }
}

impl Chronicle {
    /// Returns the retention limit. Beyond it, or beyond 80 MB, the oldest entries are evicted.
    pub fn get_max_entries(&self) -> u32 {
        self.records.get_max_entries()
    }

    pub(crate) fn set_max_entries(&mut self, max_entries: u32) {
        self.records.set_max_entries(max_entries);
    }

    /// Disables eviction by count and by size.
    pub(crate) fn remove_limits(&mut self) {
        self.records.set_max_entries(u32::MAX);
        self.records.remove_byte_limit();
    }

    /// Builds a chronicle that retains all of `events`, which are paired with their turns.
    pub(crate) fn from_events(
        events: &[(u32, Event)],
        turn_end_ids: BTreeMap<PlayerId, u64>,
        rules: &Rules,
    ) -> Self {
        let mut chronicle = Self {
            turn_end_ids,
            ..Self::default()
        };
        chronicle.set_max_entries(DEFAULT_MAX_ENTRIES.max(events.len() as u32));
        chronicle.records.remove_byte_limit();
        let mut causes = CauseTracker::default();
        for (turn, event) in events {
            chronicle.add_entry(*turn, event, &mut causes, rules);
        }
        chronicle.records.restore_byte_limit();
        chronicle
    }

    /// Adds the entries for the `events` of `command`, and returns the turn state after it.
    pub(crate) fn record_command(
        &mut self,
        command: &Command,
        events: &[Event],
        before: TurnState,
        rules: &Rules,
    ) -> TurnState {
        let runs_orders = matches!(command, Command::EndTurn { .. });
        if runs_orders {
            self.pending_orders.mark_as_run(before.active_player);
        }
        let (mut state, last_id_before) = (before, self.last_id);
        let (mut causes, mut follows_cancellation) = (CauseTracker::default(), false);
        for event in events {
            if let Event::TurnStarted { turn, player_id } = *event {
                (state.turn, state.active_player) = (turn, player_id);
                (self.turn_end_ids).insert(before.active_player, last_id_before);
            }
            if let Event::TurnChanged { turn, .. } = *event {
                state.turn = turn;
            }
            follows_cancellation |= is_cancellation(event);
            match (self.pending_orders).track_event(event, self.last_id + 1, follows_cancellation) {
                Disposition::Record => self.add_entry(state.turn, event, &mut causes, rules),
                Disposition::Skip => {}
                Disposition::Retract(id) => {
                    self.records.remove_record(id);
                    self.selections.remove_entry_id(id);
                }
            }
        }
        if runs_orders {
            // A squad runs its members' missions in the turn in which it assigns them.
            self.pending_orders.mark_as_run(before.active_player);
        }
        state
    }

    fn add_entry<'a>(
        &mut self,
        turn: u32,
        event: &'a Event,
        causes: &mut CauseTracker<'a>,
        rules: &Rules,
    ) {
        let cause = causes.track_event(event);
        let Some(classification) = EventClassification::from_event(event) else {
            return;
        };
        let has_two_parties = classification.actor.is_some() && classification.target.is_some();
        let cause = cause.filter(|cause| {
            has_two_parties
                || matches!(event, Event::CombatResolved(_))
                || matches!(cause, Cause::Ability(_))
        });
        self.last_id += 1;
        let record = Record::new(self.last_id, turn, classification, event, cause, rules);
        self.records.push_record(record);
    }

    /// Counts the entries that `viewer` sees and `filter` allows. A repeated call scans only new entries.
    pub fn count_entries(&self, viewer: PlayerId, filter: &Filter) -> usize {
        (self.selections).read_entry_ids(&self.records, viewer, filter, |ids| ids.len())
    }

    /// Returns up to `count` of those entries from index `start`, oldest first.
    pub fn get_page<'a, N: PlayerNames>(
        &'a self,
        names: N,
        viewer: PlayerId,
        filter: &Filter,
        start: usize,
        count: usize,
    ) -> impl Iterator<Item = Entry> + use<'a, N> {
        let ids: Vec<u64> =
            (self.selections).read_entry_ids(&self.records, viewer, filter, |ids| {
                ids.skip(start).take(count).copied().collect()
            });
        let records = ids.into_iter().filter_map(|id| self.records.get_record(id));
        records.filter_map(move |record| format_entry(record, &names, viewer))
    }

    /// Returns all of `viewer`'s entries from `since_turn` on.
    pub fn iter_entries<N: PlayerNames>(
        &self,
        names: N,
        viewer: PlayerId,
        since_turn: u32,
    ) -> impl Iterator<Item = Entry> {
        self.iter_entries_from(names, viewer, self.records.find_first_id_since(since_turn))
    }

    /// Returns the entries since `viewer` last ended a turn; with no map, since the previous round began.
    pub(crate) fn iter_recent_entries(
        &self,
        view: View,
        viewer: PlayerId,
    ) -> impl Iterator<Item = Entry> {
        let first_id = match view.get_current_player_id() {
            PlayerId::NONE => (self.records).find_first_id_since(view.get_turn().saturating_sub(1)),
            _ => self.turn_end_ids.get(&viewer).map_or(0, |id| id + 1),
        };
        self.iter_entries_from(view, viewer, first_id)
    }

    fn iter_entries_from<N: PlayerNames>(
        &self,
        names: N,
        viewer: PlayerId,
        first_id: u64,
    ) -> impl Iterator<Item = Entry> {
        let records = self.records.iter_from_id(first_id);
        records.filter_map(move |record| format_entry(record, &names, viewer))
    }
}

/// Returns `None` if `viewer` does not see the entry.
fn format_entry(record: &Record, names: &dyn PlayerNames, viewer: PlayerId) -> Option<Entry> {
    let classification = record.classification;
    let severity = classification.get_severity(viewer)?;
    let data = record.unpack_data();
    let formatter = EntryFormatter {
        names,
        viewer,
        classification,
        unit_type_name: &data.unit_type_name,
        unit_name: get_subject_unit(&data.event).map_or("", |(_, name)| name),
        attacker_type: data.attacker_type.as_ref(),
        attacker_name: &data.attacker_name,
        ability_names: &data.ability_names,
    };
    Some(Entry {
        id: record.id,
        turn: record.turn,
        kind: classification.kind,
        severity,
        cell: classification.cell,
        by: classification.actor.map(|(player, _)| player),
        to: classification.target.map(|(player, _)| player),
        text: event_text::format_event(&data.event, &formatter)?,
        event: data.event,
        weapon_names: data.weapon_names,
        ability_names: data.ability_names,
    })
}
