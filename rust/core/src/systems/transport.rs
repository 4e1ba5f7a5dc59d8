//! Loads and unloads cargo, and settles the cargo of a carrier that ends or changes.

use super::dispatch::Plan;
use super::{Context, attack, get_board_state, orders, placement};
use crate::event::{CargoFate, Event, KillReason, LoadReason, OrderEndReason, UnloadReason};
use crate::map::Tile;
use crate::refusal::require;
use crate::state::board::UnitPlacement;
use crate::view::{BoardView, View};
use crate::{Cell, Id, Name, Refusal};

pub(crate) enum CargoTransfer {
    Load {
        unit_id: Id,
        carrier_id: Id,
    },
    /// `tile` is `None` with no map.
    Unload {
        unit_id: Id,
        tile: Option<Tile>,
    },
}

pub(super) fn plan_loading(view: View, unit_id: Id, carrier_id: Id) -> Result<Plan, Refusal> {
    view.check_not_over()?;
    let (unit, carrier) = (
        view.get_free_unit(unit_id)?,
        view.get_free_unit(carrier_id)?,
    );
    view.check_is_active(unit.owner)?;
    require!(unit.owner == carrier.owner, Refusal::NotYours);
    require!(
        unit_id != carrier_id && view.list_cargo_ids(unit_id).is_empty(),
        Refusal::CannotCarry
    );
    view.check_can_carry(carrier, unit.type_index)?;
    if let Some(board) = view.find_board() {
        require!(
            board.expect_placement(unit_id).moves_left > 0,
            Refusal::NoMovesLeft
        );
        check_adjacent(
            board
                .get_map()
                .get_distance(board.expect_tile(unit_id), board.expect_tile(carrier_id)),
        )?;
    }
    Ok(Plan::TransferCargo(CargoTransfer::Load {
        unit_id,
        carrier_id,
    }))
}

pub(super) fn plan_unloading(view: View, unit_id: Id, cell: Cell) -> Result<Plan, Refusal> {
    view.check_not_over()?;
    let unit = view.get_unit(unit_id)?;
    require!(view.find_carrier_id(unit_id).is_some(), Refusal::NotCargo);
    view.check_is_active(unit.owner)?;
    let mut tile = None;
    if let Some(board) = view.find_board() {
        let goal = *tile.insert(board.get_tile_at(cell)?);
        check_adjacent(
            board
                .get_map()
                .get_distance(board.expect_tile(unit_id), goal),
        )?;
        get_board_state(board).check_unit_site(&view.get_base_stats(unit), unit.owner, goal)?;
    }
    Ok(Plan::TransferCargo(CargoTransfer::Unload { unit_id, tile }))
}

fn check_adjacent(distance: u32) -> Result<(), Refusal> {
    require!(
        distance <= 1,
        Refusal::OutOfRange {
            distance,
            range: 1,
            min_range: 0
        }
    );
    Ok(())
}

pub(super) fn apply_cargo_transfer(context: &mut Context, transfer: CargoTransfer) {
    match transfer {
        CargoTransfer::Load {
            unit_id,
            carrier_id,
        } => load_unit(context, unit_id, carrier_id),
        CargoTransfer::Unload { unit_id, tile } => {
            unload_unit(context, unit_id, tile, UnloadReason::Unloaded)
        }
    }
}

pub(super) fn load_unit(context: &mut Context, unit_id: Id, carrier_id: Id) {
    context.state.war.cargo.insert(unit_id, carrier_id);
    if context.state.board.is_some() {
        let (war, board) = context.state.split_mut();
        board.remove_occupant(unit_id);
        board.move_carried_units(war, carrier_id);
    }
    emit_loading(context, unit_id, carrier_id, LoadReason::Loaded);
    if context.state.board.is_some() {
        orders::cancel_order(context, unit_id, OrderEndReason::Cancelled);
    }
}

fn emit_loading(context: &mut Context, unit_id: Id, carrier_id: Id, reason: LoadReason) {
    let view = context.get_view();
    let unit = view.expect_unit(unit_id);
    let (unit_type, owner) = (view.get_unit_type_id(unit).clone(), unit.owner);
    context.emit(Event::UnitLoaded {
        unit_id,
        unit_type,
        owner,
        carrier_id,
        reason,
        cell: None,
        unit_name: Name::default(),
    });
}

fn unload_unit(context: &mut Context, unit_id: Id, tile: Option<Tile>, reason: UnloadReason) {
    let war = &mut context.state.war;
    let (unit, carrier_id) = (
        war.units[unit_id],
        war.cargo.find_carrier_id(unit_id).unwrap_or_default(),
    );
    let (unit_type, owner) = (war.get_unit_type_id(&unit).clone(), unit.owner);
    war.cargo.remove(unit_id);
    if let Some((board, tile)) = context.state.board.as_mut().zip(tile) {
        board.relocate_unit(war, unit_id, UnitPlacement::new_exhausted(tile));
    }
    context.emit(Event::UnitUnloaded {
        unit_id,
        unit_type,
        owner,
        carrier_id,
        reason,
        cell: None,
        unit_name: Name::default(),
    });
}

/// Emits exactly one event for each unit that is still aboard `carrier_id`.
pub(super) fn settle_cargo(context: &mut Context, carrier_id: Id, fate: CargoFate) {
    let mut retained_count = 0;
    for unit_id in context.get_view().list_cargo_ids(carrier_id) {
        let view = context.get_view();
        let can_stay = view.get_free_unit(carrier_id).is_ok_and(|carrier| {
            let unit = view.expect_unit(unit_id);
            carrier.owner == unit.owner
                && retained_count < view.get_unit_stats(carrier).capacity
                && view.accepts_cargo_type(carrier, unit.type_index)
        });
        match fate {
            CargoFate::Killed { killer, killer_id } => {
                attack::kill_unit(context, unit_id, killer, killer_id, KillReason::Carried);
                if let Some(board) = &mut context.state.board {
                    board.placements.remove(unit_id);
                }
            }
            CargoFate::Released if can_stay => {
                retained_count += 1;
                emit_loading(context, unit_id, carrier_id, LoadReason::Retained);
            }
            CargoFate::Released => displace_cargo(context, unit_id),
        }
    }
}

/// Unloads a unit onto the nearest legal tile, or removes it from the game if there is none.
fn displace_cargo(context: &mut Context, unit_id: Id) {
    let find_tile = |board: BoardView| {
        placement::find_nearest_legal_tile(
            board,
            board.expect_unit(unit_id),
            board.expect_tile(unit_id),
        )
    };
    match context.get_view().find_board().map(find_tile) {
        Some(None) => placement::place_or_lose_unit(context, unit_id, None),
        tile => unload_unit(context, unit_id, tile.flatten(), UnloadReason::Displaced),
    }
}
