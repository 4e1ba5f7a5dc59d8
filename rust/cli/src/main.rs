//! The `spoils` command.

mod files;
mod replay;
mod simulate;
mod validate;

use std::io;
use std::process::ExitCode;

use clap::Parser;

/// Tools for games made with Spoils.
#[derive(Parser)]
#[command(name = "spoils", version)]
enum Tool {
    /// Check a rules folder, and list every problem by file, line and field
    Validate(validate::Args),
    /// Play many AI games of a scenario, and summarise them
    Simulate(simulate::Args),
    /// Play a recording again: print its chronicle and final hash, or where it diverges
    Replay(replay::Args),
}

fn main() -> ExitCode {
    let outcome = match Tool::parse() {
        Tool::Validate(args) => validate::run(&args),
        Tool::Simulate(args) => simulate::run(&args),
        Tool::Replay(args) => replay::run(&args),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A reader such as `head` has seen enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = error.downcast_ref::<io::Error>();
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
