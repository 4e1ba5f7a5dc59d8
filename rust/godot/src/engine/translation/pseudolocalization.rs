//! Godot's pseudolocalization preserves only `%s`-style placeholders. This restores `{named}` ones.

use godot::classes::TranslationDomain;
use godot::prelude::*;
use spoils::text::fill_template;

/// The pseudolocalization of one translation domain.
pub struct Pseudolocalizer(Gd<TranslationDomain>);

impl Pseudolocalizer {
    /// Returns `None` if pseudolocalization is disabled in `domain`.
    pub fn from_domain(domain: &Gd<TranslationDomain>) -> Option<Self> {
        domain
            .is_pseudolocalization_enabled()
            .then(|| Self(domain.clone()))
    }

    /// Pseudolocalizes `template`, except for its placeholders.
    pub fn pseudolocalize(&self, template: &str) -> String {
        self.restore_placeholders(self.0.pseudolocalize(template).to_string(), template)
    }

    /// Restores the placeholders of `template` in `text`, which the domain has pseudolocalized.
    /// The `override` option erases their positions, so in that mode they are appended.
    pub fn restore_placeholders(&self, mut text: String, template: &str) -> String {
        fill_template(template, &mut String::new(), |name, _| {
            let placeholder = format!("{{{name}}}");
            match self.pseudolocalize_name(name) {
                Some(altered) => text = text.replace(&format!("{{{altered}}}"), &placeholder),
                None if !text.contains(&placeholder) => text.extend([" ", &placeholder]),
                None => {}
            }
            None
        });
        text
    }

    /// Returns what the `name` in a placeholder becomes, or `None` if its braces are erased.
    pub fn pseudolocalize_name(&self, name: &str) -> Option<String> {
        if self.0.is_pseudolocalization_override_enabled() {
            return None;
        }
        let text = self.0.pseudolocalize(&format!("{{{name}}}")).to_string();
        let prefix = self.0.get_pseudolocalization_prefix().to_string();
        let (_, remainder) = text.strip_prefix(&prefix)?.split_once('{')?;
        Some(remainder.split_once('}')?.0.to_owned())
    }
}
