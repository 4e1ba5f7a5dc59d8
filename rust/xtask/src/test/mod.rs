//! The test suites.

pub mod engine;

use anyhow::{Context, Result, ensure};

use crate::process::{Run, cargo, step};

type Suite = fn(filter: &str) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("rust", rust),
    ("godot", engine::headless),
    ("window", engine::windowed),
    ("editor", |filter| end_to_end("class_reference", filter)),
    ("bench", crate::bench::check),
    ("tooling", tooling),
    ("guide", |filter| end_to_end("guide", filter)),
    ("package", |filter| end_to_end("package", filter)),
];

pub fn get_suite_names() -> impl Iterator<Item = &'static str> {
    SUITES.iter().map(|(name, _)| *name)
}

/// Runs every suite, even after one has failed.
pub fn all() -> Result<()> {
    let mut failed = Vec::new();
    for (name, run) in SUITES {
        step(&format!("Testing: {name}"));
        if let Err(error) = run("") {
            eprintln!("error: {error:#}");
            failed.push(*name);
        }
    }
    ensure!(failed.is_empty(), "failed suites: {}", failed.join(", "));
    step("Every suite passed");
    Ok(())
}

pub fn suite(name: &str, filter: &str) -> Result<()> {
    let suite = SUITES.iter().find(|(known, _)| *known == name);
    let (_, run) = suite.with_context(|| format!("unknown suite `{name}`"))?;
    run(filter)
}

fn rust(filter: &str) -> Result<()> {
    // One at a time: together they would merge their dependencies' features and rebuild them.
    ["spoils", "spoils-cli", "spoils-bench"]
        .iter()
        .try_for_each(|package| cargo(&["test", "--package", package, "--", filter]).run())
}

fn tooling(filter: &str) -> Result<()> {
    cargo(&["test", "--package", "xtask", "--", filter]).run()?;
    end_to_end("runner", filter)
}

fn end_to_end(target: &str, filter: &str) -> Result<()> {
    // One at a time, since they share target folders.
    cargo(&["test", "--package", "spoils-e2e", "--test", target])
        .args(["--", "--test-threads=1", filter])
        .run()
}
