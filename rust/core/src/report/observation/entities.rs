//! The units, cities and offers of an observation.

use serde::Serialize;

use super::abilities::{UnitAbilities, find_attacks_left};
use super::is_default;
use crate::event::OrderKind;
use crate::report::Side;
use crate::rules::StatOverrides;
use crate::{Cell, Gold, Id, Name, OfferId, PlayerId, View};

#[derive(Debug, Serialize)]
struct Ownership {
    owner: Side,
    /// The owner's id, if it is one of several opponents.
    #[serde(skip_serializing_if = "is_default")]
    player_id: Option<PlayerId>,
}

impl Ownership {
    fn new(view: View, owner: PlayerId) -> Self {
        let is_ambiguous =
            ![view.get_viewer(), PlayerId::NONE].contains(&owner) && view.get_players().len() > 2;
        Self {
            owner: Side::from_view(view, owner),
            player_id: is_ambiguous.then_some(owner),
        }
    }
}

#[derive(Debug, Serialize)]
pub(super) struct ObservedUnit<'a> {
    id: Id,
    r#type: &'a Name,
    #[serde(skip_serializing_if = "is_default")]
    name: Name,
    #[serde(flatten)]
    ownership: Ownership,
    hp: u32,
    #[serde(skip_serializing_if = "is_default")]
    cell: Option<Cell>,
    #[serde(skip_serializing_if = "is_default")]
    moves_left: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    attacks_left: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    level: u32,
    #[serde(skip_serializing_if = "is_default")]
    fortified: bool,
    #[serde(skip_serializing_if = "is_default")]
    order: Option<OrderKind>,
    /// The goal of a `move` order, or the post of a `guard` order.
    #[serde(skip_serializing_if = "is_default")]
    destination: Option<Cell>,
    /// The captor's unit id, if the unit is a captive.
    #[serde(skip_serializing_if = "is_default")]
    held_by: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    carrier_id: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    safe_conduct: bool,
    #[serde(skip_serializing_if = "is_default")]
    stats: Option<&'a StatOverrides>,
    #[serde(flatten)]
    abilities: UnitAbilities,
}

#[derive(Debug, Serialize)]
pub(super) struct ObservedCity<'a> {
    id: Id,
    name: &'a Name,
    #[serde(flatten)]
    ownership: Ownership,
    hp: u32,
    #[serde(skip_serializing_if = "is_default")]
    cell: Option<Cell>,
    #[serde(skip_serializing_if = "is_default")]
    stats: Option<&'a StatOverrides>,
}

#[derive(Debug, Serialize)]
pub(super) struct ObservedOffer {
    offer_id: OfferId,
    unit_id: Id,
    unit_type: Name,
    price: Gold,
    turns_left: u32,
    affordable: bool,
}

pub(super) fn list_units(view: View<'_>) -> Vec<ObservedUnit<'_>> {
    let (viewer, board) = (view.get_viewer(), view.get_board().ok());
    let rows = view.iter_units().map(|unit| {
        let placement = board.and_then(|board| board.find_placement(unit.id));
        let is_visible = view.can_see_private_state(unit.owner);
        let order = board
            .filter(|_| is_visible)
            .and_then(|board| board.find_order(unit.id));
        ObservedUnit {
            id: unit.id,
            r#type: view.get_unit_type_id(unit),
            name: view.get_unit_name(unit.id),
            ownership: Ownership::new(view, unit.owner),
            hp: unit.hp,
            cell: view.find_cell(unit.id),
            moves_left: placement
                .filter(|_| is_visible)
                .map(|placement| placement.moves_left),
            attacks_left: is_visible.then(|| find_attacks_left(view, unit)).flatten(),
            level: unit.get_level(&view.get_rules().balance),
            fortified: placement.is_some_and(|placement| placement.fortified_turns > 0),
            order: order.map(|order| order.get_kind()),
            destination: order.and_then(|order| order.find_destination()),
            held_by: view
                .find_offer_for_captive(unit.id)
                .map(|offer| offer.captor_unit_id),
            carrier_id: view.find_carrier_id(unit.id),
            safe_conduct: view.has_safe_conduct(unit.id, viewer),
            stats: find_own_stats(view, unit.id),
            abilities: UnitAbilities::new(view, unit),
        }
    });
    rows.collect()
}

pub(super) fn list_cities(view: View<'_>) -> Vec<ObservedCity<'_>> {
    let rows = view.iter_cities().map(|city| ObservedCity {
        id: city.id,
        name: &city.name,
        ownership: Ownership::new(view, city.owner),
        hp: city.hp,
        cell: view.find_cell(city.id),
        stats: find_own_stats(view, city.id),
    });
    rows.collect()
}

fn find_own_stats(view: View<'_>, id: Id) -> Option<&StatOverrides> {
    let stats = view.find_details(id).map(|details| &details.stats);
    stats.filter(|stats| !stats.is_empty())
}

pub(super) fn list_offers(view: View) -> Vec<ObservedOffer> {
    let rows = view
        .iter_pending_offers(view.get_viewer())
        .map(|pending| ObservedOffer {
            offer_id: pending.offer.id,
            unit_id: pending.offer.unit_id,
            unit_type: pending.unit_type,
            price: pending.offer.price,
            turns_left: pending.turns_left,
            affordable: pending.affordable,
        });
    rows.collect()
}
