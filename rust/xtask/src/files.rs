//! File operations whose errors name the file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::paths;
use crate::process::{Run, command};

/// The checkout's files under `folder` that git does not ignore, committed or not.
pub fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing = command("git")
        .args(["ls-files", "-z", "-co", "--exclude-standard"])
        .arg(folder)
        .read()?;
    let root = paths::root();
    let files = listing.split_terminator('\0').map(|name| root.join(name));
    Ok(files.filter(|file| file.is_file()).collect())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Replaces the file in one step, so that a running Godot keeps the library it has loaded.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes.as_ref()) {
        return Ok(());
    }
    let partial = path.with_added_extension("partial");
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&partial, bytes))
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, read(from)?)
}

/// Leaves `folder` there and empty.
pub fn clear(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .and_then(|()| fs::remove_dir_all(folder))
        .and_then(|()| fs::create_dir(folder))
        .with_context(|| format!("cannot empty {}", folder.display()))
}
