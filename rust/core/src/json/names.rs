//! Compares field and variant names, ignoring ASCII letter case and word separators.

use std::cmp::Ordering;

fn normalize_name(name: &str) -> impl Iterator<Item = u8> {
    name.bytes()
        .filter(|byte| !matches!(byte, b'_' | b'-' | b' '))
        .map(|byte| byte.to_ascii_lowercase())
}

pub(super) fn compare_names(a: &str, b: &str) -> Ordering {
    normalize_name(a).cmp(normalize_name(b))
}

pub(super) fn is_same_name(a: &str, b: &str) -> bool {
    a == b || compare_names(a, b).is_eq()
}

/// Returns the element of `names` of which `text` is a spelling.
pub(super) fn find_canonical_name<'a>(
    text: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    names.into_iter().find(|name| is_same_name(name, text))
}
