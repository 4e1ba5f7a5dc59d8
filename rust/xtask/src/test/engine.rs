//! Drives the in-engine runner, and judges what it cannot see: what Godot logs before the runner
//! starts, and the leaks it reports after the runner has gone.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::godot::user_data::isolate_user_data;
use crate::godot::{Godot, log};
use crate::process::Run;
use crate::{launch, paths, tools};

pub const RUNNER: [&str; 3] = ["--script", "res://tests/runner/run.gd", "--"];

pub fn headless(filter: &str) -> Result<()> {
    launch::with_project(|godot| {
        let mut command = godot.on(&paths::project());
        command.arg("--headless");
        run(command, "headless", filter)
    })
}

/// Godot only reports an unused variable, a shadowed name and the like under its debugger.
pub fn script_warnings() -> Result<()> {
    launch::with_project(|godot| {
        let mut command = godot.on(&paths::project());
        command.args(["--headless", "--debug", "--ignore-error-breaks"]);
        run(command, "headless", "test_every_script_and_scene_loads")
    })
}

pub fn windowed(filter: &str) -> Result<()> {
    launch::with_project(|godot| run(in_window(godot)?, "window", filter))
}

/// Godot on the project in a real window: on Linux a virtual display's, where the tests' mouse and
/// keys disturb nobody, else on the display at hand.
pub fn in_window(godot: &Godot) -> Result<Command> {
    let mut command = godot.on(&paths::project());
    command.args(["--audio-driver", "Dummy"]);
    if !cfg!(target_os = "linux") {
        return Ok(command);
    }
    tools::system("xdotool", &["xdotool"])?;
    command.args(["--display-driver", "x11"]);
    if launch::has_display() && which::which("xvfb-run").is_err() {
        return Ok(command);
    }
    let mut xvfb = Command::new(tools::system("xvfb-run", &["xvfb", "xauth"])?);
    xvfb.args(["--auto-servernum", "--server-args=-screen 0 1920x1080x24"])
        .arg(command.get_program())
        .args(command.get_args());
    Ok(xvfb)
}

fn run(godot: Command, suite: &str, filter: &str) -> Result<()> {
    judge(runner(godot, suite, filter)?, |line| println!("{line}"))
}

/// `godot` as the runner of one suite, with an empty `user://`.
pub fn runner(mut godot: Command, suite: &str, filter: &str) -> Result<Command> {
    isolate_user_data(&mut godot, suite)?;
    godot
        .args(RUNNER)
        .args([format!("--suite={suite}"), format!("--filter={filter}")]);
    Ok(godot)
}

/// Runs the runner and shows its report, which always closes with `N passed, N failed`.
pub fn judge(runner: Command, mut show: impl FnMut(&str)) -> Result<()> {
    let mut report = Report::default();
    let status = runner.each_line(|line| {
        if report.read(line) {
            show(line);
        }
    })?;
    if report.stray_problem {
        report.failed += 1;
        show("FAIL Godot logged a problem or a leak outside the tests; a filter narrows it down");
    }
    if !report.closed || (!status.success() && report.failed == 0) {
        report.failed += 1;
        show(&format!("FAIL Godot did not finish cleanly ({status})"));
    }
    let Report { passed, failed, .. } = report;
    show(&format!("{passed} passed, {failed} failed"));
    ensure!(failed == 0, "the in-engine tests failed");
    Ok(())
}

#[derive(Default)]
struct Report {
    passed: u32,
    failed: u32,
    opened: bool,
    closed: bool,
    stray_problem: bool,
    hiding_problem: bool,
}

impl Report {
    /// Returns whether to show the line. Between its first and last lines the runner repeats each
    /// problem that no test expected, so Godot's own copy would only be noise.
    fn read(&mut self, line: &str) -> bool {
        if log::is_problem(line) {
            self.hiding_problem = self.opened && !self.closed;
            self.stray_problem |= !self.hiding_problem;
        } else if !line.starts_with(char::is_whitespace) {
            self.hiding_problem = false;
        }
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["Running", "tests"] => self.opened = true,
            ["PASS", ..] => self.passed += 1,
            ["FAIL", ..] => self.failed += 1,
            [_, "passed,", _, "failed"] => {
                self.closed = true;
                return false;
            }
            _ => {}
        }
        !self.hiding_problem
    }
}
