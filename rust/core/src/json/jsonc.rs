//! Reduces JSON with comments and trailing commas to standard JSON.
//!
//! `serde_json` then decides what is valid, so every reader has the same strictness and messages.

use std::iter;
use std::ops::Range;

use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

/// Returns each token of `text` with its byte range. Callers must stop at the first error.
pub(super) fn scan_tokens(
    text: &str,
) -> impl Iterator<Item = Result<(Token<'_>, Range<usize>), ParseError>> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    iter::from_fn(move || {
        let token = scanner.scan().transpose()?;
        Some(token.map(|token| (token, scanner.token_start()..scanner.token_end())))
    })
}

/// Replaces comments and trailing commas with spaces, preserving every line and column number.
/// Text after a lexical error is unchanged.
pub(super) fn to_standard_json(text: &str) -> String {
    let mut output = String::with_capacity(text.len());
    let mut copied_end = 0;
    let mut follows_value = false;
    // The offset in `output` of the previous token, if it is a comma that follows a value.
    let mut comma_offset = None;
    for (token, range) in scan_tokens(text).map_while(Result::ok) {
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => {
                output.push_str(&text[copied_end..range.start]);
                copied_end = range.end;
                output.extend(text[range].chars().map(|c| if c == '\n' { c } else { ' ' }));
                continue;
            }
            Token::Comma if follows_value => {
                output.push_str(&text[copied_end..range.end]);
                copied_end = range.end;
                comma_offset = Some(output.len() - 1);
            }
            Token::CloseBrace | Token::CloseBracket => {
                if let Some(offset) = comma_offset.take() {
                    output.replace_range(offset..=offset, " ");
                }
            }
            _ => comma_offset = None,
        }
        follows_value = !matches!(
            token,
            Token::OpenBrace | Token::OpenBracket | Token::Comma | Token::Colon
        );
    }
    output + &text[copied_end..]
}
