//! Carriers and their cargo.

use super::View;
use crate::refusal::require;
use crate::rules::UnitTypeIndex;
use crate::state::war::Unit;
use crate::{Id, Refusal};

impl View<'_> {
    /// Returns the carrier that the unit is aboard. A captive has a guard instead.
    #[inline]
    pub fn find_carrier_id(self, unit_id: Id) -> Option<Id> {
        self.get_war().cargo.find_carrier_id(unit_id)
    }

    /// Returns the units aboard `carrier_id`, in id order.
    pub fn list_cargo_ids(self, carrier_id: Id) -> Vec<Id> {
        self.get_war().cargo.iter_cargo_ids(carrier_id).collect()
    }

    /// Returns whether the `cargo_tags` of `carrier` admit the unit type at `type_index`.
    pub fn accepts_cargo_type(self, carrier: &Unit, type_index: UnitTypeIndex) -> bool {
        let units = &self.get_rules().units;
        let (cargo_tags, cargo_type) = (&units[carrier.type_index].cargo_tags, &units[type_index]);
        cargo_tags.is_empty()
            || cargo_tags
                .iter()
                .any(|tag| *tag == cargo_type.domain || cargo_type.tags.contains(tag))
    }

    /// Checks that `carrier` can take one more unit of the type at `type_index`.
    pub fn check_can_carry(self, carrier: &Unit, type_index: UnitTypeIndex) -> Result<(), Refusal> {
        let capacity = self.get_unit_stats(carrier).capacity;
        require!(
            capacity > 0 && self.accepts_cargo_type(carrier, type_index),
            Refusal::CannotCarry
        );
        let cargo_count = self.get_war().cargo.iter_cargo_ids(carrier.id).count();
        require!(
            cargo_count < capacity as usize,
            Refusal::CarrierFull { capacity }
        );
        Ok(())
    }
}
