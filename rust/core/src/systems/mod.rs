//! The game rules, one module per feature.
//!
//! A `plan_*` function validates a command against a shared reference, so a refusal changes nothing.
//! An `apply_*` function executes the plan and cannot fail.

mod abilities;
mod actions;
mod attack;
mod capture;
mod details;
mod dispatch;
mod economy;
mod edit;
mod elimination;
mod impacts;
mod movement;
mod orders;
mod placement;
mod reactions;
mod reinforcements;
mod spawn;
mod stat_limits;
mod transport;
mod turn;
mod undo;
mod unit_turn;
mod victory;
mod world;

pub(crate) use dispatch::{execute_command, get_command_owner, plan_command};

use crate::event::{Event, EventSink};
use crate::state::State;
use crate::state::board::Board;
use crate::view::{BoardView, View};

/// What applying a plan may change: the state, and the events that report each change.
pub(crate) struct Context<'a> {
    pub state: &'a mut State,
    pub sink: &'a mut EventSink,
}

impl Context<'_> {
    /// Emits `event`. A `cell` of `None` is set to the current cell of its subject.
    pub fn emit(&mut self, event: Event) {
        self.sink.emit(self.state, event);
    }

    fn get_view(&self) -> View<'_> {
        View::new(self.state)
    }

    /// For plans that were validated on a game with a map.
    fn expect_board_view(&self) -> BoardView<'_> {
        self.get_view()
            .find_board()
            .expect("the plan was validated on a game with a map")
    }

    /// For plans that were validated on a game with a map.
    fn expect_board_mut(&mut self) -> &mut Board {
        self.state.split_mut().1
    }

    fn get_event_count(&self) -> usize {
        self.sink.get_events().len()
    }
}

/// Returns the board of `view`, for the structural checks that only planning needs.
fn get_board_state<'a>(view: BoardView<'a>) -> &'a Board {
    let board = view.get_state().board.as_ref();
    board.expect("a `BoardView` has a board")
}
