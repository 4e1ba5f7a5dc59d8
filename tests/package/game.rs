//! A user's game: the files in `game/`, with the package unpacked beside them.

use std::env::consts::ARCH;
use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;
use xtask::godot::user_data::isolate_user_data;
use xtask::godot::{Godot, log};
use xtask::{files, paths};
use zip::ZipArchive;

const EXPECTED: [&str; 4] = [
    "60 gold, 3 turns to pay",
    "40 gold left, captive of 0",
    "Rules load: true",
    "Save loads: true",
];

pub struct Game {
    folder: TempDir,
}

impl Game {
    pub fn with_package(zip: &Path) -> Result<Self> {
        let folder = TempDir::new()?;
        ZipArchive::new(File::open(zip)?)?.extract(&folder)?;
        let sources = paths::root().join("tests/package/game");
        for file in files::sources(&sources)? {
            files::copy(&file, &folder.path().join(file.strip_prefix(&sources)?))?;
        }
        Ok(Self { folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn assert_runs_and_exports(self) -> Result<()> {
        let godot = Godot::find()?;
        godot.import(self.path())?;
        assert_plays(godot.on(self.path())).context("in the project")?;

        let release = TempDir::new()?;
        let program = release.path().join("game");
        self.export(&godot, &program).context("while exporting")?;
        // The export must stand without the project.
        drop(self);
        let mut exported = Command::new(program);
        exported.current_dir(&release);
        assert_plays(exported).context("in the export")
    }

    fn export(&self, godot: &Godot, program: &Path) -> Result<()> {
        let presets = self.path().join("export_presets.cfg");
        let template = godot.release_template().unwrap_or_default();
        let filled = files::read_text(&presets)?
            .replace("{template}", &template.to_string_lossy())
            .replace("{architecture}", &ARCH.replace("aarch64", "arm64"));
        files::write(&presets, filled)?;
        let mut export = godot.on(self.path());
        export
            .args(["--headless", "--export-release", "Linux"])
            .arg(program);
        log::run_quietly(export)
    }
}

fn assert_plays(mut game: Command) -> Result<()> {
    isolate_user_data(&mut game, "package")?;
    game.args(["--headless", "--quit-after", "5"]);
    let mut lines = Vec::new();
    let outcome = log::run_clean(game, |line| lines.push(line.to_owned()));
    println!("{}", lines.join("\n"));
    outcome?;
    for expected in EXPECTED {
        assert!(lines.iter().any(|line| line == expected), "no `{expected}`");
    }
    Ok(())
}
