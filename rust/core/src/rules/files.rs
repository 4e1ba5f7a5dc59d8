//! Merges rules files into one patch, and maps each error back to its file and line.

use std::collections::HashMap;

use serde_json::json;

use super::Rules;
use super::file_role::{FileRole, classify_file};
use super::load::{ABILITIES, BALANCE, COMBAT_MODEL, PERSONALITIES, TERRAIN, UNITS, build_rules};
use crate::json::{Diagnostics, Document, Field, Problem, Problems};

impl Rules {
    /// Loads files from memory over the built-in rules. Each is a path relative to a rules
    /// directory and its bytes. A path that [`Rules::from_directory`] would skip is ignored.
    pub fn from_files<P: AsRef<str>, B: AsRef<[u8]>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Result<Self, Problems> {
        let files = files.into_iter().map(|(path, bytes)| (path, || Ok(bytes)));
        parse_files(Some(&Self::built_in()), files, Problems::default())
    }
}

/// Applies `files` to `base`. Each is a relative path and a function that reads it. `problems`
/// holds those that were found while listing the files.
pub(super) fn parse_files<B: AsRef<[u8]>>(
    base: Option<&Rules>,
    files: impl IntoIterator<Item = (impl AsRef<str>, impl FnOnce() -> Result<B, Problem>)>,
    mut problems: Problems,
) -> Result<Rules, Problems> {
    let mut patch = json!({});
    let mut diagnostics = Diagnostics::default();
    let mut documents = Vec::new();
    let mut paths_by_id = HashMap::new();
    for (path, read_file) in files {
        let path = path.as_ref();
        let mut add_error =
            |message| problems.add_problem(|| Problem::new(message).with_file(path));
        let (category, id) = match classify_file(path) {
            Ok(FileRole::Rules { category, id }) => (category, id),
            Ok(FileRole::Misnamed { category }) => {
                add_error(format!(
                    "unknown file or directory name; did you mean {category:?}?"
                ));
                continue;
            }
            Err(_) => continue,
        };
        let key = (category, id.map(str::to_lowercase));
        if let Some(other_path) = paths_by_id.insert(key, path.to_owned()) {
            add_error(match id {
                Some(id) => format!("duplicate id {id:?}; it is also defined in {other_path}"),
                None => format!("duplicate file; {category} is also defined in {other_path}"),
            });
            continue;
        }
        let field = match id {
            Some(id) => Field::new(category).with_key(id),
            None => Field::new(category),
        };
        let document = read_file()
            .map_err(Problems::from)
            .and_then(|bytes| Document::from_bytes(path, bytes.as_ref()));
        match document {
            Ok(mut document) => {
                let content = document.take_value();
                if content.is_null() {
                    diagnostics.add_error(field.clone(), || "must be an object, not null".into());
                }
                match id {
                    Some(id) => patch[category][id] = content,
                    None => patch[category] = content,
                }
                problems.extend(document.find_duplicate_keys().0);
                documents.push((field, document));
            }
            Err(file_problems) => {
                diagnostics.suppress_errors(field);
                problems.extend(file_problems.0);
            }
        }
    }
    if documents.is_empty() && problems.is_empty() {
        let message = format!(
            "the directory has no rules file; expected {BALANCE}.json, {COMBAT_MODEL}.json, \
             {TERRAIN}.json, {UNITS}/ID.json, {ABILITIES}/ID.json or {PERSONALITIES}/ID.json"
        );
        return Err(Problem::new(message).into());
    }

    let rules = build_rules(base, patch, &mut diagnostics);
    for (field, message) in diagnostics.into_errors() {
        let source = documents
            .iter()
            .find_map(|(prefix, document)| Some((document, field.strip_prefix(prefix)?)));
        problems.add_problem(|| match source {
            Some((document, relative_field)) => document.problem(&relative_field, message),
            None => Problem::new(message).with_field(&field),
        });
    }
    rules
        .filter(|_| problems.is_empty())
        .ok_or_else(|| problems.into_sorted())
}
