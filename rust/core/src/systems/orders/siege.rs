//! What missions and squads share: valid participants, and when their target ends them.

use super::{mission, squad};
use crate::event::{MissionCause, MissionEnd};
use crate::refusal::require;
use crate::state::board::Order;
use crate::systems::{Context, get_board_state};
use crate::view::BoardView;
use crate::{Id, Name, PlayerId, Refusal};

/// Returns the single owner of `unit_ids`, if all of them may be sent against the city.
pub(super) fn check_besiegers(
    view: BoardView,
    unit_ids: &[Id],
    city_id: Id,
) -> Result<PlayerId, Refusal> {
    view.check_not_over()?;
    let mut sorted_ids = unit_ids.to_vec();
    sorted_ids.sort_unstable();
    require!(
        !sorted_ids.is_empty() && sorted_ids.is_sorted_by(|a, b| a < b),
        Refusal::bad_value("unit_ids", "one or more units, without duplicates")
    );
    let owner = view.get_unit(unit_ids[0])?.owner;
    for &unit_id in unit_ids {
        require!(
            view.get_attacker(unit_id)?.owner == owner,
            Refusal::bad_value("unit_ids", "units of one player")
        );
    }
    view.get_city(city_id)?;
    view.check_hostile(owner, city_id)?;
    Ok(owner)
}

/// Returns how the siege of `city_id` by `owner`'s `unit_ids` ends, or `None` while it is an enemy's.
pub(super) fn get_siege_end(
    view: BoardView,
    owner: PlayerId,
    city_id: Id,
    unit_ids: impl IntoIterator<Item = Id>,
) -> Option<(MissionEnd, MissionCause)> {
    let Some(city) = view.find_city(city_id) else {
        return Some((MissionEnd::Failed, MissionCause::CityGone));
    };
    if city.owner != owner {
        return (!view.get_relations().can_conquer(owner, city.owner))
            .then_some((MissionEnd::Failed, MissionCause::Peace));
    }
    let occupants = view.get_occupants(view.expect_tile(city_id));
    let is_in_city = |unit_id| occupants.iter_unit_ids().any(|id| id == unit_id);
    let cause = match unit_ids.into_iter().any(is_in_city) {
        true => MissionCause::TookCity,
        false => MissionCause::AlreadyOurs,
    };
    Some((MissionEnd::Conquered, cause))
}

/// Ends the missions and squads whose city satisfies `is_stale` and is no longer an enemy's.
pub(super) fn end_finished_sieges(context: &mut Context, is_stale: impl Fn(Id) -> bool) {
    let view = context.expect_board_view();
    let mut ended_missions = Vec::new();
    for (&unit_id, order) in &get_board_state(view).orders {
        if let Order::AttackCity(mission) = order
            && is_stale(mission.city_id)
            && let Some(end) = get_siege_end(
                view,
                view.expect_unit(unit_id).owner,
                mission.city_id,
                [unit_id],
            )
        {
            ended_missions.push((unit_id, end));
        }
    }
    // The conqueror is reported first. Sorting also removes the hash map's iteration order.
    ended_missions.sort_unstable_by_key(|&(id, (_, cause))| (cause != MissionCause::TookCity, id));
    let ended_squads = view.iter_squads().filter(|squad| {
        is_stale(squad.city_id) && get_siege_end(view, squad.owner, squad.city_id, []).is_some()
    });
    let squad_ids = Vec::from_iter(ended_squads.map(|squad| squad.id));
    for (unit_id, end) in ended_missions {
        mission::end_mission(context, unit_id, end);
    }
    for squad_id in squad_ids {
        squad::end_squad_if_finished(context, squad_id);
    }
}

/// Returns `None` if the city no longer exists.
pub(super) fn find_city_name(context: &Context, city_id: Id) -> Option<Name> {
    context
        .get_view()
        .find_city(city_id)
        .map(|city| city.name.clone())
}
