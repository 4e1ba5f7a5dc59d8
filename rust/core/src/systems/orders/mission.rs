//! Assigns the attack-city mission, runs its state machine, and reports how it ends.

use super::attack_orders::execute_attack;
use super::mission_table::{Action, MissionContext, Transition};
use super::siege::{check_besiegers, find_city_name};
use super::{OrderPlan, squad, try_move};
use crate::event::{DepartedUnit, Event, MissionCause, MissionEnd, Priority};
use crate::refusal::require;
use crate::state::board::{MemberStatus, Mission, MissionState, Order};
use crate::systems::Context;
use crate::types::Posture;
use crate::view::{BoardView, Navigator, View};
use crate::{Attack, Id, Name, PlayerId, Refusal, SquadId};

pub fn plan_missions(
    view: View,
    unit_ids: &[Id],
    city_id: Id,
    posture: Posture,
) -> Result<OrderPlan, Refusal> {
    let view = view.get_board()?;
    check_besiegers(view, unit_ids, city_id)?;
    for &unit_id in unit_ids {
        let distances = view.get_siege_distances(view.expect_unit(unit_id), city_id);
        require!(!distances.is_empty(), Refusal::CannotTarget);
    }
    let create_order = |&id| {
        (
            id,
            create_mission(view, id, city_id, SquadId::NONE, posture),
        )
    };
    Ok(OrderPlan::Assign(
        unit_ids.iter().map(create_order).collect(),
    ))
}

pub(super) fn create_mission(
    view: BoardView,
    unit_id: Id,
    city_id: Id,
    squad_id: SquadId,
    posture: Posture,
) -> Order {
    Order::AttackCity(Mission {
        state: MissionState::Approaching,
        city_id,
        city_cell: view.expect_cell(city_id),
        squad_id,
        posture,
        recent_cells: [view.expect_cell(unit_id); _],
        lowest_distance: get_distance_to_city(view, unit_id, city_id).unwrap_or(u32::MAX),
        lowest_city_hp: get_defender_hp(view, unit_id, city_id),
        idle_turns: 0,
    })
}

/// Returns the HP of the city, or of the unit that defends in its place.
fn get_defender_hp(view: BoardView, unit_id: Id, city_id: Id) -> u32 {
    let defender_id =
        view.find_defender(view.expect_unit(unit_id).owner, view.expect_tile(city_id));
    let occupant = defender_id.and_then(|id| view.find_unit(id));
    occupant.map_or(view.expect_city(city_id).hp, |unit| unit.hp)
}

fn get_distance_to_city(view: BoardView, unit_id: Id, city_id: Id) -> Option<u32> {
    Navigator::new_for_siege(view, view.expect_unit(unit_id), city_id).get_distance()
}

/// Units in range that cannot conquer act first, to weaken the city. The rest act nearest first,
/// to vacate tiles for those behind them.
pub(super) fn run_missions(context: &mut Context, unit_ids: Vec<Id>) {
    let view = context.expect_board_view();
    let get_sort_key = |unit_id| {
        let city_id = view.find_mission(unit_id)?.city_id;
        let distance = get_distance_to_city(view, unit_id, city_id);
        let only_bombards = distance == Some(0)
            && !view.can_conquer_city(view.expect_unit(unit_id), view.expect_tile(city_id));
        Some((!only_bombards, distance, unit_id))
    };
    let mut sort_keys = Vec::from_iter(unit_ids.into_iter().filter_map(get_sort_key));
    sort_keys.sort_unstable();
    for (.., unit_id) in sort_keys {
        run_mission(context, unit_id);
    }
}

