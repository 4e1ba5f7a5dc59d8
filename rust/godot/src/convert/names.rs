//! Cached Godot strings for field and variant names.

use std::sync::atomic::{AtomicUsize, Ordering};

use godot::prelude::*;
use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Threads use different shards, so that separate games do not contend for a lock. A thread-local
/// cache would leak with its thread, or be destroyed after the engine has shut down.
const SHARD_COUNT: usize = 64;

/// Keyed by the address and length of a `&'static str`.
type Shard = Mutex<FxHashMap<(usize, usize), GString>>;

static SHARDS: [Shard; SHARD_COUNT] =
    [const { Mutex::new(FxHashMap::with_hasher(FxBuildHasher)) }; SHARD_COUNT];
static THREAD_COUNT: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static SHARD_INDEX: usize = THREAD_COUNT.fetch_add(1, Ordering::Relaxed) % SHARD_COUNT;
}

/// Returns `name` as a `String` Variant.
pub fn intern_name(name: &'static str) -> Variant {
    let mut shard = SHARDS[SHARD_INDEX.with(|&index| index)].lock();
    let entry = shard.entry((name.as_ptr().addr(), name.len()));
    entry.or_insert_with(|| name.into()).to_variant()
}

/// Frees the cached strings. Call it before the engine unloads the library.
pub fn release_names() {
    for shard in &SHARDS {
        std::mem::take(&mut *shard.lock());
    }
}
