//! The invariants of a game with a map.

use crate::combat::UnitStats;
use crate::json::{Problem, ensure};
use crate::state::board::{Board, Order, SQUAD_SIZES, Slot, Squad, SquadState, UnitPlacement};
use crate::state::war::{Unit, War};
use crate::types::{MAX_ATTACKS_PER_TURN, MAX_MOVEMENT};
use crate::{Id, PlayerId, SquadId};

pub(super) fn check_board(war: &War, board: &Board) -> Result<(), Problem> {
    for id in war.units.iter().map(|unit| unit.id) {
        ensure!(board.placements.get(id).is_some(), "unit {id} has no cell");
    }
    for city in war.cities.iter() {
        let id = city.id;
        ensure!(board.find_tile(id).is_some(), "city {id} has no cell");
        check_slot(board, "city", id, city.owner, Slot::City)?;
        let terrain = &war.rules.terrain[board.map.get_terrain(board.get_tile(id))];
        ensure!(
            terrain.can_hold_city(),
            "city {id}: the terrain at {} cannot hold a city",
            board.get_cell(id)
        );
    }
    war.units
        .iter()
        .try_for_each(|unit| check_unit(war, board, unit))?;
    check_entity_counts(war, board)?;
    check_orders(war, board)?;
    check_squads(war, board)?;
    check_undo_stack(war, board)
}

fn check_unit(war: &War, board: &Board, unit: &Unit) -> Result<(), Problem> {
    let (id, placement, stats) = (unit.id, board.placements[unit.id], war.get_base_stats(unit));
    if let Some(holder_id) = war.find_holder_id(id) {
        ensure!(
            placement == UnitPlacement::new_exhausted(board.get_tile(holder_id)),
            "unit {id} is a captive or cargo, so it must have no moves and be on the cell of unit {holder_id}"
        );
        return Ok(());
    }
    check_slot(board, "unit", id, unit.owner, Slot::from_stats(&stats))?;
    ensure!(
        board.can_occupy_terrain(&stats, placement.tile),
        "unit {id} cannot enter the terrain at {}",
        board.get_cell(id)
    );
    ensure!(
        is_turn_state_valid(placement, &stats),
        "unit {id} has more than {MAX_MOVEMENT} moves or {MAX_ATTACKS_PER_TURN} attacks, or is a fortified civilian"
    );
    Ok(())
}

fn is_turn_state_valid(placement: UnitPlacement, stats: &UnitStats) -> bool {
    u32::from(placement.moves_left) <= MAX_MOVEMENT
        && placement.get_attacks_left(stats) <= MAX_ATTACKS_PER_TURN
        && placement == placement.clamp_fortification(stats)
}

fn check_slot(
    board: &Board,
    entity: &str,
    id: Id,
    owner: PlayerId,
    slot: Slot,
) -> Result<(), Problem> {
    let tile = board.get_tile(id);
    ensure!(
        board.occupancy.get_owner(tile) == Some(owner),
        "{entity} {id} shares {} with another player, and no offer holds either of them captive",
        board.get_cell(id)
    );
    ensure!(
        board.occupancy.get_occupants(tile).get_id(slot) == Some(id),
        "{entity} {id} shares {} with another of its kind",
        board.get_cell(id)
    );
    Ok(())
}

fn check_entity_counts(war: &War, board: &Board) -> Result<(), Problem> {
    let (unit_count, city_count) = (war.units.len(), war.cities.len());
    let occupant_count = unit_count + city_count - war.offers.iter().len() - war.cargo.iter().len();
    ensure!(
        (board.placements.len(), board.city_tiles.len()) == (unit_count, city_count)
            && board.occupancy.count_occupants() == occupant_count,
        "the board holds a unit or city that is not in the game"
    );
    Ok(())
}

fn find_free_unit(war: &War, id: Id) -> Option<&Unit> {
    war.units.get(id).filter(|_| !war.is_carried(id))
}

fn check_orders(war: &War, board: &Board) -> Result<(), Problem> {
    for (&id, order) in &board.orders {
        ensure!(
            find_free_unit(war, id).is_some(),
            "unit {id} has an order, but is a captive, is cargo or does not exist"
        );
        let squad = board.squads.get(order.get_squad_id());
        let is_in_squad =
            squad.is_some_and(|squad| squad.iter_active_ids().any(|member| member == id));
        let is_valid = match *order {
            Order::QueueAttack {
                target_id,
                target_owner,
                ..
            } => {
                (Id(1)..=war.last_id).contains(&target_id)
                    && (target_owner == PlayerId::NONE || war.find_player(target_owner).is_some())
            }
            Order::AutoEngage { .. } | Order::Guard { .. } | Order::Move { .. } => true,
            Order::AttackCity(mission) => {
                war.cities.get(mission.city_id).is_some()
                    && (is_in_squad || mission.squad_id == SquadId::NONE)
            }
            Order::Squad { .. } => is_in_squad,
        };
        ensure!(
            is_valid,
            "unit {id} has an order with an invalid target or squad"
        );
    }
    Ok(())
}

fn check_squads(war: &War, board: &Board) -> Result<(), Problem> {
    let mut previous_id = SquadId::NONE;
    for squad in board.squads.iter() {
        let id = squad.id;
        ensure!(
            previous_id < id && id <= board.squads.last_id,
            "squad {id} is out of order, or above `last_id`"
        );
        ensure!(
            SQUAD_SIZES.contains(&squad.members.len()) && war.cities.get(squad.city_id).is_some(),
            "squad {id} has an invalid member count, or its city does not exist"
        );
        let is_valid_member = |member| {
            has_squad_order(war, board, squad, member)
                && squad
                    .iter_active_ids()
                    .filter(|&other| other == member)
                    .count()
                    == 1
        };
        ensure!(
            squad.iter_active_ids().next().is_some()
                && squad.iter_active_ids().all(is_valid_member),
            "squad {id} has no active member, or one without its order"
        );
        previous_id = id;
    }
    Ok(())
}

fn has_squad_order(war: &War, board: &Board, squad: &Squad, id: Id) -> bool {
    board.orders.get(&id).is_some_and(|order| {
        war.units[id].owner == squad.owner
            && (order.get_squad_id(), order.get_target_id()) == (squad.id, squad.city_id)
            && matches!(order, Order::AttackCity(_)) == (squad.state == SquadState::Attacking)
    })
}

/// Undoes every move on a copy of the board.
fn check_undo_stack(war: &War, board: &Board) -> Result<(), Problem> {
    if board.undo_stack.is_empty() {
        return Ok(());
    }
    let mut past_board = board.clone();
    for &(id, before) in board.undo_stack.iter().rev() {
        let can_undo = find_free_unit(war, id).is_some_and(|unit| {
            let stats = war.get_base_stats(unit);
            unit.owner == war.current_player_id
                && is_turn_state_valid(before, &stats)
                && past_board
                    .check_unit_site(&stats, unit.owner, before.tile)
                    .is_ok()
        });
        ensure!(
            can_undo,
            "the undo stack has an impossible move of unit {id}"
        );
        past_board.relocate_unit(war, id, before);
    }
    Ok(())
}
