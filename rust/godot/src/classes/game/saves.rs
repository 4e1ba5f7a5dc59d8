//! Saves, scenarios, replays and the state hash.

use godot::prelude::*;
use serde_json::{Value, json};
use spoils::json;
use spoils::save::{Scenario, ScenarioSpec};
use spoils::{Refusal, Session};

use super::GdGame;
use crate::classes::access::GameAccess;
use crate::classes::result::GdResult;
use crate::convert::{Options, parse_options, to_dictionary, to_rust_string};
use crate::engine::files;
use crate::runtime::Notification;

#[godot_api(secondary)]
impl GdGame {
    /// 16 hexadecimal digits that are equal, on any platform, for games that respond identically to
    /// every command. Peers compare them to detect a desync.
    #[func]
    fn state_hash(&self) -> String {
        self.lock_session().game().state_hash().to_string()
    }

    /// The whole game as JSON, including its rules, random number generator and chronicle. It may
    /// pass through Godot's `JSON`, as part of a save of your own. The option `{chronicle = false}`
    /// omits the chronicle. An invalid option logs an error, and the whole game is saved.
    #[func]
    fn save_text(&self, #[opt(default = Options::none())] options: Options) -> String {
        let options = Self::log_refusal("save_text", parse_options(&options));
        self.get_shared_game()
            .take_snapshot()
            .save_text_with(options.unwrap_or_default())
    }

    /// Replaces the game with one from `save_text`, and emits `state_loaded`. A save that is
    /// refused (`bad_save`, `newer_save`) changes nothing.
    #[func]
    fn load_text(&self, text: GString) -> Gd<GdResult> {
        self.load_state(|session| session.load_text(&to_rust_string(&text)))
    }

    /// Writes `save_text` to a file, under `user://` or an absolute path, and creates its directory
    /// if necessary. The write is atomic: the file is either the old save or the new one. It is
    /// refused with `disk_full` or `cannot_write_file`.
    #[func]
    fn save_file(
        &self,
        path: String,
        #[opt(default = Options::none())] options: Options,
    ) -> Gd<GdResult> {
        let _lock = self.get_shared_game().lock_save_file();
        let text = parse_options(&options).map(|options| {
            self.get_shared_game()
                .take_snapshot()
                .save_text_with(options)
        });
        GdResult::from_status(text.and_then(|text| files::write_atomically(&path, text.as_bytes())))
    }

    /// As `load_text`, from a file. One that cannot be opened is refused with `cannot_read_file`.
    #[func]
    fn load_file(&self, path: String) -> Gd<GdResult> {
        let bytes = files::read_file(&path);
        self.load_state(|session| {
            let bytes = bytes.map_err(Refusal::cannot_read_file)?;
            session.load_text(&json::decode_text(&bytes).map_err(Refusal::from_save_problem)?)
        })
    }

    /// Replaces the game with the start of a scenario file, and emits `state_loaded`. It starts
    /// from the rules and seed that you set; a scenario's own last only until the next scenario.
    ///
    /// On any error nothing changes, and the result's `problems` lists every error.
    #[func]
    fn load_scenario(&self, path: String) -> Gd<GdResult> {
        let scenario = read_scenario(&path);
        self.load_state(|session| session.load_scenario(&scenario?))
    }

    /// Reads a scenario file's `{name, description, meta, players}` for a menu, without starting
    /// it. Each player is `{name, personality, meta}`. Unlike Godot's `JSON`, it accepts comments.
    /// Returns `{}` for an unreadable or malformed file, whose errors `load_scenario` reports.
    #[func]
    fn get_scenario_info(path: String) -> VarDictionary {
        read_scenario(&path)
            .map(|scenario| to_dictionary(&to_scenario_info(scenario.get_spec())))
            .unwrap_or_default()
    }

    /// Starts recording every accepted command, the AI's too, from the current state. Loading a
    /// save or a scenario restarts the recording.
    #[func]
    fn start_recording(&self) {
        self.run_update(|session| {
            session.start_recording();
            Ok(Vec::new())
        })
        .ok();
    }

    /// The replay so far, as JSON for `spoils replay`; empty before `start_recording`.
    #[func]
    fn replay_text(&self) -> String {
        self.get_shared_game()
            .take_snapshot()
            .replay_text()
            .unwrap_or_default()
    }
}

impl GdGame {
    fn load_state(&self, load: impl FnOnce(&mut Session) -> Result<(), Refusal>) -> Gd<GdResult> {
        let update = |session: &mut Session| load(session).map(|()| Notification::StateLoaded);
        GdResult::from_status(self.update_session(update).map(drop))
    }
}

fn read_scenario(path: &str) -> Result<Scenario, Refusal> {
    let bytes = files::read_file(path).map_err(Refusal::cannot_read_file)?;
    Scenario::from_bytes(path, &bytes).map_err(|problems| Refusal::BadScenario { problems })
}

fn to_scenario_info(spec: &ScenarioSpec) -> Value {
    let players = spec.players.iter().map(
        |player| json!({"name": player.name, "personality": player.personality, "meta": player.meta}),
    );
    json!({
        "name": spec.name,
        "description": spec.description,
        "meta": spec.meta,
        "players": Value::from_iter(players),
    })
}
