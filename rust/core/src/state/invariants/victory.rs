//! The invariants of teams, objectives, reinforcements and the end of the game.

use crate::PlayerId;
use crate::json::{Problem, ensure};
use crate::state::war::{Goal, MAX_OBJECTIVE_CELLS, MAX_OBJECTIVES, MAX_REINFORCEMENTS, War};
use crate::types::{MAX_DURATION_TURNS, MAX_TEAM};

pub(super) fn check_victory(war: &War) -> Result<(), Problem> {
    check_teams(war)?;
    check_objectives(war)?;
    check_reinforcements(war)?;
    let (living_count, player_count) = (war.iter_living_players().count(), war.players.len());
    let winner_ids = war.victory.winner_ids.as_deref();
    ensure!(
        war.is_over == (winner_ids.is_some() || living_count <= 1 && living_count < player_count),
        "`over` is {}, with {living_count} of {player_count} players left",
        war.is_over
    );
    let winner_ids = winner_ids.unwrap_or_default();
    ensure!(
        winner_ids.is_sorted_by(|a, b| a < b)
            && winner_ids.iter().all(|&id| war.find_player(id).is_some()),
        "`winner_ids` must be existing players in ascending order"
    );
    Ok(())
}

fn check_teams(war: &War) -> Result<(), Problem> {
    for id in war.players.iter().map(|player| player.id) {
        let team = war.relations.get_team(id);
        ensure!(
            team <= MAX_TEAM,
            "player {id}: `team` must be at most {MAX_TEAM}, got {team}"
        );
        let mut mate_ids = (war.players.iter().map(|other| other.id))
            .filter(|&other_id| team != 0 && war.relations.get_team(other_id) == team);
        ensure!(
            mate_ids.all(|other_id| war.relations.is_same_side(id, other_id)),
            "player {id} is at war with a player of its own team"
        );
    }
    Ok(())
}

fn check_objectives(war: &War) -> Result<(), Problem> {
    let objectives = &war.victory.objectives;
    ensure!(
        objectives.len() <= MAX_OBJECTIVES as usize,
        "there are more than {MAX_OBJECTIVES} objectives"
    );
    let mut previous_id = 0;
    for objective in objectives {
        let id = objective.id;
        ensure!(
            previous_id < id
                && id <= war.victory.last_objective_id
                && war.find_player(objective.player_id).is_some(),
            "objective {id} is out of order, above `last_objective_id`, or of an unknown player"
        );
        if let Goal::HoldCells { ref cells, turns } = objective.goal {
            ensure!(
                (1..=MAX_OBJECTIVE_CELLS).contains(&cells.len())
                    && objective.held_turns <= turns
                    && turns <= MAX_DURATION_TURNS,
                "objective {id} has an invalid number of cells or turns"
            );
        }
        previous_id = id;
    }
    Ok(())
}

fn check_reinforcements(war: &War) -> Result<(), Problem> {
    let reinforcements = &war.victory.reinforcements;
    ensure!(
        reinforcements.len() <= MAX_REINFORCEMENTS as usize,
        "there are more than {MAX_REINFORCEMENTS} reinforcements"
    );
    let is_living = |id: PlayerId| war.find_player(id).is_some_and(|player| !player.eliminated);
    for (index, unit) in reinforcements.iter().enumerate() {
        ensure!(
            is_living(unit.owner) && war.rules.units.find_index(&unit.unit_type).is_some(),
            "reinforcement {index} has an unknown type, or an owner that is not in the game"
        );
    }
    Ok(())
}
