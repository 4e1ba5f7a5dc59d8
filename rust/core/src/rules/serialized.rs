//! The JSON text and the digest of a set of rules, each computed once.

use std::fmt;

use once_cell::sync::OnceCell;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::Rules;
use super::added_fields::{remove_format_1_values, visit_parents};
use crate::json::{Problem, Problems};

/// The maximum size of a game's rules as JSON. It keeps every save below the file size limit.
const MAX_JSON_BYTES: usize = 16_000_000;

const META_PATHS: [&[&str]; 6] = [
    &["abilities", "*", "meta"],
    &["units", "*", "weapons", "*", "meta"],
    &["combat_balance", "meta"],
    &["units", "*", "meta"],
    &["terrain", "*", "meta"],
    &["ai_personalities", "*", "meta"],
];

/// Ignored by equality. A clone starts empty, because the cloned rules may be edited.
#[derive(Default)]
pub(super) struct SerializedCache {
    json: OnceCell<Box<RawValue>>,
    digest: OnceCell<u64>,
}

impl Rules {
    /// Returns [`Rules::to_patch`] as JSON text.
    pub(crate) fn get_json(&self) -> &RawValue {
        let serialize = || to_raw_value(&self.to_patch()).expect("a JSON value is serializable");
        self.serialized.json.get_or_init(serialize)
    }

    /// Refuses rules that are too large to be saved.
    pub(crate) fn check_json_size(&self) -> Result<(), Problems> {
        match self.get_json().get().len() {
            ..=MAX_JSON_BYTES => Ok(()),
            byte_count => Err(Problem::new(format!(
                "the rules must be at most {MAX_JSON_BYTES} bytes as JSON, `meta` included, got {byte_count}"
            ))
            .into()),
        }
    }

    /// Returns a digest of every field except `meta` and added fields at their format-1 value.
    pub(crate) fn get_digest(&self) -> u64 {
        *self.serialized.digest.get_or_init(|| {
            let mut patch: Value = self.to_patch().0;
            for path in META_PATHS {
                visit_parents(&mut patch, path, &mut |parent, name| {
                    parent.remove(name);
                });
            }
            remove_format_1_values(&mut patch);
            patch.sort_all_objects();
            crate::types::compute_digest(&patch)
        })
    }
}

impl Clone for SerializedCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for SerializedCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for SerializedCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
