//! Standing orders: assigning them, ending them, and running them at the end of a turn.

mod attack_orders;
mod guard;
mod mission;
mod mission_table;
mod move_order;
mod siege;
mod squad;

pub(super) use attack_orders::{plan_auto_engage, plan_queued_attack};
pub(super) use guard::plan_guard;
pub(super) use mission::plan_missions;
pub(super) use move_order::plan_move_order;
pub(super) use squad::plan_squad;

use super::{Context, execute_command};
use crate::event::{Event, MissionCause, MissionEnd, OrderEndReason, Reactions, StaleTargets};
use crate::map::Tile;
use crate::refusal::require;
use crate::state::board::{MemberStatus, Order, Squad};
use crate::view::View;
use crate::{Command, Id, PlayerId, Refusal, SquadId};

pub(crate) enum OrderPlan {
    Assign(Vec<(Id, Order)>),
    Cancel(Id),
    FormSquad(Squad),
}

pub(super) fn plan_cancellation(view: View, unit_id: Id) -> Result<OrderPlan, Refusal> {
    view.get_unit(unit_id)?;
    require!(
        view.get_board()?.find_order(unit_id).is_some(),
        Refusal::NoOrder
    );
    Ok(OrderPlan::Cancel(unit_id))
}

pub(super) fn apply_order_plan(context: &mut Context, plan: OrderPlan) {
    match plan {
        OrderPlan::Assign(orders) => {
            for (unit_id, order) in orders {
                replace_order(context, unit_id, order);
            }
        }
        OrderPlan::Cancel(unit_id) => cancel_order(context, unit_id, OrderEndReason::Cancelled),
        OrderPlan::FormSquad(squad) => squad::form_squad(context, squad),
    }
}

/// Runs the active player's attack orders, then its move and guard orders, then its squads, then its
/// missions, which a squad may just have assigned.
pub(super) fn run_orders(context: &mut Context) {
    let view = context.expect_board_view();
    let owner = view.get_current_player_id();
    let unit_ids = view.iter_units_of(owner).map(|unit| unit.id);
    let unit_ids = Vec::from_iter(unit_ids.filter(|&id| view.find_order(id).is_some()));
    let squads = view.iter_squads().filter(|squad| squad.owner == owner);
    let squad_ids = Vec::from_iter(squads.map(|squad| squad.id));
    for &unit_id in &unit_ids {
        attack_orders::run_attack_order(context, unit_id, owner);
    }
    for &unit_id in &unit_ids {
        move_order::run_move_order(context, unit_id);
        guard::run_guard_order(context, unit_id);
    }
    for squad_id in squad_ids {
        squad::run_squad(context, squad_id);
    }
    mission::run_missions(context, unit_ids);
}

/// Ends the orders that `batch` has left without a unit or without a valid target.
pub(super) fn end_stale_orders<'a>(
    context: &mut Context,
    batch: impl Iterator<Item = &'a Reactions> + Clone,
) {
    let mut affected_squad_ids = Vec::new();
    for unit in batch
        .clone()
        .filter_map(|reactions| reactions.departed_unit.as_ref())
    {
        if let Some(order) = context.expect_board_view().find_order(unit.unit_id) {
            affected_squad_ids.push(order.get_squad_id());
            mission::fail_mission(context, unit);
            end_order(context, unit.unit_id, unit.owner, OrderEndReason::UnitLost);
        }
    }
    let mut stale_targets = batch.filter_map(|reactions| reactions.stale_targets);
    match (stale_targets.next(), stale_targets.next()) {
        (None, _) => {}
        (Some(StaleTargets::City(stale_id)), None) => {
            siege::end_finished_sieges(context, |city_id| city_id == stale_id)
        }
        _ => siege::end_finished_sieges(context, |_| true),
    }
    for squad_id in affected_squad_ids {
        squad::end_squad_if_finished(context, squad_id);
    }
}

fn replace_order(context: &mut Context, unit_id: Id, order: Order) {
    cancel_order(context, unit_id, OrderEndReason::Replaced);
    store_order(context, unit_id, order);
}

pub(super) fn cancel_order(context: &mut Context, unit_id: Id, reason: OrderEndReason) {
    let view = context.expect_board_view();
    let squad_id = view
        .find_order(unit_id)
        .map_or(SquadId::NONE, Order::get_squad_id);
    end_order_or_mission(
        context,
        unit_id,
        reason,
        (MissionEnd::Failed, MissionCause::Cancelled),
    );
    squad::end_squad_if_finished(context, squad_id);
}

fn store_order(context: &mut Context, unit_id: Id, order: Order) {
    let (war, board) = context.state.split_mut();
    board.orders.insert(unit_id, order);
    let owner = war.units[unit_id].owner;
    context.emit(Event::OrderGiven {
        unit_id,
        owner,
        order: order.get_kind(),
        target_id: order.get_target_id(),
        posture: order.get_posture(),
        destination: order.find_destination(),
    });
}

/// Ends the order of a unit that exists: a mission with `mission_end`, any other with `reason`.
fn end_order_or_mission(
    context: &mut Context,
    unit_id: Id,
    reason: OrderEndReason,
    mission_end: (MissionEnd, MissionCause),
) {
    let view = context.expect_board_view();
    match view.find_mission(unit_id) {
        Some(_) => mission::end_mission(context, unit_id, mission_end),
        None => end_order(context, unit_id, view.expect_unit(unit_id).owner, reason),
    }
}

/// Does nothing if the unit has no order.
fn end_order(context: &mut Context, unit_id: Id, owner: PlayerId, reason: OrderEndReason) {
    let status = if reason == OrderEndReason::UnitLost {
        MemberStatus::Lost
    } else {
        MemberStatus::Left
    };
    if let Some(order) = context.expect_board_mut().remove_order(unit_id, status) {
        context.emit(Event::OrderEnded {
            unit_id,
            owner,
            order: order.get_kind(),
            reason,
        });
    }
}

/// Executes a `move_unit` command, and returns whether it was accepted.
fn try_move(context: &mut Context, unit_id: Id, tile: Tile) -> bool {
    let cell = context.expect_board_view().get_map().get_cell(tile);
    execute_command(context, &Command::MoveUnit { unit_id, cell }).is_ok()
}
