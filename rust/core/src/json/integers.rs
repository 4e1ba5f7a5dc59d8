//! Converts `3.0` to `3` before deserialization, so that every type accepts it, including tagged
//! enums.

use std::borrow::Cow;
use std::fmt::Write;

use jsonc_parser::tokens::Token;
use serde_json::Value;

use super::jsonc::scan_tokens;

/// The largest magnitude up to which an `f64` represents every integer.
const MAX_EXACT_INTEGER: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

fn to_exact_integer(number: f64) -> Option<i64> {
    let integer = number as i64;
    (number.abs() <= MAX_EXACT_INTEGER && integer as f64 == number).then_some(integer)
}

/// Rewrites each integral float in `text` as an integer, preserving line numbers.
pub(super) fn normalize_integer_literals(text: &str) -> Cow<'_, str> {
    let mut output = String::new();
    let mut copied_end = 0;
    for (token, range) in scan_tokens(text).map_while(Result::ok) {
        if let Token::Number(literal) = token
            && literal
                .bytes()
                .any(|byte| matches!(byte, b'.' | b'e' | b'E'))
            && let Some(integer) = serde_json::from_str(literal)
                .ok()
                .and_then(to_exact_integer)
        {
            output.push_str(&text[copied_end..range.start]);
            // The padding preserves the column numbers in error messages.
            let _ = write!(output, "{integer:<width$}", width = literal.len().min(32));
            copied_end = range.end;
        }
    }
    if output.is_empty() {
        return Cow::Borrowed(text);
    }
    Cow::Owned(output + &text[copied_end..])
}

/// Converts each integral float in `value` to an integer.
pub(crate) fn normalize_integers(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            if let Some(integer) = number.as_f64().and_then(to_exact_integer) {
                *value = integer.into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(normalize_integers),
        Value::Object(fields) => fields.values_mut().for_each(normalize_integers),
        _ => {}
    }
}
