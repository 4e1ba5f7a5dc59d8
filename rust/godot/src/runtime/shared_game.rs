//! The session of one game, behind the lock that serialises calls from all threads.

use std::cell::RefCell;
use std::ops::Deref;
use std::sync::Arc;

use godot::classes::Os;
use godot::prelude::*;
use parking_lot::{Mutex, MutexGuard, ReentrantMutex, ReentrantMutexGuard};
use spoils::{Refusal, Session};

use super::Notification;
use super::registry::ObjectRegistry;
use super::signal_queue::SignalQueue;

pub struct SharedGame {
    /// The lock is reentrant because a query can run a script, such as a `Translation` or a
    /// `Logger`, that reads the game again. The `Arc` makes snapshots copy-on-write.
    session: ReentrantMutex<RefCell<Arc<Session>>>,
    save_file_lock: Mutex<()>,
    signals: SignalQueue,
    pub(super) registry: ObjectRegistry,
}

/// Read access to the session. Other threads' calls wait until it is dropped.
pub struct SessionGuard<'a> {
    // Declared first, so that it is dropped before the lock and the next command need not copy it.
    session: Arc<Session>,
    _lock: ReentrantMutexGuard<'a, RefCell<Arc<Session>>>,
}

impl Deref for SessionGuard<'_> {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

/// Snapshots are read on one thread while another runs commands.
const _: () = {
    const fn assert_thread_safe<T: Send + Sync>() {}
    assert_thread_safe::<Session>();
};

impl SharedGame {
    #[expect(
        clippy::arc_with_non_send_sync,
        reason = "the registry's Variants are plain instance ids, and are behind its lock"
    )]
    pub fn new(session: Session) -> Arc<Self> {
        Arc::new(Self {
            session: ReentrantMutex::new(RefCell::new(Arc::new(session))),
            save_file_lock: Mutex::default(),
            signals: SignalQueue::default(),
            registry: ObjectRegistry::default(),
        })
    }

    pub fn lock_session(&self) -> SessionGuard<'_> {
        let lock = self.session.lock();
        let session = lock.borrow().clone();
        SessionGuard {
            session,
            _lock: lock,
        }
    }

    /// Returns the current session without blocking other threads, for slow reads such as saving.
    /// The first command that runs while the snapshot exists copies the session.
    pub fn take_snapshot(&self) -> Arc<Session> {
        self.session.lock().borrow().clone()
    }

    /// Orders concurrent saves, so that an older snapshot never overwrites a newer one.
    pub fn lock_save_file(&self) -> MutexGuard<'_, ()> {
        self.save_file_lock.lock()
    }

    /// Runs `update`, which must not call into scripts, and queues the notification that it
    /// returns. On the main thread, the signals are emitted before this returns.
    pub fn update_session(
        &self,
        update: impl FnOnce(&mut Session) -> Result<Notification, Refusal>,
    ) -> Result<Notification, Refusal> {
        let emitter = self.get_emitter();
        let is_main_thread = is_main_thread();
        let lock = self.session.lock();
        let notification = update(Arc::make_mut(&mut lock.borrow_mut()))?;
        let Some(emitter) = emitter.as_ref().filter(|_| !notification.is_empty()) else {
            return Ok(notification);
        };
        // Queued under the session's lock, so that signals have the order of their commands.
        if is_main_thread {
            self.signals.push(notification.clone());
            drop(lock);
            self.signals.emit_signals(emitter);
        } else {
            self.signals.push_from_worker(emitter, &notification);
        }
        Ok(notification)
    }

    /// Emits the signals that other threads have queued. Does nothing off the main thread.
    pub fn flush_signals(&self) {
        if let Some(emitter) = self.get_emitter().filter(|_| is_main_thread()) {
            self.signals.emit_signals(&emitter);
        }
    }
}

/// godot-rust's function of this name tests for the thread that loaded the library, which on
/// Android is not the one that runs the scene tree.
fn is_main_thread() -> bool {
    let os = Os::singleton();
    os.get_thread_caller_id() == os.get_main_thread_id()
}
