//! The game state: data, the mutators that keep its indices consistent, and its invariants.
//! It has no game rules and emits no events.

pub mod board;
mod id_map;
mod invariants;
pub mod war;

use std::sync::Arc;

use board::Board;
use id_map::IdMap;
use war::War;

use crate::Rules;

/// Everything that determines the result of a command.
#[derive(Clone, Debug)]
pub(crate) struct State {
    pub war: War,
    pub board: Option<Board>,
    /// Selects the released behaviour of bugs that were fixed since, so that format-1 replays verify.
    pub is_format_1_playback: bool,
}

impl State {
    pub fn new(rules: Arc<Rules>, seed: u64) -> Self {
        Self {
            war: War::new(rules, seed),
            board: None,
            is_format_1_playback: false,
        }
    }

    /// Borrows both parts of a state that is known to have a map.
    pub fn split_mut(&mut self) -> (&mut War, &mut Board) {
        (
            &mut self.war,
            self.board
                .as_mut()
                .expect("the plan was validated on a game with a map"),
        )
    }
}
