//! Whole rounds of five AI clans.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::json;
use spoils::map::Grid;
use spoils::{Rules, Session};
use spoils_bench::landscape::Landscape;

use crate::bench::{Bench, Size, WHOLE_ROUND, least, microseconds};
use crate::report::{Figure, Report, Row};

const SETTINGS: [(&str, Landscape, Grid); 6] = [
    ("open hexes", Landscape::Open, Grid::HexRows),
    ("maze of hexes", Landscape::Maze, Grid::HexRows),
    ("islands of hexes", Landscape::Islands, Grid::HexRows),
    ("open squares", Landscape::Open, Grid::Square8),
    ("maze of squares", Landscape::Maze, Grid::Square4),
    ("islands of squares", Landscape::Islands, Grid::Square8),
];

#[derive(Deserialize)]
struct Answer {
    rounds: Vec<f64>,
    hash: String,
    /// Only Linux tells.
    megabytes: Option<f64>,
}

struct Played {
    /// Microseconds for each turn of each unit.
    rust: f64,
    gdscript: f64,
    slowest_round: f64,
    megabytes: Option<f64>,
}

pub fn measure(bench: &Bench, report: &mut Report) -> Result<()> {
    let huge = bench.amount(
        Size {
            units: 10_000,
            side: 512,
        },
        Size::USUAL,
    );
    let (mut slowest_round, mut megabytes) = (0.0_f64, Vec::new());
    let mut huge_rows = Vec::new();
    let rounds = bench.amount(200, 2);
    for (name, landscape, grid) in SETTINGS {
        let start = |size| Session::from(bench.war(landscape, grid, size)).save_text();
        let small = play(bench, &start(Size::USUAL), rounds)?;
        let large = play(bench, &start(huge), rounds)?;
        let figure = Figure::at_most(small.gdscript, 10.0, " µs");
        report
            .targets
            .push(small.row(format!("AI unit-turn, 275 units, {name}"), figure));
        let figure = Figure::at_most(large.gdscript / small.gdscript, 2.0, "x");
        huge_rows.push(large.row(format!("AI unit-turn, 10,000 units, {name}"), figure));
        slowest_round = slowest_round.max(small.slowest_round);
        megabytes.extend(large.megabytes);
    }
    report.targets.push(Row {
        work: "The slowest round of those games".into(),
        gdscript: Some(slowest_round),
        figure: Figure::at_most(slowest_round / 1e3, 16.7, " ms"),
        ..Row::default()
    });
    report.targets.extend(huge_rows);
    report
        .targets
        .extend(megabytes.into_iter().reduce(f64::max).map(|most| Row {
            work: "The most memory that those games took".into(),
            figure: Figure::at_most(most, 200.0, " MB"),
            ..Row::default()
        }));
    Ok(())
}

/// The game is the same on every try, so each round counts at its best.
fn play(bench: &Bench, save: &str, limit: usize) -> Result<Played> {
    let mut session = Session::new(Rules::built_in(), 0);
    let mut times = vec![Vec::new(); limit];
    let mut unit_turns = 0;
    for _ in 0..bench.tries() {
        session.load_text(save)?;
        unit_turns = 0;
        for round in &mut times {
            if !session.game().get_view().is_over() {
                unit_turns += session.game().get_view().get_unit_count();
                let (time, played) = microseconds(|| session.submit(&WHOLE_ROUND).map(drop));
                round.push(played.map(|()| time)?);
            }
        }
    }
    times.retain(|round| !round.is_empty());

    let job = json!({"save": save, "rounds": times.len()});
    let answer: Answer = bench.in_godot("rounds", job)?;
    ensure!(
        answer.hash == session.game().state_hash().to_string(),
        "Rust and GDScript played different games"
    );
    Ok(Played {
        rust: times.into_iter().map(least).sum::<f64>() / unit_turns as f64,
        gdscript: answer.rounds.iter().sum::<f64>() / unit_turns as f64,
        slowest_round: answer.rounds.into_iter().fold(0.0, f64::max),
        megabytes: answer.megabytes,
    })
}

impl Played {
    fn row(&self, work: String, figure: Figure) -> Row {
        Row {
            work,
            rust: Some(self.rust),
            gdscript: Some(self.gdscript),
            peer: None,
            figure,
        }
    }
}
