//! Saves, replays and scenarios.

mod file;
mod format_1;
mod history;
mod replay;
mod replay_writer;
mod scenario;
mod stored_rules;

pub use crate::snapshot::StateHash;
use crate::types::SAVE_FORMAT_VERSION as VERSION;
pub use file::SaveOptions;
pub use history::History;
pub use replay::{Divergence, DivergenceCause, Replay};
pub use scenario::{CitySpec, GoalSpec, PlayerSpec, Scenario, ScenarioSpec, UnitSpec};
