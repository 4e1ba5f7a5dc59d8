//! A hand-written JSON file.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::jsonc::to_standard_json;
use super::limits::{check_size, check_value_count};
use super::messages::{describe_parse_error, describe_scan_error};
use super::source_map::SourceMap;
use super::{Diagnostics, Field, Problem, Problems};

/// A hand-written JSON file, which may have comments and trailing commas. It is validated against
/// the [`JsonSchema`] of the type that it is read as, including ranges. Field and variant names
/// are case-insensitive, and an unknown field other than `$schema` is an error.
///
/// ```
/// use spoils::json::{Document, Field};
/// use spoils::rules::Terrain;
///
/// let text = "{\n \"move_cost\": 0, // free\n \"nmae\": \"Bog\",\n}";
/// let document = Document::parse("bog.json", text)?;
/// assert_eq!(
///     document.read::<Terrain>().unwrap_err().to_string(),
///     "bog.json:2: move_cost: must be a whole number from 1 to 100, not 0\n\
///      bog.json:3: nmae: unknown field; did you mean \"name\"?"
/// );
///
/// // A custom check gets its line number in the same way.
/// assert_eq!(document.problem(&Field::new("move_cost"), "is too cheap").line, 2);
/// # Ok::<(), spoils::json::Problems>(())
/// ```
#[derive(Debug)]
pub struct Document {
    file: String,
    value: Value,
    source_map: SourceMap,
}

impl Document {
    /// The maximum number of values in a document, which bounds its memory.
    const MAX_VALUE_COUNT: usize = 3_000_000;

    /// Decodes and parses `bytes`. `file` is only the name used in problems.
    pub fn from_bytes(file: &str, bytes: &[u8]) -> Result<Self, Problems> {
        let text = super::decode_text(bytes).map_err(|problem| problem.with_file(file))?;
        Self::parse(file, &text)
    }

    /// Parses `text`. `file` is only the name used in problems.
    pub fn parse(file: &str, text: &str) -> Result<Self, Problems> {
        let (value, source_map) = parse_text(text).map_err(|problem| problem.with_file(file))?;
        Ok(Self {
            file: file.into(),
            value,
            source_map,
        })
    }

    /// Deserializes the document as a `T`, or returns every validation error.
    pub fn read<T: DeserializeOwned + JsonSchema>(&self) -> Result<T, Problems> {
        let mut diagnostics = Diagnostics::default();
        let mut value = self.value.clone();
        diagnostics.validate(&schemars::schema_for!(T), &mut value);
        let mut problems = self.find_duplicate_keys();
        for (field, message) in diagnostics.into_errors() {
            problems.add_problem(|| self.problem(&field, message));
        }
        if !problems.is_empty() {
            return Err(problems.into_sorted());
        }
        super::deserialize_with_path(&value)
            .map_err(|(field, message)| self.problem(&field, message).into())
    }

    /// Creates a problem with this document's file name and the line of `field`.
    pub fn problem(&self, field: &Field, message: impl Into<String>) -> Problem {
        Problem::new(message)
            .with_file(&self.file)
            .with_line(self.source_map.find_line(field))
            .with_field(field)
    }

    /// Returns a problem for each duplicate key. The value holds the last occurrence.
    pub(crate) fn find_duplicate_keys(&self) -> Problems {
        self.source_map.find_duplicate_keys().with_file(&self.file)
    }

    /// Moves the value out, for validation as part of a larger value.
    pub(crate) fn take_value(&mut self) -> Value {
        self.value.take()
    }
}

fn parse_text(text: &str) -> Result<(Value, SourceMap), Problem> {
    check_size(text.len() as u64)?;
    check_value_count(text, Document::MAX_VALUE_COUNT)?;
    let standard_text = to_standard_json(super::strip_byte_order_mark(text));
    let value = serde_json::from_str(&standard_text)
        .map_err(|error| describe_parse_error(&error, &standard_text))?;
    let source_map =
        SourceMap::new(standard_text).map_err(|error| describe_scan_error(&error, text))?;
    Ok((value, source_map))
}
