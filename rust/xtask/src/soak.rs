//! The checks that saves and commands never bend a game, at their full size.

use anyhow::{Result, ensure};

use crate::addon::Library;
use crate::godot::Godot;
use crate::process::{Run, cargo, step};
use crate::test::engine;
use crate::{files, paths};

pub fn run() -> Result<()> {
    let folder = paths::output("soak");
    files::clear(&folder)?;
    let test = |profile: &str, filter: &str| {
        cargo(&["test", "--package", "spoils", "--test", "it"])
            .args(["--profile", profile, "--", "--nocapture"])
            .args(["--include-ignored", filter])
            .env("SPOILS_COMMANDS", "1000000")
            .env("SPOILS_SOAK", folder.join(profile))
            .run()
    };
    step("A million random commands");
    test("dev", "properties::events_reproduce")?;
    step("1,000 AI games, reloaded at every turn");
    test("release", "saved_ai_games")?;
    step("The same games in a debug build");
    test("dev", "saved_ai_games::write")?;
    ensure!(
        files::read(&folder.join("dev"))? == files::read(&folder.join("release"))?,
        "the two builds disagree: compare the files in {}",
        folder.display()
    );

    step("The same games in Godot; kills, leaks and hostile commands");
    let godot = Godot::find()?;
    Library::Editor.install()?;
    godot.import(&paths::project())?;
    let mut headless = godot.on(&paths::project());
    headless
        .arg("--headless")
        .env("SPOILS_SOAK", folder.join("dev"));
    let mut runner = engine::runner(headless, "headless", "saves/")?;
    runner.arg("--timeout=3600");
    engine::judge(runner, |line| println!("{line}"))
}
