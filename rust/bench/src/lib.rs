//! Seeded maps and games, a baseline player, and the measurements of the AI.

pub mod baseline;
pub mod games;
pub mod landscape;
pub mod measure;

use spoils::Rng;

/// A number from 0 up to, but not including, `limit`.
fn below(dice: &mut Rng, limit: usize) -> usize {
    dice.sample_range(0..=limit as u32 - 1) as usize
}
