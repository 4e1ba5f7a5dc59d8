//! What a search does all day: clone a position, and apply moves and attacks to it.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::json;
use spoils::Command;

use crate::bench::{Bench, Size, least, microseconds};
use crate::report::{Figure, Report, Row};

#[derive(Deserialize)]
struct Answer {
    microseconds: f64,
    hash: String,
}

/// Replays the commands of an AI game, and times its moves and attacks.
pub fn apply(bench: &Bench, report: &mut Report) -> Result<()> {
    let start = bench.war_after(0, Size::USUAL)?;
    let mut played = start.clone();
    let steps = std::iter::from_fn(|| played.step_ai()).take(bench.amount(5_000, 500));
    let commands = Vec::from_iter(steps.map(|(command, _)| command));
    let is_attack = |command: &Command| matches!(command, Command::Attack(_));
    let is_timed =
        |command: &Command| is_attack(command) || matches!(command, Command::MoveUnit { .. });
    let runs = Vec::from_iter(commands.chunk_by(|a, b| is_timed(a) == is_timed(b)));

    let mut totals = Vec::new();
    for () in bench.brief_tries() {
        let (mut game, mut events, mut total) = (
            start.game().clone(),
            spoils::event::EventSink::default(),
            0.0,
        );
        for run in &runs {
            let (time, applied) = microseconds(|| {
                run.iter().try_for_each(|command| {
                    events.clear();
                    game.execute_command(command, &mut events)
                })
            });
            applied?;
            total += if is_timed(&run[0]) { time } else { 0.0 };
        }
        totals.push(total);
    }

    let answer: Answer =
        bench.in_godot("commands", json!({"save": start.save_text(), "runs": runs}))?;
    ensure!(
        answer.hash == played.game().state_hash().to_string(),
        "the same commands gave another game in GDScript"
    );
    let timed = commands.iter().filter(|command| is_timed(command)).count() as f64;
    let attacks = commands.iter().filter(|command| is_attack(command)).count() as f64;
    let each = least(totals) / timed;
    report.targets.push(Row {
        work: format!(
            "A move or an attack ({:.0}% attacks)",
            100.0 * attacks / timed
        ),
        rust: Some(each),
        gdscript: Some(answer.microseconds / timed),
        peer: None,
        figure: Figure::at_least(1.0 / each, Some(2.0), " million/s"),
    });
    Ok(())
}

pub fn clone(bench: &Bench, report: &mut Report) -> Result<()> {
    let session = bench.war_after(
        bench.amount(5, 1),
        Size {
            units: 1_000,
            side: 118,
        },
    )?;
    let time = bench.time_each(200, || session.game().clone());
    report.targets.push(Row {
        work: "Cloning a game of 1,000 units".into(),
        rust: Some(time),
        figure: Figure::at_most(time, 15.0, " µs"),
        ..Row::default()
    });
    Ok(())
}
