//! Renders the manual's pictures from the real scenes.

use std::fs;

use anyhow::Result;

use crate::godot::log;
use crate::godot::user_data::isolate_user_data;
use crate::test::engine;
use crate::{launch, paths};

/// Writes each picture whose name contains `filter` to `docs/images`.
pub fn render(filter: &str) -> Result<()> {
    let folder = paths::root().join("docs/images");
    fs::create_dir_all(&folder)?;
    launch::with_project(|godot| {
        let mut command = engine::in_window(godot)?;
        isolate_user_data(&mut command, "screenshots")?;
        command.args(["--language", "en"]);
        command.args(["--script", "res://tests/screenshots/take.gd", "--"]);
        command.arg(&folder).arg(filter);
        log::run_clean(command, |line| println!("{line}"))
    })
}
