//! Builds the benchmarks, and gives them Godot and the command-line tool.

use std::env::{self, consts::EXE_SUFFIX};
use std::process::Command;
use std::time::UNIX_EPOCH;

use anyhow::Result;

use crate::addon::Library;
use crate::godot::user_data::isolate_user_data;
use crate::godot::{Godot, log};
use crate::process::{Run, cargo, command};
use crate::{launch, paths};

/// Measures the speed of the topics whose name contains `filter`, on maps never seen before.
pub fn speed(filter: &str) -> Result<()> {
    let godot = Godot::find()?;
    Library::Editor.install()?;
    godot.import(&paths::project())?;
    let fresh = (UNIX_EPOCH.elapsed()?.as_secs() % 1_000_000).to_string();
    let seed = env::var("SPOILS_SEED").unwrap_or(fresh);
    let mut speed = program(&godot, "release", &["--release"])?;
    speed.args(["--seed", &seed, filter]);
    log::run_clean(speed, |line| println!("{line}"))
}

/// Runs the same on small games, to check that Spoils and its peers agree. No time is judged.
pub fn check(filter: &str) -> Result<()> {
    launch::with_project(|godot| {
        let mut speed = program(godot, "debug", &[])?;
        speed.args(["--quick", "--seed", "1", filter]);
        log::run_quietly(speed)
    })
}

/// Measures how well the AI plays.
pub fn ai() -> Result<()> {
    cargo(&[
        "run",
        "--release",
        "--package",
        "spoils-bench",
        "--bin",
        "ai",
    ])
    .run()
}

fn program(godot: &Godot, profile: &str, flags: &[&str]) -> Result<Command> {
    cargo(&[
        "build",
        "--package",
        "spoils-cli",
        "--package",
        "spoils-bench",
    ])
    .args(["--bin", "spoils", "--bin", "speed"])
    .args(flags)
    .run()?;
    let built = |name| paths::cargo_target().join(format!("{profile}/{name}{EXE_SUFFIX}"));
    let mut speed = command(built("speed"));
    speed.arg("--godot").arg(&godot.program);
    speed.arg("--project").arg(paths::project());
    speed.arg("--cli").arg(built("spoils"));
    speed.arg("--folder").arg(paths::output("bench"));
    isolate_user_data(&mut speed, "bench")?;
    Ok(speed)
}
