//! Players, units, cities and offers.
//!
//! `get_*` refuses an unknown id, `find_*` returns `None` for it, and `expect_*` panics.

use once_cell::sync::Lazy;

use super::View;
use crate::combat::UnitStats;
use crate::refusal::require;
use crate::rules::{Catalog, CatalogIndex, Personality, PersonalityIndex, UnitTypeIndex};
use crate::state::war::{City, Details, Offer, PendingOffer, Player, Unit};
use crate::{Id, Name, OfferId, PlayerId, Refusal};

impl<'a> View<'a> {
    /// Returns every player, in turn order.
    pub fn get_players(self) -> &'a [Player] {
        &self.get_war().players
    }

    pub fn iter_living_players(self) -> impl Iterator<Item = &'a Player> {
        self.get_war().iter_living_players()
    }

    #[inline]
    pub fn get_player(self, player_id: PlayerId) -> Result<&'a Player, Refusal> {
        match self.get_war().find_player(player_id) {
            Some(player) => Ok(player),
            None => Err(Refusal::UnknownPlayer { player_id }),
        }
    }

    pub fn get_living_player(self, player_id: PlayerId) -> Result<&'a Player, Refusal> {
        let player = self.get_player(player_id)?;
        require!(!player.eliminated, Refusal::Eliminated { player_id });
        Ok(player)
    }

    /// Checks that `owner` is a living player, or [`PlayerId::NONE`] for a neutral city.
    pub(crate) fn check_city_owner(self, owner: PlayerId) -> Result<(), Refusal> {
        if owner != PlayerId::NONE {
            self.get_living_player(owner)?;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn expect_player(self, player_id: PlayerId) -> &'a Player {
        &self.get_players()[player_id.to_index()]
    }

    /// Returns false for a player and itself, and if either does not exist.
    #[inline]
    pub fn is_at_war(self, player_id: PlayerId, other_id: PlayerId) -> bool {
        self.get_relations().can_attack(player_id, other_id)
    }

    /// Returns the player's personality, or one with every default if it has none.
    pub fn get_personality(self, player_id: PlayerId) -> &'a Personality {
        static DEFAULT: Lazy<Personality> = Lazy::new(Personality::default);
        let index = (self.get_war().find_player(player_id)).and_then(|player| player.personality);
        index.map_or(&DEFAULT, |index| &self.get_rules().personalities[index])
    }

    /// Iterates in id order.
    pub fn iter_units(self) -> impl Iterator<Item = &'a Unit> {
        self.get_war().units.iter()
    }

    pub fn iter_units_of(self, owner: PlayerId) -> impl Iterator<Item = &'a Unit> {
        self.iter_units().filter(move |unit| unit.owner == owner)
    }

    pub fn get_unit_count(self) -> usize {
        self.get_war().units.len()
    }

    #[inline]
    pub fn find_unit(self, unit_id: Id) -> Option<&'a Unit> {
        self.get_war().units.get(unit_id)
    }

    #[inline]
    pub fn get_unit(self, unit_id: Id) -> Result<&'a Unit, Refusal> {
        match self.find_unit(unit_id) {
            Some(unit) => Ok(unit),
            None => Err(Refusal::UnknownUnit { unit_id }),
        }
    }

    /// Returns a unit that is neither a captive nor cargo.
    #[inline]
    pub fn get_free_unit(self, unit_id: Id) -> Result<&'a Unit, Refusal> {
        let unit = self.get_unit(unit_id)?;
        self.check_deployed(unit_id)?;
        Ok(unit)
    }

    #[inline]
    pub(super) fn check_deployed(self, unit_id: Id) -> Result<(), Refusal> {
        require!(!self.is_captive(unit_id), Refusal::Captive { unit_id });
        require!(
            self.find_carrier_id(unit_id).is_none(),
            Refusal::Carried { unit_id }
        );
        Ok(())
    }

    #[inline]
    pub(crate) fn expect_unit(self, unit_id: Id) -> &'a Unit {
        &self.get_war().units[unit_id]
    }

    pub fn get_city_stats(self, city: &City) -> UnitStats<'a> {
        self.get_war().get_city_stats(city.id)
    }

    /// Returns the stats of a unit or city.
    pub fn get_stats(self, id: Id) -> Result<UnitStats<'a>, Refusal> {
        match self.find_city(id) {
            Some(city) => Ok(self.get_city_stats(city)),
            None => Ok(self.get_unit_stats(self.get_unit(id)?)),
        }
    }

    /// Returns `None` for a unit or city with no name, stats or data of its own.
    pub fn find_details(self, id: Id) -> Option<&'a Details> {
        self.get_war().details.get(id)
    }

    /// Returns an empty name for a unit that has none of its own.
    pub fn get_unit_name(self, unit_id: Id) -> Name {
        self.get_war().get_unit_name(unit_id)
    }

    pub fn get_unit_type_id(self, unit: &Unit) -> &'a Name {
        self.get_war().get_unit_type_id(unit)
    }

    /// Iterates in id order.
    pub fn iter_cities(self) -> impl Iterator<Item = &'a City> {
        self.get_war().cities.iter()
    }

    pub fn iter_cities_of(self, owner: PlayerId) -> impl Iterator<Item = &'a City> {
        self.iter_cities().filter(move |city| city.owner == owner)
    }

    pub fn get_city_count(self) -> usize {
        self.get_war().cities.len()
    }

    pub fn find_city(self, city_id: Id) -> Option<&'a City> {
        self.get_war().cities.get(city_id)
    }

    pub fn get_city(self, city_id: Id) -> Result<&'a City, Refusal> {
        self.find_city(city_id)
            .ok_or(Refusal::UnknownCity { city_id })
    }

    pub(crate) fn expect_city(self, city_id: Id) -> &'a City {
        &self.get_war().cities[city_id]
    }

    /// Returns the owner of a unit or city.
    #[inline]
    pub fn get_owner_id(self, id: Id) -> Result<PlayerId, Refusal> {
        let unit_owner = self.find_unit(id).map(|unit| unit.owner);
        match unit_owner.or_else(|| Some(self.find_city(id)?.owner)) {
            Some(owner) => Ok(owner),
            None => Err(Refusal::UnknownUnit { unit_id: id }),
        }
    }

    /// Iterates over the open offers, oldest first.
    pub fn iter_offers(self) -> impl Iterator<Item = &'a Offer> {
        self.get_war().offers.iter()
    }

    pub fn get_offer(self, offer_id: OfferId) -> Result<&'a Offer, Refusal> {
        (self.get_war().offers.get(offer_id)).ok_or(Refusal::UnknownOffer { offer_id })
    }

    #[inline]
    pub fn is_captive(self, unit_id: Id) -> bool {
        self.get_war().offers.is_captive(unit_id)
    }

    /// Returns whether the unit takes part in the game on its own: it is neither a captive nor cargo.
    #[inline]
    pub fn is_deployed(self, unit_id: Id) -> bool {
        !self.get_war().is_carried(unit_id)
    }

    pub fn find_offer_for_captive(self, unit_id: Id) -> Option<&'a Offer> {
        self.get_war().offers.find_by_captive(unit_id)
    }

    pub fn iter_offers_held_by(self, guard_id: Id) -> impl Iterator<Item = &'a Offer> {
        self.get_war().offers.iter_by_guard(guard_id)
    }

    /// Iterates over the offers that `owner` must answer.
    pub fn iter_pending_offers(self, owner: PlayerId) -> impl Iterator<Item = PendingOffer> {
        self.get_war().pending_offers_for(owner)
    }

    pub fn get_pending_offer(self, offer: &Offer) -> PendingOffer {
        self.get_war().get_pending_offer(offer)
    }

    /// Returns whether `unit_id` was ransomed from `player_id` too recently to be attacked by it.
    #[inline]
    pub fn has_safe_conduct(self, unit_id: Id, player_id: PlayerId) -> bool {
        let until_turn = self.get_war().safe_conducts.get(&(unit_id, player_id));
        until_turn.is_some_and(|&until_turn| self.get_turn() < until_turn)
    }

    /// Returns the type that `unit` has after `captor` captures it.
    pub(crate) fn get_type_after_capture(self, unit: &Unit, captor: PlayerId) -> UnitTypeIndex {
        if captor == unit.first_owner {
            unit.first_type_index
        } else {
            self.get_rules().get_captured_type(unit.type_index)
        }
    }

    pub fn get_unit_type_index(self, id: &str) -> Result<UnitTypeIndex, Refusal> {
        self.get_rules().units.get_index("unit type", id)
    }

    /// Returns `None` for an empty `id`.
    pub(crate) fn get_personality_index(
        self,
        id: &str,
    ) -> Result<Option<PersonalityIndex>, Refusal> {
        let personalities = &self.get_rules().personalities;
        (!id.is_empty())
            .then(|| personalities.get_index("personality", id))
            .transpose()
    }
}

impl<T> Catalog<T> {
    /// Refuses an unknown `id` with a suggestion. `what` names the category in the message.
    pub(crate) fn get_index(
        &self,
        what: &'static str,
        id: &str,
    ) -> Result<CatalogIndex<T>, Refusal> {
        self.find_index(id).ok_or_else(|| Refusal::UnknownType {
            what,
            id: id.into(),
            closest: self.find_closest_id(id).cloned(),
            known: self.format_id_list().into(),
        })
    }
}
