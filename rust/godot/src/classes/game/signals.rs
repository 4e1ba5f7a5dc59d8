//! Lets scripts forward events as `GdGame` emits them.

use godot::prelude::*;

use super::GdGame;
use crate::runtime::emit_copies;

#[godot_api(secondary)]
impl GdGame {
    /// Emits `target_signal` with one argument, of which each listener receives its own deep copy
    /// if it is a Dictionary or an Array. Use it to forward an event through your own signal. It
    /// does nothing if the signal's object has been freed.
    #[func]
    fn emit_copies(target_signal: Signal, argument: Variant) {
        let Some(mut emitter) = target_signal.object() else {
            return;
        };
        emit_copies(&mut emitter, &target_signal.name(), || {
            match argument.get_type() {
                VariantType::DICTIONARY | VariantType::ARRAY => {
                    argument.call("duplicate", &[true.to_variant()])
                }
                _ => argument.clone(),
            }
        });
    }
}
