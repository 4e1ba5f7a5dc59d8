//! Executes an ability's action.

use std::sync::Arc;

use super::{Context, attack, impacts, unit_turn};
use crate::Name;
use crate::event::Event;
use crate::state::war::AbilityHolder;
use crate::view::{ActionPlan, ActionTarget};

/// It runs its own reactions.
pub(super) fn apply_action(context: &mut Context, plan: ActionPlan) {
    let ActionPlan {
        unit_id,
        ability_index,
        ability,
        cell,
        targets,
    } = plan;
    let rules = Arc::clone(&context.state.war.rules);
    let (action, impact) = (rules.abilities[ability_index].action.as_ref())
        .zip(
            rules.get_compiled_abilities()[ability_index]
                .action
                .as_ref(),
        )
        .expect("a planned ability has an action");
    let view = context.get_view();
    let unit = *view.expect_unit(unit_id);
    let is_hostile = targets
        .iter()
        .any(|target| view.is_at_war(unit.owner, target.owner));
    let is_affected = |target: &ActionTarget| {
        let find_held = |ability| {
            context
                .state
                .war
                .abilities
                .find_held(AbilityHolder::Unit(target.unit_id), ability)
        };
        target.hp_after != target.hp_before
            || target.gold != 0
            || impact.add_ability.is_some()
            || impact.remove_ability.and_then(find_held).is_some()
    };
    let xp_gained = action.xp * u32::from(targets.iter().any(is_affected));
    let placement = (view.find_board()).map(|board| {
        board
            .expect_placement(unit_id)
            .with_attack_used(&view.get_unit_stats(&unit))
    });
    context.emit(Event::AbilityUsed {
        unit_id,
        unit_type: view.get_unit_type_id(&unit).clone(),
        owner: unit.owner,
        ability,
        target_ids: targets.iter().map(|target| target.unit_id).collect(),
        target_cell: cell,
        cooldown: action.cooldown,
        xp_gained,
        cell: None,
        unit_name: Name::default(),
    });
    if let Some(placement) = placement {
        unit_turn::store_placement_after_attack(context, unit_id, placement);
    }
    let war = &mut context.state.war;
    if is_hostile {
        war.end_safe_conducts(unit_id);
    }
    if action.cooldown > 0 {
        let holder = AbilityHolder::Unit(unit_id);
        war.abilities.update_state(holder, |state| {
            state.cooldowns.push((ability_index, action.cooldown))
        });
    }
    attack::update_survivor(context, unit_id, unit.hp, xp_gained);
    impacts::apply_action_impacts(context, impact, unit_id, &targets);
}
