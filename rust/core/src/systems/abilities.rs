//! Adds, removes and expires abilities, and promotes units.

use super::dispatch::Plan;
use super::stat_limits::StatLimits;
use super::{Context, impacts, unit_turn};
use crate::event::{AbilityAddReason, AbilityRemoveReason, Event};
use crate::refusal::require;
use crate::rules::AbilityIndex;
use crate::state::war::{AbilityHolder, HeldAbility};
use crate::types::{MAX_DURATION_TURNS, check_range};
use crate::view::View;
use crate::{Id, Name, PlayerId, Refusal};

pub(crate) enum AbilityChange {
    Add(AbilityHolder, HeldAbility, AbilityAddReason),
    Remove(AbilityHolder, AbilityIndex),
}

pub(super) fn get_holder(
    view: View,
    unit_id: Id,
    player_id: PlayerId,
) -> Result<AbilityHolder, Refusal> {
    match (unit_id, player_id) {
        (_, PlayerId::NONE) => Ok(AbilityHolder::Unit(view.get_unit(unit_id)?.id)),
        (Id::NONE, _) => Ok(AbilityHolder::Player(view.get_living_player(player_id)?.id)),
        _ => Err(Refusal::bad_value(
            "player_id",
            "omitted if `unit_id` is given",
        )),
    }
}

pub(super) fn plan_addition(
    view: View,
    holder: AbilityHolder,
    ability_id: &str,
    turns: u32,
) -> Result<Plan, Refusal> {
    let ability = view.get_ability_index(ability_id)?;
    check_range("turns", turns, 0..=MAX_DURATION_TURNS)?;
    view.check_ability_capacity(1)?;
    let held = create_held_ability(view, holder, ability, turns);
    Ok(Plan::ChangeAbility(AbilityChange::Add(
        holder,
        held,
        AbilityAddReason::ByGame,
    )))
}

pub(super) fn plan_removal(
    view: View,
    holder: AbilityHolder,
    ability_id: &str,
) -> Result<Plan, Refusal> {
    let ability = view.get_ability_index(ability_id)?;
    require!(
        view.get_state()
            .war
            .abilities
            .find_held(holder, ability)
            .is_some(),
        Refusal::AbilityNotHeld {
            ability: view.get_rules().abilities.get_id(ability).clone()
        }
    );
    Ok(Plan::ChangeAbility(AbilityChange::Remove(holder, ability)))
}

pub(super) fn plan_promotion(view: View, unit_id: Id, ability_id: &str) -> Result<Plan, Refusal> {
    view.check_not_over()?;
    let (unit, ability) = (
        view.get_free_unit(unit_id)?,
        view.get_ability_index(ability_id)?,
    );
    view.check_is_active(unit.owner)?;
    require!(
        view.count_pending_promotions(unit) > 0,
        Refusal::NoPromotionPending
    );
    require!(
        view.list_promotion_options(unit_id).contains(&ability),
        Refusal::PromotionUnavailable
    );
    view.check_ability_capacity(1)?;
    let held = HeldAbility {
        is_promotion: true,
        ..HeldAbility::new_permanent(ability)
    };
    Ok(Plan::ChangeAbility(AbilityChange::Add(
        AbilityHolder::Unit(unit_id),
        held,
        AbilityAddReason::Promotion,
    )))
}

pub(super) fn apply_ability_change(context: &mut Context, change: AbilityChange) {
    match change {
        AbilityChange::Add(holder, held, reason) => {
            if let (AbilityHolder::Unit(unit_id), AbilityAddReason::Promotion) = (holder, reason) {
                unit_turn::store_attacks_left(context, unit_id);
            }
            add_ability(context, holder, held, reason)
        }
        AbilityChange::Remove(holder, ability) => {
            remove_ability(context, holder, ability, AbilityRemoveReason::ByGame)
        }
    }
}

/// A duration covers `turns` of the holder's own turns, and as many `turn_start` triggers, whether or
/// not it starts during one of them. At 0 it is permanent.
pub(super) fn create_held_ability(
    view: View,
    holder: AbilityHolder,
    ability: AbilityIndex,
    turns: u32,
) -> HeldAbility {
    HeldAbility {
        turns_left: (turns > 0).then_some(turns),
        counts_at_turn_end: turns > 0
            && view
                .check_is_active(get_holder_ids(view, holder).1)
                .is_err(),
        ..HeldAbility::new_permanent(ability)
    }
}

/// Returns the unit, which is `NONE` for a player, and the owner.
fn get_holder_ids(view: View, holder: AbilityHolder) -> (Id, PlayerId) {
    match holder {
        AbilityHolder::Unit(unit_id) => (unit_id, view.expect_unit(unit_id).owner),
        AbilityHolder::Player(player_id) => (Id::NONE, player_id),
    }
}

