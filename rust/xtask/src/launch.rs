//! The commands that start Godot on the project.

use std::env;
use std::process::Command;

use anyhow::Result;

use crate::addon::{self, Library};
use crate::godot::{Godot, log};
use crate::paths;
use crate::process::{Run, step};

pub fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

pub fn play() -> Result<()> {
    if has_display() {
        return optimised()?.run();
    }
    step("There is no display, so the demo plays in the terminal");
    play_headless()
}

pub fn play_headless() -> Result<()> {
    let mut godot = optimised()?;
    godot.args(["--headless", "--script", "res://demo/headless.gd"]);
    log::run_clean(godot, |line| println!("{line}"))
}

pub fn editor() -> Result<()> {
    optimised()?.arg("--editor").run()
}

pub fn with_args(args: &[String]) -> Result<()> {
    with_project(|godot| godot.on(&paths::project()).args(args).run())
}

/// Does `work` once the project is imported and holds the development library.
pub fn with_project(work: impl FnOnce(&Godot) -> Result<()>) -> Result<()> {
    let godot = Godot::find()?;
    addon::with_development_library(|| {
        godot.import(&paths::project())?;
        work(&godot)
    })
}

fn optimised() -> Result<Command> {
    let godot = Godot::find()?;
    Library::Editor.install()?;
    godot.import(&paths::project())?;
    Ok(godot.on(&paths::project()))
}
