//! Formulas: a subset of GDScript's integer expressions.
//!
//! Booleans are 1 and 0. Evaluation is total: arithmetic saturates at the limits of `i64`, and
//! division or remainder by zero gives 0.

mod builder;
mod condition;
mod instruction;
mod parser;
#[cfg(test)]
mod tests;
mod tokens;

use builder::FormulaBuilder;
pub(crate) use condition::{Condition, Operand, Relation};
use instruction::{Instruction, execute_instructions};

/// The maximum length of a formula's text, in characters.
pub const MAX_FORMULA_LENGTH: usize = 4_000;

/// The maximum nesting of parentheses, calls, prefix operators and conditional expressions.
pub const MAX_FORMULA_DEPTH: usize = 64;

/// A compiled formula whose variables have type `V`.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula<V>(Program<V>);

#[derive(Clone, Debug, PartialEq)]
enum Program<V> {
    Constant(i64),
    /// In postfix order, with at least one variable.
    Instructions(Box<[Instruction<V>]>),
}

/// A dotted name: `unit.terrain.has_tag("x")` has the `path` `["unit", "terrain", "has_tag"]` and
/// the `argument` `"x"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference<'a> {
    pub path: Vec<&'a str>,
    pub argument: Option<&'a str>,
}

/// The reason that a text is not a formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message} at column {column}")]
pub struct FormulaError {
    /// 1-based, in characters of the formula's text.
    pub column: usize,
    pub message: String,
}

impl FormulaError {
    /// Returns an error at the position where `remainder`, a suffix of `text`, starts.
    fn new(text: &str, remainder: &str, message: String) -> Self {
        let column = text[..text.len() - remainder.len()].chars().count() + 1;
        Self { column, message }
    }
}

/// The replacement for a variable in [`Formula::bind_variables`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding<W> {
    Constant(i64),
    Variable(W),
}

impl<V> Formula<V> {
    /// Parses `text` and folds its constants. `resolve` is called for every name, in text order;
    /// its `Err(message)` becomes an error at the name's column.
    pub fn compile(
        text: &str,
        mut resolve: impl FnMut(&Reference) -> Result<V, String>,
    ) -> Result<Self, FormulaError> {
        let mut builder = FormulaBuilder::new();
        for instruction in parser::parse_formula(text)? {
            match instruction {
                Instruction::Variable((reference, remainder)) => builder.push_variable(
                    resolve(&reference)
                        .map_err(|message| FormulaError::new(text, remainder, message))?,
                ),
                Instruction::Operation(operation) => builder.push_operation(operation),
            }
        }
        Ok(builder.build_formula())
    }

    pub fn from_constant(value: i64) -> Self {
        Self(Program::Constant(value))
    }

    /// Returns the value of a formula that has no variables.
    pub fn get_constant(&self) -> Option<i64> {
        match self.0 {
            Program::Constant(value) => Some(value),
            Program::Instructions(_) => None,
        }
    }

    /// Calls `get_value` once for each item of [`Self::iter_variables`], whichever branch applies.
    #[inline]
    pub fn evaluate(&self, get_value: impl Fn(&V) -> i64) -> i64 {
        match &self.0 {
            Program::Constant(value) => *value,
            Program::Instructions(instructions) => execute_instructions(instructions, get_value),
        }
    }

    /// Returns each occurrence of a variable that remains after constant folding.
    pub fn iter_variables(&self) -> impl Iterator<Item = &V> {
        self.get_instructions()
            .iter()
            .filter_map(|instruction| match instruction {
                Instruction::Variable(variable) => Some(variable),
                Instruction::Operation(_) => None,
            })
    }

    /// Replaces each variable with the result of `bind`, and folds constants.
    pub fn bind_variables<W>(&self, mut bind: impl FnMut(&V) -> Binding<W>) -> Formula<W> {
        if let Some(value) = self.get_constant() {
            return Formula::from_constant(value);
        }
        let mut builder = FormulaBuilder::new();
        for instruction in self.get_instructions() {
            match instruction {
                Instruction::Variable(variable) => match bind(variable) {
                    Binding::Constant(value) => builder.push_constant(value),
                    Binding::Variable(variable) => builder.push_variable(variable),
                },
                Instruction::Operation(operation) => builder.push_operation(*operation),
            }
        }
        builder.build_formula()
    }

    /// Returns the number of instructions that one evaluation executes.
    pub fn get_instruction_count(&self) -> usize {
        self.get_instructions().len()
    }

    fn get_instructions(&self) -> &[Instruction<V>] {
        match &self.0 {
            Program::Constant(_) => &[],
            Program::Instructions(instructions) => instructions,
        }
    }
}
