//! The viewer, display names and options of a fleet report.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::templates::STAR_LABEL;
use crate::text::Arg;
use crate::types::Name;

/// The level of detail of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Includes both ship counts and the winner's losses.
    #[default]
    Full,
    /// Short enough for a toast notification.
    Brief,
}

/// Formatting options for reports.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Whether a battle report starts with ⚔️.
    pub icon: bool,
    /// Display names by player id, for a game with three or more players.
    pub names: BTreeMap<Name, Name>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            icon: true,
            names: BTreeMap::new(),
        }
    }
}

/// The inputs of a report other than its record.
#[derive(Clone, Debug, Default)]
pub struct ReportContext<'a> {
    /// The player id of the viewer.
    pub viewer_id: &'a str,
    /// The star's display name. If it is empty, only the star's id is shown.
    pub star_name: &'a str,
    /// The opponent's display name, used if the record has exactly one opponent.
    pub opponent_name: &'a str,
    /// The level of detail.
    pub style: Style,
    /// The formatting options.
    pub options: Options,
}

impl ReportContext<'_> {
    pub(super) fn get_star_label(&self, star_id: &Name) -> Arg {
        if self.star_name.is_empty() {
            return star_id.into();
        }
        STAR_LABEL
            .with_arg("star", star_id)
            .with_arg("star_name", self.star_name)
            .into()
    }

    pub(super) fn get_player_name(&self, player_id: &Name, is_only_opponent: bool) -> Arg {
        match self.options.names.get(player_id) {
            Some(name) => name.into(),
            None if is_only_opponent && !self.opponent_name.is_empty() => self.opponent_name.into(),
            None => player_id.into(),
        }
    }
}
