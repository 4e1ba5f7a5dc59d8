//! Capture, and the life cycle of a ransom offer.

use super::dispatch::Plan;
use super::{Context, placement};
use crate::event::{CaptureReason, Event, ExpiryReason};
use crate::refusal::require;
use crate::state::war::{Offer, Unit};
use crate::view::View;
use crate::{Id, Name, OfferId, PlayerId, Refusal};

/// The limit keeps every save below the file size limit.
const MAX_SAFE_CONDUCTS: u32 = 250_000;

pub(super) fn plan_payment(view: View, offer_id: OfferId) -> Result<Plan, Refusal> {
    let offer = *view.get_offer(offer_id)?;
    view.expect_player(offer.owner)
        .check_can_afford(offer.price)?;
    require!(
        view.get_state().war.safe_conducts.len() < MAX_SAFE_CONDUCTS as usize,
        Refusal::LimitReached {
            what: "safe conducts",
            limit: MAX_SAFE_CONDUCTS
        }
    );
    let has_return_tile = |board| placement::find_return_tile(board, offer.unit_id).is_some();
    require!(
        view.find_board().is_none_or(has_return_tile),
        Refusal::NoRoom
    );
    Ok(Plan::AcceptRansom(offer))
}

pub(super) fn apply_payment(context: &mut Context, offer: Offer) {
    let Offer {
        id: offer_id,
        unit_id,
        owner,
        captor,
        price,
        ..
    } = offer;
    let unit_type = close_offer(context, &offer);
    let war = &mut context.state.war;
    war.get_player_mut(owner).gold -= price;
    war.get_player_mut(captor).gold += price;
    let duration = war.rules.balance.safe_conduct_turns;
    if duration > 0 {
        let until_turn = war.get_next_turn_of(captor) + duration;
        war.safe_conducts.insert((unit_id, captor), until_turn);
    }
    context.emit(Event::UnitRansomAccepted {
        offer_id,
        unit_id,
        unit_type,
        owner,
        captor,
        price,
        cell: None,
        unit_name: Name::default(),
    });
}

pub(super) fn capture_unit(
    context: &mut Context,
    unit_id: Id,
    captor_unit_id: Id,
    reason: CaptureReason,
) {
    let view = context.get_view();
    let (unit, captor) = (
        *view.expect_unit(unit_id),
        view.expect_unit(captor_unit_id).owner,
    );
    let type_index = view.get_type_after_capture(&unit, captor);
    let war = &mut context.state.war;
    war.set_unit_owner(unit_id, captor);
    war.set_unit_type(unit_id, type_index);
    let event = Event::UnitCaptured {
        unit_id,
        unit_type: war.get_unit_type_id(&unit).clone(),
        new_type: war.rules.units.get_id(type_index).clone(),
        owner: unit.owner,
        captor,
        captor_unit_id,
        hp: war.units[unit_id].hp,
        reason,
        cell: None,
        unit_name: Name::default(),
    };
    context.emit(event);
}

pub(super) fn offer_ransom(context: &mut Context, unit_id: Id, guard: &Unit) {
    let price = context
        .get_view()
        .get_ransom_price(&context.state.war.units[unit_id]);
    let war = &mut context.state.war;
    let unit = war.units[unit_id];
    let offer_id = OfferId(war.offers.last_id.0 + 1);
    let (owner, captor, captor_unit_id) = (unit.owner, guard.owner, guard.id);

    let expires_turn = war.turn + war.rules.balance.ransom_offer_duration_turns;
    // The round must not end before the owner can answer.
    war.round.ready_player_ids.remove(&owner);
    war.offers.last_id = offer_id;
    war.cargo.remove(unit_id);
    war.offers.insert(Offer {
        id: offer_id,
        captor,
        captor_unit_id,
        owner,
        unit_id,
        price,
        expires_turn,
    });
    let unit_type = war.get_unit_type_id(&unit).clone();
    context.emit(Event::UnitRansomOffered {
        offer_id,
        unit_id,
        unit_type,
        owner,
        captor,
        captor_unit_id,
        price,
        expires_turn,
        cell: None,
        unit_name: Name::default(),
    });
}

/// Ends an offer unpaid, and gives the captive to its captor.
pub(super) fn forfeit_captive(context: &mut Context, offer: Offer, reason: ExpiryReason) {
    expire_offer(context, offer, reason);
    capture_unit(
        context,
        offer.unit_id,
        offer.captor_unit_id,
        CaptureReason::UnpaidRansom,
    );
}

/// Withdraws the offer for `unit_id`, if it is a captive.
pub(super) fn withdraw_offer(context: &mut Context, unit_id: Id) {
    if let Some(&offer) = context.state.war.offers.find_by_captive(unit_id) {
        expire_offer(context, offer, ExpiryReason::Withdrawn);
    }
}

/// Expires the offers whose captor's turn has started in their last round, and due safe conducts.
pub(super) fn expire_due_offers(context: &mut Context) {
    let war = &context.state.war;
    let (turn, active_id) = (war.turn, war.current_player_id);
    let is_due = |offer: &Offer| {
        let has_captor_started = active_id == PlayerId::NONE || offer.captor <= active_id;
        offer.expires_turn < turn || offer.expires_turn == turn && has_captor_started
    };
    for offer in war.offers.collect_where(is_due) {
        forfeit_captive(context, offer, ExpiryReason::Timeout);
    }
    (context.state.war.safe_conducts).retain(|_, until_turn| turn < *until_turn);
}

pub(super) fn free_captives_of(context: &mut Context, guard_id: Id) {
    for offer in Vec::from_iter(context.state.war.offers.iter_by_guard(guard_id).copied()) {
        free_captive(context, offer);
    }
}

pub(super) fn free_captive(context: &mut Context, offer: Offer) {
    let Offer {
        id: offer_id,
        unit_id,
        owner,
        captor,
        captor_unit_id,
        ..
    } = offer;
    let unit_type = close_offer(context, &offer);
    context.emit(Event::CaptiveFreed {
        offer_id,
        unit_id,
        unit_type,
        owner,
        captor,
        captor_unit_id,
        cell: None,
        unit_name: Name::default(),
    });
}

fn expire_offer(context: &mut Context, offer: Offer, reason: ExpiryReason) {
    let Offer {
        id: offer_id,
        unit_id,
        owner,
        captor,
        price,
        ..
    } = offer;
    let unit_type = close_offer(context, &offer);
    context.emit(Event::UnitRansomExpired {
        offer_id,
        unit_id,
        unit_type,
        owner,
        captor,
        price,
        reason,
        cell: None,
        unit_name: Name::default(),
    });
}

/// Removes the offer, and returns the captive's type id for the event.
fn close_offer(context: &mut Context, offer: &Offer) -> Name {
    let war = &mut context.state.war;
    war.offers.remove(offer);
    war.get_unit_type_id(&war.units[offer.unit_id]).clone()
}
