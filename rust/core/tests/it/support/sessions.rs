//! Shorthands for creating a `Session` and submitting commands to it.

use serde_json::{Value, json};
use spoils::save::Scenario;
use spoils::{Event, Game, PlayerId, Rules, Session};

pub const IRONHOLD: PlayerId = PlayerId(1);
pub const GOLDVEIN: PlayerId = PlayerId(2);
pub const BLACKAXE: PlayerId = PlayerId(3);

/// Creates a game with Ironhold's warrior (id 1), Goldvein's `target` (id 2) and Blackaxe, which has no unit.
pub fn create_encounter(target: &str, with_map: bool) -> Session {
    let mut session = Session::new(Rules::built_in(), 1);
    if with_map {
        let map = json!({"grid": "hex_rows", "legend": {".": "plains", "h": "hills"}, "rows": [".h......"]});
        submit_json(&mut session, json!({"type": "set_map", "map": map}));
    }
    for name in ["Ironhold", "Goldvein", "Blackaxe"] {
        submit_json(&mut session, json!({"type": "add_player", "name": name}));
    }
    spawn_unit(&mut session, "warrior", IRONHOLD, 0);
    spawn_unit(&mut session, target, GOLDVEIN, 1);
    session
}

pub fn load_session(text: &str) -> Session {
    let mut session = Session::new(Rules::built_in(), 0);
    session.load_text(text).unwrap();
    session
}

pub fn submit_json(session: &mut Session, command: Value) -> Vec<Event> {
    session
        .submit(&serde_json::from_value(command).unwrap())
        .unwrap()
}

pub fn spawn_unit(session: &mut Session, unit_type: &str, owner: PlayerId, x: i32) {
    submit_json(
        session,
        json!({"type": "spawn_unit", "unit_type": unit_type, "owner": owner, "cell": [x, 0]}),
    );
}

pub fn end_turns(session: &mut Session, count: usize) {
    for _ in 0..count {
        submit_json(session, json!({"type": "end_turn"}));
    }
}

pub fn resolve_defeat(session: &mut Session, attacker: u32, target: u32, posture: &str) {
    submit_json(
        session,
        json!({"type": "resolve_defeat", "attacker_id": attacker, "target_id": target, "posture": posture}),
    );
}

/// Starts the game that the scenario `spec` describes, over the built-in rules.
#[track_caller]
pub fn create_scenario_session(spec: Value) -> Session {
    let scenario = Scenario::from_bytes("inline.json", spec.to_string().as_bytes()).unwrap();
    scenario.start(Rules::built_in(), 1).unwrap()
}

/// Submits `command` to a copy of `game`, and returns the chronicle entries that `viewer` reads.
pub fn list_command_entries(game: &Game, command: Value, viewer: PlayerId) -> Vec<String> {
    let mut session = Session::from(game.clone());
    submit_json(&mut session, command);
    let entries = session
        .get_chronicle()
        .iter_entries(session.game().get_view(), viewer, 0);
    entries.map(|entry| entry.text.to_string()).collect()
}

/// Returns `game` after saving and loading it.
pub fn reload_game(game: &Game) -> Game {
    load_session(&Session::from(game.clone()).save_text())
        .game()
        .clone()
}

pub fn observe_game(game: &Game, viewer: PlayerId) -> Value {
    json!(
        Session::from(game.clone())
            .get_observation(viewer, Default::default())
            .unwrap()
    )
}
