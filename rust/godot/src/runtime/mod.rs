//! The state that a `GdGame` and its handles share, and the synchronisation around it.
//!
//! godot-rust does not require a class to be `Sync`, so the compiler does not check fields for data
//! races. Every mutable field of a class belongs behind a lock or in a `once_cell::sync` cell.
//!
//! Locks are acquired in this order: save file, session, signal queue, then the object registry or
//! the frame queue. No lock is held while a signal handler runs.

mod dispatch;
pub mod frame_queue;
mod registry;
mod shared_game;
mod signal_queue;

pub use dispatch::emit_copies;
pub use registry::{HandleKey, HandleRegistration};
pub use shared_game::{SessionGuard, SharedGame};
pub use signal_queue::{Events, Notification};
