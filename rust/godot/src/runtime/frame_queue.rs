//! Work that is due on the main thread at the end of the frame.
//!
//! `call_deferred` cannot do this. A resource loader or a process thread group runs deferred calls
//! on its own thread, and the main queue never finishes while a worker keeps adding to it.

use std::collections::BTreeSet;

use godot::prelude::*;
use parking_lot::Mutex;

/// The games with signals that worker threads have queued. Their `flush_signals` is called.
pub(super) static SCHEDULED_GAMES: ObjectSet = ObjectSet::new();
static RETAINED_OBJECTS: ObjectSet = ObjectSet::new();

/// Strong references. A static cannot hold a `Gd`, so each id owns one manually counted reference.
/// Any thread inserts, and only the main thread removes.
pub(super) struct ObjectSet(Mutex<BTreeSet<InstanceId>>);

impl ObjectSet {
    const fn new() -> Self {
        Self(Mutex::new(BTreeSet::new()))
    }

    pub fn insert(&self, object: &Gd<RefCounted>) {
        let mut ids = self.0.lock();
        if ids.insert(object.instance_id()) {
            object.clone().call("reference", &[]);
        }
    }

    pub fn remove(&self, object: &Gd<RefCounted>) {
        if self.0.lock().remove(&object.instance_id()) {
            object.clone().call("unreference", &[]);
        }
    }

    fn to_vec(&self) -> Vec<Gd<RefCounted>> {
        let ids = self.0.lock();
        ids.iter().copied().map(Gd::from_instance_id).collect()
    }

    fn clear(&self) {
        self.to_vec().iter().for_each(|object| self.remove(object));
    }
}

pub fn retain_until_frame_end(object: &Gd<RefCounted>) {
    RETAINED_OBJECTS.insert(object);
}

/// Call it on the main thread, once a frame.
pub fn finish_frame() {
    for mut game in SCHEDULED_GAMES.to_vec() {
        game.call("flush_signals", &[]);
    }
    RETAINED_OBJECTS.clear();
}

/// Releases every object without emitting signals. Call it when the engine shuts down.
pub fn release_objects() {
    SCHEDULED_GAMES.clear();
    RETAINED_OBJECTS.clear();
}
