//! Cached filter results, updated incrementally so that paging does not rescan the chronicle.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use serde::Deserialize;

use super::storage::Records;
use super::{EventClassification, Kind, Severity};
use crate::PlayerId;

/// Allows a list and a counter for each of eight players.
const CACHE_CAPACITY: usize = 16;

/// Selects entries. An absent list allows every value, and an empty list allows none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    pub severities: Option<Vec<Severity>>,
    pub kinds: Option<Vec<Kind>>,
    pub since_turn: u32,
}

/// The most recently used selections, newest first. A clone starts empty.
#[derive(Debug, Default)]
pub(super) struct SelectionCache(Mutex<VecDeque<Selection>>);

#[derive(Debug, Default)]
struct Selection {
    viewer: PlayerId,
    severities: Option<Vec<Severity>>,
    kinds: Option<Vec<Kind>>,
    next_unscanned_id: u64,
    entry_ids: VecDeque<u64>,
}

impl Clone for SelectionCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl SelectionCache {
    /// Calls `read` with the ascending ids of the entries that `viewer` sees and `filter` allows.
    pub fn read_entry_ids<R>(
        &self,
        records: &Records,
        viewer: PlayerId,
        filter: &Filter,
        read: impl FnOnce(std::collections::vec_deque::Iter<u64>) -> R,
    ) -> R {
        let mut cache = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cached_index = (cache.iter()).position(|selection| selection.is_for(viewer, filter));
        let mut selection = cached_index
            .and_then(|index| cache.remove(index))
            .unwrap_or_else(|| Selection {
                viewer,
                severities: filter.severities.clone(),
                kinds: filter.kinds.clone(),
                ..Selection::default()
            });
        selection.update_entry_ids(records);
        let start = selection.count_ids_below(records.find_first_id_since(filter.since_turn));
        let result = read(selection.entry_ids.range(start..));
        cache.push_front(selection);
        cache.truncate(CACHE_CAPACITY);
        result
    }

    pub fn remove_entry_id(&mut self, id: u64) {
        for selection in self.0.get_mut().unwrap_or_else(PoisonError::into_inner) {
            if let Ok(index) = selection.entry_ids.binary_search(&id) {
                selection.entry_ids.remove(index);
            }
        }
    }
}

impl Selection {
    fn is_for(&self, viewer: PlayerId, filter: &Filter) -> bool {
        self.viewer == viewer && self.severities == filter.severities && self.kinds == filter.kinds
    }

    /// Drops the evicted entries and adds the new ones.
    fn update_entry_ids(&mut self, records: &Records) {
        let evicted_count = self.count_ids_below(records.find_first_id_since(0));
        self.entry_ids.drain(..evicted_count);
        for record in records.iter_from_id(self.next_unscanned_id) {
            if self.is_allowed(&record.classification) {
                self.entry_ids.push_back(record.id);
            }
            self.next_unscanned_id = record.id + 1;
        }
    }

    fn count_ids_below(&self, limit: u64) -> usize {
        self.entry_ids.partition_point(|&id| id < limit)
    }

    fn is_allowed(&self, classification: &EventClassification) -> bool {
        let severity = classification.get_severity(self.viewer);
        severity.is_some_and(|severity| is_listed(&self.severities, severity))
            && is_listed(&self.kinds, classification.kind)
    }
}

fn is_listed<T: PartialEq>(list: &Option<Vec<T>>, value: T) -> bool {
    list.as_ref().is_none_or(|list| list.contains(&value))
}
