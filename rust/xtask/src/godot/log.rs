//! Godot exits with 0 whatever it has logged, so its output is what tells whether a run was clean.

use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::process::Run;

const HARMLESS: [&str; 2] = [
    // Software OpenGL, at start-up, whatever the project or its settings.
    "WARNING: Could not set V-Sync mode",
    // An import that has just written the file again.
    "WARNING: Missing .uid file",
];

/// Whether the line opens an error or a warning. Its details follow, indented.
pub fn is_problem(line: &str) -> bool {
    // The editor colours its output even in a pipe.
    let label = line.split_once(':').map_or("", |(label, _)| label);
    let is_labelled = label.ends_with("ERROR") || label.ends_with("WARNING");
    is_labelled && !line.starts_with(' ') && !HARMLESS.iter().any(|known| line.starts_with(known))
}

/// Fails if Godot does, or logs any error or warning.
pub fn run_clean(godot: Command, mut on_line: impl FnMut(&str)) -> Result<()> {
    let mut first_problem = None;
    let status = godot.each_line(|line| {
        if is_problem(line) {
            first_problem.get_or_insert_with(|| line.to_owned());
        }
        on_line(line);
    })?;
    if let Some(problem) = first_problem {
        bail!("Godot logged {problem}");
    }
    ensure!(status.success(), "Godot failed ({status})");
    Ok(())
}

/// Like [`run_clean`], but shows the output only after a failure.
pub fn run_quietly(godot: Command) -> Result<()> {
    let mut lines = Vec::new();
    run_clean(godot, |line| lines.push(line.to_owned())).inspect_err(|_| {
        let is_progress = |line: &String| line.starts_with('[') && line.contains("% ]");
        lines.retain(|line| !is_progress(line));
        eprintln!("{}", lines.join("\n"));
    })
}