/// An ability that is already held keeps the longer duration. Nothing is added at the limit on entries.
pub(super) fn add_ability(
    context: &mut Context,
    holder: AbilityHolder,
    held: HeldAbility,
    reason: AbilityAddReason,
) {
    let abilities = &context.state.war.abilities;
    let is_added = match abilities.find_held(holder, held.ability) {
        Some(old) => old
            .turns_left
            .is_some_and(|old_turns| held.turns_left.is_none_or(|turns| turns >= old_turns)),
        None => abilities.has_capacity_for(1),
    };
    if !is_added {
        return;
    }
    let limits = StatLimits::from_holder(context.get_view(), holder);
    context.state.war.abilities.update_state(holder, |state| {
        match state
            .held
            .iter_mut()
            .find(|old| old.ability == held.ability)
        {
            Some(old) => *old = held,
            None => state.held.push(held),
        }
    });
    emit_addition(context, holder, held, reason);
    limits.clamp_units(context);
}

pub(super) fn emit_addition(
    context: &mut Context,
    holder: AbilityHolder,
    held: HeldAbility,
    reason: AbilityAddReason,
) {
    let view = context.get_view();
    let (unit_id, owner) = get_holder_ids(view, holder);
    context.emit(Event::AbilityAdded {
        unit_id,
        unit_type: find_unit_type_id(view, unit_id),
        owner,
        ability: view.get_rules().abilities.get_id(held.ability).clone(),
        turns: held.turns_left.unwrap_or(0),
        reason,
        source_id: held.source_id,
        source_owner: held.source_owner,
        cell: None,
        unit_name: Name::default(),
    });
}

/// Does nothing if `ability` was not added to `holder`.
pub(super) fn remove_ability(
    context: &mut Context,
    holder: AbilityHolder,
    ability: AbilityIndex,
    reason: AbilityRemoveReason,
) {
    if context
        .state
        .war
        .abilities
        .find_held(holder, ability)
        .is_none()
    {
        return;
    }
    let limits = StatLimits::from_holder(context.get_view(), holder);
    (context.state.war.abilities).update_state(holder, |state| {
        state.held.retain(|held| held.ability != ability)
    });
    let view = context.get_view();
    let (unit_id, owner) = get_holder_ids(view, holder);
    context.emit(Event::AbilityRemoved {
        unit_id,
        unit_type: find_unit_type_id(view, unit_id),
        owner,
        ability: view.get_rules().abilities.get_id(ability).clone(),
        reason,
        cell: None,
        unit_name: Name::default(),
    });
    limits.clamp_units(context);
}

fn find_unit_type_id(view: View, unit_id: Id) -> Name {
    view.find_unit(unit_id)
        .map(|unit| view.get_unit_type_id(unit).clone())
        .unwrap_or_default()
}

/// Counts down and runs the `turn_start` triggers of `player_id`'s side, or of every side if it is `NONE`.
pub(super) fn start_turn(context: &mut Context, player_id: PlayerId) {
    let holders = count_down(context, player_id, false);
    impacts::run_turn_start_triggers(context, player_id);
    expire_abilities(context, holders);
}

pub(super) fn end_turn(context: &mut Context, player_id: PlayerId) {
    let holders = count_down(context, player_id, true);
    expire_abilities(context, holders);
}

/// Decrements the durations that count at this end of a turn, and returns their holders in a fixed order.
fn count_down(context: &mut Context, player_id: PlayerId, is_turn_end: bool) -> Vec<AbilityHolder> {
    let view = context.get_view();
    let is_own = |&holder: &AbilityHolder| {
        [PlayerId::NONE, get_holder_ids(view, holder).1].contains(&player_id)
    };
    let mut holders = Vec::from_iter(
        context
            .state
            .war
            .abilities
            .iter()
            .map(|(holder, _)| holder)
            .filter(is_own),
    );
    holders.sort_unstable();
    for &holder in &holders {
        context.state.war.abilities.update_state(holder, |state| {
            let counted = state
                .held
                .iter_mut()
                .filter(|held| held.counts_at_turn_end == is_turn_end);
            counted
                .filter_map(|held| held.turns_left.as_mut())
                .for_each(|turns| *turns -= 1);
            state.cooldowns.retain_mut(|(_, turns)| {
                *turns -= u32::from(!is_turn_end);
                *turns > 0
            });
        });
    }
    holders
}

fn expire_abilities(context: &mut Context, holders: Vec<AbilityHolder>) {
    for holder in holders {
        let held = context.state.war.abilities.get_held(holder).iter();
        for ability in Vec::from_iter(
            held.filter(|held| held.turns_left == Some(0))
                .map(|held| held.ability),
        ) {
            remove_ability(context, holder, ability, AbilityRemoveReason::Expired);
        }
    }
}
