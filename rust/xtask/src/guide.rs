//! The web guide: mdBook over `docs/`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::process::{Run, command, step};
use crate::{paths, tools};

/// Returns the guide's folder.
pub fn make() -> Result<PathBuf> {
    let folder = paths::output("guide");
    let mut mdbook = command(tools::mdbook()?);
    mdbook.args(["build", "--dest-dir"]).arg(&folder);
    // mdBook only logs a broken include or an unclosed tag, and leaves a hole in the page.
    mdbook.env("MDBOOK_LOG", "warn");
    let mut complaints = Vec::new();
    let status = mdbook.each_line(|line| complaints.push(line.to_owned()))?;
    let is_clean = status.success() && complaints.is_empty();
    ensure!(is_clean, "mdBook says:\n{}", complaints.join("\n"));
    step(&format!("Open {}", folder.join("index.html").display()));
    Ok(folder)
}
