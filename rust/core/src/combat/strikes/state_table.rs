//! A probability for each fight state.

use rustc_hash::FxHashMap;

use super::fight::FightState;

/// Up to this number of entries, a linear search is faster than hashing.
const MAX_LINEAR_SEARCH_LENGTH: usize = 16;

/// The lower bound of a stored probability. It keeps possible states from underflowing to 0, and
/// products out of the subnormal range, where arithmetic is slow.
const MIN_PROBABILITY: f64 = 1e-250;

/// Keeps insertion order, so that probabilities are summed in the same order on every platform.
#[derive(Default)]
pub(super) struct StateTable {
    entries: Vec<(FightState, f64)>,
    /// Empty until `entries` exceeds [`MAX_LINEAR_SEARCH_LENGTH`].
    indexes: FxHashMap<FightState, u32>,
}

impl StateTable {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::with_capacity(MAX_LINEAR_SEARCH_LENGTH),
            indexes: FxHashMap::default(),
        }
    }

    pub(super) fn get_entries(&self) -> &[(FightState, f64)] {
        &self.entries
    }

    #[inline]
    pub(super) fn add_probability(&mut self, state: FightState, probability: f64) {
        let length = self.entries.len();
        let index = if length <= MAX_LINEAR_SEARCH_LENGTH {
            let index = self.entries.iter().position(|entry| entry.0 == state);
            index.unwrap_or(length)
        } else {
            self.get_or_insert_index(state)
        };
        match self.entries.get_mut(index) {
            Some(entry) => entry.1 += probability,
            None => self.entries.push((state, probability.max(MIN_PROBABILITY))),
        }
    }

    /// Multiplies every probability by `factor`. A `factor` of 0 removes every state.
    pub(super) fn scale_probabilities(&mut self, factor: f64) {
        if factor == 0.0 {
            self.clear_entries();
        }
        for (_, probability) in &mut self.entries {
            *probability = (*probability * factor).max(MIN_PROBABILITY);
        }
    }

    pub(super) fn clear_entries(&mut self) {
        self.indexes.clear();
        // Clearing takes time proportional to the capacity, which must therefore follow the length.
        self.indexes.shrink_to(4 * self.entries.len());
        self.entries.clear();
    }

    fn get_or_insert_index(&mut self, state: FightState) -> usize {
        if self.indexes.is_empty() {
            let states = self.entries.iter().map(|entry| entry.0);
            self.indexes.extend(states.zip(0..));
        }
        *self
            .indexes
            .entry(state)
            .or_insert(self.entries.len() as u32) as usize
    }
}
