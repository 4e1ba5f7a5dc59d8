//! Input errors with their source locations.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Deref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Field;

/// One error in an input. It prints as `units/scout.json:4: attack: must be ...`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Problem {
    /// The file name; empty if the input is not a file.
    pub file: String,
    /// The 1-based line number; 0 if there is none.
    pub line: u32,
    /// The path to the field, such as `hills.domains[0]`; empty for the root.
    pub field: String,
    /// The cause.
    pub message: String,
}

impl Problem {
    /// Creates a problem without a location.
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            ..Self::default()
        }
    }

    /// Sets the field path.
    pub(crate) fn with_field(self, field: &Field) -> Self {
        Self {
            field: field.to_string(),
            ..self
        }
    }

    /// Sets the line number.
    pub(crate) fn with_line(self, line: u32) -> Self {
        Self { line, ..self }
    }

    /// Sets the file name.
    pub fn with_file(self, file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            ..self
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_str(), self.line) {
            ("", 0) => {}
            ("", line) => write!(f, "line {line}: ")?,
            (file, 0) => write!(f, "{file}: ")?,
            (file, line) => write!(f, "{file}:{line}: ")?,
        }
        if !self.field.is_empty() {
            write!(f, "{}: ", self.field)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// All errors in an input. It prints one problem per line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// The maximum number of problems listed. One further entry reports that more were omitted.
    pub(crate) const MAX_COUNT: usize = 1000;

    /// Appends the result of `problem`, which is not called once the list is full.
    pub(crate) fn add_problem(&mut self, problem: impl FnOnce() -> Problem) {
        match self.len().cmp(&Self::MAX_COUNT) {
            Ordering::Less => self.0.push(problem()),
            Ordering::Equal => self.0.push(Problem::new(format!(
                "problems after the first {} are omitted",
                Self::MAX_COUNT
            ))),
            Ordering::Greater => {}
        }
    }

    /// Sorts the problems by file and line.
    pub(crate) fn into_sorted(mut self) -> Self {
        let listed_count = self.len().min(Self::MAX_COUNT);
        self.0[..listed_count].sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        self
    }

    pub(super) fn with_file(self, file: &str) -> Self {
        Self(
            self.0
                .into_iter()
                .map(|problem| problem.with_file(file))
                .collect(),
        )
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        problems
            .into_iter()
            .for_each(|problem| self.add_problem(|| problem));
    }
}

impl Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problems {}

/// Returns a [`Problem`] with a `format!` message, unless `$condition` holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::json::Problem::new(format!($($message)*)));
        }
    };
}
pub(crate) use ensure;