fn run_mission(context: &mut Context, unit_id: Id) {
    while let view = context.expect_board_view()
        && !view.is_over()
        && let Some(mut mission) = view.find_mission(unit_id).copied()
    {
        // The player may have moved the unit, or it may have advanced after a combat.
        let cell = view.expect_cell(unit_id);
        if mission.get_last_cell() != cell {
            mission.recent_cells.fill(cell);
        }
        let mission_context = MissionContext::new(view, view.expect_unit(unit_id), &mission);
        let (state, action) = match mission_context.get_transition() {
            Transition::Continue(state, get_action) => (state, get_action(&mission_context)),
            Transition::End(reason, cause) => {
                end_mission(context, unit_id, (reason, cause));
                return squad::end_squad_if_finished(context, mission.squad_id);
            }
        };
        mission.state = state;
        // The turn does not end on the cell that a detour leaves, so its distance is recorded here.
        // Otherwise returning to it would count as progress, as it did in format 1.
        if matches!(action, Action::Detour(_)) && !context.state.is_format_1_playback {
            let distance = get_distance_to_city(view, unit_id, mission.city_id).unwrap_or(u32::MAX);
            if distance < mission.lowest_distance {
                (mission.lowest_distance, mission.idle_turns) = (distance, 0);
            }
        }
        if let Action::Move(tile) | Action::Detour(tile) = action {
            mission.record_move(view.get_map().get_cell(tile));
        }
        store_mission(context, unit_id, mission);

        let can_continue = match action {
            Action::Reevaluate => true,
            Action::Move(tile) | Action::Detour(tile) => try_move(context, unit_id, tile),
            Action::Attack(target_id) => execute_attack(
                context,
                Attack::new(unit_id, target_id).with_posture(mission.posture),
            )
            .is_ok(),
            Action::Wait => false,
        };
        if !can_continue {
            return record_progress(context, unit_id);
        }
    }
}

/// Updates the timeout at the end of the unit's turn.
fn record_progress(context: &mut Context, unit_id: Id) {
    let view = context.expect_board_view();
    let Some(mut mission) = view.find_mission(unit_id).copied() else {
        return;
    };
    let distance = get_distance_to_city(view, unit_id, mission.city_id).unwrap_or(u32::MAX);
    let city_hp = get_defender_hp(view, unit_id, mission.city_id);
    let has_progressed = distance < mission.lowest_distance || city_hp < mission.lowest_city_hp;
    mission.lowest_distance = mission.lowest_distance.min(distance);
    mission.lowest_city_hp = mission.lowest_city_hp.min(city_hp);
    mission.idle_turns = if has_progressed {
        0
    } else {
        mission.idle_turns.saturating_add(1)
    };
    store_mission(context, unit_id, mission);
}

fn store_mission(context: &mut Context, unit_id: Id, mission: Mission) {
    context
        .expect_board_mut()
        .orders
        .insert(unit_id, Order::AttackCity(mission));
}

/// Ends the mission, if any, of a unit that died, changed owner or became a captive.
pub(super) fn fail_mission(context: &mut Context, unit: &DepartedUnit) {
    let Some(&mission) = context.expect_board_view().find_mission(unit.unit_id) else {
        return;
    };
    let DepartedUnit {
        unit_id,
        ref unit_type,
        owner,
    } = *unit;
    context.emit(Event::AttackFailed {
        unit_id,
        unit_type: unit_type.clone(),
        owner,
        city_id: mission.city_id,
        city_name: find_city_name(context, mission.city_id),
        squad_id: mission.squad_id,
        priority: Priority::High,
        cell: mission.city_cell,
        unit_name: Name::default(),
    });
    remove_mission(
        context,
        unit_id,
        unit_type.clone(),
        owner,
        (MissionEnd::Failed, MissionCause::ArmyLost),
    );
}

/// Ends the mission of a unit that its owner still controls.
pub(super) fn end_mission(context: &mut Context, unit_id: Id, end: (MissionEnd, MissionCause)) {
    let view = context.get_view();
    let unit = view.expect_unit(unit_id);
    remove_mission(
        context,
        unit_id,
        view.get_unit_type_id(unit).clone(),
        unit.owner,
        end,
    );
}

fn remove_mission(
    context: &mut Context,
    unit_id: Id,
    unit_type: Name,
    owner: PlayerId,
    (reason, cause): (MissionEnd, MissionCause),
) {
    let status = match (reason, cause) {
        (_, MissionCause::ArmyLost) => MemberStatus::Lost,
        (MissionEnd::Stuck, _) => MemberStatus::Stuck,
        _ => MemberStatus::Left,
    };
    if let Some(Order::AttackCity(mission)) =
        context.expect_board_mut().remove_order(unit_id, status)
    {
        context.emit(Event::MissionEnded {
            unit_id,
            unit_type,
            owner,
            city_id: mission.city_id,
            city_name: find_city_name(context, mission.city_id),
            squad_id: mission.squad_id,
            reason,
            cause,
            priority: Priority::High,
            cell: mission.city_cell,
            unit_name: Name::default(),
        });
    }
}
