//! The `move` order, which plans its route anew each turn.

use super::{OrderPlan, end_order, try_move};
use crate::event::OrderEndReason;
use crate::map::Tile;
use crate::refusal::require;
use crate::state::board::Order;
use crate::state::war::Unit;
use crate::systems::Context;
use crate::view::{BoardView, Navigator, View};
use crate::{Cell, Id, Refusal};

/// What a move order does in one turn.
pub(super) enum Step {
    Move(Tile),
    /// The route is open, but its first step needs more moves than remain.
    Wait,
    Blocked,
}

pub fn plan_move_order(view: View, unit_id: Id, cell: Cell) -> Result<OrderPlan, Refusal> {
    let view = view.get_board()?;
    view.check_not_over()?;
    check_destination(view, view.get_free_unit(unit_id)?, cell)?;
    Ok(OrderPlan::Assign(vec![(
        unit_id,
        Order::Move {
            cell,
            idle_turns: 0,
        },
    )]))
}

/// Checks that the terrain has a route from `unit` to `cell`.
pub(super) fn check_destination(view: BoardView, unit: &Unit, cell: Cell) -> Result<(), Refusal> {
    let goal = view.get_tile_at(cell)?;
    if view.has_terrain_route(unit, goal) {
        return Ok(());
    }
    require!(
        view.can_enter_terrain(&view.get_unit_stats(unit), goal),
        Refusal::Impassable { cell }
    );
    Err(Refusal::NoRoute { cell })
}

pub(super) fn run_move_order(context: &mut Context, unit_id: Id) {
    let view = context.expect_board_view();
    let (Ok(()), Some(&Order::Move { cell, idle_turns })) =
        (view.check_not_over(), view.find_order(unit_id))
    else {
        return;
    };
    let (unit, goal) = (view.expect_unit(unit_id), view.get_map().get_tile(cell));
    let (owner, timeout_turns) = (unit.owner, view.get_rules().balance.mission_patience_turns);
    let Some(goal) =
        goal.filter(|&goal| view.has_terrain_route(unit, goal) || view.is_impaired(unit))
    else {
        return end_order(context, unit_id, owner, OrderEndReason::NoRoute);
    };
    let idle_turns = match plan_step(view, unit, goal) {
        Step::Move(tile) if try_move(context, unit_id, tile) => 0,
        Step::Wait => idle_turns,
        Step::Move(_) | Step::Blocked => idle_turns.saturating_add(1),
    };
    if context.expect_board_view().find_tile(unit_id) == Some(goal) {
        end_order(context, unit_id, owner, OrderEndReason::Done);
    } else if idle_turns >= timeout_turns {
        end_order(context, unit_id, owner, OrderEndReason::Blocked);
    } else if let Some(order) = context.expect_board_mut().orders.get_mut(&unit_id) {
        *order = Order::Move { cell, idle_turns };
    }
}

/// If units occupy `goal` or block every route, the unit moves as near as it can.
pub(super) fn plan_step(view: BoardView, unit: &Unit, goal: Tile) -> Step {
    let placement = view.expect_placement(unit.id);
    if placement.tile == goal || placement.moves_left == 0 {
        return Step::Wait;
    }
    let stop = match view.find_fastest_path(unit, goal) {
        Some(path) => match path.stop_indices[0] {
            0 => return Step::Wait,
            index => view.find_farthest_stop(unit, &path.tiles[..=index], |_| true),
        },
        None => Navigator::new(view, unit, goal).find_advance(u32::MAX),
    };
    stop.map_or(Step::Blocked, Step::Move)
}
