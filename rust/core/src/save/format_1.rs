//! Migrates a format-1 save or replay to the current format.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::StateHash;
use super::file::{FileType, SaveFile, parse_rules};
use crate::json::Problem;
use crate::map::MapSpec;
use crate::report::chronicle::{Chronicle, SavedChronicle};
use crate::session::Step;
use crate::snapshot::{BaseSnapshot, Extensions};
use crate::{Event, PlayerId};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Format1File {
    format: FileType,
    version: u32,
    hash: Option<StateHash>,
    rules: Box<RawValue>,
    map: Option<MapSpec>,
    position: BaseSnapshot,
    agenda: serde_json::Value,
    chronicle: Vec<Format1Entry>,
    turn_ends: BTreeMap<PlayerId, u64>,
    #[serde(default)]
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Format1Entry {
    turn: u32,
    event: Event,
}

impl Format1File {
    /// The result keeps `version` 1, which selects format-1 playback for its steps.
    pub fn migrate_file(self) -> Result<SaveFile<'static>, Problem> {
        let rules = parse_rules("rules", &self.rules)?;
        let entries = self.chronicle.into_iter();
        let events = Vec::from_iter(entries.map(|entry| (entry.turn, entry.event)));
        let chronicle = Chronicle::from_events(&events, self.turn_ends, &rules);
        Ok(SaveFile {
            format: self.format,
            version: self.version,
            hash: self.hash,
            rules: Cow::Owned(rules.get_json().to_owned()),
            map: self.map,
            position: self.position,
            extensions: Extensions::default(),
            scenario_base_rules: None,
            scenario_base_seed: None,
            ai_memory: self.agenda,
            chronicle: SavedChronicle::new(&chronicle, true).into_owned(),
            steps: self.steps,
        })
    }
}
