//! Measures Spoils against its speed targets. `cargo xtask bench` builds what it needs and runs it.

mod bench;
mod calls;
mod commands;
mod paths;
mod preview;
mod report;
mod rounds;
mod saves;
mod simulate;

use anyhow::{Result, ensure};
use bench::Bench;
use clap::Parser;
use report::Report;

type Topic = fn(&Bench, &mut Report) -> Result<()>;

const TOPICS: [(&str, Topic); 9] = [
    ("paths", paths::on_blocked_maps),
    ("rounds", rounds::measure),
    ("preview", preview::measure),
    ("commands", commands::apply),
    ("clone", commands::clone),
    ("saves", saves::measure),
    ("simulate", simulate::measure),
    ("landscapes", paths::on_other_maps),
    ("calls", calls::measure),
];

fn main() -> Result<()> {
    let bench = Bench::parse();
    let chosen = Vec::from_iter(
        TOPICS
            .iter()
            .filter(|(name, _)| name.contains(&bench.filter)),
    );
    let names = TOPICS.map(|(name, _)| name).join(", ");
    ensure!(
        !chosen.is_empty(),
        "no benchmark matches `{}`: choose from {names}",
        bench.filter
    );
    println!("SPOILS_SEED={}", bench.seed);
    let mut report = Report::default();
    for (name, measure) in chosen {
        eprintln!("==> Measuring: {name}");
        measure(&bench, &mut report)?;
    }
    print!("{report}");
    Ok(())
}
