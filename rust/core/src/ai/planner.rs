//! The interface between a session and an AI.

use std::fmt::Debug;

use dyn_clone::DynClone;
use serde_json::Value;

use crate::Command;
use crate::types::Controller;
use crate::view::View;

/// Chooses the commands of AI players. It must be deterministic for lockstep play.
pub trait Planner: DynClone + Debug + Send + Sync {
    /// Returns a legal command, or `None` if no AI has anything to do.
    ///
    /// With a map, the viewer is the active AI player, and its last command must end its turn. With
    /// no map, the viewer is `PlayerId::NONE`, and the commands answer the offers and choose the
    /// promotions of every AI player. Other commands may be executed between two calls.
    ///
    /// An unauthorized or refused command is discarded. With a map, it ends the viewer's turn, and
    /// so does `None`.
    fn plan_next_command(&mut self, view: View, budget: &mut NodeBudget) -> Option<Command>;

    /// Returns what a save must hold for the planner to continue identically.
    fn save_memory(&self) -> Value;

    /// Replaces the memory. Unreadable or `null` memory is discarded.
    fn load_memory(&mut self, memory: Value);
}

dyn_clone::clone_trait_object!(Planner);

/// The number of candidates that a planner may evaluate for one command. Counting evaluations, and
/// not time, keeps results deterministic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeBudget(pub u64);

impl NodeBudget {
    pub const UNLIMITED: Self = Self(u64::MAX);

    /// Consumes one node, or returns false if none is left.
    pub fn try_consume_node(&mut self) -> bool {
        let has_node = self.0 > 0;
        self.0 -= u64::from(has_node);
        has_node
    }
}

/// Returns the view that a [`Planner`] receives now, or `None` if a non-AI player must act.
pub fn find_ai_view(view: View<'_>) -> Option<View<'_>> {
    let player_id = view.get_current_player_id();
    let is_ai_active = !view.is_over()
        && view
            .get_player(player_id)
            .is_ok_and(|player| player.controller == Controller::Ai);
    (is_ai_active || view.find_board().is_none()).then(|| view.with_viewer(player_id))
}
