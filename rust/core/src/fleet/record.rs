//! Battle and takeover records, which are the input of reports and observations.

use serde::{Deserialize, Serialize};

use super::error::{check_player_id, check_ship_count};
use super::{FleetError, NPC_ID};
use crate::types::Name;

/// The record of one battle. A game with its own combat formula may construct it directly.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Battle {
    /// The id of the star.
    pub star_id: Name,
    /// The arriving player, or the lower id in a clash.
    pub attacker_id: Name,
    /// The star's owner, `"npc"`, or the higher id in a clash.
    pub defender_id: Name,
    /// The attacker's initial ship count.
    pub attacker_ships_before: u64,
    /// The defender's initial ship count.
    pub defender_ships_before: u64,
    /// The number of ships that the attacker lost.
    pub attacker_losses: u64,
    /// The number of ships that the defender lost.
    pub defender_losses: u64,
    /// The star's owner before the battle.
    #[serde(deserialize_with = "Option::deserialize")]
    pub control_before: Option<Name>,
    /// The star's owner after the battle.
    #[serde(deserialize_with = "Option::deserialize")]
    pub control_after: Option<Name>,
    /// Whether this was a clash: a battle between two arriving fleets.
    #[serde(default)]
    pub simultaneous: bool,
}

/// A side in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The side in `attacker_id`.
    Attacker,
    /// The side in `defender_id`.
    Defender,
}

/// The record of a change of a star's owner without a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Takeover {
    /// The id of the star.
    pub star_id: Name,
    /// The previous owner.
    #[serde(deserialize_with = "Option::deserialize")]
    pub control_before: Option<Name>,
    /// The new owner.
    pub control_after: Name,
}

fn check_invariant(condition: bool, reason: &'static str) -> Result<(), FleetError> {
    if condition {
        Ok(())
    } else {
        Err(FleetError::ImpossibleRecord(reason))
    }
}

impl Battle {
    pub(crate) fn get_player_id(&self, role: Role) -> &Name {
        match role {
            Role::Attacker => &self.attacker_id,
            Role::Defender => &self.defender_id,
        }
    }

    /// Returns the ship count of `role` before the battle.
    pub(crate) fn get_ship_count(&self, role: Role) -> u64 {
        match role {
            Role::Attacker => self.attacker_ships_before,
            Role::Defender => self.defender_ships_before,
        }
    }

    pub(crate) fn get_losses(&self, role: Role) -> u64 {
        match role {
            Role::Attacker => self.attacker_losses,
            Role::Defender => self.defender_losses,
        }
    }

    /// Returns whether `role` lost all of its ships.
    pub(crate) fn is_destroyed(&self, role: Role) -> bool {
        self.get_losses(role) == self.get_ship_count(role)
    }

    /// Returns whether `role` owns the star after the battle.
    pub(crate) fn has_control_after(&self, role: Role) -> bool {
        self.control_after.as_ref() == Some(self.get_player_id(role))
    }

    /// Returns the winning side, if any. If both sides survive, `control_after` determines it.
    pub(crate) fn get_winner(&self) -> Option<Role> {
        match (
            self.is_destroyed(Role::Attacker),
            self.is_destroyed(Role::Defender),
        ) {
            (true, true) => None,
            (false, true) => Some(Role::Attacker),
            (true, false) => Some(Role::Defender),
            _ if self.has_control_after(Role::Attacker) => Some(Role::Attacker),
            _ if self.simultaneous && !self.has_control_after(Role::Defender) => None,
            _ => Some(Role::Defender),
        }
    }

    /// Validates the record independently of any combat formula.
    ///
    /// # Errors
    /// If a player id or ship count is invalid, or the fields contradict each other.
    pub fn check_consistency(&self) -> Result<(), FleetError> {
        check_player_id("attacker_id", Some(&self.attacker_id))?;
        check_player_id(
            "defender_id",
            Some(&self.defender_id).filter(|id| *id != NPC_ID),
        )?;
        check_player_id("control_before", self.control_before.as_ref())?;
        check_player_id("control_after", self.control_after.as_ref())?;
        check_invariant(
            self.attacker_id != self.defender_id,
            "attacker_id and defender_id are the same",
        )?;
        self.check_ship_counts()?;
        self.check_control_before()?;
        self.check_control_after()
    }

    fn check_ship_counts(&self) -> Result<(), FleetError> {
        let attacker_ships = check_ship_count("attacker_ships_before", self.attacker_ships_before)?;
        let defender_ships = check_ship_count("defender_ships_before", self.defender_ships_before)?;
        check_invariant(
            attacker_ships > 0,
            "attacker_ships_before is 0, so there was no battle",
        )?;
        check_invariant(
            defender_ships > 0,
            "defender_ships_before is 0, so there was no battle",
        )?;
        check_invariant(
            self.attacker_losses <= attacker_ships,
            "attacker_losses is more than attacker_ships_before",
        )?;
        check_invariant(
            self.defender_losses <= defender_ships,
            "defender_losses is more than defender_ships_before",
        )
    }

    fn check_control_before(&self) -> Result<(), FleetError> {
        let previous_owner = self.control_before.as_deref().unwrap_or(NPC_ID);
        check_invariant(
            previous_owner != self.attacker_id,
            "control_before is the attacker",
        )?;
        if self.simultaneous {
            check_invariant(
                self.defender_id != NPC_ID && self.defender_id != previous_owner,
                "simultaneous is set, but the defender is a garrison",
            )
        } else {
            check_invariant(
                self.defender_id == previous_owner,
                "defender_id must be control_before, or \"npc\" when that is null",
            )
        }
    }

    fn check_control_after(&self) -> Result<(), FleetError> {
        let is_unchanged = self.control_after == self.control_before;
        match self.get_winner() {
            None => check_invariant(
                is_unchanged || self.control_after.is_none(),
                "nobody won, so control_after must be null or control_before",
            ),
            Some(winner) if self.simultaneous => check_invariant(
                is_unchanged || self.has_control_after(winner),
                "control_after must be the winner of the clash, or control_before",
            ),
            Some(Role::Attacker) => check_invariant(
                self.has_control_after(Role::Attacker),
                "the garrison was destroyed, so control_after must be the attacker",
            ),
            Some(Role::Defender) => check_invariant(
                is_unchanged,
                "the attack failed, so control_after must be control_before",
            ),
        }
    }
}

impl Takeover {
    /// Validates the record.
    ///
    /// # Errors
    /// If a player id is invalid, or `control_before` equals `control_after`.
    pub fn check_consistency(&self) -> Result<(), FleetError> {
        check_player_id("control_before", self.control_before.as_ref())?;
        check_player_id("control_after", Some(&self.control_after))?;
        check_invariant(
            self.control_before.as_ref() != Some(&self.control_after),
            "control_before and control_after are the same",
        )
    }
}
