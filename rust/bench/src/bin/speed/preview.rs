//! The exact preview, against the same odds in typed GDScript.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::json;
use spoils::{Attack, Game, Session};

use crate::bench::{Bench, Size};
use crate::report::{Figure, Report, Row};

#[derive(Deserialize)]
struct Answer {
    /// The microseconds of Spoils and of the peer.
    chance: (f64, f64),
    tables: (f64, f64),
    modified: (f64, f64),
    disagreements: usize,
}

pub fn measure(bench: &Bench, report: &mut Report) -> Result<()> {
    let (game, attacks) = busiest_turn(bench)?;
    let time = |attacks: &[Attack]| {
        let mut attacks = attacks.iter().cycle();
        bench.time_each(5_000, || attacks.next().map(|attack| game.preview(attack)))
    };
    let uphill = |attack: &Attack| Attack {
        attacker_modifiers: [("High ground".into(), 25)].into(),
        ..attack.clone()
    };
    let (plain, modified) = (
        time(&attacks),
        time(&Vec::from_iter(attacks.iter().map(uphill))),
    );

    let save = Session::from(game).save_text();
    let job = json!({"save": save, "attacks": attacks, "passes": bench.amount(20, 1)});
    let answer: Answer = bench.in_godot("preview", job)?;
    ensure!(
        answer.disagreements == 0,
        "Spoils and the GDScript peer disagree on the odds"
    );
    let race =
        |work: &str, rust, (ours, peer), target| Row::race(work.into(), rust, ours, peer, target);
    report.targets.extend([
        Row {
            work: "Exact preview in Rust".into(),
            rust: Some(plain),
            figure: Figure::at_most(plain * 1e3, 300.0, " ns"),
            ..Row::default()
        },
        race(
            "Exact preview, reading a chance",
            plain,
            answer.chance,
            Some(10.0),
        ),
        race(
            "the same, with a modifier of the caller's",
            modified,
            answer.modified,
            None,
        ),
        race(
            "the same, reading both HP tables",
            plain,
            answer.tables,
            None,
        ),
    ]);
    Ok(())
}

/// The round of a real game that opens with the most attacks on military units, and those attacks.
fn busiest_turn(bench: &Bench) -> Result<(Game, Vec<Attack>)> {
    let mut session = bench.war_after(0, Size::USUAL)?;
    let mut busiest = (session.game().clone(), Vec::new());
    while session.game().get_view().get_turn() < 20 && session.step_ai().is_some() {
        let (game, war) = (session.game(), session.game().get_view());
        let mut attacks = Vec::new();
        for unit in war.iter_units_of(war.get_current_player_id()) {
            let targets = game.get_view().list_attackable_targets(unit.id).into_iter();
            let armed = targets.filter(|&id| {
                war.get_unit(id)
                    .is_ok_and(|it| war.get_unit_stats(it).defense > 0)
            });
            attacks.extend(armed.map(|target| Attack::new(unit.id, target)));
        }
        if attacks.len() > busiest.1.len() {
            busiest = (game.clone(), attacks);
        }
    }
    ensure!(!busiest.1.is_empty(), "the clans never met");
    Ok(busiest)
}
