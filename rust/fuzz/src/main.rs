//! Feeds the reader that `SPOILS_READER` names. Whatever it accepts must be playable.

#![no_main]

mod formula;

use std::hint::black_box;
use std::sync::Arc;

use libfuzzer_sys::fuzz_target;
use once_cell::sync::Lazy;
use spoils::save::{Replay, Scenario};
use spoils::text::English;
use spoils::{Command, Game, Rules, Session, json};

const SAVE: &str = include_str!("../../../tests/compatibility/format_1/ransom_and_siege/save.json");
const DUEL: &[u8] = include_bytes!("../../../godot_project/examples/lockstep/duel.json");

type Reader = fn(&[u8]) -> Option<Session>;

static READER: Lazy<Reader> = Lazy::new(|| match std::env::var("SPOILS_READER").as_deref() {
    Ok("rules") => rules,
    Ok("scenario") => scenario,
    Ok("save") => save,
    Ok("command") => commands,
    Ok("formula") => formula::read_formula,
    _ => panic!("set SPOILS_READER to rules, scenario, save, command or formula"),
});

fuzz_target!(|bytes: &[u8]| {
    if let Some(session) = READER(bytes) {
        play(session);
    }
});

/// The first line is the file's path in a rules folder.
fn rules(bytes: &[u8]) -> Option<Session> {
    let (path, content) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
    let path = str::from_utf8(path).ok()?;
    let rules = Arc::new(Rules::from_files([(path, &content[1..])]).ok()?);
    let started = Scenario::from_bytes("", DUEL)
        .unwrap()
        .start(rules.clone(), 1);
    started.ok().or_else(|| Some(one_of_each(rules)))
}

/// For rules that lack the duel's types.
fn one_of_each(rules: Arc<Rules>) -> Session {
    let mut session = Session::new(rules.clone(), 1);
    for owner in [1, 2].map(spoils::PlayerId) {
        let (name, personality) = (
            "Clan".into(),
            rules.personalities.get_ids().first().cloned(),
        );
        let personality = personality.unwrap_or_default();
        session
            .submit(&Command::AddPlayer { name, personality })
            .unwrap();
        for unit_type in rules.units.get_ids().iter().cloned() {
            let cell = spoils::Cell::default();
            session
                .submit(&Command::SpawnUnit {
                    unit_type,
                    owner,
                    cell,
                })
                .unwrap();
        }
    }
    session
}

fn scenario(bytes: &[u8]) -> Option<Session> {
    let scenario = Scenario::from_bytes("", bytes).ok()?;
    scenario.start(Rules::built_in(), 1).ok()
}

/// A save or a replay.
fn save(bytes: &[u8]) -> Option<Session> {
    let text = json::decode_text(bytes).ok()?;
    if text.contains("spoils_replay") {
        let mut replay = Replay::from_text(&text).ok()?;
        replay.by_ref().for_each(drop);
        return Some(replay.session().clone());
    }
    load(&text)
}

fn load(text: &str) -> Option<Session> {
    let mut session = Session::new(Rules::built_in(), 1);
    session.load_text(text).ok().map(|()| session)
}

/// One command a line, given to the kept game.
fn commands(bytes: &[u8]) -> Option<Session> {
    static START: Lazy<Game> = Lazy::new(|| load(SAVE).unwrap().game().clone());
    let mut session = Session::from(START.clone());
    let mut is_changed = false;
    for line in json::decode_text(bytes).ok()?.lines() {
        if json::from_text(line).is_ok_and(|command| session.submit(&command).is_ok()) {
            session.game().check_invariants().unwrap();
            is_changed = true;
        }
    }
    is_changed.then_some(session)
}

/// Two turns, each with a few of the legal commands, then a save that must load as the same game.
fn play(mut session: Session) {
    session.game().check_invariants().unwrap();
    read_the_chronicle(&session);
    for player in [1, 2].map(spoils::PlayerId) {
        let legal = session.game().get_view().list_legal_commands(player);
        for command in legal.iter().step_by(legal.len() / 4 + 1) {
            session.submit(command).ok();
        }
        session.submit(&Command::EndTurn { run_ai: true }).ok();
    }
    let text = session.save_text();
    let mut again = Session::new(session.game().get_rules().clone(), 1);
    again.load_text(&text).unwrap();
    assert_eq!(again.save_text(), text);
}

fn read_the_chronicle(session: &Session) {
    for viewer in [0, 1].map(spoils::PlayerId) {
        for entry in session
            .get_chronicle()
            .iter_entries(session.game().get_view(), viewer, 0)
        {
            for message in entry.format_details().iter().chain([&entry.text]) {
                black_box(message.render_text(&English));
            }
        }
    }
}
