//! Emits a signal with a separate argument for each listener.
//!
//! `Object.emit_signal` passes one Dictionary to all listeners, so that one's edits reach the next.
//! This reproduces its handling of connection flags, blocked signals and freed listeners.

use godot::classes::object::ConnectFlags;
use godot::prelude::*;

struct Connection {
    callable: Callable,
    flags: ConnectFlags,
}

/// Emits `signal`, and calls `create_argument` once for each listener.
pub fn emit_copies(
    emitter: &mut Gd<Object>,
    signal: &StringName,
    create_argument: impl Fn() -> Variant,
) {
    if !emitter.has_connections(signal) {
        return;
    }
    let connections = emitter.get_signal_connection_list(signal);
    if connections.len() == 1 {
        emitter.emit_signal(signal, &[create_argument()]);
        return;
    }
    if emitter.is_blocking_signals() {
        return;
    }
    let connections = Vec::from_iter(connections.iter_shared().map(|entry| Connection {
        callable: entry.at("callable").to(),
        flags: entry.at("flags").to(),
    }));
    for connection in &connections {
        if connection.flags.is_set(ConnectFlags::ONE_SHOT) {
            emitter.disconnect(signal, &connection.callable);
        }
    }
    let source = emitter.to_variant();
    for connection in &connections {
        // An earlier listener may have freed this one.
        if connection.callable.is_valid() {
            connection.call_listener(&source, create_argument());
        }
    }
}

impl Connection {
    fn call_listener(&self, emitter: &Variant, mut argument: Variant) {
        let mut callable = self.callable.clone();
        if self.flags.is_set(ConnectFlags::APPEND_SOURCE_OBJECT) {
            let mut last_argument = emitter.clone();
            // The source goes before the arguments that `Callable.unbind` discards.
            let unbound_count = callable
                .to_variant()
                .call("get_unbound_arguments_count", &[]);
            if unbound_count.booleanize() {
                std::mem::swap(&mut argument, &mut last_argument);
            }
            callable = callable.bind(&[last_argument]);
        }
        if self.flags.is_set(ConnectFlags::DEFERRED) {
            callable.call_deferred(&[argument]);
        } else {
            // `Array.map` logs why a listener cannot be called. `Callable.callv` fails silently.
            drop(varray![&argument].functional_ops().map(&callable));
        }
    }
}
