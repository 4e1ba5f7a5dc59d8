//! The save file. A replay is the same file with `steps`.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::format_1::Format1File;
use super::stored_rules::resolve_stored_rules;
use super::{StateHash, VERSION};
use crate::json::{self, Field, Problem, ensure};
use crate::map::{Map, MapSpec};
use crate::report::chronicle::SavedChronicle;
use crate::session::{ScenarioBase, Step};
use crate::snapshot::{BaseSnapshot, Extensions};
use crate::types::as_string;
use crate::{Game, Refusal, Rules, Session};

/// The maximum number of values in one list of the snapshot, one rules category or one step.
/// No reachable game exceeds it. It keeps an oversized file from filling memory while it is parsed.
const MAX_NESTED_VALUES: usize = 8_000_000;

/// Selects what a save includes.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SaveOptions {
    /// Whether to include the chronicle's entries. True by default.
    pub chronicle: bool,
}

impl Default for SaveOptions {
    fn default() -> Self {
        Self { chronicle: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub(super) enum FileType {
    #[strum(to_string = "save")]
    SpoilsSave,
    #[strum(to_string = "replay")]
    SpoilsReplay,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Seed(#[serde(with = "as_string")] u64);

/// `S` is a [`Step`], or its JSON text when a recording is written.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SaveFile<'a, S = Step> {
    pub format: FileType,
    pub version: u32,
    /// Absent in a save that was edited manually.
    pub hash: Option<StateHash>,
    pub rules: Cow<'a, RawValue>,
    pub map: Option<MapSpec>,
    pub position: BaseSnapshot,
    #[serde(default, skip_serializing_if = "Extensions::is_empty")]
    pub extensions: Extensions,
    /// Absent if equal to `rules`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario_base_rules: Option<Cow<'a, RawValue>>,
    /// Absent if equal to the seed in `position`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario_base_seed: Option<Seed>,
    /// Discarded if this release's AI cannot read it.
    #[serde(default)]
    pub ai_memory: Value,
    #[serde(default)]
    pub chronicle: SavedChronicle<'a>,
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<S>,
}

/// The fields that every format version has.
#[derive(Deserialize)]
struct Header {
    format: Option<FileType>,
    version: Option<u32>,
}

impl<'a, S: Serialize> SaveFile<'a, S> {
    pub fn new(session: &'a Session, format: FileType, options: SaveOptions) -> Self {
        let Session {
            game,
            chronicle,
            planner,
            node_budget: _,
            scenario_base: base,
            recording: _,
        } = session;
        let state = game.get_view().get_state();
        let (position, extensions) = (
            BaseSnapshot::from_live(state),
            Extensions::from_state(state),
        );
        let (rules, base_rules) = (game.get_rules().get_json(), base.rules.get_json());
        Self {
            format,
            version: VERSION,
            hash: Some(StateHash::new(state, &position, &extensions)),
            rules: Cow::Borrowed(rules),
            map: (state.board.as_ref()).map(|board| board.map.to_spec(game.get_rules())),
            scenario_base_rules: (base_rules.get() != rules.get())
                .then_some(Cow::Borrowed(base_rules)),
            scenario_base_seed: (base.seed != position.seed).then_some(Seed(base.seed)),
            position,
            extensions,
            ai_memory: planner.save_memory(),
            chronicle: SavedChronicle::new(chronicle, options.chronicle),
            steps: Vec::new(),
        }
    }

    pub fn to_text(&self) -> String {
        serde_json::to_string(self).expect("every map key in a save is a string or an integer")
    }

    /// As [`SaveFile::to_text`], without the oldest chronicle entries that exceed `max_bytes`.
    pub fn into_bounded_text(mut self, max_bytes: usize) -> String {
        let text = self.to_text();
        if text.len() <= max_bytes {
            return text;
        }
        self.chronicle.drop_oldest_entries(text.len() - max_bytes);
        drop(text);
        self.to_text()
    }
}

impl SaveFile<'_> {
    /// Reads a file of any released format version.
    pub fn from_text(text: &str, expected: FileType) -> Result<Self, Refusal> {
        json::check_size(text.len() as u64).map_err(Refusal::from_save_problem)?;
        json::check_nested_value_count(text, MAX_NESTED_VALUES)
            .map_err(Refusal::from_save_problem)?;
        // An unmodified file of the current version is parsed in one pass.
        if let Ok(file) = serde_json::from_str::<Self>(text)
            && (file.format, file.version) == (expected, VERSION)
        {
            return Ok(file);
        }
        let header: Header = json::from_text(text).map_err(Refusal::from_save_problem)?;
        let file = match header.check_version(expected)? {
            1 => json::from_text(text).and_then(Format1File::migrate_file),
            _ => json::from_text(text),
        };
        file.map_err(Refusal::from_save_problem)
    }

    /// Validates the file and builds its session. Rules equal to `current_rules` share them.
    pub fn into_session(self, current_rules: &Arc<Rules>) -> Result<Session, Problem> {
        let load_rules = |field, json: &RawValue| {
            if json.get() == current_rules.get_json().get() {
                Ok(Arc::clone(current_rules))
            } else {
                parse_rules(field, json).map(Arc::new)
            }
        };
        let rules = load_rules("rules", &self.rules)?;
        let scenario_base = ScenarioBase {
            rules: match &self.scenario_base_rules {
                Some(json) => load_rules("scenario_base_rules", json)?,
                None => Arc::clone(&rules),
            },
            seed: (self.scenario_base_seed).map_or(self.position.seed, |seed| seed.0),
        };
        let map = self.map.map(|spec| Map::new(&spec, &rules)).transpose();
        let map = map.map_err(|cause| Problem::new(cause.to_string()))?;
        let state = self.position.restore_state(rules, map, self.extensions)?;
        let game = Game::from_state(state);
        game.check_invariants()?;
        ensure!(
            self.hash.is_none_or(|hash| hash == game.state_hash()),
            "the state does not match its hash, so the file was damaged or edited; \
             to load an edited save, remove its \"hash\" field"
        );
        let mut session = Session {
            chronicle: self.chronicle.into_chronicle(game.get_view().get_turn())?,
            scenario_base,
            ..Session::from(game)
        };
        session.planner.load_memory(self.ai_memory);
        Ok(session)
    }
}

impl Header {
    /// Returns the version, if this release reads it and the file is of the `expected` type.
    fn check_version(self, expected: FileType) -> Result<u32, Refusal> {
        let message = match (self.format, self.version) {
            (Some(_), Some(version)) if version > VERSION => {
                return Err(Refusal::NewerSave { version });
            }
            (Some(format), Some(version @ 1..)) if format == expected => return Ok(version),
            (Some(format), Some(1..)) => format!("it is a {format}, not a {expected}"),
            _ => format!("it is not a Spoils {expected}"),
        };
        Err(Refusal::from_save_problem(Problem::new(message)))
    }
}

/// Parses stored rules. A problem is reported at `field`.
pub(super) fn parse_rules(field: &str, json: &RawValue) -> Result<Rules, Problem> {
    let to_problem = |message: String| Problem::new(message).with_field(&Field::new(field));
    let patch = json::from_text(json.get()).map_err(|problem| to_problem(problem.message))?;
    resolve_stored_rules(&patch).map_err(|problems| to_problem(problems.to_string()))
}

impl Session {
    /// Serializes the game as JSON. A loaded game continues identically. The oldest chronicle
    /// entries are omitted if the text would exceed [`MAX_BYTES`](json::MAX_BYTES).
    pub fn save_text(&self) -> String {
        self.save_text_with(SaveOptions::default())
    }

    /// As [`Session::save_text`], with `options`.
    pub fn save_text_with(&self, options: SaveOptions) -> String {
        <SaveFile>::new(self, FileType::SpoilsSave, options).into_bounded_text(json::MAX_BYTES)
    }

    /// Replaces the game, including its rules, with a saved one. A refused save changes nothing.
    pub fn load_text(&mut self, text: &str) -> Result<(), Refusal> {
        let mut file = SaveFile::from_text(text, FileType::SpoilsSave)?;
        let ai_memory = file.ai_memory.take();
        let is_format_1 = file.version == 1;
        let loaded = file.into_session(self.game.get_rules());
        let mut loaded = loaded.map_err(Refusal::from_save_problem)?;
        // Format 1 stores neither a scenario base nor a retention limit.
        if is_format_1 {
            loaded.scenario_base = self.scenario_base.clone();
            let max_entries = self.chronicle.get_max_entries();
            loaded.set_max_chronicle_entries(max_entries.max(loaded.chronicle.get_max_entries()));
        }
        self.replace_with(loaded, ai_memory);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::report::chronicle::SPECTATOR;

    #[test]
    fn oversized_save_omits_only_the_oldest_chronicle_entries() {
        let mut session = Session::new(Rules::built_in(), 1);
        let players = ["A", "B"].map(|name| json!({"type": "add_player", "name": name}));
        let diplomacy = (0..100).map(|index| {
            json!({"type": "set_at_war", "player_id": 1, "other_player_id": 2, "at_war": index % 2 == 1})
        });
        for command in players.into_iter().chain(diplomacy) {
            let command = serde_json::from_value(command).unwrap();
            session.submit(&command).unwrap();
        }
        let list_entry_ids = |session: &Session| {
            let entries = (session.chronicle).iter_entries(session.game.get_view(), SPECTATOR, 0);
            Vec::from_iter(entries.map(|entry| entry.id))
        };
        let (all_ids, byte_count) = (list_entry_ids(&session), session.save_text().len());
        for (excess_bytes, expected_dropped_counts) in [(0, 0..=0), (1, 1..=1), (1_000, 10..=50)] {
            let file = <SaveFile>::new(&session, FileType::SpoilsSave, SaveOptions::default());
            let text = file.into_bounded_text(byte_count - excess_bytes);
            assert!(text.len() <= byte_count - excess_bytes);
            let mut loaded = Session::new(Rules::built_in(), 0);
            loaded.load_text(&text).unwrap();
            let ids = list_entry_ids(&loaded);
            assert!(all_ids.ends_with(&ids));
            assert!(expected_dropped_counts.contains(&(all_ids.len() - ids.len())));
        }
    }
}
