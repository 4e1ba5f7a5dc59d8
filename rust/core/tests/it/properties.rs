//! Properties of random command sequences. `SPOILS_COMMANDS` sets the total number of commands.

use std::collections::BTreeSet;

use spoils::war::Posture;
use spoils::{Command, CommandType, Event, Game, PlayerId, Session};

use crate::support::{CommandGenerator, EventProjection, ProjectedState};

const COMMANDS_PER_GAME: u64 = 250;

fn get_seed_range() -> std::ops::Range<u64> {
    let commands = std::env::var("SPOILS_COMMANDS").map_or(40_000, |count| count.parse().unwrap());
    0..commands / COMMANDS_PER_GAME
}

#[test]
fn events_reproduce_the_state_and_refusals_change_nothing() {
    let mut emitted_types = BTreeSet::new();
    for seed in get_seed_range() {
        let mut generator = CommandGenerator::new(seed);
        let mut session = Session::from(generator.generate_game());
        let mut projection = EventProjection::new(session.game().get_view());
        for _ in 0..COMMANDS_PER_GAME {
            let command = generator.generate_command(session.game());
            let Ok(command) = spoils::json::from_value::<Command>(command) else {
                continue;
            };
            let hash_before = session.game().state_hash();
            let result = match generator.sample_below(4) {
                0 => session.submit_as(PlayerId(1 + generator.sample_below(3)), &command),
                _ => session.submit(&command),
            };
            let game = session.game();
            let Ok(events) = result else {
                assert_eq!(game.state_hash(), hash_before, "seed {seed}: {command:?}");
                continue;
            };
            for event in &events {
                projection.apply_event(event, game.get_rules());
                emitted_types.insert(event.get_type());
            }
            assert_eq!(
                game.check_invariants(),
                Ok(()),
                "seed {seed}: {command:?} emitted {events:#?}"
            );
            assert_eq!(
                *projection.get_state(),
                ProjectedState::from_view(game.get_view()),
                "seed {seed}: {command:?} emitted {events:#?}"
            );
        }
    }
    assert_eq!(
        emitted_types,
        BTreeSet::from_iter(Event::TYPES.iter().copied())
    );
}

#[test]
fn legal_commands_have_exactly_the_listed_types() {
    let mut command_types = BTreeSet::new();
    for seed in 0..20 {
        let mut generator = CommandGenerator::new(seed);
        let mut session = Session::from(generator.generate_game());
        for _ in 0..50 {
            generator.submit_commands(&mut session, 3);
            let view = session.game().get_view();
            for player in view.get_players() {
                command_types.extend(
                    view.list_legal_commands(player.id)
                        .iter()
                        .map(CommandType::from),
                );
            }
        }
    }
    assert_eq!(command_types, CommandType::iter_listed().collect());
}

/// Returns `command` in the form that `list_legal_commands` uses.
fn normalize_command(game: &Game, mut command: Command) -> Command {
    match &mut command {
        Command::Attack(attack) => {
            let is_posture_relevant = game.preview(attack).is_ok_and(|preview| {
                preview
                    .plan
                    .get_allowed_postures()
                    .contains(&attack.posture)
            });
            if !is_posture_relevant
                && game
                    .get_view()
                    .check_command(&Command::Attack(attack.clone()))
                    .is_ok()
            {
                return normalize_attack(game, attack.clone());
            }
        }
        Command::QueueAttack { posture, .. } | Command::AutoEngage { posture, .. } => {
            *posture = Posture::Default
        }
        _ => {}
    }
    command
}

/// An accepted attack whose posture is irrelevant is listed with `Posture::Default`.
fn normalize_attack(game: &Game, attack: spoils::Attack) -> Command {
    let without_posture = Command::Attack(attack.clone().with_posture(Posture::Default));
    assert!(
        game.get_view().check_command(&without_posture).is_ok(),
        "{attack:?}"
    );
    without_posture
}

#[test]
fn listed_commands_are_exactly_the_accepted_commands() {
    for seed in get_seed_range().step_by(4) {
        let mut generator = CommandGenerator::new(seed);
        let mut game = generator.generate_game();
        for _ in 0..COMMANDS_PER_GAME / 2 {
            let player = PlayerId(1 + generator.sample_below(3));
            let listed = game.get_view().list_legal_commands(player);
            let is_accepted = |command: &Command| {
                game.get_view().authorize_command(player, command).is_ok()
                    && game.clone().submit(command).is_ok()
            };
            if let Some(command) =
                listed.get(generator.sample_below(listed.len().max(1) as u32) as usize)
            {
                assert!(is_accepted(command), "seed {seed}: {command:?}");
            }
            for _ in 0..20 {
                let command: Command =
                    serde_json::from_value(generator.generate_player_command(&game)).unwrap();
                if is_accepted(&command) {
                    assert!(
                        listed.contains(&normalize_command(&game, command.clone())),
                        "seed {seed}: {command:?}"
                    );
                }
            }
            if let Ok(command) = spoils::json::from_value(generator.generate_command(&game)) {
                game.submit(&command).ok();
            }
        }
    }
}
