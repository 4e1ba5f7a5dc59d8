//! How well the AI plays. Every figure but its speed depends only on the rules and the seeds.

mod conduct;
mod duels;
mod sieges;
mod spoils_of_war;

use std::fmt;

pub use conduct::Conduct;
pub use duels::{League, TURN_LIMIT, against_baseline, league};
pub use sieges::{Sieges, sieges};
pub use spoils_of_war::{Skirmishes, Spoils, skirmishes};

/// So many out of so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Share {
    pub hits: u32,
    pub tries: u32,
}

impl Share {
    pub fn count(&mut self, hit: bool) {
        self.hits += u32::from(hit);
        self.tries += 1;
    }

    pub fn percent(self) -> f64 {
        100.0 * f64::from(self.hits) / f64::from(self.tries.max(1))
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.1}% of {}", self.percent(), self.tries))
    }
}
