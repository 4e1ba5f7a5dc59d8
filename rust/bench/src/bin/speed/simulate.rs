//! `spoils simulate` on two threads, against one.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::json;
use spoils::Game;

use crate::bench::{Bench, Size, least, microseconds};
use crate::report::{Figure, Report, Row};

pub fn measure(bench: &Bench, report: &mut Report) -> Result<()> {
    let start = bench.war_after(
        0,
        Size {
            units: 55,
            side: 28,
        },
    )?;
    let scenario = write_scenario(bench, start.game())?;
    let games = bench.amount(100, 2);
    let run = |threads: &str| {
        let mut simulate = Command::new(&bench.cli);
        simulate
            .arg("simulate")
            .arg(&scenario)
            .args(["--threads", threads]);
        let (time, output) = microseconds(|| simulate.arg(format!("--games={games}")).output());
        let output = output?;
        ensure!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        Ok((time, output.stdout))
    };
    let mut times = Vec::new();
    for _ in 0..bench.tries() {
        let ((one, summary), (two, same)) = (run("1")?, run("2")?);
        ensure!(summary == same, "one thread and two gave different results");
        times.push([one, two]);
    }
    let [one, two] = [0, 1].map(|at| least(times.iter().map(|pair| pair[at])));
    report.targets.push(Row {
        work: format!("`spoils simulate`, {games} games on two threads"),
        rust: Some(two),
        gdscript: None,
        peer: Some(one),
        figure: Figure::at_least(one / two, Some(1.8), "x"),
    });
    Ok(())
}

/// A scenario file with the game's map, clans, cities and units.
pub fn write_scenario(bench: &Bench, game: &Game) -> Result<PathBuf> {
    let (war, rules) = (game.get_view(), game.get_rules());
    let players = war.iter_living_players().map(|player| {
        let cities = war.iter_cities_of(player.id);
        let units = war.iter_units_of(player.id).filter(|unit| war.get_free_unit(unit.id).is_ok());
        json!({
            "name": player.name,
            "personality": player.personality.map(|kind| rules.personalities.get_id(kind)),
            "cities": Vec::from_iter(cities.map(|it| json!({"name": it.name, "cell": game.get_view().find_cell(it.id)}))),
            "units": Vec::from_iter(units.map(|it| json!({"type": war.get_unit_type_id(it), "cell": game.get_view().find_cell(it.id)}))),
        })
    });
    let scenario = json!({"map": game.get_view().get_board()?.get_map().to_spec(rules), "players": Vec::from_iter(players)});
    bench.write("scenario.json", &format!("{scenario:#}"))
}
