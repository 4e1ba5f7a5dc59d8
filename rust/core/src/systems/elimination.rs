//! Eliminates players, and removes units and cities without combat.

use super::{Context, capture, victory};
use crate::Name;
use crate::event::{EliminationReason, Event, ExpiryReason, Loss, RemovalReason};
use crate::rules::Elimination;
use crate::{Id, PlayerId};

/// Eliminates `player_id` if `loss` meets the rules' elimination condition.
pub(super) fn check_elimination(context: &mut Context, player_id: PlayerId, loss: Loss) {
    let view = context.get_view();
    let player = view.expect_player(player_id);
    let (has_no_city, has_no_unit) = (player.city_count == 0, player.unit_count == 0);
    let is_defeated = match view.get_rules().balance.elimination {
        Elimination::LastCity => has_no_city && (loss == Loss::City || has_no_unit),
        Elimination::LastUnit => has_no_unit && (loss == Loss::Unit || has_no_city),
        Elimination::Never => false,
    };
    let awaits_units = view
        .get_reinforcements()
        .iter()
        .any(|unit| unit.owner == player_id);
    if is_defeated && !awaits_units && !player.eliminated && !view.is_over() {
        let reason = match loss {
            Loss::City => EliminationReason::LastCity,
            Loss::Unit => EliminationReason::LastUnit,
        };
        eliminate_player(context, player_id, reason);
    }
}

pub(super) fn eliminate_player(
    context: &mut Context,
    player_id: PlayerId,
    reason: EliminationReason,
) {
    context.state.war.get_player_mut(player_id).eliminated = true;
    context
        .state
        .war
        .victory
        .reinforcements
        .retain(|unit| unit.owner != player_id);
    context.emit(Event::PlayerEliminated { player_id, reason });

    for offer in (context.state.war.offers).collect_where(|offer| offer.captor == player_id) {
        capture::free_captive(context, offer);
    }
    for offer in (context.state.war.offers).collect_where(|offer| offer.owner == player_id) {
        capture::forfeit_captive(context, offer, ExpiryReason::OwnerEliminated);
    }
    let view = context.get_view();
    let unit_ids = Vec::from_iter(view.iter_units_of(player_id).map(|unit| unit.id));
    let city_ids = Vec::from_iter(view.iter_cities_of(player_id).map(|city| city.id));
    for unit_id in unit_ids {
        remove_unit(context, unit_id, RemovalReason::OwnerEliminated);
    }
    for city_id in city_ids {
        remove_city(context, city_id, RemovalReason::OwnerEliminated);
    }

    victory::end_game_if_one_side_remains(context);
}

pub(super) fn remove_unit(context: &mut Context, unit_id: Id, reason: RemovalReason) {
    capture::withdraw_offer(context, unit_id);
    let (unit_type, owner) = context.state.war.delete_unit(unit_id);
    context.emit(Event::UnitRemoved {
        unit_id,
        unit_type,
        owner,
        reason,
        cell: None,
        unit_name: Name::default(),
    });
}

pub(super) fn remove_city(context: &mut Context, city_id: Id, reason: RemovalReason) {
    let city = context.state.war.delete_city(city_id);
    context.emit(Event::CityRemoved {
        city_id,
        city_name: city.name,
        owner: city.owner,
        reason,
        cell: None,
    });
}
