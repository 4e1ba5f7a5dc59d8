//! Records commands and their events as a replay.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::Session;
use crate::event::EventSink;
use crate::snapshot::StateHash;
use crate::types::Packed;
use crate::{Command, Event, Game, PlayerId, View, json};

/// Hashing is linear in the size of the game. A game with up to this many units and cities is
/// hashed after every command; a larger one proportionally less often, and after every turn.
const ENTITIES_HASHED_PER_COMMAND: usize = 500;

/// One accepted command and its results.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    pub command: Command,
    /// The player of `submit_as`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player_id: Option<PlayerId>,
    /// The state hash after the command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<StateHash>,
    /// Empty in format 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Packed<Event>>,
}

/// A start state and the steps since. To stay loadable, the start advances past the oldest steps.
#[derive(Clone, Debug)]
pub(crate) struct Recording {
    pub start: Session,
    /// Each [`Step`] as JSON.
    pub steps: VecDeque<Box<RawValue>>,
    pub step_byte_count: usize,
    recorded_step_count: usize,
    pub max_bytes: usize,
}

impl Recording {
    pub(crate) fn new(start: Session, max_bytes: usize) -> Self {
        Self {
            start,
            steps: VecDeque::new(),
            step_byte_count: 0,
            recorded_step_count: 0,
            max_bytes,
        }
    }

    /// Adds an executed command. `game` is the state after it.
    pub(crate) fn add_step(
        &mut self,
        player_id: Option<PlayerId>,
        command: &Command,
        events: &[Event],
        game: &Game,
    ) {
        let entity_count = game.get_view().get_unit_count() + game.get_view().get_city_count();
        let hash_interval = entity_count.div_ceil(ENTITIES_HASHED_PER_COMMAND).max(1);
        let is_hash_due = self.recorded_step_count.is_multiple_of(hash_interval)
            || matches!(command, Command::EndTurn { .. });
        let command = match command {
            // The resolved rules keep their meaning when the built-in rules change.
            Command::SetRules { .. } | Command::ResetRules { .. } => Command::ResetRules {
                rules: Some(Box::new(game.get_rules().to_patch())),
            },
            _ => command.clone(),
        };
        let step = serialize_step(&Step {
            command,
            player_id,
            hash: is_hash_due.then(|| game.state_hash()),
            events: events.iter().map(Packed::new).collect(),
        });
        self.recorded_step_count += 1;
        self.step_byte_count += step.get().len();
        self.steps.push_back(step);
        self.advance_start(self.max_bytes);
    }

    /// Executes and drops the oldest steps until the rest take at most `max_step_bytes`.
    pub(crate) fn advance_start(&mut self, max_step_bytes: usize) {
        while self.step_byte_count > max_step_bytes
            && let Some(oldest) = self.steps.pop_front()
        {
            self.step_byte_count -= oldest.get().len();
            let step = parse_step(&oldest);
            let result = (self.start).execute_command(
                step.player_id,
                &step.command,
                &mut EventSink::default(),
            );
            result.expect("a recorded command is accepted again, since games are deterministic");
        }
    }
}

/// Returns whether `command` sets a setting to its current value. Such a command is not recorded.
pub(super) fn is_redundant_setting(view: View, command: &Command) -> bool {
    match *command {
        Command::SetCapturePrompt { player_id, enabled } => view
            .get_player(player_id)
            .is_ok_and(|player| player.new_player_capture_prompt == enabled),
        Command::SetCivilianPosture {
            player_id,
            other_player_id,
            posture,
        } => view.get_player(player_id).is_ok_and(|player| {
            let current = player.postures.get(&other_player_id);
            current.copied().unwrap_or_default() == posture
        }),
        Command::SetPostureOverride { unit_id, posture } => view
            .get_unit(unit_id)
            .is_ok_and(|unit| unit.posture_override == posture),
        _ => false,
    }
}

pub(crate) fn serialize_step(step: &Step) -> Box<RawValue> {
    to_raw_value(step).expect("every map key in a command is a string")
}

pub(crate) fn parse_step(json: &RawValue) -> Step {
    serde_json::from_str(json.get()).expect("a serialized step is valid")
}

impl Session {
    /// Starts a replay from the current state, replacing any active recording. Loading a save or
    /// a scenario restarts it.
    pub fn start_recording(&mut self) {
        self.recording = None;
        self.recording = Some(Box::new(Recording::new(self.clone(), json::MAX_BYTES)));
    }
}
