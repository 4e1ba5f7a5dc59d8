//! Weak references to the live objects of one game, so that one entity has one handle and `==`
//! compares entities.

use std::sync::Arc;
use std::thread::{self, ThreadId};

use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use spoils::{Id, PlayerId};

use super::SharedGame;
use super::frame_queue::retain_until_frame_end;

/// The entity that an object represents.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum HandleKey {
    Game,
    Player(PlayerId),
    Unit(Id),
    City(Id),
}

#[derive(Default)]
pub(super) struct ObjectRegistry(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    by_key: FxHashMap<HandleKey, Entry>,
    last_generation: u64,
}

struct Entry {
    /// A `Signal` value stores only its object's instance id, so it serves as a weak reference.
    weak_reference: Variant,
    /// Distinguishes an object from its predecessor, whose destructor may still be running.
    generation: u64,
    /// The only thread that has looked the object up, or `None` if several have.
    sole_thread: Option<ThreadId>,
}

/// An object's reference to its game. Dropping it removes the object from the registry.
pub struct HandleRegistration {
    pub shared: Arc<SharedGame>,
    key: HandleKey,
    generation: u64,
}

impl Entries {
    /// Returns the object for `key`, or `None` if its last reference is gone.
    ///
    /// Another thread may be destroying the object. Its memory stays valid, because its destructor
    /// waits for the registry's lock. The engine's `Signal.get_object` then returns null, whereas
    /// `Gd::try_from_instance_id` would panic on the reference count of 0.
    fn upgrade<T: GodotClass>(&self, key: HandleKey) -> Option<Gd<T>> {
        let entry = self.by_key.get(&key)?;
        entry.weak_reference.call("get_object", &[]).try_to().ok()
    }

    fn insert<T: GodotClass>(&mut self, key: HandleKey, object: &Gd<T>) {
        let entry = Entry {
            weak_reference: Signal::from_object_signal(object, &StringName::default()).to_variant(),
            generation: self.last_generation,
            sole_thread: Some(thread::current().id()),
        };
        self.by_key.insert(key, entry);
    }

    /// Records a lookup of `key` by this thread, and returns whether another thread has made one.
    fn record_lookup(&mut self, key: HandleKey) -> bool {
        self.by_key.get_mut(&key).is_some_and(|entry| {
            entry
                .sole_thread
                .take_if(|id| *id != thread::current().id());
            entry.sole_thread.is_none()
        })
    }

    fn create_registration(
        &mut self,
        shared: &Arc<SharedGame>,
        key: HandleKey,
    ) -> HandleRegistration {
        self.last_generation += 1;
        HandleRegistration {
            shared: shared.clone(),
            key,
            generation: self.last_generation,
        }
    }
}

impl SharedGame {
    /// Returns the live handle for `key`, or a new one built by `create`.
    pub fn get_or_create_handle<T>(
        self: &Arc<Self>,
        key: HandleKey,
        create: impl FnOnce(Base<RefCounted>, HandleRegistration) -> T,
    ) -> Gd<T>
    where
        T: GodotClass<Base = RefCounted>
            + Inherits<RefCounted>
            + Bounds<Declarer = bounds::DeclUser>,
    {
        let mut entries = self.registry.0.lock();
        if let Some(handle) = entries.upgrade::<T>(key) {
            // Godot 4.6 reads freed memory if two threads drop an object's last two references at
            // once. Scripts cannot tell that their lookups share an object, so it is kept alive.
            if entries.record_lookup(key) {
                retain_until_frame_end(&handle.clone().upcast());
            }
            return handle;
        }
        let registration = entries.create_registration(self, key);
        let handle = Gd::from_init_fn(|base| create(base, registration));
        entries.insert(key, &handle);
        handle
    }

    /// Makes `emitter` the object that emits this game's signals. It must own the registration.
    pub fn register_emitter(self: &Arc<Self>, emitter: &Gd<RefCounted>) -> HandleRegistration {
        let mut entries = self.registry.0.lock();
        let registration = entries.create_registration(self, HandleKey::Game);
        entries.insert(HandleKey::Game, emitter);
        registration
    }

    /// Returns the `GdGame`, or `None` if only handles remain.
    pub(super) fn get_emitter(&self) -> Option<Gd<RefCounted>> {
        self.registry.0.lock().upgrade(HandleKey::Game)
    }
}

impl Drop for HandleRegistration {
    fn drop(&mut self) {
        let entries = &mut self.shared.registry.0.lock().by_key;
        let is_current = |entry: &Entry| entry.generation == self.generation;
        if entries.get(&self.key).is_some_and(is_current) {
            entries.remove(&self.key);
        }
    }
}
