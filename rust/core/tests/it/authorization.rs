//! Checks that `submit_as` lets a player affect only its own side.

use serde_json::{Value, json};
use spoils::report::observation::Options;
use spoils::save::Replay;
use spoils::war::Posture;
use spoils::{Command, Event, PlayerId, Session};

use crate::support::{
    BLUE, CommandGenerator, GREEN, GameFixture, RED, list_event_types, load_session, submit_json,
};

fn submit_as(
    session: &mut Session,
    player: PlayerId,
    command: Value,
) -> Result<Vec<Event>, &'static str> {
    let command = serde_json::from_value(command).unwrap();
    let result = session.submit_as(player, &command);
    session.game().check_invariants().unwrap();
    result.map_err(|refusal| refusal.get_code())
}

fn end_turn_as(session: &mut Session, player: PlayerId) -> Result<Vec<&'static str>, &'static str> {
    submit_as(session, player, json!({"type": "end_turn"})).map(|events| list_event_types(&events))
}

fn set_ai_controller(session: &mut Session, player: PlayerId) -> Vec<Event> {
    submit_json(
        session,
        json!({"type": "edit_player", "player_id": player, "controller": "ai"}),
    )
}

#[test]
fn run_ai_false_does_not_leave_an_ai_player_active() {
    let mut session = Session::from(GameFixture::from_rows(&["..."]).game);
    set_ai_controller(&mut session, BLUE);
    submit_as(
        &mut session,
        RED,
        json!({"type": "end_turn", "run_ai": false}),
    )
    .unwrap();
    assert_eq!(session.game().get_view().get_current_player_id(), GREEN);
}

#[test]
fn ai_plays_after_the_active_player_eliminates_itself() {
    let mut fixture =
        GameFixture::with_balance(json!({"elimination": "last_unit"})).with_map(&["......^."]);
    let attacker = fixture.spawn_unit_at("warrior", RED, 0, 0);
    let defender = fixture.spawn_unit_at("champion", BLUE, 1, 0);
    fixture.spawn_unit_at("warrior", GREEN, 7, 0);
    let mut session = Session::from(fixture.game);
    set_ai_controller(&mut session, BLUE);
    let attack = json!({"type": "attack", "attacker_id": attacker, "target_id": defender});
    submit_as(&mut session, RED, attack).unwrap();
    assert!(
        session
            .game()
            .get_view()
            .get_player(RED)
            .unwrap()
            .eliminated
    );
    assert_eq!(session.game().get_view().get_current_player_id(), GREEN);
}

#[test]
fn commands_of_a_waiting_player_keep_the_undo_stack() {
    let mut fixture = GameFixture::from_rows(&["........", "........"]);
    let city = fixture.add_city(RED, 0, 1);
    fixture.add_city(BLUE, 7, 1);
    let (guard, mover) = (
        fixture.spawn_unit_at("warrior", RED, 1, 0),
        fixture.spawn_unit_at("warrior", RED, 3, 1),
    );
    let captive = fixture.spawn_unit_at("worker", BLUE, 2, 0);
    let squad = [5, 6, 7].map(|x| fixture.spawn_unit_at("warrior", BLUE, x, 0));
    let offer = fixture.demand_ransom(guard, captive);
    fixture.set_gold(BLUE, offer.price);
    fixture.submit_json(json!({"type": "auto_engage", "unit_id": squad[0]}));
    fixture.move_unit(mover, 4, 1);
    for command in [
        json!({"type": "auto_engage", "unit_id": squad[1]}),
        json!({"type": "cancel_order", "unit_id": squad[0]}),
        json!({"type": "queue_attack", "unit_id": squad[0], "target_id": mover}),
        json!({"type": "attack_city", "unit_ids": squad, "city_id": city}),
        json!({"type": "form_squad", "unit_ids": squad, "city_id": city}),
        json!({"type": "accept_ransom", "offer_id": offer.id}),
        json!({"type": "refuse_ransom", "offer_id": offer.id}),
    ] {
        let mut session = Session::from(fixture.game.clone());
        submit_as(&mut session, BLUE, command.clone()).unwrap();
        let undo = submit_as(&mut session, RED, json!({"type": "undo"}));
        assert!(undo.is_ok(), "{command}");
    }
}

#[test]
fn move_cannot_be_undone_onto_a_ransomed_unit() {
    let mut fixture = GameFixture::from_rows(&["......"]);
    let (guard, mover) = (
        fixture.spawn_unit_at("warrior", RED, 1, 0),
        fixture.spawn_unit_at("warrior", RED, 3, 0),
    );
    fixture.spawn_unit_at("warrior", RED, 0, 0);
    let captive = fixture.spawn_unit_at("worker", BLUE, 2, 0);
    let offer = fixture.demand_ransom(guard, captive);
    fixture.submit_json(json!({"type": "place_unit", "unit_id": guard, "cell": [2, 0]}));
    fixture.spawn_unit_at("warrior", RED, 1, 0);
    fixture.set_gold(BLUE, offer.price);
    fixture.move_unit(mover, 4, 0);
    fixture.move_unit(mover, 5, 0);
    fixture.submit_command(Command::AcceptRansom { offer_id: offer.id });
    assert_eq!(fixture.get_cell(captive), (3, 0));
    fixture.submit_command(Command::Undo {});
    assert_eq!(
        fixture.get_refusal_code(json!({"type": "undo"})),
        "nothing_to_undo"
    );
}

