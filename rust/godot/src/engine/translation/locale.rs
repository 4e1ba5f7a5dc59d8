//! Selects the locales in which the addon's own translations are looked up.

use godot::classes::{Engine, Os, ProjectSettings, TranslationDomain, TranslationServer};
use godot::prelude::*;

/// The language of the untranslated messages.
pub const SOURCE_LOCALE: &str = "en";

/// Returns whether `first` and `second` are locales of one language.
pub fn is_same_language(first: &GString, second: &GString) -> bool {
    TranslationServer::singleton().compare_locales(first, second) > 0
}

/// Returns whether `domain` has a translation for the language of `locale`.
pub fn has_translation(domain: &Gd<TranslationDomain>, locale: &GString) -> bool {
    domain.get_translation_object(locale).is_some()
}

/// The locale settings, which Godot reads once at startup.
#[derive(Clone)]
pub struct LocaleSettings {
    /// The locale that Godot took from the operating system. `None` in the editor and with a test
    /// locale, where the initial locale is an explicit choice.
    system_locale: Option<GString>,
    pub fallback_locale: GString,
}

impl LocaleSettings {
    pub fn read() -> Self {
        let get_setting = |name: &str| {
            let path = format!("internationalization/locale/{name}");
            let value = ProjectSettings::singleton().get_setting_with_override(&path);
            value.stringify().strip_edges()
        };
        let is_explicit = Engine::singleton().is_editor_hint() || !get_setting("test").is_empty();
        let system_locale =
            TranslationServer::singleton().standardize_locale(&Os::singleton().get_locale());
        Self {
            system_locale: (!is_explicit).then_some(system_locale),
            fallback_locale: get_setting("fallback"),
        }
    }

    /// Returns the locales to search, in order of priority. The system locale and the fallback
    /// locale are included only if `game_domain` has a translation for them.
    pub fn select_locales(
        &self,
        game_domain: &Gd<TranslationDomain>,
        addon_domain: &Gd<TranslationDomain>,
    ) -> Vec<GString> {
        let source_locale = GString::from(SOURCE_LOCALE);
        let selected_locale = Some(addon_domain.get_locale_override())
            .filter(|locale| !locale.is_empty())
            .or_else(|| {
                let locale = TranslationServer::singleton().get_locale();
                let is_system_locale = self.system_locale.as_ref() == Some(&locale);
                (!is_system_locale || has_translation(game_domain, &locale)).then_some(locale)
            });
        let is_source_selected = selected_locale
            .as_ref()
            .is_some_and(|locale| is_same_language(locale, &source_locale));
        let mut locales = Vec::from_iter(selected_locale);
        if !is_source_selected && has_translation(game_domain, &self.fallback_locale) {
            locales.push(self.fallback_locale.clone());
        }
        locales.push(source_locale);
        locales
    }
}
