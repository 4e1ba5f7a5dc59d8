//! Scenario files, which define a game's initial state.

mod builder;
mod spec;

use std::sync::Arc;

pub use spec::{CitySpec, GoalSpec, PlayerSpec, ScenarioSpec, StatSpec, UnitSpec};

use crate::json::{Document, Problems};
use crate::{Refusal, Rules, Session};

/// A parsed scenario file. [`Scenario::start`] validates it against the rules.
///
/// ```
/// use spoils::Rules;
/// use spoils::save::Scenario;
///
/// let text = r#"{"players": [{"name": "Ironhold", "units": [{"type": "warior"}]}]}"#;
/// let scenario = Scenario::from_bytes("duel.json", text.as_bytes())?;
/// assert_eq!(
///     scenario.start(Rules::built_in(), 7).unwrap_err().to_string(),
///     "duel.json:1: players[0].units[0].type: \
///      The rules have no unit type \"warior\". Did you mean \"warrior\"?"
/// );
/// # Ok::<(), spoils::json::Problems>(())
/// ```
#[derive(Debug)]
pub struct Scenario {
    spec: ScenarioSpec,
    document: Document,
}

impl Scenario {
    /// Parses `bytes`. `file` is the file name that problems report.
    pub fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Problems> {
        let document = Document::from_bytes(file, bytes)?;
        Ok(Self {
            spec: document.read()?,
            document,
        })
    }

    pub fn get_spec(&self) -> &ScenarioSpec {
        &self.spec
    }

    /// Creates a game, with the scenario's rules applied to `rules` as a patch. `seed` overrides
    /// the scenario's seed.
    pub fn start(&self, rules: Arc<Rules>, seed: u64) -> Result<Session, Problems> {
        builder::build_game(self, rules, seed).map(Session::from)
    }
}

impl Session {
    /// Replaces the game with the scenario's initial state. Its rules overlay those that the program set, and
    /// its seed replaces the program's; neither carries over to the next scenario.
    /// A refused scenario changes nothing.
    pub fn load_scenario(&mut self, scenario: &Scenario) -> Result<(), Refusal> {
        let base = self.scenario_base.clone();
        let seed = scenario.spec.seed.unwrap_or(base.seed);
        let started = scenario.start(Arc::clone(&base.rules), seed);
        let mut started = started.map_err(|problems| Refusal::BadScenario { problems })?;
        started.scenario_base = base;
        started.set_max_chronicle_entries(self.chronicle.get_max_entries());
        self.replace_with(started, serde_json::Value::Null);
        Ok(())
    }
}
