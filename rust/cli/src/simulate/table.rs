//! The summary as terminal text and as CSV.

use comfy_table::{CellAlignment, Table, presets};
use serde::Serialize;
use spoils::PlayerId;

use super::record::TYPE_COLUMNS;
use super::summary::Summary;

pub fn text(summary: &Summary) -> String {
    let (players, unit_types) = (players(summary), unit_types(summary));
    format!(
        "{}\n{}\n\n{players}\n\n{unit_types}\n",
        summary.scenario,
        summary.headline()
    )
}

fn players(summary: &Summary) -> Table {
    let header = [
        "Player",
        "Personality",
        "Wins (95%)",
        "Captured",
        "Destroyed",
        "Held",
        "Paid",
        "Refused",
        "Lapsed",
        "Freed",
    ];
    let rows = summary.players.iter().map(|player| {
        let totals = player.totals;
        let counts = [
            totals.captured,
            totals.destroyed,
            totals.held_for_ransom,
            totals.ransoms_paid,
            totals.ransoms_refused,
            totals.ransoms_lapsed,
            totals.ransoms_freed,
        ];
        let words = [
            player.name.to_string(),
            player.personality.to_string(),
            player.win_rate_text(),
        ];
        words
            .into_iter()
            .chain(counts.map(|count| count.to_string()))
            .collect()
    });
    table(&header, 2, rows)
}

fn unit_types(summary: &Summary) -> Table {
    let rows = summary.unit_types.iter().map(|(id, sums)| {
        let counts = TYPE_COLUMNS.map(|column| sums[&column.to_lowercase()].to_string());
        [id.to_string()].into_iter().chain(counts).collect()
    });
    table(&[&["Unit type"], &TYPE_COLUMNS[..]].concat(), 1, rows)
}

fn table(header: &[&str], text_columns: usize, rows: impl Iterator<Item = Vec<String>>) -> Table {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN);
    table.set_header(header).add_rows(rows);
    for column in table.column_iter_mut().skip(text_columns) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table
}

#[derive(Serialize)]
struct Seat<'a> {
    seed: &'a str,
    turns: u32,
    seat: PlayerId,
    player: String,
    personality: String,
    won: bool,
}

/// A row for each player in each game.
pub fn csv(summary: &Summary) -> anyhow::Result<Vec<u8>> {
    // Without the byte-order mark, Excel reads accented names in the local code page.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for game in &summary.games {
        for ((player, tally), seat) in summary
            .players
            .iter()
            .zip(&game.players)
            .zip((1..).map(PlayerId))
        {
            let (player, personality) = (as_text(&player.name), as_text(&player.personality));
            let won = game.winner_ids.contains(&seat);
            writer.serialize((
                Seat {
                    seed: &game.seed,
                    turns: game.turns,
                    seat,
                    player,
                    personality,
                    won,
                },
                tally,
            ))?;
        }
    }
    Ok(writer.into_inner()?)
}

/// Keeps a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    let quote = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        "'"
    } else {
        ""
    };
    format!("{quote}{name}")
}
