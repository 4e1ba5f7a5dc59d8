//! One game's pending signals. Any thread adds to them, and only the main thread emits them.

use std::collections::VecDeque;
use std::sync::Arc;

use godot::prelude::*;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use spoils::Event;

use super::dispatch;
use super::frame_queue::SCHEDULED_GAMES;
use crate::convert::to_variant;

const EVENT_EMITTED: &str = "event_emitted";
const STATE_LOADED: &str = "state_loaded";

pub type Events = Arc<Vec<Event>>;

/// What one call changed.
#[derive(Clone)]
pub enum Notification {
    Events(Events),
    StateLoaded,
}

impl Notification {
    pub(super) fn is_empty(&self) -> bool {
        matches!(self, Self::Events(events) if events.is_empty())
    }

    pub fn into_events(self) -> Events {
        match self {
            Self::Events(events) => events,
            Self::StateLoaded => Events::default(),
        }
    }
}

impl From<Vec<Event>> for Notification {
    fn from(events: Vec<Event>) -> Self {
        Self::Events(Arc::new(events))
    }
}

#[derive(Default)]
pub(super) struct SignalQueue {
    state: Mutex<QueueState>,
    signal_names: Mutex<FxHashMap<&'static str, StringName>>,
}

#[derive(Default)]
struct QueueState {
    pending: VecDeque<Notification>,
    /// How many of `pending` the running `emit_signals` must emit. Later ones wait for the end of
    /// the frame, so that a busy worker cannot keep the main thread in the loop.
    due_count: usize,
    is_emitting: bool,
    /// Whether the game is in `SCHEDULED_GAMES`. Testing this avoids that set's global lock.
    is_scheduled: bool,
}

impl SignalQueue {
    pub fn push(&self, notification: Notification) {
        self.state.lock().pending.push_back(notification);
    }

    /// Queues `notification` until the end of the frame. It is discarded if no listener can receive
    /// it, so that a simulation on a worker accumulates nothing and its game is freed at once.
    pub fn push_from_worker(&self, emitter: &Gd<RefCounted>, notification: &Notification) {
        let mut state = self.state.lock();
        // The handler of an earlier signal may connect to this one, as `await` in a loop does.
        let has_earlier_signals = state.is_emitting || !state.pending.is_empty();
        if has_earlier_signals || self.has_listeners(emitter, notification) {
            state.pending.push_back(notification.clone());
            if !std::mem::replace(&mut state.is_scheduled, true) {
                SCHEDULED_GAMES.insert(emitter);
            }
        }
    }

    /// Emits everything that is pending. Called from a handler, it extends the outer call instead,
    /// so that every listener receives events in the order in which they happened.
    pub fn emit_signals(&self, emitter: &Gd<RefCounted>) {
        {
            let mut state = self.state.lock();
            state.due_count = state.pending.len();
            if std::mem::take(&mut state.is_scheduled) {
                SCHEDULED_GAMES.remove(emitter);
            }
            if std::mem::replace(&mut state.is_emitting, true) {
                return;
            }
        }
        let mut emitter = emitter.clone().upcast();
        while let Some(notification) = self.pop_due() {
            match notification {
                Notification::Events(events) => {
                    for event in events.iter() {
                        self.emit_event(&mut emitter, event);
                    }
                }
                Notification::StateLoaded => drop(emitter.emit_signal(STATE_LOADED, &[])),
            }
        }
    }

    fn pop_due(&self) -> Option<Notification> {
        let mut state = self.state.lock();
        state.is_emitting = state.due_count > 0;
        state.due_count = state.due_count.checked_sub(1)?;
        state.pending.pop_front()
    }

    fn emit_event(&self, emitter: &mut Gd<Object>, event: &Event) {
        for name in [EVENT_EMITTED, event.get_type()] {
            dispatch::emit_copies(emitter, &self.intern_name(name), || to_variant(event));
        }
    }

    fn has_listeners(&self, emitter: &Gd<RefCounted>, notification: &Notification) -> bool {
        let is_connected = |name| emitter.has_connections(&self.intern_name(name));
        match notification {
            Notification::Events(events) => {
                is_connected(EVENT_EMITTED) || events.iter().map(Event::get_type).any(is_connected)
            }
            Notification::StateLoaded => is_connected(STATE_LOADED),
        }
    }

    fn intern_name(&self, name: &'static str) -> StringName {
        let mut names = self.signal_names.lock();
        names.entry(name).or_insert_with(|| name.into()).clone()
    }
}
