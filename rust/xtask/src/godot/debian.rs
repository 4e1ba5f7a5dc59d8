//! Debian's Godot, unpacked into the cache. It needs no root and changes nothing outside.
//!
//! Debian 12 and 13 have only Godot 3. The newer suite's build needs that suite's libc, so all it
//! depends on is unpacked with it, and its programs are patched to load those copies.

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::{Run, step};
use crate::{files, tools};

const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
const PROGRAMS: [&str; 3] = ["godot", "godot-template-debug", "godot-template-release"];
const SUPPORT: [&str; 5] = [
    "patchelf",
    "libgl1",
    "libegl1",
    "libglx-mesa0",
    "libgl1-mesa-dri",
];

pub fn is_this_system() -> bool {
    os_release("ID").as_deref() == Some("debian") && which::which("apt-get").is_ok()
}

pub fn fetch() -> Result<PathBuf> {
    let folder = tools::cached("godot-debian", |folder| {
        let (state, root) = (folder.join("apt"), folder.join("root"));
        download(&state)?;
        step("Unpacking Godot");
        for archive in files_in(&state.join("archives"), |name| name.ends_with(".deb"))? {
            Command::new("dpkg-deb")
                .arg("--extract")
                .args([&archive, &root])
                .run()?;
        }
        fs::remove_dir_all(state)?;
        relocate(&root)
    })?;
    Ok(folder.join("root/usr/bin/godot"))
}

fn os_release(key: &str) -> Option<String> {
    let text = fs::read_to_string("/etc/os-release").ok()?;
    let mut fields = text.lines().filter_map(|line| line.split_once('='));
    fields
        .find(|field| field.0 == key)
        .map(|field| field.1.to_owned())
}

/// The sources that serve this system's own release. Some may be vendors' and not Debian's.
fn mirrors() -> Result<Vec<String>> {
    let codename = os_release("VERSION_CODENAME").unwrap_or_default();
    let targets = Command::new("apt-get")
        .args(["indextargets", "--no-release-info", "--format"])
        .args(["$(RELEASE) $(REPO_URI)", "Component: main"])
        .read()?;
    let mut mirrors: Vec<_> = targets
        .lines()
        .filter_map(|line| line.split_once(' '))
        .filter(|(release, _)| [&codename, "stable", "testing", "sid"].contains(release))
        .map(|(_, mirror)| mirror.to_owned())
        .collect();
    mirrors.dedup();
    Ok(mirrors)
}

fn download(state: &Path) -> Result<()> {
    for folder in ["lists/partial", "archives/partial", "no-parts"] {
        fs::create_dir_all(state.join(folder))?;
    }
    // With nothing listed as installed, apt fetches every dependency.
    files::write(&state.join("status"), "")?;
    let has_suite = |mirror: &String| {
        let source = format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n");
        files::write(&state.join("sources.list"), source)
            .and_then(|()| apt(state).args(["update", "--error-on=any"]).run())
            .is_ok()
    };
    let mirror = mirrors()?.into_iter().find(has_suite);
    mirror.with_context(|| format!("none of apt's sources serves Debian {SUITE}"))?;
    apt(state)
        .args([
            "install",
            "--yes",
            "--download-only",
            "--no-install-recommends",
        ])
        .args(PROGRAMS)
        .args(SUPPORT)
        .run()
}

/// apt-get with all of its state in `state`.
fn apt(state: &Path) -> Command {
    let mut apt = Command::new("apt-get");
    for (option, name) in [
        ("Dir::Etc::SourceList", "sources.list"),
        ("Dir::Etc::SourceParts", "no-parts"),
        ("Dir::State::Lists", "lists"),
        ("Dir::State::status", "status"),
        ("Dir::Cache", ""),
    ] {
        apt.arg(format!("-o{option}={}", state.join(name).display()));
    }
    // The user that apt drops to cannot reach root's cache.
    apt.args(["-oAPT::Sandbox::User=root", "-oDebug::NoLocking=true"]);
    // Standard output is for answers, such as the path that `which-godot` prints.
    apt.stdout(std::io::stderr());
    apt
}

/// A wrapper script around the loader would not do: the editor starts games through its own path.
fn relocate(root: &Path) -> Result<()> {
    let libraries = root.join(format!("usr/lib/{ARCH}-linux-gnu"));
    let loader = files_in(&libraries, |name| name.starts_with("ld-linux"))?.pop();
    let loader = loader.context("Debian's libc has no loader")?;
    let patchelf = || {
        let mut patchelf = Command::new(&loader);
        patchelf
            .arg("--library-path")
            .arg(&libraries)
            .arg(root.join("usr/bin/patchelf"));
        patchelf
    };
    // These name search paths of their own, which would override the programs'.
    let has_own_path = |name: &str| name.starts_with("libpulse") || name.starts_with("libLLVM");
    for library in files_in(&libraries, has_own_path)? {
        patchelf().arg("--remove-rpath").arg(library).run()?;
    }
    let search_path = format!("{0}:{0}/pulseaudio", libraries.display());
    patchelf()
        .args([
            "--force-rpath",
            "--set-rpath",
            &search_path,
            "--set-interpreter",
        ])
        .arg(&loader)
        .args(PROGRAMS.map(|program| root.join("usr/bin").join(program)))
        .run()
}

/// Regular files only, so a library is not met again through its links.
fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_file() && is_wanted(&entry.file_name().to_string_lossy()) {
            found.push(entry.path());
        }
    }
    Ok(found)
}
