//! Checks the saves and replays in `tests/compatibility`, which every release must open.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use spoils::report::chronicle::{Filter, SPECTATOR};
use spoils::save::{Replay, Scenario};
use spoils::{Command, Event, Rules, Session};

use crate::support::{get_repository_path, load_session};

const FORMAT_1_FIXTURE_COUNT: usize = 21;

#[derive(Debug)]
struct Fixture(PathBuf);

impl Fixture {
    fn list_all() -> Vec<Self> {
        let entries = fs::read_dir(get_repository_path("tests/compatibility/format_1")).unwrap();
        let fixtures = Vec::from_iter(entries.map(|entry| Self(entry.unwrap().path())));
        assert_eq!(fixtures.len(), FORMAT_1_FIXTURE_COUNT);
        fixtures
    }

    fn read_file(&self, file_name: &str) -> String {
        fs::read_to_string(self.0.join(file_name)).unwrap()
    }

    fn load_save(&self) -> Session {
        load_session(&self.read_file("save.json"))
    }
}

fn format_chronicle(session: &Session) -> String {
    let entries = (session.get_chronicle()).iter_entries(session.game().get_view(), SPECTATOR, 0);
    entries
        .map(|entry| format!("{} {} {}\n", entry.id, entry.turn, entry.text))
        .collect()
}

/// Resets the fields that format 1 did not record to their defaults.
fn reset_added_fields(event: &mut Event) {
    match event {
        Event::CombatResolved(combat) => {
            combat.strikes.clear();
            (combat.attacker_max_hp, combat.defender_max_hp) = (0, 0);
        }
        Event::UnitSpawned { hp, .. } | Event::UnitRecruited { hp, .. } => *hp = 0,
        Event::GameOver { winner_ids, .. } => winner_ids.clear(),
        Event::OrderGiven { posture, .. } => *posture = Default::default(),
        Event::SquadFormed {
            posture,
            rally_cell,
            ..
        } => (*posture, *rally_cell) = Default::default(),
        Event::UnitChanged {
            moves_left,
            fortified_turns,
            ..
        } => (*moves_left, *fortified_turns) = (0, 0),
        _ => {}
    }
}

#[test]
fn format_1_saves_load_with_their_hash_and_chronicle() {
    for fixture in Fixture::list_all() {
        let session = fixture.load_save();
        let save: Value = serde_json::from_str(&fixture.read_file("save.json")).unwrap();
        let hash = session.game().state_hash().to_string();
        assert_eq!(hash, save["hash"], "{fixture:?}");
        let expected = fixture.read_file("chronicle.txt");
        assert_eq!(format_chronicle(&session), expected, "{fixture:?}");
    }
}

#[test]
fn format_1_saves_continue_identically_after_being_saved_again() {
    for fixture in Fixture::list_all() {
        let mut original = fixture.load_save();
        let mut resaved = load_session(&original.save_text());
        let end_turn = Command::EndTurn { run_ai: true };
        assert_eq!(resaved.submit(&end_turn), original.submit(&end_turn));
        assert_eq!(resaved.save_text(), original.save_text(), "{fixture:?}");
        assert_eq!(original.game().check_invariants(), Ok(()), "{fixture:?}");
    }
}

#[test]
fn format_1_replays_emit_the_recorded_events_and_reach_the_saved_hash() {
    for fixture in Fixture::list_all() {
        let mut replay = Replay::from_text(&fixture.read_file("replay.json")).unwrap();
        for (index, line) in fixture.read_file("events.jsonl").lines().enumerate() {
            let mut events = replay.next().unwrap().unwrap();
            if events.first() == Some(&Event::RulesChanged) {
                // Format 1 had no events for the HP that new rules clamp.
                events.retain(|event| !matches!(event.get_type(), "unit_changed" | "city_changed"));
            }

            events.iter_mut().for_each(reset_added_fields);
            let expected: Vec<Event> = serde_json::from_str(line).unwrap();
            assert_eq!(events, expected, "{fixture:?}, command index {index}");
        }
        assert!(replay.next().is_none(), "{fixture:?}");
        let expected = fixture.load_save().game().state_hash();
        assert_eq!(replay.session().game().state_hash(), expected);
    }
}

fn read_format_1_save(name: &str) -> String {
    Fixture(get_repository_path("tests/compatibility/format_1").join(name)).read_file("save.json")
}

#[test]
fn format_1_save_keeps_the_scenario_base_and_a_raised_retention_limit() {
    let mut session = Session::new(Rules::built_in(), 12_345);
    let expected_hash = session.game().state_hash();
    session.set_max_chronicle_entries(900_000);
    session
        .load_text(&read_format_1_save("partial_set_rules"))
        .unwrap();
    assert_eq!(session.get_chronicle().get_max_entries(), 900_000);
    let scenario = Scenario::from_bytes("empty.json", br#"{"players": []}"#).unwrap();
    session.load_scenario(&scenario).unwrap();
    assert_eq!(session.game().state_hash(), expected_hash);
}

#[test]
fn format_1_save_with_a_control_character_in_a_name_loads() {
    let mut save: Value = serde_json::from_str(&read_format_1_save("ransom_and_siege")).unwrap();
    save["hash"].take();
    for list in ["players", "cities"] {
        save["position"][list][0]["name"] = "a\u{1}".into();
    }
    let session = load_session(&save.to_string());
    assert_eq!(
        session.game().get_view().get_players()[0].name.as_str(),
        "a\u{1}"
    );
}

#[test]
fn format_1_chronicle_over_the_byte_limit_loads_whole() {
    // 1,700 entries of 51 kB exceed the limit of 80 MB.
    const ENTRY_COUNT: usize = 1_700;
    let mut save: Value = serde_json::from_str(&read_format_1_save("long_ai_duel")).unwrap();
    let mut entries = save["chronicle"].as_array().unwrap().iter();
    let is_combat = |entry: &&Value| entry["event"]["type"] == "combat_resolved";
    let mut entry = entries.find(is_combat).unwrap().clone();
    let modifier =
        serde_json::json!({"source": "flanking", "name": "🐉".repeat(200), "percent": 1});
    for side in ["attacker_strength", "defender_strength"] {
        entry["event"][side]["modifiers"] = vec![modifier.clone(); 32].into();
    }
    save["chronicle"] = "ENTRIES".into();
    let entries = format!("[{}]", vec![entry.to_string(); ENTRY_COUNT].join(","));
    let session = load_session(&save.to_string().replace(r#""ENTRIES""#, &entries));
    assert_eq!(
        session
            .get_chronicle()
            .count_entries(SPECTATOR, &Filter::default()),
        ENTRY_COUNT
    );
}
