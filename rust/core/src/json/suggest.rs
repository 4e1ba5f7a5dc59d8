//! Spelling suggestions for error messages.

/// Longer words get no suggestion, because edit distance takes quadratic time.
const MAX_WORD_LENGTH: usize = 100;

/// Returns the candidate with the smallest edit distance to `word`, among those that `word` may
/// misspell or abbreviate.
pub(crate) fn find_closest<T: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = T>,
) -> Option<T> {
    if word.len() > MAX_WORD_LENGTH {
        return None;
    }
    let word = word.to_lowercase();
    let max_distance = (word.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.as_ref().len() <= MAX_WORD_LENGTH)
        .filter_map(|candidate| {
            let lowercase = candidate.as_ref().to_lowercase();
            let distance = strsim::osa_distance(&word, &lowercase);
            let is_abbreviation = word.len().min(lowercase.len()) >= 2
                && (lowercase.split('_').any(|part| part == word)
                    || word.len() >= 4 && lowercase.starts_with(&word));
            (distance <= max_distance || is_abbreviation).then_some((distance, candidate))
        })
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// Returns a message suffix such as `; did you mean "warrior"?`, or `""` if no candidate is close.
pub(crate) fn suggest_closest<T: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = T>,
) -> String {
    format_suggestion(find_closest(word, candidates))
}

/// Formats the suffix of [`suggest_closest`] for a result of [`find_closest`].
pub(crate) fn format_suggestion(closest: Option<impl AsRef<str>>) -> String {
    closest
        .map(|candidate| format!("; did you mean {:?}?", candidate.as_ref()))
        .unwrap_or_default()
}
