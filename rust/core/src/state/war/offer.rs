use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::War;
use crate::{Gold, Id, Name, OfferId, PlayerId};

/// A ransom demand. It is the only record that `unit_id` is a captive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Offer {
    pub id: OfferId,
    pub captor: PlayerId,
    pub captor_unit_id: Id,
    pub owner: PlayerId,
    pub unit_id: Id,
    pub price: Gold,
    /// The offer expires at the start of the captor's turn in this round.
    pub expires_turn: u32,
}

/// An offer with what its owner needs to answer it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PendingOffer {
    #[serde(flatten)]
    pub offer: Offer,
    pub unit_type: Name,
    /// The owner's remaining turns before the offer expires, counting a turn in progress.
    pub turns_left: u32,
    pub affordable: bool,
}

/// The open offers in id order, indexed by captive and by guard.
#[derive(Clone, Debug, Default)]
pub(crate) struct Offers {
    pub last_id: OfferId,
    by_id: BTreeMap<OfferId, Offer>,
    ids_by_captive: FxHashMap<Id, OfferId>,
    ids_by_guard: BTreeSet<(Id, OfferId)>,
}

impl Offers {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Offer> {
        self.by_id.values()
    }

    pub fn get(&self, offer_id: OfferId) -> Option<&Offer> {
        self.by_id.get(&offer_id)
    }

    #[inline]
    pub fn find_by_captive(&self, unit_id: Id) -> Option<&Offer> {
        self.ids_by_captive.get(&unit_id).map(|id| &self.by_id[id])
    }

    #[inline]
    pub fn is_captive(&self, unit_id: Id) -> bool {
        self.ids_by_captive.contains_key(&unit_id)
    }

    pub fn iter_by_guard(&self, guard_id: Id) -> impl Iterator<Item = &Offer> {
        let keys = (guard_id, OfferId::NONE)..=(guard_id, OfferId(u32::MAX));
        self.ids_by_guard.range(keys).map(|(_, id)| &self.by_id[id])
    }

    /// Copies the offers that satisfy `predicate`, so that the caller can close them.
    pub fn collect_where(&self, predicate: impl Fn(&Offer) -> bool) -> Vec<Offer> {
        self.iter().copied().filter(predicate).collect()
    }

    pub fn insert(&mut self, offer: Offer) {
        self.ids_by_captive.insert(offer.unit_id, offer.id);
        self.ids_by_guard.insert((offer.captor_unit_id, offer.id));
        self.by_id.insert(offer.id, offer);
    }

    pub fn remove(&mut self, offer: &Offer) {
        self.ids_by_captive.remove(&offer.unit_id);
        self.ids_by_guard.remove(&(offer.captor_unit_id, offer.id));
        self.by_id.remove(&offer.id);
    }
}

impl War {
    /// Iterates over the offers that `owner` must answer, oldest first.
    pub fn pending_offers_for(&self, owner: PlayerId) -> impl Iterator<Item = PendingOffer> {
        let offers = self.offers.iter().filter(move |offer| offer.owner == owner);
        offers.map(|offer| self.get_pending_offer(offer))
    }

    pub(crate) fn get_pending_offer(&self, offer: &Offer) -> PendingOffer {
        let acts_before_expiry =
            self.current_player_id != PlayerId::NONE && offer.owner < offer.captor;
        let first_expired_turn = offer.expires_turn + u32::from(acts_before_expiry);
        PendingOffer {
            offer: *offer,
            unit_type: self.get_unit_type_id(&self.units[offer.unit_id]).clone(),
            turns_left: first_expired_turn.saturating_sub(self.get_next_turn_of(offer.owner)),
            affordable: self.players[offer.owner.to_index()]
                .check_can_afford(offer.price)
                .is_ok(),
        }
    }
}
