//! Executes and verifies a recorded game.

use super::file::{FileType, SaveFile};
use super::stored_rules::resolve_stored_rules;
use super::{History, StateHash};
use crate::event::EventSink;
use crate::session::Step;
use crate::{Command, Event, Refusal, Rules, Session};

/// An iterator that executes a recorded game. Each item is the events of one command. It ends early
/// at a [`Divergence`]. The AI's commands are in the file, so the AI is never run.
///
/// ```
/// use spoils::save::Replay;
/// use spoils::{Command, Rules, Session};
///
/// let mut session = Session::new(Rules::built_in(), 7);
/// session.start_recording();
/// session.submit(&Command::AddPlayer { name: "Ironhold".into(), personality: "".into() })?;
///
/// let mut replay = Replay::from_text(&session.replay_text().unwrap())?;
/// assert!(replay.all(|events| events.is_ok()));
/// assert_eq!(replay.session().game().state_hash(), session.game().state_hash());
/// # Ok::<(), spoils::Refusal>(())
/// ```
#[derive(Debug)]
pub struct Replay {
    session: Session,
    steps: std::vec::IntoIter<Step>,
    executed_step_count: usize,
    is_format_1: bool,
}

/// The first command of a replay whose result differs from the recorded one.
#[derive(Debug, thiserror::Error)]
#[error("the replay diverges at command {number}, in turn {turn}: {cause}\n{}", format_command_json(.command))]
pub struct Divergence {
    /// The command's 1-based index.
    pub number: usize,
    pub turn: u32,
    pub command: Command,
    pub cause: DivergenceCause,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DivergenceCause {
    #[error("it is refused ({}): {}", .0.get_code(), .0)]
    Refused(Refusal),
    #[error("the hash is {actual}, and {recorded} was recorded")]
    Hash {
        recorded: StateHash,
        actual: StateHash,
    },
}

impl Replay {
    pub fn from_text(text: &str) -> Result<Self, Refusal> {
        let mut file = SaveFile::from_text(text, FileType::SpoilsReplay)?;
        Ok(Self {
            is_format_1: file.version == 1,
            steps: std::mem::take(&mut file.steps).into_iter(),
            session: file
                .into_session(&Rules::built_in())
                .map_err(Refusal::from_save_problem)?,
            executed_step_count: 0,
        })
    }

    /// Returns the session after the commands executed so far.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Reads the chronicle up to the end of the replay from its recorded events. It is complete even
    /// if the commands diverge. Returns `None` for format 1, which has no recorded events.
    pub fn read_history(&self) -> Result<Option<History>, Refusal> {
        let history =
            (!self.is_format_1).then(|| History::from_steps(&self.session, self.steps.as_slice()));
        history.transpose().map_err(Refusal::from_save_problem)
    }

    fn execute_step(&mut self, step: &Step) -> Result<Vec<Event>, Refusal> {
        let resolved_command = match &step.command {
            Command::SetRules { rules } | Command::ResetRules { rules: Some(rules) } => {
                let rules = Some(Box::new(resolve_stored_rules(rules)?.to_patch()));
                Some(Command::ResetRules { rules })
            }
            _ => None,
        };
        let command = resolved_command.as_ref().unwrap_or(&step.command);
        let mut sink = EventSink::default();
        self.session.game.set_format_1_playback(self.is_format_1);
        let result = self
            .session
            .execute_command(step.player_id, command, &mut sink);
        self.session.game.set_format_1_playback(false);
        result.map(|()| sink.into_events())
    }

    fn verify_step(&mut self, step: &Step) -> Result<Vec<Event>, DivergenceCause> {
        let events = self.execute_step(step).map_err(DivergenceCause::Refused)?;
        let pair_with_actual = |recorded| (recorded, self.session.game().state_hash());
        match step.hash.map(pair_with_actual) {
            Some((recorded, actual)) if recorded != actual => {
                Err(DivergenceCause::Hash { recorded, actual })
            }
            _ => Ok(events),
        }
    }
}

impl Iterator for Replay {
    type Item = Result<Vec<Event>, Box<Divergence>>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = self.steps.next()?;
        let turn = self.session.game().get_view().get_turn();
        self.executed_step_count += 1;
        Some(self.verify_step(&step).map_err(|cause| {
            self.steps = Default::default();
            Box::new(Divergence {
                number: self.executed_step_count,
                turn,
                command: step.command,
                cause,
            })
        }))
    }
}

fn format_command_json(command: &Command) -> String {
    serde_json::to_string(command).expect("every map key in a command is a string")
}
