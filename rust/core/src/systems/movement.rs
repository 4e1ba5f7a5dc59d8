//! Moving and fortifying.

use smallvec::SmallVec;

use super::dispatch::Plan;
use super::{Context, attack, placement, undo};
use crate::event::{Event, MoveReason, Path};
use crate::map::{Route, Tile};
use crate::refusal::require;
use crate::state::board::{AttackState, UnitPlacement};
use crate::view::View;
use crate::{Cell, Id, Refusal};

/// A validated move.
pub(crate) struct MovePlan {
    /// Includes both ends.
    route: Route,
    end: UnitPlacement,
}

impl MovePlan {
    /// Creates a move from `start` to `end` that ignores the tiles between.
    pub(super) fn new_direct(start: Tile, end: UnitPlacement) -> Self {
        Self {
            route: Route::from([start, end.tile]),
            end,
        }
    }
}

pub(super) fn plan_move(view: View, unit_id: Id, cell: Cell) -> Result<Plan, Refusal> {
    let view = view.get_board()?;
    let (unit, goal) = (view.get_ready_unit(unit_id)?, view.get_tile_at(cell)?);
    let moves_left = u32::from(view.expect_placement(unit_id).moves_left);
    require!(moves_left > 0, Refusal::NoMovesLeft);
    require!(
        view.can_enter_terrain(&view.get_unit_stats(unit), goal),
        Refusal::Impassable { cell }
    );
    require!(view.can_stop(unit, goal), Refusal::Occupied { cell });
    let Some((route, cost)) = view.get_step_rule(unit).find_move(goal) else {
        return Err(Refusal::Unreachable { cell });
    };
    let is_foreign_city = view
        .get_tile_owner(goal)
        .is_some_and(|owner| owner != unit.owner)
        && view.get_occupants(goal).get_city_id().is_some();
    // Taking a city ends the move.
    let end =
        view.get_placement_after_move(unit, goal, if is_foreign_city { moves_left } else { cost });
    Ok(Plan::Move(unit_id, MovePlan { route, end }))
}

pub(super) fn apply_move(context: &mut Context, unit_id: Id, plan: MovePlan) {
    undo::record_move(context, unit_id, plan.end.tile);
    move_unit(context, unit_id, plan, MoveReason::Move);
}

/// Moves a unit. A foreign unit on its destination is under safe conduct, and is moved aside.
/// A foreign city there does not defend, and is conquered.
pub(super) fn move_unit(context: &mut Context, unit_id: Id, plan: MovePlan, reason: MoveReason) {
    let (war, board) = context.state.split_mut();
    let (owner, goal) = (war.units[unit_id].owner, plan.end.tile);
    let occupant_ids = board.occupancy.get_occupants(goal).iter_unit_ids();
    let foreign_ids: SmallVec<Id, 2> = occupant_ids
        .filter(|&id| !war.relations.can_pass(owner, war.units[id].owner))
        .collect();
    foreign_ids.iter().for_each(|&id| board.remove_occupant(id));
    board.relocate_unit(war, unit_id, plan.end);
    emit_move(context, unit_id, &plan.route, reason);
    let (war, board) = context.state.split_mut();
    if !war.rules.balance.cities_defend
        && let Some(city_id) = board.occupancy.get_occupants(goal).get_city_id()
        && war.cities[city_id].owner != owner
    {
        let unit = war.units[unit_id];
        attack::conquer_city(context, city_id, &unit);
    }

    for foreign_id in foreign_ids {
        let view = context.expect_board_view();
        let tile = placement::find_nearest_legal_tile(view, view.expect_unit(foreign_id), goal);
        placement::place_or_lose_unit(context, foreign_id, tile);
        if let Some(tile) = tile {
            context.expect_board_mut().placements[foreign_id].fortified_turns = 0;
            emit_move(context, foreign_id, &[goal, tile], MoveReason::SteppedAside);
        }
    }
}

fn emit_move(context: &mut Context, unit_id: Id, route: &[Tile], reason: MoveReason) {
    let view = context.expect_board_view();
    let path: Path = route
        .iter()
        .map(|&tile| view.get_map().get_cell(tile))
        .collect();
    let event = Event::UnitMoved {
        unit_id,
        owner: view.expect_unit(unit_id).owner,
        from: path[0],
        cell: path[path.len() - 1],
        path,
        moves_left: view.expect_placement(unit_id).moves_left.into(),
        reason,
    };
    context.emit(event);
}

pub(super) fn plan_fortify(view: View, unit_id: Id) -> Result<Plan, Refusal> {
    let view = view.get_board()?;
    let is_military = view
        .get_unit_stats(view.get_ready_unit(unit_id)?)
        .is_military();
    require!(
        is_military && view.expect_placement(unit_id).fortified_turns == 0,
        Refusal::CannotFortify
    );
    Ok(Plan::Fortify(unit_id))
}

pub(super) fn apply_fortify(context: &mut Context, unit_id: Id) {
    let (war, board) = context.state.split_mut();
    let placement = &mut board.placements[unit_id];
    (
        placement.fortified_turns,
        placement.moves_left,
        placement.attacks,
    ) = (1, 0, AttackState::default());
    let (owner, cell) = (war.current_player_id, board.get_cell(unit_id));
    context.emit(Event::UnitFortified {
        unit_id,
        owner,
        cell,
    });
}
