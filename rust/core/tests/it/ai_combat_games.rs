//! Complete AI games under each rule set in `ai_combat_rule_sets.json`.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;

use spoils::rules::RulesPatch;
use spoils::save::Replay;
use spoils::{Command, Event, PlayerId, Rules, Session};
use spoils_bench::baseline;
use spoils_bench::games::{PERSONALITIES, duel};

use crate::support::{count_events, get_repository_path, load_session};

const MAX_TURNS: u32 = 200;

fn load_rule_sets() -> impl Iterator<Item = (String, Arc<Rules>)> {
    let path = get_repository_path("rust/core/tests/it/ai_combat_rule_sets.json");
    let patches: BTreeMap<String, RulesPatch> =
        serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    (patches.into_iter()).map(|(name, patch)| (name, Arc::new(Rules::from_patch(&patch).unwrap())))
}

fn is_running(session: &Session, max_turns: u32) -> bool {
    let view = session.game().get_view();
    !view.is_over() && view.get_turn() <= max_turns
}

/// Returns whether the AI wins a duel against the baseline player, or `None` at the turn limit.
fn play_against_baseline(rules: &Arc<Rules>, seed: u64) -> Option<bool> {
    let (mut personalities, ai_index) = ([""; 2], seed as usize % 2);
    personalities[ai_index] = PERSONALITIES[seed as usize % PERSONALITIES.len()];
    let mut session = Session::from(duel(rules, personalities, seed));
    let ai_id = PlayerId(ai_index as u32 + 1);
    while is_running(&session, MAX_TURNS) {
        if session.game().get_view().get_current_player_id() != ai_id {
            baseline::play_turn(&mut session);
        }
        if !session.game().get_view().is_over() {
            session.submit(&Command::EndTurn { run_ai: true }).unwrap();
        }
    }
    Some(session.game().get_view().get_winner_id()? == ai_id)
}

#[test]
fn ai_duel_keeps_invariants_and_its_save_and_replay_match() {
    for (name, rules) in load_rule_sets() {
        let mut session = Session::from(duel(&rules, ["warlord", "raider"], 0));
        session.start_recording();
        let (mut events, mut reloaded) = (Vec::<Event>::new(), None);
        while is_running(&session, 50) {
            if session.game().get_view().get_turn() == 25 {
                reloaded = Some(load_session(&session.save_text()));
            }
            events.extend(session.submit(&Command::EndTurn { run_ai: true }).unwrap());
            session.game().check_invariants().unwrap();
            if let Some(reloaded) = &mut reloaded {
                reloaded.submit(&Command::EndTurn { run_ai: true }).unwrap();
                assert_eq!(
                    reloaded.game().state_hash(),
                    session.game().state_hash(),
                    "{name}"
                );
            }
        }
        assert!(reloaded.is_some(), "{name}");
        for (event_type, min_count) in [
            ("combat_resolved", 10),
            ("unit_killed", 3),
            ("unit_recruited", 5),
        ] {
            let count = count_events(&events, event_type);
            assert!(count >= min_count, "{name}: {count} of {event_type}");
        }
        let replay = Replay::from_text(&session.replay_text().unwrap()).unwrap();
        assert!(replay.flat_map(Result::unwrap).eq(events), "{name}");
    }
}

#[test]
fn ai_beats_the_baseline_under_every_rule_set() {
    for (name, rules) in load_rule_sets() {
        let wins = (0..4).filter(|&seed| play_against_baseline(&rules, seed) == Some(true));
        assert!(wins.count() >= 3, "{name}");
    }
}

#[test]
#[ignore = "prints the figures in docs/ai.md"]
fn print_win_rates() {
    const SEEDS: std::ops::Range<u64> = 100..140;
    for (name, rules) in load_rule_sets() {
        let results = Vec::from_iter(SEEDS.map(|seed| play_against_baseline(&rules, seed)));
        let count = |expected| results.iter().filter(|&&result| result == expected).count();
        let is_duel_decided = |&seed: &u64| {
            let personalities = [seed % 5, seed / 5 % 5].map(|index| PERSONALITIES[index as usize]);
            let mut session = Session::from(duel(&rules, personalities, seed));
            while is_running(&session, MAX_TURNS) {
                session.submit(&Command::EndTurn { run_ai: true }).unwrap();
            }
            session.game().get_view().is_over()
        };
        println!(
            "{name}: {} wins, {} losses and {} undecided against the baseline; {} of {} AI duels decided",
            count(Some(true)),
            count(Some(false)),
            count(None),
            SEEDS.filter(is_duel_decided).count(),
            results.len(),
        );
    }
}
