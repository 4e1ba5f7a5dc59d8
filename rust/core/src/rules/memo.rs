//! Results that depend only on a set of rules, and are too expensive to compute at load time.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{PoisonError, RwLock};

use super::StatOverrides;

/// A [`Memo`] is cleared at this size, since a game can create any number of stat overrides.
const MAX_ENTRY_COUNT: usize = 100_000;

/// Identifies a combatant's stats: the index of its type, or `None` for a city, and its overrides.
pub(crate) type StatsKey = (Option<usize>, StatOverrides);

/// The values of a pure function. Ignored by equality. A clone starts empty, because the cloned
/// rules may be edited.
pub(crate) struct Memo<K, V>(RwLock<BTreeMap<K, V>>);

impl<K: Ord, V: Copy> Memo<K, V> {
    pub fn get_or_compute(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let entries = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(&value) = entries.get(&key) {
            return value;
        }
        drop(entries);
        let value = compute();
        let mut entries = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if entries.len() >= MAX_ENTRY_COUNT {
            entries.clear();
        }
        entries.insert(key, value);
        value
    }
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K, V> Clone for Memo<K, V> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<K, V> PartialEq for Memo<K, V> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<K, V> fmt::Debug for Memo<K, V> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Memo")
    }
}
