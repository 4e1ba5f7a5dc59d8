//! Saving and loading, against Godot's `JSON` on the same text.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::bench::{Bench, Size};
use crate::report::{Report, Row};

#[derive(Deserialize)]
struct Answer {
    /// The microseconds of Spoils and of the peer.
    save: (f64, f64),
    load: (f64, f64),
    text: String,
    peer_text: String,
}

pub fn measure(bench: &Bench, report: &mut Report) -> Result<()> {
    for rounds in [0, bench.amount(30, 5)] {
        let mut session = bench.war_after(rounds, Size::USUAL)?;
        let text = session.save_text();
        let save = bench.time_each(3, || session.save_text());
        let load = bench.time_each(3, || session.load_text(&text));

        let answer: Answer = bench.in_godot("saves", json!({"save": text}))?;
        session.load_text(&answer.peer_text)?;
        let [ours, again] =
            [&answer.text, &session.save_text()].map(|it| serde_json::from_str::<Value>(it));
        ensure!(
            answer.text == text && ours? == again?,
            "Spoils and Godot's JSON wrote different games"
        );
        let game = format!("275 units after {rounds} rounds, {} kB", text.len() / 1000);
        for (verb, rust, (ours, peer)) in [("Save", save, answer.save), ("Load", load, answer.load)]
        {
            report.targets.push(Row::race(
                format!("{verb}, {game}"),
                rust,
                ours,
                peer,
                Some(2.0),
            ));
        }
    }
    Ok(())
}
