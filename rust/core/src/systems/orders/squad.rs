//! A squad assembles, marches at the speed of its slowest member, and assigns each member a mission.

use smallvec::SmallVec;

use super::siege::{check_besiegers, find_city_name, get_siege_end};
use super::{OrderPlan, end_order_or_mission, mission, replace_order, store_order, try_move};
use crate::event::{Event, MissionCause, MissionEnd, OrderEndReason, Priority};
use crate::map::Tile;
use crate::refusal::require;
use crate::state::board::{Member, MemberStatus, Order, SQUAD_SIZES, Squad, SquadState};
use crate::systems::{Context, get_board_state};
use crate::types::{Posture, check_range};
use crate::view::{BoardView, Navigator, View};
use crate::{Id, Refusal, SquadId};

/// The distance of a member with no route.
const NO_ROUTE: u32 = u32::MAX;

/// `(distance, unit id)` of the active members, in ascending order.
type MemberDistances = SmallVec<(u32, Id), { *SQUAD_SIZES.end() }>;

pub fn plan_squad(
    view: View,
    unit_ids: &[Id],
    city_id: Id,
    posture: Posture,
) -> Result<OrderPlan, Refusal> {
    let view = view.get_board()?;
    check_range("unit_ids.size()", unit_ids.len(), SQUAD_SIZES)?;
    let owner = check_besiegers(view, unit_ids, city_id)?;
    let next_id = get_board_state(view).squads.last_id.0.checked_add(1);
    let create_member = |&unit_id| Member {
        unit_id,
        status: MemberStatus::Active,
    };
    let mut squad = Squad {
        id: SquadId(next_id.ok_or(Refusal::LimitReached {
            what: "squads",
            limit: u32::MAX,
        })?),
        owner,
        state: SquadState::Assembling,
        city_id,
        city_cell: view.expect_cell(city_id),
        rally_cell: view.expect_cell(city_id),
        posture,
        members: unit_ids.iter().map(create_member).collect(),
        waited_turns: 0,
    };
    require!(can_conquer_city(view, &squad), Refusal::NoTaker);
    let (_, leader_id) = list_member_distances(view, &squad, view.expect_tile(city_id))[0];
    squad.rally_cell = view.expect_cell(leader_id);
    Ok(OrderPlan::FormSquad(squad))
}

pub(super) fn form_squad(context: &mut Context, squad: Squad) {
    let (squad_id, city_id) = (squad.id, squad.city_id);
    for unit_id in squad.iter_active_ids() {
        replace_order(context, unit_id, Order::Squad { squad_id, city_id });
    }
    let event = Event::SquadFormed {
        squad_id,
        owner: squad.owner,
        unit_ids: squad.iter_active_ids().collect(),
        city_id,
        city_name: context.get_view().expect_city(city_id).name.clone(),
        cell: squad.city_cell,
        posture: squad.posture,
        rally_cell: Some(squad.rally_cell),
    };
    context.expect_board_mut().squads.push(squad);
    context.emit(event);
}

/// Runs a squad's turn. After a state change, it continues with its remaining moves.
pub(super) fn run_squad(context: &mut Context, squad_id: SquadId) {
    end_squad_if_finished(context, squad_id);
    let timeout_turns = context.state.war.rules.balance.squad_patience_turns;
    while let Some(mut squad) = context.expect_board_view().find_squad(squad_id).cloned() {
        let has_timed_out = squad.waited_turns >= timeout_turns;
        let state = match squad.state {
            SquadState::Assembling if has_timed_out || !assemble_members(context, &squad) => {
                SquadState::Marching
            }
            SquadState::Marching
                if has_timed_out || has_arrived(context.expect_board_view(), &squad) =>
            {
                SquadState::Attacking
            }
            SquadState::Marching if march_in_formation(context, &squad) => return,
            SquadState::Attacking => return,
            unchanged => unchanged,
        };
        let has_changed = std::mem::replace(&mut squad.state, state) != state;
        if let Some(stored) = context.expect_board_mut().squads.get_mut(squad_id) {
            stored.state = state;
            stored.waited_turns = if has_changed {
                0
            } else {
                squad.waited_turns + 1
            };
        }
        if !has_changed {
            return;
        }
        enter_state(context, &squad);
    }
}

fn enter_state(context: &mut Context, squad: &Squad) {
    context.emit(Event::SquadChanged {
        squad_id: squad.id,
        owner: squad.owner,
        state: squad.state,
        city_id: squad.city_id,
        city_name: context.get_view().expect_city(squad.city_id).name.clone(),
        cell: squad.city_cell,
    });
    if squad.state == SquadState::Attacking {
        for unit_id in squad.iter_active_ids() {
            let order = mission::create_mission(
                context.expect_board_view(),
                unit_id,
                squad.city_id,
                squad.id,
                squad.posture,
            );
            store_order(context, unit_id, order);
        }
    }
}

/// Moves distant members toward the rally cell. Returns whether any is still under way.
fn assemble_members(context: &mut Context, squad: &Squad) -> bool {
    let view = context.expect_board_view();
    let Some(rally_tile) = view.get_map().get_tile(squad.rally_cell) else {
        return false;
    };
    let mut is_any_under_way = false;
    for (_, unit_id) in list_member_distances(view, squad, rally_tile) {
        let view = context.expect_board_view();
        if view
            .get_map()
            .get_distance(view.expect_tile(unit_id), rally_tile)
            <= view.get_rules().balance.squad_spread
        {
            continue;
        }
        let unit = view.expect_unit(unit_id);
        let has_acted = view.check_can_act(unit).is_err();
        let stop = Navigator::new(view, unit, rally_tile).find_advance(u32::MAX);
        is_any_under_way |= has_acted || stop.is_some_and(|tile| try_move(context, unit_id, tile));
    }
    is_any_under_way
}

