//! Traverses a rules directory on any file system.

use std::collections::{HashSet, VecDeque};
use std::path::PathBuf;

use super::file_role::{classify_file, get_directory_skip_reason};
use super::files::parse_files;
use super::{Rules, SkipReason, SkippedFile};
use crate::json::{Problem, Problems};

/// After this many entries in directories that hold no rules, the remaining such directories are
/// reported without being listed. It bounds the cost of keeping rules at the root of a project.
const MAX_UNRELATED_ENTRY_COUNT: usize = 1000;

/// Read access to a rules directory. Paths are relative to it, with `/` as the separator.
pub trait RulesDirectory {
    /// Lists the directory at `path`, including hidden entries. `path` is empty for the root.
    fn list_directory(&self, path: &str) -> Result<DirectoryListing, Problem>;

    /// Returns the bytes of the file at `path`.
    fn read_file(&self, path: &str) -> Result<Vec<u8>, Problem>;
}

/// The entries of one directory, in any order. A symbolic link counts as its target.
#[derive(Debug, Default)]
pub struct DirectoryListing {
    /// The directory's path with symbolic links resolved; `None` in an archive, which has none.
    pub canonical_path: Option<PathBuf>,
    /// The names of its files.
    pub file_names: Vec<String>,
    /// The names of its subdirectories.
    pub directory_names: Vec<String>,
}

/// The result of [`Rules::from_directory`].
#[derive(Debug)]
pub struct LoadedRules {
    /// The rules, or every problem in them.
    pub rules: Result<Rules, Problems>,
    /// The files that were not loaded, sorted by path.
    pub skipped_files: Vec<SkippedFile>,
}

impl Rules {
    /// Loads `directory` over the built-in rules. `units/` and `ai_personalities/` may have
    /// subdirectories at any depth; the id of an entry is its file stem.
    pub fn from_directory(directory: &impl RulesDirectory) -> LoadedRules {
        let mut traversal = Traversal::default();
        match directory.list_directory("") {
            Ok(root) => traversal.visit_tree(directory, root),
            Err(problem) => traversal.problems = problem.into(),
        }
        traversal.rule_paths.sort();
        traversal.skipped_files.sort_by(|a, b| a.file.cmp(&b.file));
        let rules = parse_files(
            Some(&Self::built_in()),
            traversal
                .rule_paths
                .iter()
                .map(|path| (path, || directory.read_file(path))),
            traversal.problems,
        );
        LoadedRules {
            rules,
            skipped_files: traversal.skipped_files,
        }
    }
}

/// The state of a breadth-first traversal.
#[derive(Default)]
struct Traversal {
    pending_directories: VecDeque<String>,
    rule_paths: Vec<String>,
    skipped_files: Vec<SkippedFile>,
    problems: Problems,
}

impl Traversal {
    fn visit_tree(&mut self, directory: &impl RulesDirectory, root: DirectoryListing) {
        let root_path = root.canonical_path.clone().unwrap_or_default();
        // The key includes the top-level name, because `units` may link to a sibling directory.
        let mut visited = HashSet::new();
        let mut unrelated_entry_count = 0;
        self.add_entries("", root);
        while let Some(path) = self.pending_directories.pop_front() {
            let skip_reason = get_directory_skip_reason(&path);
            if let Some(reason) = skip_reason
                && (reason == SkipReason::Hidden
                    || unrelated_entry_count >= MAX_UNRELATED_ENTRY_COUNT)
            {
                self.skip_directory(&path, reason);
                continue;
            }
            let listing = match directory.list_directory(&path) {
                Ok(listing) => listing,
                Err(problem) => {
                    match skip_reason {
                        Some(reason) => self.skip_directory(&path, reason),
                        None => self.problems.add_problem(|| problem),
                    }
                    continue;
                }
            };
            let top_level_name = path.split('/').next().unwrap_or_default();
            if let Some(canonical_path) = &listing.canonical_path
                && (root_path.starts_with(canonical_path)
                    || !visited.insert((top_level_name.to_owned(), canonical_path.clone())))
            {
                self.skip_directory(&path, SkipReason::RepeatedDirectory);
                continue;
            }
            if skip_reason.is_some() {
                unrelated_entry_count += listing.file_names.len() + listing.directory_names.len();
            }
            self.add_entries(&format!("{path}/"), listing);
        }
    }

    fn add_entries(&mut self, prefix: &str, mut listing: DirectoryListing) {
        for name in listing.file_names {
            let path = format!("{prefix}{name}");
            match classify_file(&path) {
                Ok(_) => self.rule_paths.push(path),
                Err(reason) => self.skipped_files.push(SkippedFile::new(path, reason)),
            }
        }
        listing.directory_names.sort();
        let paths = listing
            .directory_names
            .iter()
            .map(|name| format!("{prefix}{name}"));
        self.pending_directories.extend(paths);
    }

    fn skip_directory(&mut self, path: &str, reason: SkipReason) {
        self.skipped_files
            .push(SkippedFile::new(format!("{path}/"), reason));
    }
}
