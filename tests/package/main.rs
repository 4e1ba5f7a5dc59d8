//! Spoils as its users get it: from the zip and from git, in folders outside the checkout.

mod game;
mod origin;

use std::path::Path;
use std::process::Command;
use std::time::SystemTime;

use anyhow::Result;
use tempfile::TempDir;
use xtask::process::{Run, cargo};
use xtask::{files, package, paths};

use game::Game;

#[test]
fn the_zip_is_complete_and_runs_in_an_empty_project_and_its_export() -> Result<()> {
    package::make()?;
    let game = Game::with_package(&package::path())?;
    let addon = game.path().join("addons/spoils");
    for source in files::sources(&paths::addon())? {
        let unpacked = addon.join(source.strip_prefix(paths::addon())?);
        assert!(
            files::read(&unpacked)? == files::read(&source)?,
            "{source:?}"
        );
    }
    assert!(files::read_text(&addon.join("LICENSE"))?.contains("MIT License"));
    let notices = files::read_text(&addon.join("THIRD_PARTY_NOTICES.txt"))?;
    for expected in [
        "\ngodot-core v",
        "(MPL-2.0)",
        "\nserde_json v",
        "Apache License",
    ] {
        assert!(notices.contains(expected), "the notices lack {expected}");
    }
    assert!(!notices.contains("\nproptest v"));
    game.assert_runs_and_exports()
}

#[test]
fn a_clone_makes_a_zip_that_runs_and_exports() -> Result<()> {
    let (clone, started) = (TempDir::new()?, SystemTime::now());
    let mut git = Command::new("git");
    git.args(["clone", "--quiet", &origin::url()?])
        .arg(clone.path())
        .run()?;
    let packaged = cargo_in(clone.path(), &["xtask", "package"])
        .env("CARGO_TARGET_DIR", paths::cargo_target())
        .run();
    origin::touch_files_edited_since(started)?;
    packaged?;
    let zip = clone
        .path()
        .join(package::path().strip_prefix(paths::root())?);
    Game::with_package(&zip)?.assert_runs_and_exports()
}

#[test]
fn with_no_display_the_demo_plays_in_the_terminal() -> Result<()> {
    let mut play = cargo(&["xtask", "play"]);
    let printed = play
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .read()?;
    assert!(printed.to_lowercase().contains("ransom"), "{printed}");
    Ok(())
}

#[test]
fn the_command_line_tool_installs_from_git() -> Result<()> {
    let home = TempDir::new()?;
    cargo_in(
        home.path(),
        &["install", "--locked", "--debug", "--root", "."],
    )
    .args(["--git", &origin::url()?, "spoils-cli"])
    .run()?;
    let validate = |rules: &Path| {
        let mut spoils = Command::new(home.path().join("bin/spoils"));
        spoils.arg("validate").arg(rules).run()
    };
    let broken = home.path().join("rules");
    files::write(&broken.join("combat_balance.json"), "{")?;
    assert!(validate(&broken).is_err());
    validate(&paths::addon().join("data"))
}

#[test]
fn a_rust_program_depends_on_the_core_by_git() -> Result<()> {
    let program = TempDir::new()?;
    let manifest = format!(
        "package = {{ name = 'program', edition = '2024' }}\n\
         dependencies.spoils.git = '{}'\n",
        origin::url()?
    );
    files::write(&program.path().join("Cargo.toml"), manifest)?;
    files::write(
        &program.path().join("src/main.rs"),
        include_str!("program.rs"),
    )?;
    // The project's own versions, so that a crate published tomorrow cannot fail the test.
    files::copy(
        &paths::root().join("Cargo.lock"),
        &program.path().join("Cargo.lock"),
    )?;
    let printed = cargo_in(program.path(), &["run", "--quiet"]).read()?;
    assert_eq!(printed, "60 gold, 3 turns to pay\n");
    Ok(())
}

/// Cargo in a user's folder, building in one that lasts from run to run.
fn cargo_in(folder: &Path, args: &[&str]) -> Command {
    let mut cargo = cargo(args);
    cargo.current_dir(folder);
    cargo.env("CARGO_TARGET_DIR", paths::cargo_target().join("users"));
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false");
    cargo
}