/// Returns whether the leader is within one turn of the city, is blocked by an enemy, or has no route.
fn has_arrived(view: BoardView, squad: &Squad) -> bool {
    let city_tile = view.expect_tile(squad.city_id);
    let arrival_distance = get_squad_speed(view, squad) + view.get_rules().balance.squad_spread;
    let (distance, leader_id) = list_member_distances(view, squad, city_tile)[0];
    let is_blocked = || {
        let navigator = Navigator::new_for_siege(view, view.expect_unit(leader_id), squad.city_id);
        navigator.find_blocking_enemy().is_some()
            && view.get_ready_unit(leader_id).is_ok()
            && navigator.find_advance(u32::MAX).is_none()
    };
    distance <= arrival_distance || distance == NO_ROUTE || is_blocked()
}

/// Moves every member that is not too far ahead of the last. Returns whether the leader advanced.
fn march_in_formation(context: &mut Context, squad: &Squad) -> bool {
    let view = context.expect_board_view();
    let city_tile = view.expect_tile(squad.city_id);
    let (speed, mut distances) = (
        get_squad_speed(view, squad),
        list_member_distances(view, squad, city_tile),
    );
    distances.retain(|&(distance, _)| distance != NO_ROUTE);
    let max_distance = distances.last().map_or(0, |&(distance, _)| distance);
    let max_lead = view.get_rules().balance.squad_spread * distances.len() as u32;
    for &(distance, unit_id) in &distances {
        let view = context.expect_board_view();
        if max_distance - distance <= max_lead
            && let Some(tile) =
                Navigator::new_for_siege(view, view.expect_unit(unit_id), squad.city_id)
                    .find_advance(speed)
        {
            try_move(context, unit_id, tile);
        }
    }
    let get_min_distance =
        || list_member_distances(context.expect_board_view(), squad, city_tile)[0].0;
    distances
        .first()
        .is_some_and(|&(distance_before, _)| get_min_distance() < distance_before)
}

/// Returns the lowest non-zero `movement` of the active members.
fn get_squad_speed(view: BoardView, squad: &Squad) -> u32 {
    let movements = squad
        .iter_active_ids()
        .map(|id| view.get_unit_stats(view.expect_unit(id)).movement);
    movements
        .filter(|&movement| movement > 0)
        .min()
        .unwrap_or(0)
}

fn list_member_distances(view: BoardView, squad: &Squad, goal: Tile) -> MemberDistances {
    let get_distance = |id| Navigator::new(view, view.expect_unit(id), goal).get_distance();
    let mut distances: MemberDistances = squad
        .iter_active_ids()
        .map(|id| (get_distance(id).unwrap_or(NO_ROUTE), id))
        .collect();
    distances.sort_unstable();
    distances
}

fn can_conquer_city(view: BoardView, squad: &Squad) -> bool {
    let city_tile = view.expect_tile(squad.city_id);
    squad
        .iter_active_ids()
        .map(|id| view.expect_unit(id))
        .any(|unit| {
            view.can_conquer_city(unit, city_tile)
                || view.is_impaired(unit) && view.get_base_stats(unit).is_melee()
        })
}

fn get_squad_end_reason(view: BoardView, squad: &Squad) -> Option<(MissionEnd, MissionCause)> {
    let mut statuses = squad.members.iter().map(|member| member.status);
    get_siege_end(
        view,
        squad.owner,
        squad.city_id,
        squad.iter_ids_where(|_| true),
    )
    .or_else(|| {
        if can_conquer_city(view, squad) {
            None
        } else if statuses.clone().all(|status| status == MemberStatus::Lost) {
            Some((MissionEnd::Failed, MissionCause::ArmyLost))
        } else if statuses.any(|status| status == MemberStatus::Stuck) {
            Some((MissionEnd::Stuck, MissionCause::NoTaker))
        } else {
            Some((MissionEnd::Failed, MissionCause::NoTaker))
        }
    })
}

/// Ends the squad if it exists, and has won or can no longer win.
pub(super) fn end_squad_if_finished(context: &mut Context, squad_id: SquadId) {
    let view = context.expect_board_view();
    let Some((reason, cause)) = view
        .find_squad(squad_id)
        .and_then(|squad| get_squad_end_reason(view, squad))
    else {
        return;
    };
    let squad = context
        .expect_board_mut()
        .squads
        .remove(squad_id)
        .expect("the squad was just found");
    for unit_id in squad.iter_active_ids() {
        end_order_or_mission(
            context,
            unit_id,
            OrderEndReason::SquadEnded,
            (reason, cause),
        );
    }
    let is_lost = |status| status == MemberStatus::Lost;
    context.emit(Event::SquadEnded {
        squad_id,
        owner: squad.owner,
        city_id: squad.city_id,
        city_name: find_city_name(context, squad.city_id),
        reason,
        cause,
        survivor_ids: squad.iter_ids_where(|status| !is_lost(status)).collect(),
        lost_ids: squad.iter_ids_where(is_lost).collect(),
        priority: Priority::High,
        cell: squad.city_cell,
    });
}
