//! Saves and replays of complete AI games. `cargo xtask soak` runs 1,000 seeds.

use std::{env, fs};

use serde_json::json;
use spoils::save::Replay;
use spoils::{Command, Event, Rules, Session};
use spoils_bench::games::{PERSONALITIES, duel, setting, world_war};

use crate::support::load_session;

const ROUNDS: u32 = 40;

fn get_seed_range() -> std::ops::Range<u64> {
    0..env::var_os("SPOILS_SOAK").map_or(3, |_| 1000)
}

/// Creates a game of two players, or of five for one seed in seven, cycling through landscapes and grids.
fn create_session(seed: u64) -> Session {
    let (rules, (landscape, grid)) = (Rules::built_in(), setting(seed));
    let personalities = [seed % 5, seed / 5 % 5].map(|index| PERSONALITIES[index as usize]);
    Session::from(match seed % 7 {
        2 => world_war(&rules, landscape, grid, 40, 55, seed),
        _ => duel(&rules, personalities, seed),
    })
}

fn step_ai_within_limit(session: &mut Session) -> Option<(Command, Vec<Event>)> {
    (session.game().get_view().get_turn() <= ROUNDS).then(|| session.step_ai())?
}

#[test]
fn game_is_identical_when_reloaded_at_turn_ends_and_mid_turn() {
    let (mut command_count, mut load_count, mut ransom_load_count, mut siege_load_count) =
        (0, 0, 0, 0);
    for seed in get_seed_range() {
        let (mut reference, mut reloaded) = (create_session(seed), create_session(seed));
        while let Some(step) = step_ai_within_limit(&mut reference) {
            assert_eq!(
                step_ai_within_limit(&mut reloaded).as_ref(),
                Some(&step),
                "seed {seed}"
            );
            command_count += 1;
            if matches!(step.0, Command::EndTurn { .. }) || command_count % 37 == 0 {
                reloaded = load_session(&reloaded.save_text());
                let game = reloaded.game();
                assert_eq!(game.state_hash(), reference.game().state_hash());
                let mut units = game.get_view().iter_units();
                load_count += 1;
                ransom_load_count += u32::from(game.get_view().iter_offers().next().is_some());
                siege_load_count += u32::from(units.any(|unit| {
                    game.get_view()
                        .find_board()
                        .and_then(|board| board.find_mission(unit.id))
                        .is_some()
                }));
            }
        }
        assert_eq!(reloaded.save_text(), reference.save_text(), "seed {seed}");
    }
    println!(
        "{command_count} commands, {load_count} loads: {ransom_load_count} in a ransom, {siege_load_count} in a siege"
    );
    assert!(ransom_load_count > 0 && siege_load_count > 0);
}

#[test]
fn replay_contains_ai_commands_and_emits_the_same_events() {
    let mut session = create_session(0);
    session.start_recording();
    let rounds = (0..15).map_while(|_| session.submit(&Command::EndTurn { run_ai: true }).ok());
    let events: Vec<Event> = rounds.flatten().collect();

    let text = session.replay_text().unwrap();
    assert!(text.contains(r#"{"type":"move_unit""#));
    let mut replay = Replay::from_text(&text).unwrap();
    assert!(replay.by_ref().flat_map(Result::unwrap).eq(events));
}

/// Writes one line per game, for comparison with other builds.
#[test]
#[ignore = "run by `cargo xtask soak`"]
fn write_final_hashes() {
    let format_result = |seed| {
        let mut session = create_session(seed);
        let save = session.save_text();
        while step_ai_within_limit(&mut session).is_some() {}
        let hash = session.game().state_hash();
        format!(
            "{}\n",
            json!({"start": save, "rounds": ROUNDS, "hash": hash})
        )
    };
    let path = env::var_os("SPOILS_SOAK").unwrap();
    fs::write(path, String::from_iter(get_seed_range().map(format_result))).unwrap();
}
