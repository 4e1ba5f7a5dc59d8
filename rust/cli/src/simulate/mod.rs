//! `spoils simulate`: plays many AI games of one scenario, for a designer who is tuning the rules.

mod record;
mod report;
mod summary;
mod table;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use clap::value_parser;
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use record::GameRecord;
use spoils::PlayerEdit;
use spoils::save::Scenario;
use spoils::war::Controller;
use spoils::{Command, Game, Rules};
use summary::Summary;

use crate::files;

type Render = fn(&Summary) -> Result<Vec<u8>>;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file with a map. The AI plays every seat
    scenario: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The first game's seed; each later game takes the next
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// A rules folder [default: the built-in rules]
    #[arg(long, value_name = "DIR")]
    rules: Option<PathBuf>,
    /// The turn after which a game counts as undecided
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(1..=100_000))]
    turns: u32,
    /// The results are the same on any number [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Write the summary and every game as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a row for each player in each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a self-contained HTML page of charts [default: report.html]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "report.html")]
    report: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let (title, start) = starting_position(args)?;
    let formats: [(&Option<PathBuf>, Render); 3] = [
        (&args.json, |summary| {
            Ok(serde_json::to_vec_pretty(summary)?)
        }),
        (&args.csv, table::csv),
        (&args.report, |summary| Ok(report::page(summary).into())),
    ];
    let outputs = Vec::from_iter(
        formats
            .into_iter()
            .filter_map(|(path, render)| Some((path.as_ref()?, render))),
    );
    // A wrong path should not cost a long run.
    for (path, _) in &outputs {
        ensure!(
            !path.is_dir(),
            "cannot write {}: it is a folder",
            path.display()
        );
        let is_input = same_file::is_same_file(path, &args.scenario).unwrap_or(false);
        ensure!(
            !is_input,
            "will not write over the scenario, {}",
            path.display()
        );
        open(path)?;
    }

    let summary = Summary::new(title, &start, args.turns, play_all(args, &start)?);
    for (path, render) in outputs {
        let mut file = open(path)?;
        file.write_all(&render(&summary)?)
            .and_then(|()| file.commit())
            .with_context(|| cannot_write(path))?;
        eprintln!("Wrote {}", path.display());
    }
    Ok(io::stdout().write_all(table::text(&summary).as_bytes())?)
}

fn starting_position(args: &Args) -> Result<(String, Game)> {
    let rules = args
        .rules
        .as_deref()
        .map_or_else(|| Ok(Rules::built_in()), files::read_rules)?;
    let file = args.scenario.display().to_string();
    let scenario = Scenario::from_bytes(&file, &files::read_file(&args.scenario)?)?;
    let mut game = scenario.start(rules, args.seed)?.game().clone();
    ensure!(
        game.get_view().get_board().is_ok(),
        "{file} has no map, and without one the AI makes no attacks"
    );
    ensure!(
        game.get_view().get_players().len() > 1,
        "{file} needs at least two players"
    );
    for player_id in Vec::from_iter(game.get_view().get_players().iter().map(|player| player.id)) {
        let edit = PlayerEdit {
            player_id,
            controller: Some(Controller::Ai),
            ..PlayerEdit::default()
        };
        game.submit(&Command::EditPlayer(edit))?;
    }
    let name = &scenario.get_spec().name;
    Ok((
        if name.is_empty() {
            file
        } else {
            name.to_string()
        },
        game,
    ))
}

fn play_all(args: &Args, start: &Game) -> Result<Vec<GameRecord>> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.map_or(0, NonZeroUsize::get))
        .build()?;
    let play =
        |index: u32| GameRecord::play(start, args.seed.wrapping_add(index.into()), args.turns);
    // Games differ much in length, so they are handed out one at a time.
    let games = (0..args.games)
        .into_par_iter()
        .with_max_len(1)
        .progress()
        .map(play);
    Ok(pool.install(|| games.collect::<Result<_, _>>())?)
}

fn open(path: &Path) -> Result<AtomicWriteFile> {
    AtomicWriteFile::open(path).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
