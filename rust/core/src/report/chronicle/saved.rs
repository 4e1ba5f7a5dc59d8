//! The form of a chronicle in a save.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Chronicle;
use super::pending_orders::PendingOrders;
use super::storage::{DEFAULT_MAX_ENTRIES, EntryData, Record};
use crate::PlayerId;
use crate::json::{Field, Problem};
use crate::types::Packed;

/// Larger ids would be rounded by Godot's `JSON`, which keeps 14 digits.
const MAX_ENTRY_ID: u64 = 99_999_999_999_999;

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SavedChronicle<'a> {
    max_entries: u32,
    last_id: u64,
    turn_end_ids: Cow<'a, BTreeMap<PlayerId, u64>>,
    pending_orders: Cow<'a, PendingOrders>,
    entries: Vec<Cow<'a, Packed<EntryData>>>,
}

impl Default for SavedChronicle<'_> {
    fn default() -> Self {
        Self {
            max_entries: DEFAULT_MAX_ENTRIES,
            last_id: 0,
            turn_end_ids: Cow::default(),
            pending_orders: Cow::default(),
            entries: Vec::new(),
        }
    }
}

impl<'a> SavedChronicle<'a> {
    pub fn new(chronicle: &'a Chronicle, includes_entries: bool) -> Self {
        let records = chronicle.records.iter_from_id(0);
        let records = records.take_while(|_| includes_entries);
        Self {
            max_entries: chronicle.get_max_entries(),
            last_id: chronicle.last_id,
            turn_end_ids: Cow::Borrowed(&chronicle.turn_end_ids),
            pending_orders: Cow::Borrowed(&chronicle.pending_orders),
            entries: records.map(|record| Cow::Borrowed(&record.data)).collect(),
        }
    }

    /// Drops the oldest entries until their JSON totals at least `byte_count`, or none is left.
    pub fn drop_oldest_entries(&mut self, mut byte_count: usize) {
        self.entries.retain(|entry| {
            let is_retained = byte_count == 0;
            byte_count = byte_count.saturating_sub(entry.get_json_length());
            is_retained
        });
    }

    pub fn into_owned(self) -> SavedChronicle<'static> {
        let entries = self.entries.into_iter();
        SavedChronicle {
            max_entries: self.max_entries,
            last_id: self.last_id,
            turn_end_ids: Cow::Owned(self.turn_end_ids.into_owned()),
            pending_orders: Cow::Owned(self.pending_orders.into_owned()),
            entries: entries
                .map(|entry| Cow::Owned(entry.into_owned()))
                .collect(),
        }
    }

    /// Validates every entry. `current_turn` is the turn of the saved game.
    pub fn into_chronicle(self, current_turn: u32) -> Result<Chronicle, Problem> {
        let field = Field::new("chronicle");
        let mut turn_end_ids = self.turn_end_ids.values();
        if self.last_id > MAX_ENTRY_ID || turn_end_ids.any(|&id| id > self.last_id) {
            let message = format!("`turn_end_ids` <= `last_id` <= {MAX_ENTRY_ID} must hold");
            return Err(Problem::new(message).with_field(&field));
        }
        let mut chronicle = Chronicle {
            last_id: self.last_id,
            turn_end_ids: self.turn_end_ids.into_owned(),
            pending_orders: self.pending_orders.into_owned(),
            ..Chronicle::default()
        };
        chronicle.set_max_entries(self.max_entries);
        chronicle.records.remove_byte_limit();
        let (mut previous_id, mut previous_turn) = (0, 0);
        for (index, data) in self.entries.into_iter().enumerate() {
            let to_problem = |message: String| {
                Problem::new(message).with_field(&field.with_key("entries").with_index(index))
            };
            let record = Record::from_packed(data.into_owned())
                .map_err(|cause| to_problem(format!("the entry is damaged: {cause}")))?;
            let Record { id, turn, .. } = record;
            if !(previous_id + 1..=self.last_id).contains(&id)
                || !(previous_turn..=current_turn).contains(&turn)
            {
                return Err(to_problem(format!(
                    "id {id} or turn {turn} is out of order"
                )));
            }
            (previous_id, previous_turn) = (id, turn);
            chronicle.records.push_record(record);
        }
        chronicle.records.restore_byte_limit();
        Ok(chronicle)
    }
}
