//! Which units are aboard which carriers.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::War;
use crate::Id;

/// A carrier has the owner of its cargo, and is never cargo or a captive itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct CargoMap {
    carrier_ids: FxHashMap<Id, Id>,
    by_carrier: BTreeSet<(Id, Id)>,
}

impl CargoMap {
    #[inline]
    pub fn find_carrier_id(&self, unit_id: Id) -> Option<Id> {
        self.carrier_ids.get(&unit_id).copied()
    }

    /// Iterates in id order.
    #[inline]
    pub fn iter_cargo_ids(&self, carrier_id: Id) -> impl Iterator<Item = Id> {
        let keys = (carrier_id, Id::NONE)..=(carrier_id, Id(u32::MAX));
        self.by_carrier.range(keys).map(|&(_, unit_id)| unit_id)
    }

    /// Iterates over `(carrier, cargo)` in id order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id, Id)> {
        self.by_carrier.iter().copied()
    }

    pub fn insert(&mut self, unit_id: Id, carrier_id: Id) {
        self.remove(unit_id);
        self.carrier_ids.insert(unit_id, carrier_id);
        self.by_carrier.insert((carrier_id, unit_id));
    }

    /// Does nothing if the unit is not cargo.
    #[inline]
    pub fn remove(&mut self, unit_id: Id) {
        if let Some(carrier_id) = self.carrier_ids.remove(&unit_id) {
            self.by_carrier.remove(&(carrier_id, unit_id));
        }
    }
}

/// Captives and cargo are both carried: they are on the tile of their holder, and occupy none.
impl War {
    #[inline]
    pub(crate) fn is_carried(&self, unit_id: Id) -> bool {
        self.offers.is_captive(unit_id) || self.cargo.find_carrier_id(unit_id).is_some()
    }

    /// Returns the guard of a captive, or the carrier of cargo.
    pub(crate) fn find_holder_id(&self, unit_id: Id) -> Option<Id> {
        let guard_id = self
            .offers
            .find_by_captive(unit_id)
            .map(|offer| offer.captor_unit_id);
        guard_id.or_else(|| self.cargo.find_carrier_id(unit_id))
    }

    /// Iterates over a unit's cargo, its captives and those of its cargo.
    #[inline]
    pub(crate) fn iter_carried_ids(&self, unit_id: Id) -> impl Iterator<Item = Id> {
        let iter_captive_ids = |guard_id| {
            self.offers
                .iter_by_guard(guard_id)
                .map(|offer| offer.unit_id)
        };
        let with_captives =
            move |cargo_id| std::iter::once(cargo_id).chain(iter_captive_ids(cargo_id));
        iter_captive_ids(unit_id).chain(self.cargo.iter_cargo_ids(unit_id).flat_map(with_captives))
    }
}
