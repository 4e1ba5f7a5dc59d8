//! The third-party notices, made from the crates that are linked into the libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process::{Run, cargo};

const PREFACE: &str = "\
The Spoils libraries contain Rust's standard library (MIT OR Apache-2.0,
https://github.com/rust-lang/rust) and the crates below, unmodified. Each one's
source code is at the address beside it. The licence files that they come with
follow the list. The terms of MPL-2.0 are at https://mozilla.org/MPL/2.0/.
";

pub fn text() -> Result<String> {
    let tree = cargo(&["tree", "--package", "spoils-godot", "--target", "all"])
        .args(["--edges", "normal,no-proc-macro", "--prefix", "none"])
        .read()?;
    let linked: BTreeSet<_> = tree.lines().collect();
    let metadata = cargo(&["metadata", "--format-version", "1"]).read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut text = format!("{PREFACE}\n");
    let mut crates_by_licence = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let field = |key| {
            let value = package[key].as_str();
            value.with_context(|| format!("{} states no {key}", package["name"]))
        };
        // The project's own crates are listed with their paths, and so do not match.
        let title = format!("{} v{}", field("name")?, field("version")?);
        if !linked.contains(title.as_str()) {
            continue;
        }
        writeln!(
            text,
            "{title} ({}) {}",
            field("license")?,
            field("repository")?
        )?;
        for licence in licences_beside(Path::new(field("manifest_path")?))? {
            crates_by_licence
                .entry(licence)
                .or_default()
                .push(title.clone());
        }
    }
    for (licence, crates) in crates_by_licence {
        let rule = "=".repeat(80);
        writeln!(text, "\n{rule}\n{}\n{rule}\n\n{licence}", crates.join("\n"))?;
    }
    Ok(text)
}

fn licences_beside(manifest: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(manifest.with_file_name(""))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_legal = ["LICEN", "COPY", "NOTICE"]
            .iter()
            .any(|s| name.starts_with(s));
        if is_legal && entry.path().is_file() {
            texts.push(fs::read_to_string(entry.path())?.trim_end().to_owned());
        }
    }
    Ok(texts)
}