#[test]
fn mapless_round_ends_once_every_non_ai_player_has_ended_it() {
    let mut fixture = GameFixture::without_map();
    let (guard, captive) = (
        fixture.spawn_unit("warrior", RED),
        fixture.spawn_unit("worker", BLUE),
    );
    fixture.attack_target(guard, captive, Posture::Ransom);
    let mut session = Session::from(fixture.game);
    set_ai_controller(&mut session, GREEN);
    session.start_recording();

    assert_eq!(end_turn_as(&mut session, RED), Ok(vec!["player_ready"]));
    assert_eq!(end_turn_as(&mut session, RED), Err("not_your_turn"));
    assert_eq!(session.game().get_view().list_legal_commands(RED), []);
    let observation = session
        .get_observation(RED, Options::default())
        .unwrap()
        .to_json();
    assert!(observation.contains(r#""my_turn":false"#));

    let mut replay = Replay::from_text(&session.replay_text().unwrap()).unwrap();
    assert!(replay.all(|events| events.is_ok()));
    let mut session = load_session(&session.save_text());
    assert_eq!(end_turn_as(&mut session, BLUE), Ok(vec!["turn_started"]));
    assert_eq!(end_turn_as(&mut session, BLUE), Ok(vec!["player_ready"]));
    assert_eq!(session.game().get_view().get_turn(), 2);
}

#[test]
fn mapless_round_ends_when_the_last_pending_player_leaves() {
    for command in [
        json!({"type": "eliminate_player", "player_id": GREEN}),
        json!({"type": "edit_player", "player_id": GREEN, "controller": "ai"}),
    ] {
        let mut session = Session::from(GameFixture::without_map().game);
        end_turn_as(&mut session, RED).unwrap();
        end_turn_as(&mut session, BLUE).unwrap();
        assert_eq!(
            list_event_types(&submit_json(&mut session, command)).last(),
            Some(&"turn_started")
        );
    }
}

#[test]
fn mapless_unit_attacks_once_per_round_through_submit_as() {
    let mut fixture = GameFixture::without_map();
    let (archer, target) = (
        fixture.spawn_unit("archer", RED),
        fixture.spawn_unit("champion", BLUE),
    );
    let attack = json!({"type": "attack", "attacker_id": archer, "target_id": target});
    let mut session = Session::from(fixture.game);
    submit_as(&mut session, RED, attack.clone()).unwrap();

    let mut session = load_session(&session.save_text());
    assert_eq!(
        submit_as(&mut session, RED, attack.clone()),
        Err("no_moves_left")
    );
    assert_eq!(
        session.game().get_view().list_legal_commands(RED),
        [Command::EndTurn { run_ai: true }]
    );
    assert_eq!(
        list_event_types(&submit_json(&mut session, attack.clone())),
        ["combat_resolved"]
    );

    submit_json(&mut session, json!({"type": "end_turn"}));
    let mut ready = session.clone();
    assert!(submit_as(&mut session, RED, attack.clone()).is_ok());
    end_turn_as(&mut ready, RED).unwrap();
    assert_eq!(submit_as(&mut ready, RED, attack), Err("not_your_turn"));
}

#[test]
fn random_peer_commands_keep_the_game_valid_replayable_and_playable() {
    for seed in 0..40 {
        let mut generator = CommandGenerator::new(seed);
        let mut session = Session::from(generator.generate_game());
        set_ai_controller(&mut session, GREEN);
        session.start_recording();
        for _ in 0..150 {
            let player = PlayerId(1 + generator.sample_below(2));
            if let Ok(command) =
                spoils::json::from_value(generator.generate_command(session.game()))
            {
                session.submit_as(player, &command).ok();
            }
            let (game, view) = (session.game(), session.game().get_view());
            assert_eq!(game.check_invariants(), Ok(()), "seed {seed}");
            let end_turn = Command::EndTurn { run_ai: true };
            let can_continue = [RED, BLUE]
                .iter()
                .any(|&id| game.get_view().authorize_command(id, &end_turn).is_ok());
            assert!(can_continue || view.is_over(), "seed {seed}");
        }
        let mut replay = Replay::from_text(&session.replay_text().unwrap()).unwrap();
        replay.try_for_each(|events| events.map(drop)).unwrap();
    }
}

#[test]
fn mapless_round_waits_for_a_ready_player_that_receives_an_offer() {
    let mut fixture = GameFixture::with_balance(json!({"ransom_offer_duration_turns": 1}));
    let (guard, captive) = (
        fixture.spawn_unit("warrior", RED),
        fixture.spawn_unit("worker", BLUE),
    );
    fixture.set_gold(BLUE, 1_000);
    let mut session = Session::from(fixture.game);
    end_turn_as(&mut session, BLUE).unwrap();
    end_turn_as(&mut session, GREEN).unwrap();
    let attack =
        json!({"type": "attack", "attacker_id": guard, "target_id": captive, "posture": "ransom"});
    submit_as(&mut session, RED, attack).unwrap();

    assert_eq!(end_turn_as(&mut session, RED), Ok(vec!["player_ready"]));
    submit_as(
        &mut session,
        BLUE,
        json!({"type": "accept_ransom", "offer_id": 1}),
    )
    .unwrap();
    assert_eq!(end_turn_as(&mut session, BLUE), Ok(vec!["turn_started"]));
}
