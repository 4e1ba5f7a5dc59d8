//! The figures that the table, the files and the report all show.

use std::collections::BTreeMap;

use serde::Serialize;
use spoils::war::Player;
use spoils::{Game, Name};

use super::record::{GameRecord, TYPE_COLUMNS, Tally};

#[derive(Serialize)]
pub struct Summary {
    pub scenario: String,
    pub turn_limit: u32,
    /// The games that nobody had won at the turn limit.
    pub undecided: usize,
    /// Of the games that were won; null if none was.
    pub median_turns: Option<u32>,
    pub players: Vec<Standing>,
    /// For each unit type, how many were recruited, killed, captured, destroyed and held.
    pub unit_types: BTreeMap<Name, BTreeMap<String, u64>>,
    pub games: Vec<GameRecord>,
}

/// One seat over all games.
#[derive(Serialize)]
pub struct Standing {
    pub name: Name,
    pub personality: Name,
    pub wins: usize,
    pub win_rate: f64,
    /// The 95% Wilson interval of `win_rate`.
    pub win_rate_interval: [f64; 2],
    pub totals: Tally,
}

impl Summary {
    pub fn new(scenario: String, start: &Game, turn_limit: u32, games: Vec<GameRecord>) -> Self {
        let standing = |(seat, player): (usize, &Player)| {
            let wins = games
                .iter()
                .filter(|game| game.winner_ids.contains(&player.id))
                .count();
            let mut totals = Tally::default();
            games.iter().for_each(|game| totals += game.players[seat]);
            let personality = player
                .personality
                .map(|kind| start.get_rules().personalities.get_id(kind));
            Standing {
                name: player.name.clone(),
                personality: personality.map_or_else(|| "none".into(), Name::clone),
                wins,
                win_rate: wins as f64 / games.len() as f64,
                win_rate_interval: wilson_interval(wins, games.len()),
                totals,
            }
        };
        let sums = |index: usize| {
            let sum = |column: usize| {
                games
                    .iter()
                    .map(|game| u64::from(game.unit_types[index][column]))
                    .sum()
            };
            TYPE_COLUMNS
                .iter()
                .enumerate()
                .map(|(column, name)| (name.to_lowercase(), sum(column)))
                .collect()
        };
        let type_ids = start.get_rules().units.get_ids().iter().cloned();
        let mut lengths = Vec::from_iter(decided_lengths(&games));
        lengths.sort_unstable();
        Self {
            scenario,
            turn_limit,
            undecided: games.len() - lengths.len(),
            median_turns: lengths.get(lengths.len() / 2).copied(),
            players: start
                .get_view()
                .get_players()
                .iter()
                .enumerate()
                .map(standing)
                .collect(),
            unit_types: type_ids.zip((0..).map(sums)).collect(),
            games,
        }
    }

    pub fn by_personality(&self) -> BTreeMap<&str, Tally> {
        let mut totals = BTreeMap::<&str, Tally>::new();
        for player in &self.players {
            *totals.entry(&player.personality).or_default() += player.totals;
        }
        totals
    }

    /// One sentence on how many games were played and how they ended.
    pub fn headline(&self) -> String {
        let (games, undecided, limit) = (self.games.len(), self.undecided, self.turn_limit);
        let (first, last) = (&self.games[0].seed, &self.games[games - 1].seed);
        let median = self
            .median_turns
            .map(|turns| format!("; the median win took {turns} turns"));
        format!(
            "Games: {games} (seeds {first} to {last}). Undecided after {limit} turns: {undecided}{}.",
            median.unwrap_or_default()
        )
    }
}

impl Standing {
    /// Such as `42% (33-52%)`.
    pub fn win_rate_text(&self) -> String {
        let [rate, low, high] = [
            self.win_rate,
            self.win_rate_interval[0],
            self.win_rate_interval[1],
        ]
        .map(|share| 100.0 * share);
        format!("{rate:.0}% ({low:.0}-{high:.0}%)")
    }
}

/// How many turns each game that was won took.
pub fn decided_lengths(games: &[GameRecord]) -> impl Iterator<Item = u32> {
    games
        .iter()
        .filter(|game| game.winner.is_some())
        .map(|game| game.turns)
}

/// Unlike the textbook interval, Wilson's stays honest at rates near 0 and 1.
fn wilson_interval(successes: usize, trials: usize) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (wins, games) = (successes as f64, trials as f64);
    let centre = wins + Z * Z / 2.0;
    let margin = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [centre - margin, centre + margin].map(|bound| (bound / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::wilson_interval;

    #[test]
    fn intervals_match_worked_values() {
        let per_mille =
            |wins, games| wilson_interval(wins, games).map(|bound| (bound * 1000.0).round());
        assert_eq!(per_mille(50, 100), [404.0, 596.0]);
        assert_eq!(per_mille(0, 10), [0.0, 278.0]);
    }
}
