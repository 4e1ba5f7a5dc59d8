//! Teams, objectives and the end of the game.

use super::dispatch::Plan;
use super::{Context, capture};
use crate::event::{Event, GameOverReason, ObjectiveChange};
use crate::refusal::require;
use crate::state::war::{Goal, MAX_OBJECTIVE_CELLS, MAX_OBJECTIVES, Objective};
use crate::types::{MAX_DURATION_TURNS, MAX_TURN, check_range};
use crate::view::View;
use crate::{PlayerId, Refusal};

pub(crate) enum VictoryChange {
    EndGame(Vec<PlayerId>),
    AddObjective(Objective),
    /// By index.
    RemoveObjective(usize),
}

pub(super) fn plan_game_end(view: View, winner_ids: &[PlayerId]) -> Result<Plan, Refusal> {
    view.check_not_over()?;
    winner_ids
        .iter()
        .try_for_each(|&id| view.get_player(id).map(drop))?;
    let ids = view.get_players().iter().map(|player| player.id);
    Ok(Plan::ChangeVictory(VictoryChange::EndGame(
        ids.filter(|id| winner_ids.contains(id)).collect(),
    )))
}

pub(super) fn plan_objective(
    view: View,
    player_id: PlayerId,
    goal: &Goal,
) -> Result<Plan, Refusal> {
    view.check_not_over()?;
    view.get_living_player(player_id)?;
    let id = view
        .get_state()
        .war
        .victory
        .last_objective_id
        .checked_add(1);
    let id = id.filter(|_| view.get_objectives().len() < MAX_OBJECTIVES as usize);
    let id = id.ok_or(Refusal::LimitReached {
        what: "objectives",
        limit: MAX_OBJECTIVES,
    })?;
    match *goal {
        Goal::DefeatUnit { unit_id } => drop(view.get_unit(unit_id)?),
        Goal::HoldCells { ref cells, turns } => {
            let board = view.get_board()?;
            check_range("cells.size()", cells.len(), 1..=MAX_OBJECTIVE_CELLS)?;
            check_range("turns", turns, 0..=MAX_DURATION_TURNS)?;
            cells
                .iter()
                .try_for_each(|&cell| board.get_tile_at(cell).map(drop))?;
        }
        Goal::Survive { turn } => drop(check_range("turn", turn, view.get_turn() + 1..=MAX_TURN)?),
    }
    let objective = Objective {
        id,
        player_id,
        goal: goal.clone(),
        held_turns: 0,
    };
    require!(
        !view.is_objective_complete(&objective),
        Refusal::bad_value("goal", "one that is not already complete")
    );
    Ok(Plan::ChangeVictory(VictoryChange::AddObjective(objective)))
}

pub(super) fn plan_objective_removal(view: View, objective_id: u32) -> Result<Plan, Refusal> {
    let index = view
        .get_objectives()
        .iter()
        .position(|objective| objective.id == objective_id);
    let index = index.ok_or(Refusal::UnknownObjective { objective_id })?;
    Ok(Plan::ChangeVictory(VictoryChange::RemoveObjective(index)))
}

pub(super) fn apply_victory_change(context: &mut Context, change: VictoryChange) {
    let victory = &mut context.state.war.victory;
    let event = match change {
        VictoryChange::EndGame(winner_ids) => {
            return end_game(context, winner_ids, GameOverReason::ByGame);
        }
        VictoryChange::AddObjective(objective) => {
            victory.last_objective_id = objective.id;
            create_objective_event(
                victory.objectives.push_mut(objective),
                ObjectiveChange::Added,
            )
        }
        VictoryChange::RemoveObjective(index) => {
            create_objective_event(&victory.objectives.remove(index), ObjectiveChange::Removed)
        }
    };
    context.emit(event);
}

fn create_objective_event(objective: &Objective, change: ObjectiveChange) -> Event {
    Event::ObjectiveChanged {
        objective_id: objective.id,
        player_id: objective.player_id,
        goal: objective.goal.clone(),
        held_turns: objective.held_turns,
        change,
    }
}

