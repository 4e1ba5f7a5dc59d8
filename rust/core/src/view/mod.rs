//! The read API of a game. Queries, the AI, observations and the engine bindings read only this.

mod abilities;
mod actions;
mod attack;
mod attack_options;
mod board;
mod combat_context;
mod economy;
mod entities;
mod movement;
mod navigator;
mod objectives;
mod posture_scores;
mod ransom;
mod routes;
mod step_rule;
mod targets;
mod threats;
mod transport;
mod turn;
mod unit_stats;

use std::sync::Arc;

pub use abilities::{AbilitySource, AbilityStatus};
pub use actions::{ActionPlan, ActionTarget};
pub use attack_options::AttackOption;
pub use board::BoardView;
pub(crate) use navigator::{NavigationStep, Navigator};
pub(crate) use posture_scores::get_unit_value;
pub use posture_scores::{PostureScores, PostureTerms};
pub(crate) use ransom::get_min_gold_to_pay;
pub use routes::RoutePlan;

use crate::state::State;
use crate::state::war::{Relations, War};
use crate::{Cell, Id, PlayerId, Refusal, Rules};

/// A game as `viewer` reads it. [`PlayerId::NONE`] is the program itself, which sees everything.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    state: &'a State,
    viewer: PlayerId,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(state: &'a State) -> Self {
        Self {
            state,
            viewer: PlayerId::NONE,
        }
    }

    /// Returns the view of the same game for `viewer`.
    #[inline]
    pub fn with_viewer(self, viewer: PlayerId) -> Self {
        Self { viewer, ..self }
    }

    pub fn get_viewer(self) -> PlayerId {
        self.viewer
    }

    /// Returns whether the viewer may know the orders and remaining moves of `owner`'s units.
    pub fn can_see_private_state(self, owner: PlayerId) -> bool {
        self.viewer == PlayerId::NONE || self.get_relations().shares_vision(self.viewer, owner)
    }

    #[inline]
    pub fn get_rules(self) -> &'a Arc<Rules> {
        &self.get_war().rules
    }

    #[inline]
    pub fn get_relations(self) -> &'a Relations {
        &self.get_war().relations
    }

    /// Returns `None` if the game has no map.
    #[inline]
    pub fn find_board(self) -> Option<BoardView<'a>> {
        (self.state.board.as_ref()).map(|board| BoardView::new(self, board))
    }

    #[inline]
    pub fn get_board(self) -> Result<BoardView<'a>, Refusal> {
        match self.find_board() {
            Some(board) => Ok(board),
            None => Err(Refusal::NoMap),
        }
    }

    /// Returns the cell of a unit or city.
    pub fn find_cell(self, id: Id) -> Option<Cell> {
        self.state.board.as_ref()?.find_cell(id)
    }

    /// Returns the unfiltered state, for planning commands and saving. `ai` and `report` must not call it.
    #[inline]
    pub(crate) fn get_state(self) -> &'a State {
        self.state
    }

    #[inline]
    fn get_war(self) -> &'a War {
        &self.state.war
    }
}
