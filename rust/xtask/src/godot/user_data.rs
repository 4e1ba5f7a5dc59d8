//! Redirects Godot's `user://`, so that automated runs never touch the developer's own saves.

use std::env::consts::OS;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::{files, paths};

/// Names the isolated directory. `user_data_guard.gd` checks that `user://` is inside it.
pub const GUARD_VARIABLE: &str = "SPOILS_TEST_DATA_DIRECTORY";

/// Gives `command` and its child processes an empty `user://` under `target/test-data/{name}`.
pub fn isolate_user_data(command: &mut Command, name: &str) -> Result<()> {
    isolate_user_data_in(command, &paths::output("test-data").join(name))
}

/// Empties `directory`, and puts the `user://` of `command` and its child processes inside it.
pub fn isolate_user_data_in(command: &mut Command, directory: &Path) -> Result<()> {
    command.envs([get_data_variable(OS), GUARD_VARIABLE].map(|name| (name, directory)));
    files::clear(directory)
}

/// Returns the environment variable from which Godot derives `user://` on `operating_system`.
/// `HOME` is changed only where it must be, since X11 authorization and tool caches depend on it.
fn get_data_variable(operating_system: &str) -> &'static str {
    match operating_system {
        "macos" => "HOME",
        "windows" => "APPDATA",
        _ => "XDG_DATA_HOME",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_variable_matches_the_operating_system() {
        assert_eq!(
            ["linux", "macos", "windows"].map(get_data_variable),
            ["XDG_DATA_HOME", "HOME", "APPDATA"]
        );
    }
}