/// Also makes peace with the team's other players, and frees their captives of each other. Leaving a team keeps the peace.
pub(super) fn set_team(context: &mut Context, player_id: PlayerId, team: u32) {
    let relations = &mut context.state.war.relations;
    if relations.get_team(player_id) == team {
        return;
    }
    relations.set_team(player_id, team);
    let view = context.get_view();
    let ids = view.get_players().iter().map(|player| player.id);
    let is_enemy_mate = |&id: &PlayerId| {
        team != 0 && view.get_relations().get_team(id) == team && view.is_at_war(player_id, id)
    };
    for other_player_id in Vec::from_iter(ids.filter(is_enemy_mate)) {
        context
            .state
            .war
            .relations
            .set_at_war(player_id, other_player_id, false);
        context.emit(Event::DiplomacyChanged {
            player_id,
            other_player_id,
            at_war: false,
        });
    }
    context.emit(Event::TeamChanged { player_id, team });
    let war = &context.state.war;
    for offer in war
        .offers
        .collect_where(|offer| war.relations.is_same_side(offer.captor, offer.owner))
    {
        capture::free_captive(context, offer);
    }
    end_game_if_one_side_remains(context);
}

/// A game in which no player has been eliminated goes on, since it may still be in set-up.
pub(super) fn end_game_if_one_side_remains(context: &mut Context) {
    let view = context.get_view();
    let first_id = view
        .iter_living_players()
        .next()
        .map_or(PlayerId::NONE, |player| player.id);
    let is_one_side = view
        .iter_living_players()
        .all(|player| view.get_relations().is_same_side(first_id, player.id));
    if is_one_side && !view.is_over() && view.get_players().iter().any(|player| player.eliminated) {
        end_game(
            context,
            view.iter_side_ids(first_id).collect(),
            GameOverReason::Elimination,
        );
    }
}

/// Counts the starting turn of `player_id` toward its `hold_cells` objectives.
pub(super) fn count_held_turn(context: &mut Context, player_id: PlayerId) {
    update_held_turns(context, |view, objective| {
        // The turns of an eliminated player no longer start, so its first living team mate's count.
        let mut side_ids =
            std::iter::once(objective.player_id).chain(view.iter_side_ids(objective.player_id));
        objective.held_turns
            + u32::from(side_ids.find(|&id| view.get_living_player(id).is_ok()) == Some(player_id))
    });
}

/// Ends the game if an objective is complete. Of several, the one with the lowest id wins.
#[inline]
pub(super) fn check_objectives(context: &mut Context) {
    if context.state.war.victory.objectives.is_empty() || context.state.war.is_over {
        return;
    }
    update_held_turns(context, |_, objective| objective.held_turns);
    let view = context.get_view();
    if let Some(objective) = view
        .get_objectives()
        .iter()
        .find(|objective| view.is_objective_complete(objective))
    {
        let winner_ids = view.iter_side_ids(objective.player_id).collect();
        context.emit(create_objective_event(
            objective,
            ObjectiveChange::Completed,
        ));
        end_game(context, winner_ids, GameOverReason::Objective);
    }
}

/// Sets `held_turns` to `count_turns` where all cells are held, and otherwise to 0.
fn update_held_turns(context: &mut Context, count_turns: impl Fn(View, &Objective) -> u32) {
    for index in 0..context.state.war.victory.objectives.len() {
        let view = context.get_view();
        let objective = &view.get_objectives()[index];
        let Goal::HoldCells { ref cells, turns } = objective.goal else {
            continue;
        };
        let held_turns = count_turns(view, objective).min(turns)
            * u32::from(view.holds_cells(objective.player_id, cells));
        if held_turns != objective.held_turns {
            // Undoing a move would not restore the count.
            context.expect_board_mut().undo_stack.clear();
            let objective = &mut context.state.war.victory.objectives[index];
            objective.held_turns = held_turns;
            let event = create_objective_event(objective, ObjectiveChange::Progressed);
            context.emit(event);
        }
    }
}

fn end_game(context: &mut Context, winner_ids: Vec<PlayerId>, reason: GameOverReason) {
    let war = &mut context.state.war;
    let survivor_ids = Vec::from_iter(war.iter_living_players().map(|player| player.id));
    let is_last_player = reason == GameOverReason::Elimination
        && survivor_ids.len() <= 1
        && survivor_ids == winner_ids;
    war.is_over = true;
    war.victory.winner_ids = (!is_last_player).then(|| winner_ids.clone());
    if let Some(board) = &mut context.state.board {
        board.undo_stack.clear();
    }
    let winner_id = winner_ids.first().copied().unwrap_or_default();
    context.emit(Event::GameOver {
        winner_id,
        winner_ids,
        reason,
    });
}
