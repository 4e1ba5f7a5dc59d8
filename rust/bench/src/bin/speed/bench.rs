//! What every measurement needs: the seed, the games, a clock and the engine.

use std::fs;
use std::hint::black_box;
use std::path::PathBuf;
use std::process::{Command as Program, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use spoils::map::Grid;
use spoils::{Command, Game, Rules, Session};
use spoils_bench::games::world_war;
use spoils_bench::landscape::Landscape;

pub const WHOLE_ROUND: Command = Command::EndTurn { run_ai: true };

#[derive(clap::Parser)]
pub struct Bench {
    /// Measure only the topics whose name contains this
    #[arg(default_value = "")]
    pub filter: String,
    /// Godot itself
    #[arg(long)]
    godot: PathBuf,
    /// The imported Godot project
    #[arg(long)]
    project: PathBuf,
    /// The `spoils` command-line tool
    #[arg(long)]
    pub cli: PathBuf,
    /// Where to put the files that Godot and the tool read
    #[arg(long)]
    pub folder: PathBuf,
    /// Decides every map and game
    #[arg(long)]
    pub seed: u64,
    /// Only check, on small games, that Spoils and its peers agree
    #[arg(long)]
    quick: bool,
}

/// How large a war of five clans is.
#[derive(Clone, Copy)]
pub struct Size {
    pub units: usize,
    pub side: usize,
}

impl Size {
    pub const USUAL: Self = Self {
        units: 275,
        side: 62,
    };
}

impl Bench {
    /// `full`, or `quick` where only the answers matter.
    pub fn amount<T>(&self, full: T, quick: T) -> T {
        if self.quick { quick } else { full }
    }

    /// Each figure is the best of this many tries.
    pub fn tries(&self) -> usize {
        self.amount(3, 1)
    }

    /// A shared processor is slow for a second or so at a time, so brief work is tried for longer.
    fn patience(&self) -> Duration {
        self.amount(Duration::from_secs(3), Duration::ZERO)
    }

    /// One item for each try at brief work: at least one, and more until patience runs out.
    pub fn brief_tries(&self) -> impl Iterator<Item = ()> {
        let end = Instant::now() + self.patience();
        std::iter::successors(Some(()), move |()| (Instant::now() < end).then_some(()))
    }

    pub fn war(&self, landscape: Landscape, grid: Grid, Size { units, side }: Size) -> Game {
        world_war(&Rules::built_in(), landscape, grid, side, units, self.seed)
    }

    /// A war on open hexes, after the AI has played some rounds of it.
    pub fn war_after(&self, rounds: usize, size: Size) -> Result<Session> {
        let mut session = Session::from(self.war(Landscape::Open, Grid::HexRows, size));
        for _ in 0..rounds {
            session.submit(&WHOLE_ROUND)?;
        }
        Ok(session)
    }

    /// The least microseconds that `work` takes, over batches of `calls`.
    pub fn time_each<T>(&self, calls: usize, mut work: impl FnMut() -> T) -> f64 {
        let calls = self.amount(calls, 1);
        let batch = |()| microseconds(|| (0..calls).for_each(|_| drop(black_box(work())))).0;
        least(self.brief_tries().map(batch)) / calls as f64
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::create_dir_all(&self.folder)?;
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Gives `job` to `res://bench/TOPIC.gd` in a new Godot, and reads its answer.
    pub fn in_godot<T: DeserializeOwned>(&self, topic: &str, mut job: Value) -> Result<T> {
        job["tries"] = json!(self.tries());
        job["patience_msec"] = json!(self.patience().as_millis());
        let job = self.write(&format!("{topic}.job.json"), &job.to_string())?;
        let output = Program::new(&self.godot)
            .arg("--path")
            .arg(&self.project)
            .args([
                "--headless",
                "--no-header",
                "--script",
                "res://bench/run.gd",
                "--",
                topic,
            ])
            .arg(job)
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start Godot")?;
        ensure!(output.status.success(), "Godot failed ({})", output.status);
        serde_json::from_slice(&output.stdout).with_context(|| format!("{topic}.gd gave no answer"))
    }
}

pub fn microseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64() * 1e6, result)
}

pub fn least(times: impl IntoIterator<Item = f64>) -> f64 {
    times.into_iter().fold(f64::INFINITY, f64::min)
}
