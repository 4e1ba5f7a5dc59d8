//! The tokenizer.

use std::num::IntErrorKind;

use winnow::combinator::{alt, opt};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_till, take_while};

use super::FormulaError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TokenKind {
    /// The magnitude of a literal, at most that of `i64::MIN`.
    Integer(u64),
    Name,
    String,
    /// An operator, a keyword or punctuation.
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// The formula's text from the start of this token.
    pub remainder: &'a str,
}

/// Splits `text` into tokens, of which the last is [`TokenKind::End`].
pub(super) fn tokenize_formula(text: &str) -> Result<Vec<Token<'_>>, FormulaError> {
    let (mut tokens, mut input) = (Vec::new(), text);
    loop {
        input = input.trim_start();
        let remainder = input;
        let Ok(token_text) = take_token_text(&mut input) else {
            tokens.push(Token {
                kind: TokenKind::End,
                text: "",
                remainder,
            });
            return Ok(tokens);
        };
        tokens.push(Token {
            kind: classify_token(token_text)
                .map_err(|message| FormulaError::new(text, remainder, message))?,
            text: token_text,
            remainder,
        });
    }
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Takes the text of one token, valid or not. Fails only at the end of `input`.
fn take_token_text<'a>(input: &mut &'a str) -> Result<&'a str, EmptyError> {
    let number_tail = take_while(0.., (is_word_character, '.'));
    let string = |quote: char| (quote, take_till(0.., quote), opt(quote)).take();
    alt((
        (opt('.'), one_of('0'..='9'), number_tail).take(),
        take_while(1.., is_word_character),
        string('"'),
        string('\''),
        alt(["<=", ">=", "==", "!=", "&&", "||", "**", "//", "<<", ">>"]),
        any.take(),
    ))
    .parse_next(input)
}

fn classify_token(text: &str) -> Result<TokenKind, String> {
    let hint = match text {
        "+" | "-" | "*" | "/" | "%" | "<" | "<=" | ">" | ">=" | "==" | "!=" | "&&" | "||" | "!"
        | "(" | ")" | "," | "." | "and" | "or" | "not" | "if" | "else" => {
            return Ok(TokenKind::Symbol);
        }
        "true" => return Ok(TokenKind::Integer(1)),
        "false" => return Ok(TokenKind::Integer(0)),
        "=" => "; use `==` to compare",
        "**" | "^" => "; write a power as a product, such as `x * x`",
        "//" => "; `/` is integer division",
        "&" => "; use `and`",
        "|" => "; use `or`",
        "<<" | ">>" => "; multiply or divide by a power of 2",
        "?" | ":" => "; write `a if condition else b`",
        _ if text.starts_with(['"', '\'']) => return classify_string(text),
        _ if text.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
            return parse_integer(text).map(TokenKind::Integer);
        }
        _ if text.starts_with(is_word_character) => return Ok(TokenKind::Name),
        _ => return Err(format!("unexpected character {text:?}")),
    };
    Err(format!("operator `{text}` is not supported{hint}"))
}

fn classify_string(text: &str) -> Result<TokenKind, String> {
    let (quote, content) = text.split_at(1);
    if !content.ends_with(quote) {
        Err(format!("string has no closing `{quote}`"))
    } else if content.contains('\\') {
        Err("escape sequences are not supported in strings".into())
    } else {
        Ok(TokenKind::String)
    }
}

fn parse_integer(text: &str) -> Result<u64, String> {
    let literal = text.replace('_', "").to_ascii_lowercase();
    let (digits, radix) = match literal.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (literal.as_str(), 10),
    };
    match u64::from_str_radix(digits, radix) {
        Ok(magnitude) if magnitude <= i64::MIN.unsigned_abs() => Ok(magnitude),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => {
            Err(describe_invalid_number(text, &literal))
        }
        _ => Err(describe_overflow(text)),
    }
}

pub(super) fn describe_overflow(text: &str) -> String {
    format!("integer must be at most {}, got {text}", i64::MAX)
}

/// `literal` is `text` in lowercase, without digit separators.
fn describe_invalid_number(text: &str, literal: &str) -> String {
    // The token of `1e-3` ends before the sign.
    if literal.trim_end_matches('e').parse::<f64>().is_err() {
        return format!("invalid number `{text}`");
    }
    let (whole, fraction) = literal.split_once('.').unwrap_or((literal, ""));
    let fraction = fraction.trim_end_matches('0');
    let hint = match format!("0{whole}{fraction}").parse::<i64>() {
        Ok(numerator) if fraction.is_empty() => format!("write `{numerator}`"),
        Ok(numerator) => {
            let zeros = "0".repeat(fraction.len());
            format!("write `x * {text}` as `x * {numerator} / 1{zeros}`")
        }
        Err(_) => "multiply, then divide, as in `x * 3 / 2`".into(),
    };
    format!("formulas use integers only, got the decimal `{text}`; {hint}")
}
