//! The tables, as Markdown.

use std::fmt;

use comfy_table::Table;
use comfy_table::presets::ASCII_MARKDOWN;

/// A frame at 60 a second, in microseconds.
const FRAME: f64 = 1e6 / 60.0;

#[derive(Default)]
pub struct Report {
    pub targets: Vec<Row>,
    pub landscapes: Vec<Row>,
    /// Each call, with its time at the usual size and at ten times that.
    pub calls: Vec<(String, f64, f64)>,
}

/// One piece of work. Its times are in microseconds.
#[derive(Default)]
pub struct Row {
    pub work: String,
    pub rust: Option<f64>,
    pub gdscript: Option<f64>,
    pub peer: Option<f64>,
    pub figure: Figure,
}

/// What a row comes to, and whether that meets its target, if it has one.
#[derive(Default)]
pub struct Figure {
    value: String,
    target: Option<(String, bool)>,
}

impl Figure {
    pub fn at_least(value: f64, target: Option<f64>, unit: &str) -> Self {
        Self {
            value: format!("{}{unit}", rounded(value)),
            target: target.map(|least| (format!("at least {least}{unit}"), value >= least)),
        }
    }

    pub fn at_most(value: f64, most: f64, unit: &str) -> Self {
        Self {
            value: format!("{}{unit}", rounded(value)),
            target: Some((format!("at most {most}{unit}"), value <= most)),
        }
    }
}

impl Row {
    /// A row whose figure is how many times faster GDScript is with Spoils than with the peer.
    pub fn race(work: String, rust: f64, gdscript: f64, peer: f64, target: Option<f64>) -> Self {
        Self {
            work,
            rust: Some(rust),
            gdscript: Some(gdscript),
            peer: Some(peer),
            figure: Figure::at_least(peer / gdscript, target, "x"),
        }
    }

    fn cells(&self) -> Vec<String> {
        let times = [self.rust, self.gdscript, self.peer];
        let mut cells = vec![self.work.clone()];
        cells.extend(times.map(|time| time.map(duration).unwrap_or_default()));
        cells.push(self.figure.value.clone());
        if let Some((target, met)) = &self.figure.target {
            cells.extend(
                [target.as_str(), if *met { "met" } else { "**missed**" }].map(String::from),
            );
        }
        cells
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = ["Work", "Rust", "GDScript", "Peer", "Figure", "Target", ""];
        table(f, &header, self.targets.iter().map(Row::cells))?;
        table(f, &header[..5], self.landscapes.iter().map(Row::cells))?;
        let call = |(name, usual, tenfold): &(String, f64, f64)| {
            let remark = if *tenfold > FRAME {
                "**over a frame**"
            } else {
                ""
            };
            let growth = format!("{:.1}x", tenfold / usual);
            vec![
                name.clone(),
                duration(*usual),
                duration(*tenfold),
                growth,
                remark.into(),
            ]
        };
        let header = ["Call", "Usual", "Ten times", "Growth", ""];
        table(f, &header, self.calls.iter().map(call))
    }
}

fn table(
    f: &mut fmt::Formatter<'_>,
    header: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
) -> fmt::Result {
    let mut table = Table::new();
    table
        .load_style(ASCII_MARKDOWN)
        .set_header(header)
        .add_rows(rows);
    if table.is_empty() {
        return Ok(());
    }
    writeln!(f, "\n{table}")
}

fn duration(microseconds: f64) -> String {
    match microseconds {
        ..1.0 => format!("{} ns", rounded(microseconds * 1e3)),
        ..1e3 => format!("{} µs", rounded(microseconds)),
        _ => format!("{} ms", rounded(microseconds / 1e3)),
    }
}

fn rounded(value: f64) -> String {
    let decimals = usize::from(value < 2.0) + usize::from(value < 20.0);
    format!("{value:.decimals$}")
}
