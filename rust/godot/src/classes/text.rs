//! `GdText`: template filling and translated names.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use spoils::combat::Modifier;
use spoils::text::{self, Localizer};

use crate::convert::from_fields;
use crate::engine::translation::{Translator, find_pseudolocalized_argument};

/// Helpers for text that players read.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct GdText;

#[godot_api]
impl GdText {
    /// Fills the `{named}` placeholders of `template` from `args`. Unlike `String.format` it reads
    /// the template once, so a value that contains `{braces}` is inserted unchanged.
    #[func]
    fn fill(template: GString, args: AnyDictionary) -> GString {
        let mut text = String::new();
        text::fill_template(&template.to_string(), &mut text, |name, out| {
            let value = args
                .get(name)
                .or_else(|| find_pseudolocalized_argument(&args, name))?;
            out.push_str(&value.to_string());
            Some(())
        });
        GString::from(&text)
    }

    /// The label of one row (`{source, name, percent}`) of an event's strengths, in the current
    /// language.
    #[func]
    fn modifier_label(modifier: AnyDictionary) -> GString {
        match from_fields::<Modifier>(&modifier.to_variant()) {
            Ok(modifier) => GString::from(
                &modifier
                    .get_label()
                    .render_text(&Translator::for_current_locale()),
            ),
            Err(error) => {
                godot_error!("GdText.modifier_label: {error}");
                GString::new()
            }
        }
    }

    /// A unit, terrain or personality name in the current language. The game's own translations
    /// take priority over the addon's.
    #[func]
    pub(super) fn term(english: GString) -> GString {
        match Translator::for_current_locale().localize_term(&english.to_string()) {
            Some(translated) => GString::from(&translated),
            None => english,
        }
    }
}
