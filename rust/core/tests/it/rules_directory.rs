//! Traversal and file classification of a rules directory.

use std::collections::{BTreeMap, BTreeSet};

use spoils::Rules;
use spoils::json::Problem;
use spoils::rules::{DirectoryListing, LoadedRules, RulesDirectory, SkipReason};

const UNIT: &str = r#"{"attack": 4, "defense": 3}"#;

/// File contents by path. An entry whose name starts with `locked` is unreadable.
struct MemoryDirectory(BTreeMap<String, &'static str>);

fn check_readable(path: &str) -> Result<(), Problem> {
    if path.rsplit('/').next().unwrap().starts_with("locked") {
        return Err(Problem::new("permission denied").with_file(path));
    }
    Ok(())
}

impl RulesDirectory for MemoryDirectory {
    fn list_directory(&self, path: &str) -> Result<DirectoryListing, Problem> {
        check_readable(path)?;
        let prefix = format!("{path}/");
        let prefix = prefix.trim_start_matches('/');
        let mut listing = DirectoryListing::default();
        let mut directory_names = BTreeSet::new();
        for relative_path in self.0.keys().filter_map(|file| file.strip_prefix(prefix)) {
            match relative_path.split_once('/') {
                Some((name, _)) => directory_names.extend([name.to_owned()]),
                None => listing.file_names.push(relative_path.into()),
            }
        }
        listing.directory_names.extend(directory_names);
        Ok(listing)
    }

    fn read_file(&self, path: &str) -> Result<Vec<u8>, Problem> {
        check_readable(path)?;
        Ok(self.0[path].into())
    }
}

pub fn load_files(
    files: impl IntoIterator<Item = (impl Into<String>, &'static str)>,
) -> LoadedRules {
    let files = files.into_iter().map(|(path, text)| (path.into(), text));
    Rules::from_directory(&MemoryDirectory(files.collect()))
}

fn get_error(files: &[(&str, &'static str)]) -> String {
    load_files(files.iter().copied())
        .rules
        .unwrap_err()
        .to_string()
}

fn get_skip_reasons(loaded: &LoadedRules) -> Vec<(&str, SkipReason)> {
    let skipped_files = loaded.skipped_files.iter();
    skipped_files
        .map(|skipped| (skipped.file.as_str(), skipped.reason))
        .collect()
}

#[test]
fn subdirectories_are_read_and_the_id_is_the_file_stem() {
    let deep_path = format!("units/{}mole.json", "down/".repeat(100));
    let loaded = load_files([
        ("units/scout (elite).json", UNIT),
        ("units/land/warrior.json", UNIT),
        (deep_path.as_str(), UNIT),
        ("ai_personalities/hard/khan.json", "{}"),
    ]);
    assert_eq!(loaded.skipped_files, []);
    let rules = loaded.rules.unwrap();
    assert_eq!(rules.units.get_ids(), ["mole", "scout (elite)", "warrior"]);
    assert_eq!(rules.personalities.get_ids(), ["khan"]);
}

#[test]
fn errors_in_subdirectories_have_the_relative_path() {
    assert_eq!(
        get_error(&[("units/land/ogre.json", "{\"attack\": 1,\n\"defense\": -1}")]),
        "units/land/ogre.json:2: defense: must be a whole number from 0 to 1000, not -1"
    );
    assert_eq!(
        get_error(&[("unit/land/ogre.json", UNIT)]),
        "unit/land/ogre.json: unknown file or directory name; did you mean \"units\"?"
    );
}

#[test]
fn duplicate_definition_error_names_both_files() {
    assert_eq!(
        get_error(&[
            ("units/land/scout.json", UNIT),
            ("units/sea/scout.json", UNIT)
        ]),
        "units/sea/scout.json: duplicate id \"scout\"; it is also defined in units/land/scout.json"
    );
    assert_eq!(
        get_error(&[("units/Scout.json", UNIT), ("units/scout.json", UNIT)]),
        "units/scout.json: duplicate id \"scout\"; it is also defined in units/Scout.json"
    );
    assert_eq!(
        get_error(&[("terrain.json", "{}"), ("Terrain.json", "{}")]),
        "terrain.json: duplicate file; terrain is also defined in Terrain.json"
    );
}

#[test]
fn every_skipped_file_is_listed_with_its_reason() {
    let expected = [
        ("notes.json", SkipReason::UnknownPath),
        ("scenarios/duels/duel.json", SkipReason::UnknownPath),
        ("terrain - Copy.json", SkipReason::Backup),
        ("units.old/scout.json", SkipReason::Backup),
        ("units/._scout.json", SkipReason::Hidden),
        ("units/README", SkipReason::NotJson),
        ("units/land - Copy/scout.json", SkipReason::Backup),
        ("units/scout (1).json", SkipReason::Backup),
        ("units/scout - Copy.json", SkipReason::Backup),
        ("units/scout copy 2.json", SkipReason::Backup),
        ("units/scout.bak.json", SkipReason::Backup),
        ("units/scout.json.bak", SkipReason::NotJson),
        ("units/scout.json.import", SkipReason::NotJson),
        ("units/scout.json.uid", SkipReason::NotJson),
        ("units/scout.json~", SkipReason::NotJson),
    ];
    let skipped = expected.map(|(path, _)| (path, "not JSON"));
    let loaded = load_files(skipped.into_iter().chain([("units/scout.json", UNIT)]));
    assert_eq!(get_skip_reasons(&loaded), expected);
    assert_eq!(loaded.rules.unwrap().units.get_ids(), ["scout"]);

    let failed = load_files(skipped);
    assert_eq!(get_skip_reasons(&failed), expected);
    assert!(
        failed.rules.unwrap_err()[0]
            .message
            .starts_with("the directory has no rules file")
    );
}

#[test]
fn hidden_or_unreadable_unrelated_directory_is_one_skipped_entry() {
    let loaded =
        load_files([".git/a", ".git/b", "locked/a", "units/a.json"].map(|path| (path, UNIT)));
    assert_eq!(
        get_skip_reasons(&loaded),
        [
            (".git/", SkipReason::Hidden),
            ("locked/", SkipReason::UnknownPath)
        ]
    );
    assert!(loaded.rules.is_ok());
}

#[test]
fn unreadable_rules_are_reported_with_the_other_errors() {
    let files = [
        ("terrain.json", ""),
        ("units/locked/a.json", UNIT),
        ("units/locked.json", UNIT),
    ];
    assert_eq!(
        get_error(&files),
        "terrain.json: is empty\n\
         units/locked: permission denied\n\
         units/locked.json: permission denied"
    );
}

#[test]
fn large_unrelated_tree_is_not_listed_in_full_and_rules_still_load() {
    let images = (0..1000).map(|index| format!("art/{index}.png"));
    let others = ["music/theme.ogg", "units/land/scout.json"].map(String::from);
    let loaded = load_files(images.chain(others).map(|path| (path, UNIT)));
    assert_eq!(
        get_skip_reasons(&loaded)[1000..],
        [("music/", SkipReason::UnknownPath)]
    );
    assert_eq!(loaded.rules.unwrap().units.get_ids(), ["scout"]);
}
