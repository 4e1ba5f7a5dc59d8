//! Translates the core's messages through Godot's `TranslationServer`.

mod locale;
mod proxy;
mod pseudolocalization;

use std::borrow::Cow;
use std::cell::RefCell;

use godot::builtin::AnyDictionary;
use godot::classes::{TranslationDomain, TranslationServer};
use godot::prelude::*;
use parking_lot::ReentrantMutex;
use rustc_hash::FxHashMap;
use spoils::text::{Localizer, Template};

pub use self::proxy::{load_translations, unload_translations};
use self::pseudolocalization::Pseudolocalizer;

const ADDON_DOMAIN: &str = "spoils";
const GAME_DOMAIN: &str = "";

/// Serialises lookups, since Godot updates its plural and locale caches without a lock. It is
/// reentrant because a lookup in the addon's domain calls its proxies.
static LOOKUP_LOCK: ReentrantMutex<()> = ReentrantMutex::new(());

fn get_domain(name: &str) -> Gd<TranslationDomain> {
    TranslationServer::singleton()
        .get_or_add_domain(name)
        .expect("a missing domain is added")
}

/// Translates into the current locale. The game's translations take priority over the addon's.
pub struct Translator {
    /// The domains in lookup order, each with its pseudolocalizer if that is enabled.
    domains: [(Gd<TranslationDomain>, Option<Pseudolocalizer>); 2],
    /// Caches lookups, since a page of the chronicle repeats the same few terms.
    terms: RefCell<FxHashMap<String, Option<String>>>,
}

impl Translator {
    pub fn for_current_locale() -> Self {
        // A script's `_init` can run before the engine tells extensions that it has started.
        load_translations();
        let _lock = LOOKUP_LOCK.lock();
        let mut domains = [GAME_DOMAIN, ADDON_DOMAIN].map(get_domain);
        // In a locale that the game lacks, its domain would answer in its fallback locale.
        if !locale::has_translation(&domains[0], &TranslationServer::singleton().get_locale()) {
            domains.reverse();
        }
        Self {
            domains: domains.map(|domain| {
                let pseudolocalizer = Pseudolocalizer::from_domain(&domain);
                (domain, pseudolocalizer)
            }),
            terms: RefCell::default(),
        }
    }

    /// Returns the first domain's translation of `english`, or else its pseudolocalized form if
    /// that is enabled. `template` contains every placeholder that a translation may use.
    fn find_translation(
        &self,
        english: &StringName,
        template: &str,
        look_up: impl Fn(&Gd<TranslationDomain>) -> StringName,
    ) -> Option<String> {
        let _lock = LOOKUP_LOCK.lock();
        let pseudolocalized = self
            .domains
            .iter()
            .find_map(|(_, pseudolocalizer)| pseudolocalizer.as_ref())
            .map(|pseudolocalizer| pseudolocalizer.pseudolocalize(&english.to_string()));
        self.domains
            .iter()
            .map(|(domain, pseudolocalizer)| (look_up(domain), pseudolocalizer))
            .filter(|(text, _)| text != english)
            .map(|(text, pseudolocalizer)| {
                let text = text.to_string();
                match pseudolocalizer {
                    Some(pseudolocalizer) => pseudolocalizer.restore_placeholders(text, template),
                    None => text,
                }
            })
            .find(|text| Some(text) != pseudolocalized.as_ref())
            .or(pseudolocalized)
    }
}

impl Localizer for Translator {
    fn localize_template(&self, template: &Template, count: u64) -> Cow<'_, str> {
        let english = template.get_english(count);
        let found = match template.plural {
            None => self.localize_term(english),
            Some(plural) => self.find_translation(&english.into(), plural, |domain| {
                domain.translate_plural(template.text, plural, reduce_plural_count(count))
            }),
        };
        found.map_or(english.into(), Cow::Owned)
    }

    fn localize_term(&self, english: &str) -> Option<String> {
        if let Some(known) = self.terms.borrow().get(english) {
            return known.clone();
        }
        let name = StringName::from(english);
        let found = self.find_translation(&name, english, |domain| domain.translate(&name));
        self.terms
            .borrow_mut()
            .insert(english.into(), found.clone());
        found
    }
}

/// Returns the entry of `args` whose key pseudolocalization turns into `altered_name`.
pub fn find_pseudolocalized_argument(args: &AnyDictionary, altered_name: &str) -> Option<Variant> {
    [GAME_DOMAIN, ADDON_DOMAIN].into_iter().find_map(|domain| {
        let pseudolocalizer = Pseudolocalizer::from_domain(&get_domain(domain))?;
        args.iter_shared().find_map(|(key, value)| {
            let altered_key = pseudolocalizer.pseudolocalize_name(&key.to_string())?;
            (altered_key == altered_name).then_some(value)
        })
    })
}

/// Fits `count` into Godot's 32 bits. Plural rules read at most a large number's last six digits.
fn reduce_plural_count(count: u64) -> i32 {
    const MILLION: u64 = 1_000_000;
    i32::try_from(count).unwrap_or((count % MILLION + MILLION) as i32)
}
