//! A unit's movement points and attacks: restoring them, waiting, and setting them.

use super::Context;
use super::dispatch::Plan;
use crate::event::{Event, TurnChangeReason};
use crate::refusal::require;
use crate::state::board::UnitPlacement;
use crate::types::{MAX_ATTACKS_PER_TURN, MAX_MOVEMENT, check_range};
use crate::view::View;
use crate::{Id, Refusal};

pub(crate) struct UnitTurnChange {
    unit_id: Id,
    /// `None` with no map.
    placement: Option<UnitPlacement>,
    attacks_left: u32,
    reason: TurnChangeReason,
}

pub(super) fn plan_wait(view: View, unit_id: Id) -> Result<Plan, Refusal> {
    view.check_not_over()?;
    view.check_can_act(view.get_free_unit(unit_id)?)?;
    Ok(Plan::ChangeUnitTurn(UnitTurnChange {
        unit_id,
        placement: view
            .find_board()
            .map(|board| board.expect_placement(unit_id).with_turn_ended()),
        attacks_left: 0,
        reason: TurnChangeReason::Waited,
    }))
}

pub(super) fn plan_edit(
    view: View,
    unit_id: Id,
    moves_left: Option<u32>,
    attacks_left: Option<u32>,
) -> Result<Plan, Refusal> {
    let unit = view.get_free_unit(unit_id)?;
    require!(
        moves_left.is_none() || view.find_board().is_some(),
        Refusal::NoMap
    );
    let attacks_left = attacks_left.unwrap_or_else(|| view.get_attacks_left(unit));
    check_range("attacks_left", attacks_left, 0..=MAX_ATTACKS_PER_TURN)?;
    check_range("moves_left", moves_left.unwrap_or(0), 0..=MAX_MOVEMENT)?;
    let placement = view.find_board().map(|board| {
        let mut placement = *board.expect_placement(unit_id);
        placement.moves_left = moves_left.map_or(placement.moves_left, |moves| moves as u16);
        placement.with_attacks_left(attacks_left, &view.get_unit_stats(unit))
    });
    Ok(Plan::ChangeUnitTurn(UnitTurnChange {
        unit_id,
        placement,
        attacks_left,
        reason: TurnChangeReason::ByGame,
    }))
}

pub(super) fn apply_unit_turn_change(context: &mut Context, change: UnitTurnChange) {
    match change.placement {
        Some(placement) => context.expect_board_mut().placements[change.unit_id] = placement,
        None => drop(
            context
                .state
                .war
                .round
                .attacks_left
                .insert(change.unit_id, change.attacks_left),
        ),
    }
    emit_turn_state(context, change.unit_id, change.reason);
}

/// Removes the attacks beyond the unit's `attacks_per_turn`, if that stat has fallen below `old_limit`.
pub(super) fn clamp_attacks(context: &mut Context, unit_id: Id, old_limit: u32) {
    let view = context.get_view();
    let unit = view.expect_unit(unit_id);
    let stats = view.get_unit_stats(unit);
    let attacks_left = stats.attacks_per_turn;
    if attacks_left < old_limit && attacks_left < view.get_attacks_left(unit) {
        let placement = (view.find_board()).map(|board| {
            board
                .expect_placement(unit_id)
                .with_attacks_left(attacks_left, &stats)
        });
        let change = UnitTurnChange {
            unit_id,
            placement,
            attacks_left,
            reason: TurnChangeReason::Clamped,
        };
        apply_unit_turn_change(context, change);
    }
}

/// With no map, a unit's attacks follow its `attacks_per_turn` until it uses one. This stores
/// their number, so that raising the stat grants none in this round.
pub(super) fn store_attacks_left(context: &mut Context, unit_id: Id) {
    let view = context.get_view();
    if view.find_board().is_none() {
        let attacks_left = view.get_attacks_left(view.expect_unit(unit_id));
        context
            .state
            .war
            .round
            .attacks_left
            .insert(unit_id, attacks_left);
    }
}

/// Stores `placement`, which is on the unit's tile, and reports it unless its turn is over.
pub(super) fn store_placement_after_attack(
    context: &mut Context,
    unit_id: Id,
    placement: UnitPlacement,
) {
    context.expect_board_mut().placements[unit_id] = placement;
    if placement != UnitPlacement::new_exhausted(placement.tile) {
        emit_turn_state(context, unit_id, TurnChangeReason::Attacked);
    }
}

/// Replaces the base movement and the one attack of a new turn with what the unit's stats give.
pub(super) fn adjust_allowance(context: &mut Context, unit_id: Id) {
    let view = context.expect_board_view();
    let Ok(unit) = view.get_free_unit(unit_id) else {
        return;
    };
    let (before, stats) = (*view.expect_placement(unit_id), view.get_unit_stats(unit));
    let after = UnitPlacement {
        moves_left: stats.movement as u16,
        ..before
    }
    .with_attacks_left(stats.attacks_per_turn, &stats);
    if after != before {
        context.expect_board_mut().placements[unit_id] = after;
        emit_turn_state(context, unit_id, TurnChangeReason::Restored);
    }
}

fn emit_turn_state(context: &mut Context, unit_id: Id, reason: TurnChangeReason) {
    let view = context.get_view();
    let unit = view.expect_unit(unit_id);
    context.emit(Event::UnitTurnChanged {
        unit_id,
        owner: unit.owner,
        moves_left: view
            .find_board()
            .map_or(0, |board| board.expect_placement(unit_id).moves_left.into()),
        attacks_left: view.get_attacks_left(unit),
        reason,
    });
}
