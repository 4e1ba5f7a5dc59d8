//! Collects the validation errors of one JSON value.

use std::collections::HashSet;

use schemars::Schema;
use serde_json::Value;

use super::validator::SchemaValidator;
use super::{Field, Problems};

/// The validation errors of one JSON value. It tracks the invalid fields, so that later checks do
/// not report consequences of an earlier error.
#[derive(Debug, Default)]
pub(crate) struct Diagnostics {
    errors: Vec<(Field, String)>,
    invalid_fields: HashSet<Field>,
}

impl Diagnostics {
    /// Validates `value` against `schema`, normalizes its names and numbers for serde, and removes
    /// its invalid fields. Returns whether the remainder can be deserialized.
    pub fn validate(&mut self, schema: &Schema, value: &mut Value) -> bool {
        SchemaValidator::new(schema.as_value(), self).validate_value(schema.as_value(), value)
    }

    /// Records an error, unless `field` or an ancestor is already invalid.
    pub fn add_error(&mut self, field: Field, message: impl FnOnce() -> String) {
        if self.errors.len() <= Problems::MAX_COUNT && self.is_valid(&field) {
            self.errors.push((field.clone(), message()));
            self.suppress_errors(field);
        }
    }

    /// Marks `field` as invalid without an error, because its error is reported elsewhere.
    pub fn suppress_errors(&mut self, field: Field) {
        if self.errors.len() <= Problems::MAX_COUNT {
            self.invalid_fields.insert(field);
        }
    }

    /// Returns whether neither `field` nor an ancestor is invalid.
    pub fn is_valid(&self, field: &Field) -> bool {
        let mut prefixes = (0..=field.0.len()).map(|depth| Field(field.0[..depth].to_vec()));
        self.is_empty() || !prefixes.any(|prefix| self.invalid_fields.contains(&prefix))
    }

    /// Returns whether no field is invalid.
    pub fn is_empty(&self) -> bool {
        self.invalid_fields.is_empty()
    }

    pub fn into_errors(self) -> Vec<(Field, String)> {
        self.errors
    }
}
