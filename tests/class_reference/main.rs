//! The editor's own help pages describe every native class and every member, and the manual
//! repeats them. `SPOILS_BLESS=1` rewrites its page.

mod manual_page;

use anyhow::Result;
use serde_json::Value;
use tempfile::TempDir;
use xtask::addon::Library;
use xtask::process::Run;
use xtask::{files, launch, paths};

const SETTINGS: &str = "config_version=5
[editor_plugins]
enabled=PackedStringArray(\"res://addons/read_help/plugin.cfg\")
";
const PLUGIN: &str = "[plugin]
name=\"Read help\"
description=\"\"
author=\"\"
version=\"1\"
script=\"read_help.gd\"
";
/// What the editor shows for a class, property, method or signal that has none.
const NO_DESCRIPTION: &str = "There is currently no description";
const BULLET: char = '●';

#[test]
fn every_member_is_described_in_the_editor() -> Result<()> {
    launch::with_project(|godot| {
        let folder = TempDir::new()?;
        let project = folder.path();
        let mut addon = files::sources(&paths::addon().join("icons/classes"))?;
        addon.extend([
            paths::addon().join("spoils.gdextension"),
            Library::Editor.path(),
        ]);
        for file in addon {
            files::copy(&file, &project.join(file.strip_prefix(paths::project())?))?;
        }
        files::write(&project.join("project.godot"), "config_version=5\n")?;
        godot.import(project)?;
        files::write(&project.join("project.godot"), SETTINGS)?;
        files::write(&project.join("addons/read_help/plugin.cfg"), PLUGIN)?;
        files::write(
            &project.join("addons/read_help/read_help.gd"),
            include_str!("read_help.gd"),
        )?;

        let log = godot
            .on(project)
            .args(["--headless", "--editor", "--quit-after", "2000"])
            .read()?;
        let pages = log.lines().filter_map(|line| line.strip_prefix("PAGE "));
        let pages: Vec<Value> = pages.map(serde_json::from_str).collect::<Result<_, _>>()?;
        assert!(pages.iter().any(|page| page["name"] == "GdGame"), "{log}");
        assert_eq!(Vec::from_iter(pages.iter().flat_map(gaps)), [""; 0]);

        let (path, page) = (paths::root().join("docs/api.md"), manual_page::of(&pages));
        if std::env::var_os("SPOILS_BLESS").is_some() {
            files::write(&path, &page)?;
        }
        let is_current = files::read_text(&path)? == page;
        assert!(
            is_current,
            "docs/api.md is out of date: run this test with SPOILS_BLESS=1"
        );
        Ok(())
    })
}

/// The headings on a page that no description follows.
fn gaps(page: &Value) -> Vec<String> {
    let lines = page["text"].as_str().unwrap().lines().map(str::trim);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    let is_bare = |pair: &&[&str]| {
        // A constant with no description gets no notice: the next heading follows at once.
        let is_heading = pair[1].starts_with(BULLET) || pair[1].ends_with(" Descriptions");
        pair[1].contains(NO_DESCRIPTION) || (pair[0].starts_with(BULLET) && is_heading)
    };
    let bare = lines.windows(2).filter(is_bare);
    bare.map(|pair| format!("{}: {}", page["name"], pair[0]))
        .collect()
}
