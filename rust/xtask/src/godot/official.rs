//! Godot's official release, checked against its published checksum and unpacked into the cache.

use std::env::{self, consts};
use std::io::Cursor;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};
use zip::ZipArchive;

use crate::process::{Run, step};
use crate::tools;

const VERSION: &str = "4.6.3-stable";
const RELEASES: &str = "https://github.com/godotengine/godot-builds/releases/download";

pub fn fetch() -> Result<PathBuf> {
    let (archive, program) = names(consts::OS, consts::ARCH)?;
    let folder = tools::cached(&format!("godot-{VERSION}"), |folder| {
        let sums = String::from_utf8(download("SHA512-SUMS.txt")?)?;
        let line = sums.lines().find(|line| line.ends_with(&archive));
        let line = line.with_context(|| format!("no checksum is published for {archive}"))?;
        let bytes = download(&archive)?;
        ensure!(
            line.starts_with(&hex::encode(Sha512::digest(&bytes))),
            "{archive} does not match its published checksum"
        );
        Ok(ZipArchive::new(Cursor::new(bytes))?.extract(folder)?)
    })?;
    Ok(folder.join(program))
}

/// The release's archive for a platform, and the program's path inside it.
fn names(os: &str, arch: &str) -> Result<(String, String)> {
    let name = |ending| format!("Godot_v{VERSION}_{ending}");
    Ok(match (os, arch) {
        ("linux", "x86_64") => (name("linux.x86_64.zip"), name("linux.x86_64")),
        ("linux", "aarch64") => (name("linux.arm64.zip"), name("linux.arm64")),
        ("windows", "x86_64") => (name("win64.exe.zip"), name("win64_console.exe")),
        ("macos", _) => (
            name("macos.universal.zip"),
            "Godot.app/Contents/MacOS/Godot".into(),
        ),
        _ => bail!("no release is known for {os} on {arch}"),
    })
}

fn download(file: &str) -> Result<Vec<u8>> {
    let releases = env::var("GODOT_RELEASES_URL").unwrap_or(RELEASES.into());
    let url = format!("{releases}/{VERSION}/{file}");
    step(&format!("Downloading {url}"));
    Command::new("curl")
        .args(["--fail", "--location", "--progress-bar", "--url", &url])
        .read_bytes()
}
