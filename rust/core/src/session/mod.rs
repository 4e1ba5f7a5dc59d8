//! A game together with the state that is outside its hash.

mod recording;

use std::sync::Arc;

use serde_json::Value;

use crate::ai::{NodeBudget, Planner, TurnPlanner, find_ai_view};
use crate::event::EventSink;
use crate::report::chronicle::{Chronicle, TurnState};
use crate::report::observation::{self, Observation};
use crate::rules::Rules;
use crate::state::war::Controller;
use crate::{Command, Event, Game, PlayerId, Refusal, View};
use recording::is_redundant_setting;
pub(crate) use recording::{Recording, Step, parse_step, serialize_step};

const END_TURN: Command = Command::EndTurn { run_ai: false };

/// A [`Game`] with its chronicle, AI and recording. For look-ahead, clone the [`Game`] alone.
#[derive(Clone, Debug)]
pub struct Session {
    pub(crate) game: Game,
    pub(crate) chronicle: Chronicle,
    pub(crate) planner: Box<dyn Planner>,
    pub(crate) node_budget: NodeBudget,
    pub(crate) scenario_base: ScenarioBase,
    pub(crate) recording: Option<Box<Recording>>,
}

/// The rules and seed that the program set, without those of the loaded scenario.
/// Every scenario starts from them.
#[derive(Clone, Debug)]
pub(crate) struct ScenarioBase {
    pub rules: Arc<Rules>,
    pub seed: u64,
}

impl From<Game> for Session {
    fn from(game: Game) -> Self {
        Self {
            scenario_base: ScenarioBase {
                rules: Arc::clone(game.get_rules()),
                seed: game.get_view().get_state().war.rng.get_seed(),
            },
            game,
            chronicle: Chronicle::default(),
            planner: Box::new(TurnPlanner::default()),
            node_budget: NodeBudget::UNLIMITED,
            recording: None,
        }
    }
}

impl Session {
    /// Creates a game with no players and no map.
    pub fn new(rules: Arc<Rules>, seed: u64) -> Self {
        Game::new(rules, seed).into()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn get_chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    /// Sets the chronicle's retention limit, and evicts the oldest entries beyond it.
    pub fn set_max_chronicle_entries(&mut self, max_entries: u32) {
        self.chronicle.set_max_entries(max_entries);
    }

    /// Returns the game state that is visible to `viewer`, for an agent.
    pub fn get_observation(
        &self,
        viewer: PlayerId,
        options: observation::Options,
    ) -> Result<Observation<'_>, Refusal> {
        Observation::new(
            self.game.get_view().with_viewer(viewer),
            &self.chronicle,
            options,
        )
    }

    /// Replaces the AI, and sets the number of nodes that it may evaluate for each command.
    /// Both are retained when a save or scenario is loaded.
    pub fn set_planner(&mut self, planner: Box<dyn Planner>, node_budget: NodeBudget) {
        (self.planner, self.node_budget) = (planner, node_budget);
    }

    /// Executes `command` and returns its events.
    pub fn submit(&mut self, command: &Command) -> Result<Vec<Event>, Refusal> {
        let mut sink = EventSink::default();
        match command {
            Command::EndTurn { run_ai: true } => self.end_turn_and_run_ai(&mut sink)?,
            _ => self.execute_command(None, command, &mut sink)?,
        }
        // A set-up command may have removed the last player that the round was waiting for.
        let view = self.game.get_view();
        if view.is_round_complete() && view.check_command(&END_TURN).is_ok() {
            self.end_turn_and_run_ai(&mut sink)?;
        }
        Ok(sink.into_events())
    }

    /// As [`Session::submit`], for a peer or an agent that may only affect its own side.
    ///
    /// The AI always plays when the turn passes to it, so `run_ai` is ignored. With no map, the
    /// round ends once every non-AI player has ended its turn.
    pub fn submit_as(
        &mut self,
        player: PlayerId,
        command: &Command,
    ) -> Result<Vec<Event>, Refusal> {
        let mut sink = EventSink::default();
        if matches!(command, Command::EndTurn { .. })
            && !self.game.get_view().has_pending_player(player)
        {
            self.game.get_view().authorize_command(player, command)?;
            self.end_turn_and_run_ai(&mut sink)?;
        } else {
            let before = self.get_turn_state();
            self.execute_command(Some(player), command, &mut sink)?;
            // The command eliminated the active player.
            if self.get_turn_state() != before {
                self.run_ai_for_one_round(before, &mut sink);
            }
        }
        Ok(sink.into_events())
    }

    /// Executes the AI's next command, or returns `None` if no AI has one.
    pub fn step_ai(&mut self) -> Option<(Command, Vec<Event>)> {
        let mut sink = EventSink::default();
        Some((self.execute_ai_command(&mut sink)?, sink.into_events()))
    }

