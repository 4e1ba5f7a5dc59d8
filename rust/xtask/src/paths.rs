//! Where things are.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The checkout. Found at run time, since checkouts may share one target folder and one binary.
pub fn root() -> PathBuf {
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let mut folders = Path::new(&package).ancestors();
    let root = folders.find(|folder| folder.join("godot_project").is_dir());
    root.expect("xtask runs inside a checkout").to_owned()
}

pub fn project() -> PathBuf {
    root().join("godot_project")
}

pub fn addon() -> PathBuf {
    project().join("addons/spoils")
}

/// What commands make for people: the package, the guide, screenshots.
pub fn output(name: &str) -> PathBuf {
    root().join("target").join(name)
}

/// Where cargo builds.
pub fn cargo_target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The per-user folder for Godot and other fetched tools.
pub fn cache() -> Result<PathBuf> {
    let base = env::var_os("XDG_CACHE_HOME")
        .or_else(|| env::var_os("LOCALAPPDATA"))
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cache")))
        .context("no home folder to keep tools in: set XDG_CACHE_HOME")?;
    Ok(base.join("spoils"))
}
