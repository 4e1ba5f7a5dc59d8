//! The facade over the state: check, submit, preview, authorize and list commands.

mod authorization;
mod legal_commands;

use std::sync::Arc;

use crate::combat::Preview;
use crate::event::{Event, EventSink};
use crate::json::Problem;
use crate::state::State;
use crate::state::war::War;
use crate::systems::{self, Context};
use crate::view::View;
use crate::{Attack, Command, Refusal, Rules};

/// The game state. Only commands change it. Clone it for look-ahead.
#[derive(Clone, Debug)]
pub struct Game {
    state: State,
}

impl Game {
    /// Creates a game with no players and no map.
    pub fn new(rules: Arc<Rules>, seed: u64) -> Self {
        Self::from_state(State::new(rules, seed))
    }

    pub(crate) fn from_state(state: State) -> Self {
        Self { state }
    }

    /// Returns the view that sees everything. [`View::with_viewer`] gives a player's.
    #[inline]
    pub fn get_view(&self) -> View<'_> {
        View::new(&self.state)
    }

    pub fn get_rules(&self) -> &Arc<Rules> {
        &self.state.war.rules
    }

    /// Returns the state that does not depend on a map.
    pub fn war(&self) -> &War {
        &self.state.war
    }

    /// See [`View::preview_attack`].
    pub fn preview(&self, attack: &Attack) -> Result<Preview, Refusal> {
        self.get_view().preview_attack(attack)
    }

    /// Executes `command` and returns its events.
    ///
    /// # Errors
    /// A refused command changes nothing.
    pub fn submit(&mut self, command: &Command) -> Result<Vec<Event>, Refusal> {
        let mut sink = EventSink::default();
        self.execute_command(command, &mut sink)?;
        Ok(sink.into_events())
    }

    /// As [`Game::submit`], but appends to `sink`, which also holds each event's audience.
    pub fn execute_command(
        &mut self,
        command: &Command,
        sink: &mut EventSink,
    ) -> Result<(), Refusal> {
        systems::execute_command(
            &mut Context {
                state: &mut self.state,
                sink,
            },
            command,
        )
    }

    /// Returns the first violated invariant. No sequence of commands violates one.
    pub fn check_invariants(&self) -> Result<(), Problem> {
        self.state.check_invariants()
    }

    pub(crate) fn set_format_1_playback(&mut self, is_enabled: bool) {
        self.state.is_format_1_playback = is_enabled;
    }
}

impl View<'_> {
    /// Returns whether [`Game::submit`] would accept `command`.
    pub fn check_command(self, command: &Command) -> Result<(), Refusal> {
        systems::plan_command(self, command).map(drop)
    }
}