    fn execute_ai_command(&mut self, sink: &mut EventSink) -> Option<Command> {
        let (view, mut budget) = (find_ai_view(self.game.get_view())?, self.node_budget);
        let has_map = view.find_board().is_some();
        let planned = self.planner.plan_next_command(view, &mut budget);
        let planned = planned.filter(|command| is_authorized_for_ai(view, command));
        // Ending the turn keeps a faulty planner from stalling the game.
        let mut candidates = planned.into_iter().chain(has_map.then_some(END_TURN));
        candidates.find(|command| self.execute_command(None, command, sink).is_ok())
    }

    fn end_turn_and_run_ai(&mut self, sink: &mut EventSink) -> Result<(), Refusal> {
        self.game.get_view().check_command(&END_TURN)?;
        let before = self.get_turn_state();
        let Ok(player) = self.game.get_view().get_player(before.active_player) else {
            while self.execute_ai_command(sink).is_some() {}
            return self.execute_command(None, &END_TURN, sink);
        };
        if player.controller != Controller::Ai {
            self.execute_command(None, &END_TURN, sink)?;
        }
        self.run_ai_for_one_round(before, sink);
        Ok(())
    }

    /// Runs AI players until a non-AI player is active, or until one round after `start`.
    fn run_ai_for_one_round(&mut self, start: TurnState, sink: &mut EventSink) {
        let end = TurnState {
            turn: start.turn + 1,
            ..start
        };
        while self.get_turn_state() < end && self.execute_ai_command(sink).is_some() {}
    }

    pub(crate) fn get_turn_state(&self) -> TurnState {
        TurnState {
            turn: self.game.get_view().get_turn(),
            active_player: self.game.get_view().get_current_player_id(),
        }
    }

    /// Replaces this session with `loaded`, but keeps the planner and gives it `ai_memory`.
    /// An active recording restarts.
    pub(crate) fn replace_with(&mut self, mut loaded: Self, ai_memory: Value) {
        std::mem::swap(&mut loaded.planner, &mut self.planner);
        loaded.planner.load_memory(ai_memory);
        loaded.node_budget = self.node_budget;
        if std::mem::replace(self, loaded).recording.is_some() {
            self.start_recording();
        }
    }

    /// Executes and records one command. `issuer` is the player of `submit_as`, if any.
    pub(crate) fn execute_command(
        &mut self,
        issuer: Option<PlayerId>,
        command: &Command,
        sink: &mut EventSink,
    ) -> Result<(), Refusal> {
        let (before, first_index) = (self.get_turn_state(), sink.get_events().len());
        let uses_base_rules = Arc::ptr_eq(self.game.get_rules(), &self.scenario_base.rules);
        let is_redundant = is_redundant_setting(self.game.get_view(), command);
        match issuer {
            Some(player) => self.game.execute_command_as(player, command, sink)?,
            None => self.game.execute_command(command, sink)?,
        }
        self.update_scenario_base(command, uses_base_rules);
        let events = &sink.get_events()[first_index..];
        (self.chronicle).record_command(command, events, before, self.game.get_rules());
        if !is_redundant && let Some(recording) = &mut self.recording {
            recording.add_step(issuer, command, events, &self.game);
        }
        Ok(())
    }

    fn update_scenario_base(&mut self, command: &Command, uses_base_rules: bool) {
        let (base, current_rules) = (&mut self.scenario_base, self.game.get_rules());
        match command {
            Command::SetSeed { seed } => base.seed = *seed,
            // A patch that is valid only on the scenario's rules leaves the base unchanged.
            Command::SetRules { rules } if !uses_base_rules => {
                if let Ok(patched) = base.rules.with_patch(rules)
                    && patched.check_json_size().is_ok()
                {
                    base.rules = Arc::new(patched);
                }
            }
            Command::SetRules { .. } | Command::ResetRules { .. } => {
                base.rules = Arc::clone(current_rules);
            }
            _ => {}
        }
    }
}

/// Returns whether the planner that received `view` may submit `command`. With no map, it may only
/// answer the offers of AI players.
fn is_authorized_for_ai(view: View, command: &Command) -> bool {
    if view.find_board().is_some() {
        return view.authorize_command(view.get_viewer(), command).is_ok();
    }
    let owner = match *command {
        Command::AcceptRansom { offer_id } | Command::RefuseRansom { offer_id } => {
            view.get_offer(offer_id).map(|offer| offer.owner)
        }
        Command::PromoteUnit { unit_id, .. } => view.get_unit(unit_id).map(|unit| unit.owner),
        _ => return false,
    };
    owner.is_ok_and(|owner| view.expect_player(owner).controller == Controller::Ai)
}
