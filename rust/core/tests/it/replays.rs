//! Recording and replaying commands.

use serde_json::{Value, json};
use spoils::report::chronicle::{Entry, SPECTATOR};
use spoils::save::{DivergenceCause, Replay};
use spoils::{Command, Event, Refusal, Session};

use crate::support::{CommandGenerator, GameFixture, RED};

fn assert_replay_matches(session: &Session, events: &[Event]) {
    let mut replay = Replay::from_text(&session.replay_text().unwrap()).unwrap();
    let replayed: Vec<Event> = replay.by_ref().flat_map(Result::unwrap).collect();
    let mut replayed = replayed.iter().peekable();
    for event in events {
        // A settings command that changes nothing emits its event, but is not recorded.
        let is_setting = matches!(
            event,
            Event::PlayerChanged { .. }
                | Event::CivilianPostureChanged { .. }
                | Event::PostureOverrideChanged { .. }
        );
        assert!(
            replayed.next_if_eq(&event).is_some() || is_setting,
            "{event:?}"
        );
    }
    assert_eq!(replayed.next(), None);
    assert_eq!(replay.session().save_text(), session.save_text());
}

#[test]
fn recording_started_mid_game_replays_identically() {
    for seed in 0..20 {
        let mut generator = CommandGenerator::new(seed);
        let mut session = Session::from(generator.generate_game());
        generator.submit_commands(&mut session, 50);
        assert_eq!(session.replay_text(), None);
        session.start_recording();
        let events = generator.submit_commands(&mut session, 150);
        assert_replay_matches(&session, &events);
    }
}

#[test]
fn recording_restarts_on_load_and_survives_a_refused_load() {
    let mut generator = CommandGenerator::new(1);
    let mut session = Session::from(generator.generate_game());
    let save = session.save_text();
    session.start_recording();
    let events = generator.submit_commands(&mut session, 40);
    session.load_text("{").unwrap_err();
    assert_replay_matches(&session, &events);

    session.load_text(&save).unwrap();
    let events = generator.submit_commands(&mut session, 40);
    assert_replay_matches(&session, &events);
}

fn record_commands(fixture: GameFixture, commands: &[Value]) -> Value {
    let mut session = Session::from(fixture.game);
    session.start_recording();
    for command in commands {
        let command: Command = serde_json::from_value(command.clone()).unwrap();
        session.submit(&command).unwrap();
    }
    serde_json::from_str(&session.replay_text().unwrap()).unwrap()
}

fn create_gold_command(gold: u32) -> Value {
    json!({"type": "edit_player", "player_id": RED, "gold": gold})
}

#[test]
fn replay_stops_at_the_first_divergent_command() {
    let recorded = record_commands(
        GameFixture::without_map(),
        &[1, 2, 3].map(create_gold_command),
    );
    let get_divergence = |field: &str, value: u32| {
        let mut edited = recorded.clone();
        edited["steps"][1]["command"][field] = json!(value);
        let replay = Replay::from_text(&edited.to_string()).unwrap();
        replay.last().unwrap().unwrap_err()
    };
    let divergence = get_divergence("gold", 20);
    assert_eq!(divergence.number, 2);
    assert!(matches!(divergence.cause, DivergenceCause::Hash { .. }));
    assert!(matches!(
        get_divergence("player_id", 9).cause,
        DivergenceCause::Refused(Refusal::UnknownPlayer { .. })
    ));
}

#[test]
fn large_game_is_hashed_at_intervals_at_turn_ends_and_at_the_end() {
    let mut fixture = GameFixture::without_map();
    for _ in 0..2000 {
        fixture.spawn_unit("warrior", RED);
    }
    let mut commands = Vec::from_iter((1..8).map(create_gold_command));
    commands[2] = json!({"type": "end_turn"});
    let recorded = record_commands(fixture, &commands);
    let steps = recorded["steps"].as_array().unwrap();
    let hashed = (0..steps.len()).filter(|&index| steps[index]["hash"].is_string());
    assert_eq!(Vec::from_iter(hashed), [0, 2, 4, 6]);
}

#[test]
fn recorded_history_is_complete_even_if_the_commands_diverge() {
    let list_texts = |entries: &mut dyn Iterator<Item = Entry>| {
        Vec::from_iter(entries.map(|entry| (entry.id, entry.turn, entry.text.to_string())))
    };
    for seed in 0..10 {
        let mut generator = CommandGenerator::new(seed);
        let mut session = Session::from(generator.generate_game());
        generator.submit_commands(&mut session, 50);
        session.start_recording();
        generator.submit_commands(&mut session, 300);
        let mut file: Value = serde_json::from_str(&session.replay_text().unwrap()).unwrap();
        file["steps"][0]["hash"] = json!("0123456789abcdef");

        let mut replay = Replay::from_text(&file.to_string()).unwrap();
        let history = replay.read_history().unwrap().unwrap();
        assert!(replay.next().unwrap().is_err());
        let expected = list_texts(&mut session.get_chronicle().iter_entries(
            session.game().get_view(),
            SPECTATOR,
            0,
        ));
        assert!(!expected.is_empty());
        assert_eq!(
            list_texts(&mut history.iter_entries(SPECTATOR)),
            expected,
            "seed {seed}"
        );
    }
}

#[test]
fn replay_records_the_resolved_rules() {
    let patch = json!({"type": "set_rules", "rules": {"combat_balance": {"city_heal": 1}}});
    let mut expected = GameFixture::without_map();
    expected.submit_json(patch.clone());
    let recorded = record_commands(GameFixture::without_map(), &[patch]);
    assert_eq!(
        recorded["steps"][0]["command"]["rules"],
        expected.game.get_rules().to_patch().0
    );
}

#[test]
fn settings_command_is_recorded_only_if_it_changes_the_setting() {
    let mut fixture = GameFixture::without_map();
    let unit_id = fixture.spawn_unit("warrior", RED);
    let is_enabled = fixture
        .game
        .get_view()
        .get_player(RED)
        .unwrap()
        .new_player_capture_prompt;
    let mut session = Session::from(fixture.game);
    for command in [
        json!({"type": "set_capture_prompt", "player_id": RED, "enabled": !is_enabled}),
        json!({"type": "set_civilian_posture", "player_id": RED, "other_player_id": 2, "posture": "destroy"}),
        json!({"type": "set_posture_override", "unit_id": unit_id, "posture": "destroy"}),
    ] {
        let command = serde_json::from_value(command).unwrap();
        session.start_recording();
        for _ in 0..3 {
            session.submit_as(RED, &command).unwrap();
        }
        let mut replay = Replay::from_text(&session.replay_text().unwrap()).unwrap();
        assert_eq!(
            replay.by_ref().map(Result::unwrap).count(),
            1,
            "{command:?}"
        );
        assert_eq!(replay.session().save_text(), session.save_text());
    }
}
