//! The programs that commands need besides Rust and Godot: found on PATH, else installed.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::process::{Run, cargo, step};
use crate::{files, paths};

const GDTOOLKIT: &str = "4.5.0";
const MDBOOK: &str = "0.5.4";

/// The cache's folder `name`, which `fill` fills the first time. An interrupted or failed attempt
/// is started over, and a second process waits for the first.
pub fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = paths::cache()?;
    fs::create_dir_all(&cache).with_context(|| format!("cannot create {}", cache.display()))?;
    let lock = File::create(cache.join(format!("{name}.lock")))?;
    lock.lock()?;
    let folder = cache.join(name);
    let ready = folder.join("ready");
    if !ready.exists() {
        step(&format!("Installing {name} into {}", cache.display()));
        files::clear(&folder)?;
        fill(&folder)?;
        files::write(&ready, "")?;
    }
    Ok(folder)
}

/// `gdformat` or `gdlint`.
pub fn gdtoolkit(program: &str) -> Result<PathBuf> {
    if let Ok(found) = which::which(program) {
        return Ok(found);
    }
    let scripts = if cfg!(windows) { "Scripts" } else { "bin" };
    let folder = cached(&format!("gdtoolkit-{GDTOOLKIT}"), |folder| {
        let python = if cfg!(windows) { "python" } else { "python3" };
        Command::new(system(python, &["python3-venv"])?)
            .args(["-m", "venv"])
            .arg(folder)
            .run()?;
        Command::new(folder.join(scripts).join("pip"))
            .args(["install", &format!("gdtoolkit=={GDTOOLKIT}")])
            .run()
    });
    let folder = folder.context("cannot install gdtoolkit: put gdformat and gdlint on PATH")?;
    Ok(folder.join(scripts).join(program))
}

/// Always the pinned version, since the guide's test knows its page layout.
pub fn mdbook() -> Result<PathBuf> {
    let folder = cached(&format!("mdbook-{MDBOOK}"), |folder| {
        // Unoptimised, it builds several times sooner and still makes the guide in seconds.
        cargo(&[
            "install",
            "mdbook",
            "--locked",
            "--debug",
            "--version",
            MDBOOK,
        ])
        .args(["--no-default-features", "--features", "search", "--root"])
        .arg(folder)
        .run()
    })?;
    Ok(folder.join("bin/mdbook"))
}

/// A program that only the system's package manager can supply. Root on Debian, as in a container,
/// gets `packages` installed; anyone else is told what to install.
pub fn system(program: &str, packages: &[&str]) -> Result<PathBuf> {
    if let Ok(found) = which::which(program) {
        return Ok(found);
    }
    let names = packages.join(" ");
    if which::which("apt-get").is_err() || !is_root() {
        bail!("{program} is not on PATH: install it (on Debian, `sudo apt-get install {names}`)");
    }
    step(&format!("Installing {names} with apt-get"));
    Command::new("apt-get").args(["update", "-qq"]).run()?;
    Command::new("apt-get")
        .args(["install", "-qq", "--no-install-recommends"])
        .args(packages)
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()?;
    which::which(program).with_context(|| format!("{names} did not supply {program}"))
}

pub fn is_root() -> bool {
    let id = Command::new("id").arg("-u").read();
    id.is_ok_and(|id| id.trim() == "0")
}
