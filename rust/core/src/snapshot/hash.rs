//! The hash of a game state.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{BaseSnapshot, Extensions};
use crate::state::State;
use crate::types::compute_digest;
use crate::{Game, Name};

/// A digest of a game state, formatted as 16 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StateHash(u64);

impl Game {
    /// Returns a platform-independent hash of the rules (except `meta`), the map, the RNG and all
    /// game state. It detects corruption and desynchronization, and is not cryptographic.
    pub fn state_hash(&self) -> StateHash {
        let state = self.get_view().get_state();
        StateHash::new(
            state,
            &BaseSnapshot::from_live(state),
            &Extensions::from_state(state),
        )
    }
}

impl StateHash {
    pub(crate) fn new(state: &State, snapshot: &BaseSnapshot, extensions: &Extensions) -> Self {
        let map = state
            .board
            .as_ref()
            .map(|board| board.map.get_fingerprint());
        let base_digest = compute_digest(&(state.war.rules.get_digest(), map, snapshot));
        if extensions.is_empty() {
            return Self(base_digest);
        }
        let json =
            serde_json::to_string(extensions).expect("every map key is a string or an integer");
        Self(compute_digest(&(base_digest, json)))
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for StateHash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for StateHash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::from_str_radix(&Name::deserialize(deserializer)?, 16)
            .map(Self)
            .map_err(|_| de::Error::custom("expected 16 hexadecimal digits"))
    }
}
