//! The limits on values, and the validators that commands and loaded saves share.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use super::Gold;

/// The maximum length of the name of a player, city or modifier.
pub const MAX_NAME_CHARS: usize = 200;
pub const MAX_PLAYERS: u32 = 64;
pub(crate) const MAX_TEAM: u32 = 1_000;
pub const MAX_UNITS: u32 = 100_000;
pub(crate) const MAX_CITIES: u32 = 10_000;
pub(crate) const MAX_XP: u32 = 1_000_000;
pub(crate) const MAX_HP: u32 = 10_000;
/// The maximum attack or defense. With the limits on modifiers, it keeps combat within `u128`.
pub(crate) const MAX_BASE_STRENGTH: u32 = 1_000;
/// The maximum number of hit attempts in one fight: rounds x strikes x hits.
pub(crate) const MAX_HIT_ATTEMPTS: i64 = 10_000;
/// The maximum number of values from `roll_min` to `roll_max`.
pub(crate) const MAX_ROLL_COUNT: i64 = 1_000;
/// The maximum gold that can be set or earned. It keeps every sum exact as a JSON number.
pub(crate) const MAX_GOLD: Gold = 1_000_000_000_000;
/// The maximum duration of an ability, and the maximum cooldown.
pub(crate) const MAX_DURATION_TURNS: u32 = 1_000_000;
/// The maximum `movement` and `moves_left`.
pub(crate) const MAX_MOVEMENT: u32 = 100;
/// The maximum `attacks_per_turn` and `attacks_left`.
pub(crate) const MAX_ATTACKS_PER_TURN: u32 = 100;
/// Far enough below `u32::MAX` that a turn plus any duration fits.
pub(crate) const MAX_TURN: u32 = 1_000_000_000;

/// A value that violates its limit.
#[derive(Debug)]
pub(crate) struct LimitError {
    pub field: &'static str,
    pub expected: String,
}

impl Display for LimitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` must be {}", self.field, self.expected)
    }
}

/// Returns `value` if it is in `range`.
pub(crate) fn check_range<T: PartialOrd + Display>(
    field: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, LimitError> {
    if range.contains(&value) {
        return Ok(value);
    }
    let expected = format!("from {} to {}, got {value}", range.start(), range.end());
    Err(LimitError { field, expected })
}

/// Validates the name of a player or city.
pub(crate) fn check_name(name: &str) -> Result<(), LimitError> {
    check_text("name", name, 1)
}

/// Validates a stored name. A format-1 save may have control characters in it.
pub(crate) fn check_name_length(name: &str) -> Result<(), LimitError> {
    check_length("name", name, 1)
}

fn check_length(field: &'static str, text: &str, min_chars: usize) -> Result<(), LimitError> {
    let char_count = text.chars().count();
    if (min_chars..=MAX_NAME_CHARS).contains(&char_count) {
        return Ok(());
    }
    let expected =
        format!("from {min_chars} to {MAX_NAME_CHARS} characters long, got {char_count}");
    Err(LimitError { field, expected })
}

/// Validates the length of `text`, and refuses characters that Godot's `JSON` does not escape.
pub(crate) fn check_text(
    field: &'static str,
    text: &str,
    min_chars: usize,
) -> Result<(), LimitError> {
    check_length(field, text, min_chars)?;
    let is_control =
        |character: char| character.is_ascii_control() && !character.is_ascii_whitespace();
    if !text.contains(is_control) {
        return Ok(());
    }
    let expected = format!("free of control characters, got {text:?}");
    Err(LimitError { field, expected })
}
