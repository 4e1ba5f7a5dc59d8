//! Every other call that GDScript can make, in a usual game and in one of ten times the size.

use anyhow::Result;
use serde_json::json;

use crate::bench::{Bench, Size};
use crate::report::Report;
use crate::simulate::write_scenario;

pub fn measure(bench: &Bench, report: &mut Report) -> Result<()> {
    let time = |size, scale: usize| -> Result<Vec<(String, f64)>> {
        let session = bench.war_after(12, size)?;
        let job = json!({
            "save": session.save_text(),
            "scenario": write_scenario(bench, session.game())?,
            "file": bench.folder.join("save.json"),
            "scale": scale,
        });
        bench.in_godot("calls", job)
    };
    let usual = time(Size::USUAL, 1)?;
    let tenfold = match bench.amount(
        Some(Size {
            units: 2_750,
            side: 196,
        }),
        None,
    ) {
        Some(size) => time(size, 10)?,
        None => usual.clone(),
    };
    let both = usual.into_iter().zip(tenfold);
    report
        .calls
        .extend(both.map(|((name, usual), (_, tenfold))| (name, usual, tenfold)));
    Ok(())
}
