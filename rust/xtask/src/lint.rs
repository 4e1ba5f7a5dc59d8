//! Every linter.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::process::{Run, cargo, command, step};
use crate::test::engine;
use crate::{files, fuzz, launch, paths, tools};

/// The file that Godot keeps beside each kind of source. Its id must be the same in every clone.
const SIDECARS: [(&str, &[&str]); 2] = [
    ("uid", &["gd", "gdshader", "gdextension"]),
    (
        "import",
        &["svg", "png", "jpg", "webp", "ttf", "ogg", "wav"],
    ),
];

pub fn check() -> Result<()> {
    let mut failed = Vec::new();
    let mut lint = |name: &'static str, run: &dyn Fn() -> Result<()>| {
        step(name);
        if let Err(error) = run() {
            eprintln!("error: {error:#}");
            failed.push(name);
        }
    };
    lint("rustfmt", &|| run_rustfmt(&["--check"]));
    lint("gdformat", &|| on_scripts("gdformat", &["--check"]));
    lint("gdlint", &|| on_scripts("gdlint", &[]));
    lint(".uid and .import files", &sidecars);
    lint("clippy", &|| run_clippy(&["--workspace"]));
    // Without its default feature the package builds no libFuzzer, and needs no C++ compiler.
    lint("clippy on rust/fuzz", &|| {
        run_clippy(&["--manifest-path", fuzz::MANIFEST, "--no-default-features"])
    });
    lint("Godot's script warnings", &engine::script_warnings);
    match which::which("actionlint") {
        Ok(actionlint) => lint("actionlint", &|| command(&actionlint).run()),
        Err(_) => step("actionlint is not installed, so the workflow is not checked"),
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

/// Formats everything and has Godot write missing `.uid` and `.import` files, then checks.
pub fn fix() -> Result<()> {
    run_rustfmt(&[])?;
    on_scripts("gdformat", &[])?;
    if !sidecar_faults(&project_files()?).is_empty() {
        launch::with_project(|_| Ok(()))?;
    }
    check()
}

fn run_rustfmt(flags: &[&str]) -> Result<()> {
    let workspace_result = cargo(&["fmt", "--all"]).args(flags).run();
    let mut fuzz_command = cargo(&["fmt", "--manifest-path", fuzz::MANIFEST]);
    workspace_result.and(fuzz_command.args(flags).run())
}

fn run_clippy(flags: &[&str]) -> Result<()> {
    cargo(&["clippy", "--all-targets", "--target-dir"])
        .arg(paths::cargo_target())
        .args(flags)
        .args(["--", "--deny", "warnings"])
        .run()
}

fn project_files() -> Result<Vec<PathBuf>> {
    files::sources(&paths::project())
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    extensions
        .iter()
        .any(|e| file.extension() == Some(e.as_ref()))
}

fn on_scripts(program: &str, flags: &[&str]) -> Result<()> {
    let mut scripts = files::sources(&paths::root())?;
    scripts.retain(|file| has_extension(file, &["gd"]));
    let program = tools::gdtoolkit(program)?;
    command(program).args(flags).args(scripts).run()
}

fn sidecars() -> Result<()> {
    let faults = sidecar_faults(&project_files()?);
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn sidecar_faults(files: &[PathBuf]) -> Vec<String> {
    let is_ignored = |file: &Path| {
        let mut folders = file.ancestors();
        folders.any(|folder| files.contains(&folder.join(".gdignore")))
    };
    let mut faults = Vec::new();
    for file in files.iter().filter(|file| !is_ignored(file)) {
        let name = file.display();
        for (sidecar, sources) in SIDECARS {
            let wanted = file.with_added_extension(sidecar);
            if has_extension(file, sources) && !files.contains(&wanted) {
                faults.push(format!("{name} has no .{sidecar}: run `lint --fix`"));
            }
            if has_extension(file, &[sidecar]) && !files.contains(&file.with_extension("")) {
                faults.push(format!("{name} belongs to no file: delete it"));
            }
        }
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_and_orphaned_sidecars_are_named() {
        let files = "a.gd a.gd.uid b.gd c.svg d.png.import raw/.gdignore raw/e.png";
        let files: Vec<_> = files.split(' ').map(PathBuf::from).collect();
        assert_eq!(
            sidecar_faults(&files),
            [
                "b.gd has no .uid: run `lint --fix`",
                "c.svg has no .import: run `lint --fix`",
                "d.png.import belongs to no file: delete it",
            ]
        );
    }
}
