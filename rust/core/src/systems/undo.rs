//! The undo stack of moves.

use super::dispatch::{Plan, get_command_owner};
use super::edit::Edit;
use super::movement::{self, MovePlan};
use super::{Context, get_board_state};
use crate::event::MoveReason;
use crate::map::Tile;
use crate::refusal::require;
use crate::state::board::Occupants;
use crate::view::View;
use crate::{Command, Id, Refusal};

/// Older moves cannot be undone. The limit keeps every save below the file size limit.
const MAX_UNDO_ENTRIES: usize = 100_000;

pub(super) fn plan_undo(view: View) -> Result<Plan, Refusal> {
    require!(
        !get_board_state(view.get_board()?).undo_stack.is_empty(),
        Refusal::NothingToUndo
    );
    Ok(Plan::Undo)
}

pub(super) fn apply_undo(context: &mut Context) {
    let board = context.expect_board_mut();
    let (unit_id, before) = board
        .undo_stack
        .pop_back()
        .expect("the plan found an entry");
    let plan = MovePlan::new_direct(board.get_tile(unit_id), before);
    movement::move_unit(context, unit_id, plan, MoveReason::Undo);
}

/// Records that `unit_id` is about to move to `goal`. Displacing a foreign unit cannot be undone.
pub(super) fn record_move(context: &mut Context, unit_id: Id, goal: Tile) {
    let is_limited = !context.state.is_format_1_playback;
    let (war, board) = context.state.split_mut();
    let is_foreign = |owner| !war.relations.can_pass(war.current_player_id, owner);
    if board.occupancy.get_owner(goal).is_some_and(is_foreign) {
        return board.undo_stack.clear();
    }
    board
        .undo_stack
        .push_back((unit_id, board.placements[unit_id]));
    while is_limited && board.undo_stack.len() > MAX_UNDO_ENTRIES {
        board.undo_stack.pop_front();
    }
}

/// Clears the undo stack, unless `plan` keeps it or `command` belongs to a waiting player.
/// If `plan` may place a unit, returns the occupants of the tile that each entry returns to.
pub(super) fn prepare_undo_stack(
    context: &mut Context,
    command: &Command,
    plan: &Plan,
) -> Vec<Occupants> {
    let keeps_stack = matches!(
        plan,
        Plan::Move(..)
            | Plan::Undo
            | Plan::Edit(
                Edit::SetRelationPosture(..)
                    | Edit::SetUnitPosture(..)
                    | Edit::SetCapturePrompt(..)
            )
    );
    let state = &*context.state;
    let Some(board) = state
        .board
        .as_ref()
        .filter(|board| !keeps_stack && !board.undo_stack.is_empty())
    else {
        return Vec::new();
    };
    let owner = get_command_owner(context.get_view(), command)
        .ok()
        .flatten();
    if state.is_format_1_playback || owner.is_none_or(|owner| owner == state.war.current_player_id)
    {
        context.expect_board_mut().undo_stack.clear();
        return Vec::new();
    }
    let may_place_unit = matches!(plan, Plan::AcceptRansom(_) | Plan::RefuseRansom(_));
    let entries = board.undo_stack.iter().take_while(|_| may_place_unit);
    entries
        .map(|(_, before)| board.occupancy.get_occupants(before.tile))
        .collect()
}

/// Drops the latest entry whose tile no longer has its `expected` occupants, and all older ones.
pub(super) fn drop_blocked_entries(context: &mut Context, expected: &[Occupants]) {
    if expected.is_empty() {
        return;
    }
    let (war, board) = context.state.split_mut();
    let mut entries = board.undo_stack.iter().zip(expected);
    let blocked_index = entries.rposition(|((_, before), &occupants)| {
        war.is_over || board.occupancy.get_occupants(before.tile) != occupants
    });
    if let Some(index) = blocked_index {
        board.undo_stack.drain(..=index);
    }
}
