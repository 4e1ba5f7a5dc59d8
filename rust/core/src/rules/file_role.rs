//! Classifies the paths in a rules directory.

use std::fmt;

use serde::Serialize;

use super::load::{ABILITIES, BALANCE, COMBAT_MODEL, PERSONALITIES, TERRAIN, UNITS};
use crate::json::find_closest;

/// The suffixes that file managers and editors append to the stem of a backup copy.
const BACKUP_SUFFIXES: [&str; 6] = [" copy", ".bak", ".backup", ".old", ".orig", "~"];

/// A file in a rules directory that was not loaded. It prints as `notes.txt: skipped; ...`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SkippedFile {
    /// The path relative to the rules directory. It ends in `/` for a directory that was skipped
    /// without listing its files.
    pub file: String,
    /// The reason as a stable code.
    pub reason: SkipReason,
    /// The reason as an English message.
    pub message: &'static str,
}

/// The reason why a file in a rules directory is not loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum SkipReason {
    /// The extension is not `.json`.
    NotJson,
    /// A path component starts with `.`, `~` or `#`.
    Hidden,
    /// A path component is named like a backup copy, such as `warrior - Copy`.
    Backup,
    /// The path is none of those that hold rules.
    UnknownPath,
    /// A symbolic link leads to a directory that is visited under another path.
    RepeatedDirectory,
}

impl SkippedFile {
    pub(super) fn new(file: String, reason: SkipReason) -> Self {
        let message = match reason {
            SkipReason::NotJson => "skipped; the extension is not .json",
            SkipReason::Hidden => "skipped; a name that starts with ., ~ or # is hidden",
            SkipReason::Backup => "skipped; the name marks a backup copy",
            SkipReason::UnknownPath => {
                "skipped; rules are read from combat_balance.json, combat_model.json, terrain.json, \
                 units/, abilities/ and ai_personalities/"
            }
            SkipReason::RepeatedDirectory => {
                "skipped; a symbolic link repeats a directory or forms a cycle"
            }
        };
        Self {
            file,
            reason,
            message,
        }
    }
}

impl fmt::Display for SkippedFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.message)
    }
}

pub(super) enum FileRole<'a> {
    /// The file holds all of `category`, or its entry `id`.
    Rules {
        category: &'static str,
        id: Option<&'a str>,
    },
    /// The first path component is a likely typo of `category`. This is an error, because skipping
    /// the file would leave the built-in rules in effect.
    Misnamed { category: &'static str },
}

/// Returns the role of the file at the relative `path`, or the reason to skip it.
pub(super) fn classify_file(path: &str) -> Result<FileRole<'_>, SkipReason> {
    let (directory, file_name) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
    check_not_hidden(file_name)?;
    let (stem, _) = file_name
        .rsplit_once('.')
        .filter(|(_, extension)| extension.eq_ignore_ascii_case("json"))
        .ok_or(SkipReason::NotJson)?;
    check_not_backup(stem)?;
    if directory.is_empty() {
        match_category(stem, [BALANCE, COMBAT_MODEL, TERRAIN], None)
    } else {
        classify_in_directory(directory, Some(stem))
    }
}

/// Returns the reason to skip every file below the relative `directory`, if there is one.
pub(super) fn get_directory_skip_reason(directory: &str) -> Option<SkipReason> {
    classify_in_directory(directory, None).err()
}

fn classify_in_directory<'a>(
    directory: &str,
    id: Option<&'a str>,
) -> Result<FileRole<'a>, SkipReason> {
    let mut components = directory.split(['/', '\\']);
    components.clone().try_for_each(check_not_hidden)?;
    components.clone().try_for_each(check_not_backup)?;
    let top_level_name = components.next().unwrap_or_default();
    match_category(top_level_name, [UNITS, ABILITIES, PERSONALITIES], id)
}

fn match_category<'a, const N: usize>(
    name: &str,
    categories: [&'static str; N],
    id: Option<&'a str>,
) -> Result<FileRole<'a>, SkipReason> {
    let category = find_closest(name, categories).ok_or(SkipReason::UnknownPath)?;
    Ok(if name.eq_ignore_ascii_case(category) {
        FileRole::Rules { category, id }
    } else {
        FileRole::Misnamed { category }
    })
}

/// Rejects dotfiles and the lock files of editors.
fn check_not_hidden(name: &str) -> Result<(), SkipReason> {
    if name.starts_with(['.', '~', '#']) {
        return Err(SkipReason::Hidden);
    }
    Ok(())
}

/// Rejects names such as `warrior.bak`, `warrior (1)` and `warrior - Copy 2`.
fn check_not_backup(name: &str) -> Result<(), SkipReason> {
    let name = name.to_lowercase();
    let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || "() ".contains(c));
    let has_copy_number = name[unnumbered.len()..].contains('(');
    if has_copy_number || BACKUP_SUFFIXES.iter().any(|end| unnumbered.ends_with(end)) {
        return Err(SkipReason::Backup);
    }
    Ok(())
}
