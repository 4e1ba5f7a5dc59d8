//! The seeded random number generator.

use std::ops::RangeInclusive;

use rand_core::Rng as _;
use rand_pcg::Pcg32;

/// The game's only source of randomness. A seed and a draw count determine its whole state.
#[derive(Clone, Debug, PartialEq)]
pub struct Rng {
    seed: u64,
    draw_count: u64,
    generator: Pcg32,
}

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self::from_state(seed, 0)
    }

    /// Returns the generator for `seed`, advanced by `draw_count` draws.
    pub fn from_state(seed: u64, draw_count: u64) -> Self {
        // Without hashing, consecutive seeds would start with correlated outputs.
        let hashed_seed = xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes());
        let mut generator = Pcg32::new(hashed_seed, seed);
        generator.advance(draw_count);
        Self {
            seed,
            draw_count,
            generator,
        }
    }

    pub fn get_seed(&self) -> u64 {
        self.seed
    }

    /// Returns the number of 32-bit values drawn so far, rejected samples included.
    pub fn get_draw_count(&self) -> u64 {
        self.draw_count
    }

    /// Returns a uniformly distributed integer in `range`, which must not be empty.
    pub fn sample_range(&mut self, range: RangeInclusive<u32>) -> u32 {
        // Rejection sampling is done here because `rand` may change its algorithm, which would
        // invalidate replays.
        let value_count = u64::from(range.end() - range.start()) + 1;
        let rejection_threshold = (1 << 32) / value_count * value_count;
        loop {
            self.draw_count = self.draw_count.wrapping_add(1);
            let draw = u64::from(self.generator.next_u32());
            if draw < rejection_threshold {
                return range.start() + (draw % value_count) as u32;
            }
        }
    }
}
