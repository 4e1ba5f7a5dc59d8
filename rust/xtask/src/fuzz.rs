//! Coverage-guided fuzzing of the readers, with libFuzzer on the stable compiler.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::process::{Run, cargo, command, step};
use crate::{files, paths};

/// The fuzz package is outside the workspace, so cargo must be given its manifest.
pub const MANIFEST: &str = "rust/fuzz/Cargo.toml";
const FIXTURE_DIRECTORY: &str = "tests/compatibility/format_1/ransom_and_siege";

type Seeds = fn() -> Result<Vec<Vec<u8>>>;

const READERS: [(&str, Seeds); 5] = [
    ("rules", rules_files),
    ("scenario", scenarios),
    ("save", saves),
    ("command", commands),
    ("formula", load_formulas),
];

const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// Fuzzes the reader with this name, or with an empty name each in turn.
pub fn run(seconds: u32, only: &str) -> Result<()> {
    let readers = READERS.iter().filter(|(name, _)| name.starts_with(only));
    ensure!(readers.clone().count() > 0, "there is no reader `{only}`");
    let target = paths::cargo_target().join("fuzz");
    // Naming the host keeps the flags off build scripts and macros.
    let host = command("rustc").args(["--print", "host-tuple"]).read()?;
    cargo(&["build", "--release", "--manifest-path", MANIFEST])
        .args(["--target", host.trim(), "--target-dir"])
        .arg(&target)
        .env("RUSTFLAGS", COVERAGE)
        .run()?;
    for (name, seeds) in readers {
        step(&format!("Fuzzing the {name} reader for {seconds} s"));
        let corpus = target.join("corpus").join(name);
        for (index, seed) in seeds()?.iter().enumerate() {
            files::write(&corpus.join(format!("seed-{index}")), seed)?;
        }
        command(target.join(host.trim()).join("release/spoils-fuzz"))
            .env("SPOILS_READER", name)
            .current_dir(&target)
            .args(["-timeout=10", "-rss_limit_mb=1024", "-print_final_stats=1"])
            .arg(format!("-max_total_time={seconds}"))
            .arg(corpus)
            .run()?;
    }
    Ok(())
}

fn json_files(folder: &Path) -> Result<Vec<(String, Vec<u8>)>> {
    let mut found = Vec::new();
    for path in files::sources(folder)? {
        let name = path.strip_prefix(folder)?.to_string_lossy();
        if name.ends_with(".json") {
            found.push((name.replace('\\', "/"), files::read(&path)?));
        }
    }
    Ok(found)
}

fn rules_files() -> Result<Vec<Vec<u8>>> {
    let all = json_files(&paths::addon().join("data"))?.into_iter();
    let with_path = |(path, bytes): (String, Vec<u8>)| [(path + "\n").into(), bytes].concat();
    Ok(all.map(with_path).collect())
}

fn scenarios() -> Result<Vec<Vec<u8>>> {
    let all = json_files(&paths::root())?.into_iter();
    let is_scenario = |bytes: &Vec<u8>| {
        serde_json::from_slice::<Value>(bytes).is_ok_and(|file| file["players"].is_array())
    };
    Ok(all.map(|(_, bytes)| bytes).filter(is_scenario).collect())
}

fn read_fixture(name: &str) -> Result<Value> {
    let bytes = files::read(&paths::root().join(FIXTURE_DIRECTORY).join(name))?;
    Ok(serde_json::from_slice(&bytes)?)
}

/// With no hashes, or nearly every change would be refused for that alone.
fn saves() -> Result<Vec<Vec<u8>>> {
    let [mut save, mut replay] = [read_fixture("save.json")?, read_fixture("replay.json")?];
    save["hash"].take();
    replay["hash"].take();
    for step in replay["steps"].as_array_mut().into_iter().flatten() {
        step["hash"].take();
    }
    // Most of a save is its rules, which have a run of their own.
    let mut bare = save.clone();
    bare["rules"] = serde_json::json!({});
    replay["rules"] = serde_json::json!({});
    Ok(Vec::from(
        [save, bare, replay].map(|file| file.to_string().into()),
    ))
}

fn commands() -> Result<Vec<Vec<u8>>> {
    let replay = read_fixture("replay.json")?;
    let steps = replay["steps"].as_array().context("no steps")?;
    let played = steps.chunks(4).map(|steps| {
        let lines = steps.iter().map(|step| format!("{}\n", step["command"]));
        lines.collect::<String>().into()
    });
    let written = files::read(&paths::root().join("rust/fuzz/commands.jsonl"))?;
    let lines = written.split(|&byte| byte == b'\n').map(<[u8]>::to_vec);
    Ok(played.chain(lines).collect())
}

fn load_formulas() -> Result<Vec<Vec<u8>>> {
    let text = files::read(&paths::root().join("rust/fuzz/formulas.txt"))?;
    Ok(text.split(|&byte| byte == b'\n').map(Vec::from).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reader_has_seed_inputs() -> Result<()> {
        for (name, load_seeds) in READERS {
            assert!(!load_seeds()?.is_empty(), "no seeds for `{name}`");
        }
        Ok(())
    }
}
