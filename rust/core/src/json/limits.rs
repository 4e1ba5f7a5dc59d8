//! Limits on input, checked before parsing so that they bound its memory.

use jsonc_parser::tokens::Token;
use serde_json::Value;

use super::Problem;
use super::jsonc::scan_tokens;
use super::messages::{describe_scan_error, format_depth_error};

/// The size of the largest file or text that is read: 256 MB.
pub const MAX_BYTES: usize = 256 << 20;

/// The maximum nesting depth, which is `serde_json`'s recursion limit.
pub(super) const MAX_DEPTH: usize = 127;

/// The maximum depth of a value without a schema, such as one in `meta`. It is below `MAX_DEPTH`
/// because a save or replay nests the value further.
pub(super) const MAX_UNTYPED_DEPTH: usize = 32;

/// Returns whether a save can hold `value` as custom data.
pub(crate) fn is_storable(value: &Value) -> bool {
    !is_deeper_than(value, MAX_UNTYPED_DEPTH)
}

/// Refuses a `byte_count` over [`MAX_BYTES`]. Call it before reading a file.
pub fn check_size(byte_count: u64) -> Result<(), Problem> {
    if byte_count > MAX_BYTES as u64 {
        let limit = MAX_BYTES >> 20;
        return Err(Problem::new(format!(
            "is larger than the limit of {limit} MB"
        )));
    }
    Ok(())
}

/// Refuses a `text` with more than `limit` values. Values after a lexical error are not counted,
/// so the parser must reject every such error.
pub(super) fn check_value_count(text: &str, limit: usize) -> Result<(), Problem> {
    let tokens = scan_tokens(text).map_while(Result::ok);
    let mut value_starts = tokens.filter(|(token, _)| precedes_value(token));
    if may_exceed_value_count(text, limit) && value_starts.nth(limit).is_some() {
        return Err(Problem::new(format!(
            "has more than the limit of {limit} values"
        )));
    }
    Ok(())
}

/// Refuses a `text` in which one value at depth 2, such as an element of an array in the root
/// object, contains more than `limit` values.
pub(crate) fn check_nested_value_count(text: &str, limit: usize) -> Result<(), Problem> {
    if !may_exceed_value_count(text, limit) {
        return Ok(());
    }
    let (mut depth, mut value_count) = (0usize, 0);
    for scanned in scan_tokens(text) {
        // serde does not validate the escapes in a string that it skips, and would read on.
        let (token, _) = scanned.map_err(|error| describe_scan_error(&error, text))?;
        match token {
            Token::OpenBracket | Token::OpenBrace => depth += 1,
            Token::CloseBracket | Token::CloseBrace => depth = depth.saturating_sub(1),
            _ => {}
        }
        value_count = if depth > 2 {
            value_count + usize::from(precedes_value(&token))
        } else {
            0
        };
        if depth > MAX_DEPTH {
            return Err(Problem::new(format_depth_error(MAX_DEPTH)));
        }
        if value_count > limit {
            let message = format!("has an element with more than the limit of {limit} values");
            return Err(Problem::new(message));
        }
    }
    Ok(())
}

pub(super) fn is_deeper_than(value: &Value, max_depth: usize) -> bool {
    let is_too_deep = |child| is_deeper_than(child, max_depth - 1);
    match value {
        Value::Array(items) => max_depth == 0 || items.iter().any(is_too_deep),
        Value::Object(fields) => max_depth == 0 || fields.values().any(is_too_deep),
        _ => false,
    }
}

fn precedes_value(token: &Token) -> bool {
    matches!(token, Token::Comma | Token::OpenBracket | Token::OpenBrace)
}

/// Tests an upper bound that includes the bytes inside strings, with a loop that vectorizes.
fn may_exceed_value_count(text: &str, limit: usize) -> bool {
    let count_byte = |&byte: &u8| u8::from((byte == b',') | (byte == b'[') | (byte == b'{'));
    let count_chunk = |chunk: &[u8]| usize::from(chunk.iter().map(count_byte).sum::<u8>());
    text.len() > limit && text.as_bytes().chunks(128).map(count_chunk).sum::<usize>() > limit
}
