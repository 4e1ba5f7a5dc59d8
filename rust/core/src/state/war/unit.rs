use crate::rules::{Balance, UnitTypeIndex};
use crate::types::Posture;
use crate::{Id, Name, PlayerId};

/// A unit. The board stores its cell, and an offer its captivity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    pub id: Id,
    pub type_index: UnitTypeIndex,
    pub owner: PlayerId,
    pub hp: u32,
    pub xp: u32,
    pub posture_override: Posture,
    /// Recapture by this player restores `first_type_index`.
    pub first_owner: PlayerId,
    pub first_type_index: UnitTypeIndex,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct City {
    pub id: Id,
    pub name: Name,
    /// [`PlayerId::NONE`] for a neutral city.
    pub owner: PlayerId,
    pub hp: u32,
}

impl Unit {
    /// Returns the veteran level, from 0.
    pub fn get_level(&self, balance: &Balance) -> u32 {
        let thresholds = balance.veteran_xp.iter();
        thresholds
            .filter(|&&threshold| self.xp >= threshold)
            .count() as u32
    }
}
