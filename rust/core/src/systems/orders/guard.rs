//! The `guard` order: attack from within a radius of a post, and otherwise return to it.

use super::attack_orders::{execute_attack, find_best_attack};
use super::{OrderPlan, move_order, try_move};
use crate::map::Tile;
use crate::state::board::Order;
use crate::systems::Context;
use crate::types::{Posture, check_range};
use crate::view::{BoardView, View};
use crate::{Attack, Cell, Id, Refusal};

const MAX_GUARD_RADIUS: u32 = 100;

pub fn plan_guard(
    view: View,
    unit_id: Id,
    cell: Option<Cell>,
    radius: u32,
    posture: Posture,
) -> Result<OrderPlan, Refusal> {
    let view = view.get_board()?;
    view.check_not_over()?;
    let unit = view.get_free_unit(unit_id)?;
    check_range("radius", radius, 0..=MAX_GUARD_RADIUS)?;
    let cell = cell.unwrap_or_else(|| view.expect_cell(unit_id));
    move_order::check_destination(view, unit, cell)?;
    Ok(OrderPlan::Assign(vec![(
        unit_id,
        Order::Guard {
            cell,
            radius,
            posture,
        },
    )]))
}

pub(super) fn run_guard_order(context: &mut Context, unit_id: Id) {
    let mut has_engaged = false;
    while let Some((tile, attack)) = plan_attack(context.expect_board_view(), unit_id) {
        has_engaged = true;
        let is_in_position = context.expect_board_view().expect_tile(unit_id) == tile
            || try_move(context, unit_id, tile);
        // The move may have ended the game, or the order.
        if !is_in_position || execute_attack(context, attack).is_err() {
            break;
        }
    }
    let view = context.expect_board_view();
    if let Some((post, ..)) = find_guard_order(view, unit_id).filter(|_| !has_engaged)
        && let move_order::Step::Move(tile) =
            move_order::plan_step(view, view.expect_unit(unit_id), post)
    {
        try_move(context, unit_id, tile);
    }
}

/// Returns the post, the radius and the posture.
fn find_guard_order(view: BoardView, unit_id: Id) -> Option<(Tile, u32, Posture)> {
    match *view.find_order(unit_id)? {
        Order::Guard {
            cell,
            radius,
            posture,
        } => Some((view.get_map().get_tile(cell)?, radius, posture)),
        _ => None,
    }
}

/// Returns the best attack from a tile within the radius, and that tile.
fn plan_attack(view: BoardView, unit_id: Id) -> Option<(Tile, Attack)> {
    let (post, radius, posture) = find_guard_order(view, unit_id)?;
    let unit = view
        .get_attacker(unit_id)
        .ok()
        .filter(|_| view.has_attack(unit_id))?;
    let tiles = view.list_attack_tiles(unit).into_iter();
    let origins = tiles.filter(|&tile| view.get_map().get_distance(tile, post) <= radius);
    find_best_attack(view, unit, origins, posture)
}
