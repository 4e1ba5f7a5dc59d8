//! Schedules units for a later turn, and adds them when it starts.

use super::dispatch::Plan;
use super::{Context, placement, spawn};
use crate::combat::UnitStats;
use crate::event::Event;
use crate::refusal::require;
use crate::state::war::{MAX_REINFORCEMENTS, Reinforcement};
use crate::types::{MAX_TURN, check_range};
use crate::view::View;
use crate::{CustomUnit, PlayerId, Refusal};

const MAX_ABILITY_COUNT: usize = 64;

pub(super) fn plan_scheduling(view: View, unit: &Reinforcement) -> Result<Plan, Refusal> {
    view.check_not_over()?;
    require!(
        view.get_reinforcements().len() < MAX_REINFORCEMENTS as usize,
        Refusal::LimitReached {
            what: "scheduled units",
            limit: MAX_REINFORCEMENTS
        }
    );
    check_range("turn", unit.turn, view.get_turn()..=MAX_TURN)?;
    check_range(
        "abilities.size()",
        unit.abilities.len(),
        0..=MAX_ABILITY_COUNT,
    )?;
    check_reinforcement(view, unit)?;
    Ok(Plan::ScheduleUnit(Box::new(unit.clone())))
}

/// Checks that the rules and the map of `view` allow every scheduled unit.
pub(super) fn check_reinforcements(view: View) -> Result<(), Refusal> {
    view.get_reinforcements()
        .iter()
        .try_for_each(|unit| check_reinforcement(view, unit))
}

fn check_reinforcement(view: View, unit: &Reinforcement) -> Result<(), Refusal> {
    spawn::plan_unplaced_unit(view, &to_custom_unit(unit))?;
    view.find_board()
        .map_or(Ok(()), |board| board.get_tile_at(unit.cell).map(drop))
}

pub(super) fn apply_scheduling(context: &mut Context, unit: Reinforcement) {
    context.emit(Event::UnitScheduled {
        turn: unit.turn,
        unit_type: unit.unit_type.clone(),
        owner: unit.owner,
    });
    context.state.war.victory.reinforcements.push(unit);
}

/// Adds the due units of `player_id`, or of every player if it is `NONE`. One that has no legal
/// cell waits for a later turn.
pub(super) fn add_due_units(context: &mut Context, player_id: PlayerId) {
    let turn = context.state.war.turn;
    let mut scheduled = std::mem::take(&mut context.state.war.victory.reinforcements);
    scheduled.retain(|unit| {
        let is_due = unit.turn <= turn && [PlayerId::NONE, unit.owner].contains(&player_id);
        let spawn = is_due
            .then(|| plan_arrival(context.get_view(), unit))
            .flatten();
        spawn
            .map(|spawn| spawn::spawn_unit(context, spawn))
            .is_none()
    });
    context.state.war.victory.reinforcements = scheduled;
}

fn plan_arrival(view: View, unit: &Reinforcement) -> Option<spawn::UnitSpawn> {
    let mut spawn = spawn::plan_unplaced_unit(view, &to_custom_unit(unit)).ok()?;
    if let Some(board) = view.find_board() {
        let stats = UnitStats::from_type(view.get_rules(), spawn.type_index);
        spawn.tile = Some(placement::find_arrival_tile(
            board,
            &stats,
            unit.owner,
            board.get_map().get_tile(unit.cell)?,
        )?);
    }
    Some(spawn)
}

fn to_custom_unit(unit: &Reinforcement) -> CustomUnit {
    let Reinforcement {
        turn: _,
        unit_type,
        owner,
        cell,
        name,
        stats,
        abilities,
    } = unit.clone();
    CustomUnit {
        unit_type,
        owner,
        cell,
        name,
        stats,
        abilities,
        ..CustomUnit::default()
    }
}
