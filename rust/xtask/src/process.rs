//! Running other programs.

use std::env;
use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};

use anyhow::{Context, Result, ensure};

use crate::paths;

/// Tells the user what is about to take their time.
pub fn step(what: &str) {
    eprintln!("==> {what}");
}

/// A command that runs in the checkout.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(paths::root());
    command
}

pub fn cargo(args: &[&str]) -> Command {
    let mut cargo = command(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(args);
    cargo
}

pub trait Run {
    /// Runs on the user's terminal, and fails if the program does.
    fn run(&mut self) -> Result<()>;
    /// Like `run`, but returns what the program printed.
    fn read_bytes(&mut self) -> Result<Vec<u8>>;
    /// Like `read_bytes`, for text.
    fn read(&mut self) -> Result<String> {
        Ok(String::from_utf8(self.read_bytes()?)?)
    }
    /// Hands over each line of both output streams, in the order they were written.
    fn each_line(self, on_line: impl FnMut(&str)) -> Result<ExitStatus>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| cannot_start(self))?;
        succeeded(self, status)
    }

    fn read_bytes(&mut self) -> Result<Vec<u8>> {
        let output = self.stderr(Stdio::inherit()).output();
        let output = output.with_context(|| cannot_start(self))?;
        succeeded(self, output.status)?;
        Ok(output.stdout)
    }

    fn each_line(mut self, mut on_line: impl FnMut(&str)) -> Result<ExitStatus> {
        let (reader, writer) = io::pipe()?;
        let child = self.stdout(writer.try_clone()?).stderr(writer).spawn();
        let mut child = child.with_context(|| cannot_start(&self))?;
        // The command holds the pipe open, so reading would never end.
        drop(self);
        for line in BufReader::new(reader).split(b'\n') {
            on_line(String::from_utf8_lossy(&line?).trim_end());
        }
        Ok(child.wait()?)
    }
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

fn succeeded(command: &Command, status: ExitStatus) -> Result<()> {
    let program = command.get_program().display();
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}
