//! Selection of promotions by estimated value. It needs no map.

use super::task::Task;
use crate::rules::AbilityIndex;
use crate::state::war::{AbilityHolder, Controller, Unit};
use crate::{Command, Id, View};

/// The fraction of its value that a promotion adds to the one that makes it available.
const UNLOCK_WEIGHT: f64 = 0.25;

/// Returns one task for each pending promotion of those `units` that an AI player owns.
pub(super) fn list_promotion_tasks<'a>(
    view: View,
    units: impl Iterator<Item = &'a Unit>,
) -> Vec<Task> {
    if view.get_rules().abilities.is_empty() {
        return Vec::new();
    }
    let create_tasks = |unit: &Unit| {
        let count = view.count_pending_promotions(unit) as usize;
        std::iter::repeat_n(Task::Promote { unit_id: unit.id }, count)
    };
    units
        .filter(|unit| is_ai_unit(view, unit))
        .flat_map(create_tasks)
        .collect()
}

/// Returns the most valuable promotion, or the first in id order of several. It returns `None` if
/// all are harmful.
pub(super) fn plan_promotion(view: View, unit_id: Id) -> Option<Command> {
    let unit = view
        .find_unit(unit_id)
        .filter(|unit| is_ai_unit(view, unit))?;
    let (rules, stats) = (view.get_rules(), view.get_base_stats(unit));
    let added = view.get_added_abilities(AbilityHolder::Unit(unit_id));
    let mut permanent = Vec::from_iter(
        (added.iter().filter(|held| held.turns_left.is_none())).map(|held| held.ability),
    );
    permanent.sort_unstable();
    let get_value = |ability| stats.estimate_ability_value(rules, &permanent, ability);
    let score_option = |option: AbilityIndex| {
        let unlocked = rules.abilities.iter().filter(|&(other, _)| {
            let promotion = rules.get_compiled_abilities()[other].promotion.as_ref();
            promotion.is_some_and(|promotion| promotion.requires.contains(&option))
        });
        let unlocked_value = unlocked
            .map(|(other, _)| get_value(other))
            .fold(0.0, f64::max);
        (option, get_value(option) + UNLOCK_WEIGHT * unlocked_value)
    };
    let (ability, _) = (view.list_promotion_options(unit_id).into_iter())
        .map(score_option)
        .filter(|&(_, score)| score >= 0.0)
        .reduce(|best, next| if next.1 > best.1 { next } else { best })?;
    let ability = rules.abilities.get_id(ability).clone();
    let command = Command::PromoteUnit { unit_id, ability };
    view.is_legal(unit.owner, &command).then_some(command)
}

fn is_ai_unit(view: View, unit: &Unit) -> bool {
    view.expect_player(unit.owner).controller == Controller::Ai
}
