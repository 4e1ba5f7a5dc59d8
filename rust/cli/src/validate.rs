//! `spoils validate`: validates a rules directory.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use spoils::rules::CombatModel;

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// A directory with any of combat_balance.json, combat_model.json, terrain.json, units/, abilities/ and ai_personalities/
    dir: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let rules = files::read_rules(&args.dir)?;
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{} is valid.", args.dir.display())?;
    let model = match rules.combat_model {
        CombatModel::Ratio => "ratio",
        CombatModel::Strikes(_) => "strikes",
    };
    writeln!(stdout, "Combat model: {model}")?;
    for (category, ids) in [
        ("Units", rules.units.get_ids()),
        ("Terrain", rules.terrain.get_ids()),
        ("Abilities", rules.abilities.get_ids()),
        ("Personalities", rules.personalities.get_ids()),
    ] {
        if !ids.is_empty() {
            writeln!(stdout, "{category}: {}", ids.join(", "))?;
        }
    }
    Ok(())
}
