//! Seeds for unseeded games.

use std::hash::{BuildHasher, RandomState};

/// Uses the system's entropy, so that the state of Godot's own generator does not change.
pub fn generate_seed() -> u64 {
    RandomState::new().hash_one(())
}
