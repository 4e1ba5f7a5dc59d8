//! Finding Godot and running it on a project.

mod debian;
pub mod log;
mod official;
pub mod user_data;

use std::env;
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail};

use crate::process::{Run, step};

const ADVICE: &str = "Install Godot 4.5 or newer from https://godotengine.org/download, \
    then put it on PATH as `godot` or set GODOT to its path.";

pub struct Godot {
    pub program: PathBuf,
}

impl Godot {
    /// `$GODOT`, else a recent enough one on PATH, else the per-user cache's.
    pub fn find() -> Result<Self> {
        if let Some(name) = env::var_os("GODOT").filter(|name| !name.is_empty()) {
            return Self::named(&name).with_context(|| format!("$GODOT is {}", name.display()));
        }
        let mut on_path = ["godot", "godot4"]
            .iter()
            .flat_map(which::which_all)
            .flatten();
        if let Some(godot) = on_path.find_map(|path| Self::named(path.as_ref()).ok()) {
            return Ok(godot);
        }
        let fetched = if debian::is_this_system() {
            debian::fetch()
        } else {
            official::fetch()
        };
        fetched
            .and_then(|program| Self::named(program.as_ref()))
            .map_err(|error| anyhow!("cannot fetch Godot: {error:#}\n{ADVICE}"))
    }

    fn named(name: &OsStr) -> Result<Self> {
        let program = path::absolute(which::which(name).context("there is no such program")?)?;
        let version = Command::new(&program)
            .args(["--headless", "--version"])
            .read()?;
        let mut numbers = version.trim().split('.').map(str::parse::<u32>);
        match (numbers.next(), numbers.next()) {
            (Some(Ok(4)), Some(Ok(5..))) => Ok(Self { program }),
            _ => bail!("its version is `{}`, not 4.5 or newer", version.trim()),
        }
    }

    /// Debian's release template lies beside its editor. Others are installed through the editor.
    pub fn release_template(&self) -> Option<PathBuf> {
        Some(self.program.with_file_name("godot-template-release")).filter(|path| path.exists())
    }

    pub fn on(&self, project: &Path) -> Command {
        let mut godot = Command::new(&self.program);
        godot.arg("--path").arg(project);
        godot
    }

    /// Brings the project's imports, `.uid` files and list of classes up to date.
    pub fn import(&self, project: &Path) -> Result<()> {
        step("Importing the Godot project");
        let mut import = self.on(project);
        import.args(["--headless", "--import"]);
        log::run_quietly(import).context("the import failed")
    }
}
