//! Generates the description of an ability, for players.

mod conditions;
mod effects;
mod impacts;
mod phrases;
mod templates;

pub(super) use templates::ALL as TEMPLATES;

use crate::Rules;
use crate::rules::AbilityIndex;
use crate::text::Localizer;

/// Returns one line for each effect, trigger and action of the ability at `index`, in that order.
pub fn describe_ability(
    rules: &Rules,
    index: AbilityIndex,
    localizer: &dyn Localizer,
) -> Vec<String> {
    let (source, compiled) = (
        &rules.abilities[index],
        &rules.get_compiled_abilities()[index],
    );
    let effects = (source.effects.iter().zip(&compiled.effects))
        .map(|(source, compiled)| effects::describe_effect(rules, source, compiled));
    let triggers = (source.triggers.iter().zip(&compiled.triggers))
        .map(|(source, compiled)| impacts::describe_trigger(rules, &source.impact, compiled));
    let action = (source.action.iter().zip(&compiled.action))
        .map(|(source, compiled)| impacts::describe_action(rules, source, compiled));
    effects
        .chain(triggers)
        .chain(action)
        .map(|line| line.render_text(localizer))
        .collect()
}
