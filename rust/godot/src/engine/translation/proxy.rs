//! Registers the addon's `.po` files in its translation domain.
//!
//! Godot would apply a plain `Translation` for any matching system or fallback locale, even one
//! that the game does not support. So the domain holds proxies, which select the locale at each
//! lookup. That covers `tr()` and auto-translated controls as well as text rendered in Rust.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use godot::classes::{
    ITranslation, ResourceLoader, Translation, TranslationDomain, TranslationServer,
};
use godot::prelude::*;
use parking_lot::Mutex;

use super::locale::{LocaleSettings, SOURCE_LOCALE, is_same_language};
use super::pseudolocalization::Pseudolocalizer;
use super::{ADDON_DOMAIN, GAME_DOMAIN, LOOKUP_LOCK, get_domain};

const TRANSLATIONS_DIRECTORY: &str = "res://addons/spoils/translations";

/// The registered proxies, or `None` before [`load_translations`] and after [`unload_translations`].
static PROXY_IDS: Mutex<Option<Vec<InstanceId>>> = Mutex::new(None);

/// Registers the addon's translations, unless they are registered already.
pub fn load_translations() {
    let mut proxy_ids = PROXY_IDS.lock();
    proxy_ids.get_or_insert_with(register_proxies);
}

/// Removes the proxies from the domain, which outlives the extension's classes.
pub fn unload_translations() {
    let mut proxy_ids = PROXY_IDS.lock();
    for id in proxy_ids.take().into_iter().flatten() {
        if let Ok(proxy) = Gd::<SpoilsTranslationProxy>::try_from_instance_id(id) {
            let mut domain = proxy.bind().addon_domain.clone();
            domain.remove_translation(&proxy);
        }
    }
}

fn load_catalogs() -> Vec<Gd<Translation>> {
    let files = ResourceLoader::singleton().list_directory(TRANSLATIONS_DIRECTORY);
    let po_files = files.as_slice().iter().filter(|file| file.ends_with(".po"));
    po_files
        .filter_map(|file| {
            try_load(&format!("{TRANSLATIONS_DIRECTORY}/{file}"))
                .inspect_err(|error| godot_error!("Spoils: {error}"))
                .ok()
        })
        .collect()
}

/// Adds a proxy for each catalog's locale, and one for the fallback locale, which Godot queries
/// in every other locale. Each holds the catalogs that can be selected when Godot queries it.
fn register_proxies() -> Vec<InstanceId> {
    let (catalogs, settings) = (load_catalogs(), LocaleSettings::read());
    let mut addon_domain = get_domain(ADDON_DOMAIN);
    let locales: BTreeSet<GString> = catalogs
        .iter()
        .map(|catalog| catalog.get_locale())
        .chain([settings.fallback_locale.clone()])
        .filter(|locale| !locale.is_empty())
        .collect();
    let register_proxy = |locale: &GString| {
        let selectable_locales = [locale, &settings.fallback_locale, &SOURCE_LOCALE.into()];
        let is_selectable = |catalog: &&Gd<Translation>| {
            let is_match = |locale: &&GString| is_same_language(locale, &catalog.get_locale());
            selectable_locales.iter().any(is_match)
        };
        let mut proxy = Gd::from_init_fn(|base| SpoilsTranslationProxy {
            base,
            catalogs: catalogs.iter().filter(is_selectable).cloned().collect(),
            settings: settings.clone(),
            game_domain: get_domain(GAME_DOMAIN),
            addon_domain: addon_domain.clone(),
        });
        proxy.set_locale(locale);
        addon_domain.add_translation(&proxy);
        proxy.instance_id()
    };
    locales.iter().map(register_proxy).collect()
}

#[derive(GodotClass)]
#[class(internal, tool, no_init, base = Translation)]
struct SpoilsTranslationProxy {
    base: Base<Translation>,
    catalogs: Vec<Gd<Translation>>,
    settings: LocaleSettings,
    game_domain: Gd<TranslationDomain>,
    addon_domain: Gd<TranslationDomain>,
}

#[godot_api]
impl ITranslation for SpoilsTranslationProxy {
    fn get_message(&self, message: StringName, context: StringName) -> StringName {
        self.translate(&message, |catalog| {
            catalog.get_message_ex(&message).context(&context).done()
        })
    }

    fn get_plural_message(
        &self,
        singular: StringName,
        plural: StringName,
        count: i32,
        context: StringName,
    ) -> StringName {
        self.translate(if count == 1 { &singular } else { &plural }, |catalog| {
            let query = catalog.get_plural_message_ex(&singular, &plural, count);
            query.context(&context).done()
        })
    }
}

impl SpoilsTranslationProxy {
    /// Returns the text to show for `english`, or an empty name to leave it untranslated.
    fn translate(
        &self,
        english: &StringName,
        look_up: impl Fn(&Gd<Translation>) -> StringName,
    ) -> StringName {
        let _lock = LOOKUP_LOCK.lock();
        let translated = self.find_message(look_up);
        match Pseudolocalizer::from_domain(&self.game_domain) {
            Some(pseudolocalizer) if !self.addon_domain.is_pseudolocalization_enabled() => {
                let template = translated.as_ref().unwrap_or(english).to_string();
                StringName::from(&pseudolocalizer.pseudolocalize(&template))
            }
            _ => translated.unwrap_or_default(),
        }
    }

    /// Searches the selected locales in order, and within each the closest catalog first.
    fn find_message(&self, look_up: impl Fn(&Gd<Translation>) -> StringName) -> Option<StringName> {
        if self.catalogs.is_empty() {
            return None;
        }
        let server = TranslationServer::singleton();
        let locales = self
            .settings
            .select_locales(&self.game_domain, &self.addon_domain);
        locales.iter().find_map(|locale| {
            self.catalogs
                .iter()
                .map(|catalog| {
                    (
                        server.compare_locales(locale, &catalog.get_locale()),
                        catalog,
                    )
                })
                .filter(|(score, _)| *score > 0)
                .map(|(score, catalog)| (score, look_up(catalog)))
                .filter(|(_, message)| !message.is_empty())
                .min_by_key(|(score, _)| Reverse(*score))
                .map(|(_, message)| message)
        })
    }
}
