//! Rewrites parser errors without Rust type names, and adds hints for common syntax errors.

use std::borrow::Cow;

use jsonc_parser::errors::ParseError;
use serde_json::Error;
use serde_json::error::Category;

use super::limits::MAX_DEPTH;
use super::{Problem, suggest_closest};

const TRUNCATED_MESSAGE: &str =
    "unexpected end of input; the text is truncated, or lacks a closing bracket or quote";

/// Each suffix of a serde message, and its replacement.
const TYPE_DESCRIPTIONS: &[(&str, &str)] = &[
    ("expected u8", "expected a whole number from 0 to 255"),
    ("expected u16", "expected a whole number from 0 to 65535"),
    (
        "expected u32",
        "expected a whole number from 0 to 4294967295",
    ),
    ("expected u64", "expected a whole number, 0 or more"),
    ("expected usize", "expected a whole number, 0 or more"),
    (
        "expected i32",
        "expected a whole number from -2147483648 to 2147483647",
    ),
    ("expected i64", "expected a whole number"),
    ("expected f64", "expected a number"),
    ("expected a sequence", "expected an array"),
    ("expected a map", "expected an object"),
];

pub(super) fn format_depth_error(max_depth: usize) -> String {
    format!("is nested deeper than the limit of {max_depth} levels")
}

/// Truncates `text` to `max_chars` characters and an ellipsis, for quoting in a message.
pub(super) fn truncate_text(text: &str, max_chars: usize) -> Cow<'_, str> {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// Describes a `serde_json` error in `text`.
pub(super) fn describe_parse_error(error: &Error, text: &str) -> Problem {
    let message = match error.classify() {
        Category::Eof if text.trim().is_empty() => return Problem::new("is empty"),
        Category::Eof => TRUNCATED_MESSAGE.into(),
        // In a skipped value, serde_json reports a truncated number as invalid.
        Category::Syntax if get_cause(error) == "invalid number" && text.ends_with(['.', '-']) => {
            TRUNCATED_MESSAGE.into()
        }
        Category::Data | Category::Io => describe_data_error(error),
        Category::Syntax => describe_syntax_error(error, text),
    };
    Problem::new(message).with_line(error.line() as u32)
}

/// Describes a `jsonc_parser` error in `text`.
pub(super) fn describe_scan_error(error: &ParseError, text: &str) -> Problem {
    let message = if error.range().end >= text.len() {
        TRUNCATED_MESSAGE.into()
    } else {
        let cause = error.kind().to_string().to_lowercase();
        format!("{cause} at column {}", error.column_display())
    };
    Problem::new(message).with_line(error.line_display() as u32)
}

/// Describes well-formed JSON that does not match the target type.
pub(super) fn describe_data_error(error: &Error) -> String {
    let cause = get_cause(error);
    if cause.starts_with("unknown ") {
        let mut quoted_names = cause.split('`').skip(1).step_by(2);
        let name = quoted_names.next().unwrap_or_default();
        let suggestion = suggest_closest(name, quoted_names);
        if !suggestion.is_empty() {
            let noun = if cause.starts_with("unknown field") {
                "field"
            } else {
                "name"
            };
            return format!("unknown {noun} {name:?}{suggestion}");
        }
    }
    let rewritten = TYPE_DESCRIPTIONS.iter().find_map(|(suffix, replacement)| {
        let prefix = cause.strip_suffix(suffix)?;
        Some(format!("{}{replacement}", truncate_text(prefix, 100)))
    });
    rewritten.unwrap_or_else(|| truncate_text(&cause, 1000).into())
}

/// Returns the message of `error` without its position.
fn get_cause(error: &Error) -> String {
    let mut cause = error.to_string();
    if error.line() > 0 {
        cause.truncate(cause.rfind(" at line ").unwrap_or(cause.len()));
    }
    cause
}

fn describe_syntax_error(error: &Error, text: &str) -> String {
    let cause = get_cause(error);
    if cause.starts_with("recursion limit") {
        return format_depth_error(MAX_DEPTH);
    }
    let line = text
        .lines()
        .nth(error.line().saturating_sub(1))
        .unwrap_or("");
    let (before, after) = line.split_at(line.floor_char_boundary(error.column().saturating_sub(1)));
    let hint = match after.chars().next() {
        Some('\0') => "; save the file as UTF-8",
        _ if cause == "trailing comma" => "; remove the comma before this bracket",
        _ if cause.starts_with("control character") => "; is a closing quote missing?",
        _ if cause.starts_with("invalid escape") => "; write a backslash as \\\\",
        Some('/' | '#') => "; comments are // or /* */, and only in rules and scenario files",
        Some('\'' | '‘' | '’' | '“' | '”' | '„') => {
            "; strings need straight double quotes"
        }
        Some('T' | 'F') if cause == "expected value" => {
            "; true and false are lowercase, and strings need double quotes"
        }
        Some('N' | 'I') if cause == "expected value" => {
            "; NaN and Infinity are not allowed, and strings need double quotes"
        }
        Some('"') if cause.starts_with("expected `,`") => "; is a comma missing before this?",
        Some(c) if c.is_ascii_digit() && before.ends_with(',') => {
            "; the decimal separator is a point"
        }
        Some(c) if c.is_whitespace() && !c.is_ascii() => "; this is a non-ASCII space",
        _ => "",
    };
    let column = before.chars().count() + 1;
    format!("{cause} at column {column}{hint}")
}
