//! The invariants of every game, which the loader and the property tests check.
//!
//! The state may come from any file, so a check may rely only on the checks before it.

mod board;
mod victory;
mod war;

use super::State;
use crate::json::Problem;

impl State {
    /// Returns the first violated invariant. No sequence of commands violates one.
    pub fn check_invariants(&self) -> Result<(), Problem> {
        war::check_war(&self.war, self.board.is_some())?;
        self.board
            .iter()
            .try_for_each(|board| board::check_board(&self.war, board))
    }
}
