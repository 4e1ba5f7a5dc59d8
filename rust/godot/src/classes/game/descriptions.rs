//! Generated descriptions of the rules.

use godot::prelude::*;
use spoils::report::ability::describe_ability;

use super::GdGame;
use crate::classes::access::GameAccess;
use crate::engine::translation::Translator;

#[godot_api(secondary)]
impl GdGame {
    /// What an ability does, as plain text in the current language: one line for each effect,
    /// trigger and action. It is empty if the ability has none, or is unknown.
    #[func]
    fn describe_ability(&self, id: String) -> GString {
        let lines = self.read_view(|view| {
            let rules = view.get_rules();
            let index = rules.abilities.find_index(&id)?;
            Some(describe_ability(
                rules,
                index,
                &Translator::for_current_locale(),
            ))
        });
        GString::from(&lines.unwrap_or_default().join("\n"))
    }
}
