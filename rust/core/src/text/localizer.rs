//! The interface through which a host supplies translations.

use std::borrow::Cow;

use super::Template;

/// A source of translated or overridden text. The default methods give English.
pub trait Localizer {
    /// Returns the text of `template`, in the plural form for `count` if it has plural forms.
    fn localize_template(&self, template: &Template, count: u64) -> Cow<'_, str> {
        template.get_english(count).into()
    }

    /// Returns the translation of a display name from the rules, or `None` if there is none.
    fn localize_term(&self, _english: &str) -> Option<String> {
        None
    }
}

/// The localizer that leaves all text in the source language.
#[derive(Clone, Copy, Debug)]
pub struct English;

impl Localizer for English {}
