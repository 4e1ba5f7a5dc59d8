//! Builds the native libraries and puts them where `spoils.gdextension` looks.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::PathBuf;

use anyhow::Result;

use crate::process::{Run, cargo, step};
use crate::{files, notices, paths};

#[derive(Clone, Copy)]
pub enum Library {
    /// Quick to build, with every check on. Stands in for the editor's library in tests.
    Development,
    /// Optimised, with the class reference. The editor and the games it starts load it.
    Editor,
    /// Optimised, without the class reference. Exported games load it.
    Export,
}

impl Library {
    /// The file's place in the addon.
    pub fn path(self) -> PathBuf {
        let role = match self {
            Self::Development | Self::Editor => "editor",
            Self::Export => "export",
        };
        // A released macOS library holds both architectures in one file.
        let arch = match (OS, ARCH) {
            ("macos", _) => String::new(),
            (_, arch) => format!(".{}", arch.replace("aarch64", "arm64")),
        };
        let name = format!("{DLL_PREFIX}spoils.{OS}.{role}{arch}{DLL_SUFFIX}");
        paths::addon().join("bin").join(name)
    }

    pub fn install(self) -> Result<()> {
        // The optimised two differ only in a feature, and would evict each other from one folder.
        let (name, folder, profile, flags): (_, _, _, &[_]) = match self {
            Self::Development => ("development", "", "debug", &[]),
            Self::Editor => ("editor", "editor", "release", &["--release"]),
            Self::Export => {
                let flags = &["--release", "--no-default-features"];
                ("export", "export", "release", flags)
            }
        };
        step(&format!(
            "Building the {name} library (the first time takes some minutes)"
        ));
        let target = paths::cargo_target().join(folder);
        cargo(&["build", "--package", "spoils-godot", "--target-dir"])
            .arg(&target)
            .args(flags)
            .run()?;
        let built = format!("{profile}/{DLL_PREFIX}spoils_godot{DLL_SUFFIX}");
        files::copy(&target.join(built), &self.path())
    }
}

/// Does `work` with the development library in place. An addon that `build` completed gets its
/// optimised library back, so that nobody copies the slow one into a game.
pub fn with_development_library(work: impl FnOnce() -> Result<()>) -> Result<()> {
    let editor = Library::Editor.path();
    let completed = Library::Export.path().exists();
    let optimised = completed.then(|| files::read(&editor).ok()).flatten();
    let outcome = Library::Development.install().and_then(|()| work());
    if let Some(library) = optimised {
        files::write(&editor, library)?;
    }
    outcome
}

/// The licence and the third-party notices, which `build` writes into the addon.
pub fn legal_files() -> [PathBuf; 2] {
    ["LICENSE", "THIRD_PARTY_NOTICES.txt"].map(|name| paths::addon().join(name))
}

pub fn build() -> Result<()> {
    Library::Editor.install()?;
    Library::Export.install()?;
    let [licence, notices] = legal_files();
    files::copy(&paths::root().join("LICENSE"), &licence)?;
    files::write(&notices, notices::text()?)?;
    step(&format!("The addon is in {}", paths::addon().display()));
    Ok(())
}
