use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Event;
use crate::combat::{AttackSummary, ModelType, Side, Strength, Strike};
use crate::types::Outcome;
use crate::{Cell, Id, Name, PlayerId};

/// The full record of one combat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    pub attacker_id: Id,
    pub attacker_type: Name,
    pub attacker_owner: PlayerId,
    pub defender_id: Id,
    /// Empty for a city.
    pub defender_type: Name,
    /// Null for a unit.
    pub city_name: Option<Name>,
    pub defender_owner: PlayerId,
    pub outcome: Outcome,
    pub ranged: bool,
    pub attacker_strength: Strength,
    pub defender_strength: Strength,
    /// 0 if there was no random roll.
    pub attacker_roll: u32,
    pub defender_roll: u32,
    pub attacker_hp_before: u32,
    pub attacker_hp_after: u32,
    pub defender_hp_before: u32,
    /// 0 if it was defeated. A unit that is then captured or held for ransom keeps `defender_hp_before`.
    pub defender_hp_after: u32,
    pub attacker_xp_gained: u32,
    pub defender_xp_gained: u32,
    /// The attacker's cell.
    pub from: Option<Cell>,
    /// The defender's cell.
    pub cell: Option<Cell>,
    #[serde(default)]
    pub model: ModelType,
    /// Each hit attempt, in order. Empty in the recorded events of a format-1 replay.
    #[serde(default)]
    #[schemars(with = "Vec<Strike>")]
    pub strikes: SmallVec<Strike, 2>,
    /// The id of the weapon; empty if none was used.
    #[serde(default)]
    pub attacker_weapon: Name,
    #[serde(default)]
    pub defender_weapon: Name,
    /// The unit's own name; empty if it has none.
    #[serde(default)]
    pub attacker_name: Name,
    #[serde(default)]
    pub defender_name: Name,
    /// The triggers that fired, in order. `attacker_hp_after` and `defender_hp_after` include their effects.
    #[serde(default)]
    pub triggers: Vec<CombatTrigger>,
    /// 0 in the recorded events of a format-1 replay.
    #[serde(default)]
    pub attacker_max_hp: u32,
    #[serde(default)]
    pub defender_max_hp: u32,
}

/// A `hit` or `kill` trigger that a combat fired.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CombatTrigger {
    /// The side that holds the ability.
    pub side: Side,
    pub ability: Name,
    /// The affected side; null for a trigger with a radius.
    pub target: Option<Side>,
    pub damage: u32,
    pub healed: u32,
}

impl Combat {
    /// Returns the HP that the defender lost.
    pub fn get_damage_dealt(&self) -> u32 {
        self.defender_hp_before
            .saturating_sub(self.defender_hp_after)
    }

    /// Returns the HP that the attacker lost.
    pub fn get_damage_taken(&self) -> u32 {
        self.attacker_hp_before
            .saturating_sub(self.attacker_hp_after)
    }
}

impl AttackSummary {
    /// Returns `None` unless the first of `events` is `CombatResolved`.
    pub fn from_events(events: &[Event]) -> Option<Self> {
        let [Event::CombatResolved(combat), rest @ ..] = events else {
            return None;
        };
        let is_closed = |id| {
            rest.iter().any(|event| matches!(*event, Event::UnitRansomExpired { offer_id, .. } if offer_id == id))
        };
        let offer = rest.iter().find_map(|event| match *event {
            Event::UnitRansomOffered {
                offer_id,
                price,
                expires_turn,
                ..
            } if !is_closed(offer_id) => Some((offer_id, price, expires_turn)),
            _ => None,
        });
        let (offer_id, ransom_price, expires_turn) = offer.unwrap_or_default();
        Some(Self {
            outcome: combat.outcome,
            damage_dealt: combat.get_damage_dealt(),
            damage_taken: combat.get_damage_taken(),
            attacker_died: combat.attacker_hp_after == 0,
            xp_gained: combat.attacker_xp_gained,
            ransom_price,
            offer_id,
            expires_turn,
        })
    }
}
