//! Mirrored duels. Each seed is played twice, so that both sides get the first move.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use spoils::war::Controller;
use spoils::{Command, PlayerId, Rules, Session};

use super::{Conduct, Share, Spoils};
use crate::baseline;
use crate::games::{PERSONALITIES, duel, duel_on};
use crate::landscape::Landscape;

pub const TURN_LIMIT: u32 = 200;

/// The results of duels between personalities.
#[derive(Debug, Default)]
pub struct League {
    /// Of the duels that ended.
    pub wins: BTreeMap<&'static str, Share>,
    pub ended: Share,
    /// The length of each duel that ended.
    pub turns: Vec<u32>,
    pub spoils: Spoils,
    pub conduct: Conduct,
}

/// Every personality plays every other on each seed.
pub fn league(rules: &Arc<Rules>, landscapes: &[Landscape], seeds: Range<u64>) -> League {
    let mut league = League::default();
    let pairs = PERSONALITIES.map(|first| PERSONALITIES.map(|second| [first, second]));
    for seed in seeds {
        for &pair in pairs.as_flattened().iter().filter(|[a, b]| a != b) {
            let mut session = Session::from(duel_on(rules, landscapes, pair, seed));
            league.conduct.new_game();
            while goes_on(&session) {
                let events = end_turn(&mut session);
                league.spoils.watch(session.game(), &events);
                league.conduct.watch(session.game(), &events);
            }
            let war = session.game().get_view();
            league.ended.count(war.is_over());
            if let Some(winner) = war.get_winner_id() {
                league.turns.push(war.get_turn());
                for (seat, personality) in (1..).map(PlayerId).zip(pair) {
                    league
                        .wins
                        .entry(personality)
                        .or_default()
                        .count(seat == winner);
                }
            }
        }
    }
    league
}

/// The games that `personality` wins against the baseline. One that does not end is not a win.
pub fn against_baseline(rules: &Arc<Rules>, personality: &str, seeds: Range<u64>) -> Share {
    let mut wins = Share::default();
    for seed in seeds {
        for (seat, pair) in [(1, [personality, ""]), (2, ["", personality])] {
            let mut session = Session::from(duel(rules, pair, seed));
            while goes_on(&session) {
                let war = session.game().get_view();
                let player = war.get_current_player_id();
                if war.get_player(player).unwrap().controller != Controller::Ai {
                    baseline::play_turn(&mut session);
                }
                if goes_on(&session) {
                    end_turn(&mut session);
                }
            }
            wins.count(session.game().get_view().get_winner_id() == Some(PlayerId(seat)));
        }
    }
    wins
}

fn goes_on(session: &Session) -> bool {
    let war = session.game().get_view();
    !war.is_over() && war.get_turn() <= TURN_LIMIT
}

fn end_turn(session: &mut Session) -> Vec<spoils::Event> {
    let ended = session.submit(&Command::EndTurn { run_ai: true });
    ended.expect("a game that is not over can go on")
}
