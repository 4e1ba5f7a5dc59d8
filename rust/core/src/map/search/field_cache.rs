//! The LRU cache of one map's distance fields, bounded by size in bytes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lru::LruCache;
use rustc_hash::FxBuildHasher;

use super::distance_blocks::DistanceBlocks;
use crate::map::Tile;
use crate::rules::MovementProfile;

const CAPACITY_BYTES: usize = 48 << 20;

/// The size of an empty field: its key and entry, its data, and two pointers each for the LRU
/// list, the hash table and the `Arc`'s counts.
const ENTRY_OVERHEAD_BYTES: usize =
    size_of::<(FieldKey, CacheEntry)>() + size_of::<Mutex<FieldData>>() + 6 * size_of::<usize>();

/// The profile and the goal.
pub(super) type FieldKey = (MovementProfile, Tile);

/// The computed part of one distance field.
#[derive(Default)]
pub(super) struct FieldData {
    pub blocks: DistanceBlocks,
    /// The number of searches that have been started for this field.
    pub search_count: u32,
}

/// Evicts the least recently used fields when their total size exceeds [`CAPACITY_BYTES`].
#[derive(Default)]
pub(in crate::map) struct FieldCache(Mutex<CacheState>);

struct CacheState {
    entries: LruCache<FieldKey, CacheEntry, FxBuildHasher>,
    total_bytes: usize,
}

struct CacheEntry {
    data: Arc<Mutex<FieldData>>,
    size_bytes: usize,
}

impl FieldCache {
    /// Returns the field for `key`, inserting an empty one on a miss.
    pub(super) fn get_or_insert(&self, key: FieldKey) -> Arc<Mutex<FieldData>> {
        let state = &mut *lock_ignoring_poison(&self.0);
        let entry = state.entries.get_or_insert(key, || {
            state.total_bytes += ENTRY_OVERHEAD_BYTES;
            CacheEntry {
                data: Arc::default(),
                size_bytes: ENTRY_OVERHEAD_BYTES,
            }
        });
        let data = entry.data.clone();
        state.evict_to_capacity();
        data
    }

    /// Records that `data`, the field for `key`, now owns `heap_bytes`. Does nothing if `data`
    /// has been evicted.
    pub(super) fn update_size(
        &self,
        key: FieldKey,
        data: &Arc<Mutex<FieldData>>,
        heap_bytes: usize,
    ) {
        let state = &mut *lock_ignoring_poison(&self.0);
        if let Some(entry) = state.entries.peek_mut(&key)
            && Arc::ptr_eq(&entry.data, data)
        {
            state.total_bytes -= entry.size_bytes;
            entry.size_bytes = ENTRY_OVERHEAD_BYTES + heap_bytes;
            state.total_bytes += entry.size_bytes;
            state.evict_to_capacity();
        }
    }
}

impl Default for CacheState {
    fn default() -> Self {
        Self {
            entries: LruCache::unbounded_with_hasher(FxBuildHasher),
            total_bytes: 0,
        }
    }
}

impl CacheState {
    #[inline]
    fn evict_to_capacity(&mut self) {
        while self.total_bytes > CAPACITY_BYTES
            && let Some((_, entry)) = self.entries.pop_lru()
        {
            self.total_bytes -= entry.size_bytes;
        }
    }
}

/// Locks `mutex` even if another thread panicked while holding it, so that the map stays usable.
pub(super) fn lock_ignoring_poison<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_key(index: u32) -> FieldKey {
        (MovementProfile(0), Tile(index))
    }

    /// Checks the byte count and its bound, and returns the goals, most recently used first.
    fn list_cached_goals(cache: &FieldCache) -> Vec<u32> {
        let state = cache.0.lock().unwrap();
        let sizes = state.entries.iter().map(|(_, entry)| entry.size_bytes);
        assert_eq!(state.total_bytes, sizes.sum::<usize>());
        assert!(state.total_bytes <= CAPACITY_BYTES);
        state.entries.iter().map(|((_, goal), _)| goal.0).collect()
    }

    #[test]
    fn growth_evicts_least_recently_used_fields() {
        let cache = FieldCache::default();
        for index in 1..40 {
            cache.get_or_insert(create_key(0));
            let data = cache.get_or_insert(create_key(index));
            cache.update_size(create_key(index), &data, CAPACITY_BYTES / 10);
            let older_goals = (1..index).rev().take(8);
            let expected = Vec::from_iter([index, 0].into_iter().chain(older_goals));
            assert_eq!(list_cached_goals(&cache), expected);
        }
    }

    #[test]
    fn empty_fields_count_toward_capacity() {
        let cache = FieldCache::default();
        let data = cache.get_or_insert(create_key(0));
        cache.update_size(create_key(0), &data, CAPACITY_BYTES - ENTRY_OVERHEAD_BYTES);
        assert_eq!(list_cached_goals(&cache), [0]);
        cache.get_or_insert(create_key(1));
        assert_eq!(list_cached_goals(&cache), [1]);
    }

    #[test]
    fn evicted_field_does_not_resize_its_replacement() {
        let (cache, key) = (FieldCache::default(), create_key(0));
        let evicted = cache.get_or_insert(key);
        cache.update_size(key, &evicted, CAPACITY_BYTES);
        assert!(list_cached_goals(&cache).is_empty());
        let replacement = cache.get_or_insert(key);
        cache.update_size(key, &evicted, CAPACITY_BYTES);
        assert!(Arc::ptr_eq(&cache.get_or_insert(key), &replacement));
    }
}
