//! How a session runs the turns of AI players, in random games.

use serde_json::json;
use spoils::ai::{NodeBudget, Planner, TurnPlanner, find_ai_view};
use spoils::{Command, Event, Game, PlayerId, Session};

use crate::support::{BLUE, CommandGenerator, GREEN, GameFixture, RED, assign_ai_personality};

const END_TURN: Command = Command::EndTurn { run_ai: true };

fn generate_ai_game(generator: &mut CommandGenerator) -> Game {
    let mut game = generator.generate_game();
    for (player, personality) in [(RED, "raider"), (BLUE, "merchant"), (GREEN, "")] {
        assign_ai_personality(&mut game, player, personality);
    }
    game
}

fn list_started_turns(ai_player_ids: &[PlayerId], command: &Command) -> Vec<(u32, u32)> {
    let mut game = GameFixture::from_rows(&["..."]).game;
    ai_player_ids
        .iter()
        .for_each(|&id| assign_ai_personality(&mut game, id, ""));
    let events = Session::from(game).submit(command).unwrap();
    let started = events.iter().filter_map(|event| match event {
        Event::TurnStarted { turn, player_id } => Some((*turn, player_id.0)),
        _ => None,
    });
    started.collect()
}

fn plan_next_command(planner: &mut TurnPlanner, game: &spoils::Game) -> Option<Command> {
    let mut budget = NodeBudget::UNLIMITED;
    planner.plan_next_command(find_ai_view(game.get_view())?, &mut budget)
}

#[test]
fn ai_runs_until_a_non_ai_player_is_active_for_at_most_one_round() {
    assert_eq!(list_started_turns(&[], &END_TURN), [(1, 2)]);
    assert_eq!(list_started_turns(&[BLUE], &END_TURN), [(1, 2), (1, 3)]);
    assert_eq!(list_started_turns(&[RED], &END_TURN), [(1, 2)]);
    let round = [(1, 2), (1, 3), (2, 1)];
    assert_eq!(list_started_turns(&[BLUE, GREEN], &END_TURN), round);
    assert_eq!(list_started_turns(&[RED, BLUE, GREEN], &END_TURN), round);
    let without_ai = Command::EndTurn { run_ai: false };
    assert_eq!(
        list_started_turns(&[RED, BLUE, GREEN], &without_ai),
        [(1, 2)]
    );
}

#[test]
fn ai_never_runs_an_external_player() {
    let mut fixture = GameFixture::from_rows(&["..."]);
    fixture.submit_json(json!({"type": "edit_player", "player_id": RED, "controller": "external", "personality": "raider"}));
    fixture.spawn_unit_at("warrior", RED, 0, 0);
    fixture.spawn_unit_at("worker", BLUE, 1, 0);
    assert_eq!(Session::from(fixture.game).step_ai(), None);
}

#[test]
fn single_steps_match_whole_turns_when_the_planner_is_serialized() {
    for seed in 0..60 {
        let mut stepped = generate_ai_game(&mut CommandGenerator::new(seed));
        let mut reference = Session::from(stepped.clone());
        let mut planner = TurnPlanner::default();
        while stepped.get_view().find_board().is_some()
            && stepped.get_view().get_turn() <= 12
            && !stepped.get_view().is_over()
        {
            let (expected, mut events) = (reference.submit(&END_TURN).unwrap(), Vec::new());
            while events.len() < expected.len() {
                let command = plan_next_command(&mut planner, &stepped).unwrap();
                events.extend(stepped.submit(&command).unwrap());
                planner = serde_json::from_str(&json!(planner).to_string()).unwrap();
            }
            assert_eq!(events, expected, "seed {seed}");
            assert_eq!(stepped.state_hash(), reference.game().state_hash());
        }
    }
}

#[test]
fn ai_stays_legal_and_ends_its_turn_with_interleaved_commands() {
    for seed in 0..120 {
        let mut generator = CommandGenerator::new(seed);
        let mut game = generate_ai_game(&mut generator);
        let (mut planner, mut steps_this_turn) = (TurnPlanner::default(), 0);
        for _ in 0..300 {
            let player = game.get_view().get_current_player_id();
            if let Some(command) = plan_next_command(&mut planner, &game) {
                assert!(
                    game.get_view().get_board().is_err()
                        || game.get_view().authorize_command(player, &command).is_ok()
                );
                game.submit(&command).unwrap();
                assert_eq!(game.check_invariants(), Ok(()), "seed {seed}: {command:?}");
                let ended = matches!(command, Command::EndTurn { .. });
                steps_this_turn = if ended { 0 } else { steps_this_turn + 1 };
                assert!(steps_this_turn < 150, "seed {seed}");
            }
            if generator.sample_below(4) == 0
                && let Ok(command) = serde_json::from_value(generator.generate_command(&game))
            {
                game.submit(&command).ok();
            }
        }
    }
}
