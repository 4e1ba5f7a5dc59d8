//! The error for a script's value that cannot be converted or used.

use std::fmt;

use spoils::Refusal;
use spoils::fleet::FleetError;

pub struct InputError {
    /// The stable error code, for the methods that report one without a `Refusal`.
    pub code: &'static str,
    /// The location within the value, such as `.units[2]`.
    path: String,
    message: String,
}

impl InputError {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            code: "invalid_argument",
            path: String::new(),
            message: message.into(),
        }
    }

    /// Prepends `segment`, such as `.units` or `[2]`, to the path.
    pub(super) fn with_parent(mut self, segment: &str) -> Self {
        self.path.insert_str(0, segment);
        self
    }

    /// Prefixes the error with the name of the argument that caused it.
    pub fn with_argument(self, name: &str) -> Self {
        Self {
            code: self.code,
            ..Self::new(format!("{name}: {self}"))
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.path.strip_prefix('.').unwrap_or(&self.path) {
            "" => formatter.write_str(&self.message),
            path => write!(formatter, "{path}: {}", self.message),
        }
    }
}

impl From<FleetError> for InputError {
    fn from(error: FleetError) -> Self {
        Self {
            code: error.get_code(),
            ..Self::new(error.to_string())
        }
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self::BadCommand {
            cause: error.to_string(),
        }
    }
}
