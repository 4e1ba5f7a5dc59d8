//! The entries of the planner's queue.

use serde::{Deserialize, Serialize};

use crate::{Cell, Id, Name, OfferId};

/// A planned action, which yields at most one command. The serialized names are part of the save format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "task", deny_unknown_fields)]
pub(super) enum Task {
    #[serde(rename = "answer")]
    AnswerOffer { offer_id: OfferId },
    /// Moves into position for the best attack with a positive score, and queues that attack.
    #[serde(rename = "fight")]
    SelectAttack { unit_id: Id },
    #[serde(rename = "strike")]
    Attack { unit_id: Id, target_id: Id },
    /// Moves into position for the best action, if it is better than an attack, and queues it.
    #[serde(rename = "select_action")]
    SelectAction { unit_id: Id },
    #[serde(rename = "use_action")]
    UseAction {
        unit_id: Id,
        ability: Name,
        cell: Option<Cell>,
    },
    /// Queues a further action or attack and a withdrawal. `allowance` is the sum of the unit's
    /// moves and attacks before its last one; it must have decreased, which bounds the turn.
    #[serde(rename = "continue_turn")]
    ContinueTurn { unit_id: Id, allowance: u32 },
    /// Moves to a safer tile, if there is one, and then ends the unit's turn.
    #[serde(rename = "withdraw")]
    Withdraw { unit_id: Id },
    #[serde(rename = "end_unit_turn")]
    EndUnitTurn { unit_id: Id },
    #[serde(rename = "promote")]
    Promote { unit_id: Id },
    /// Keeps a support unit near `soldier_id` and out of enemy range.
    #[serde(rename = "follow")]
    Follow { unit_id: Id, soldier_id: Id },
    /// Unloads the cargo of the carrier `unit_id`, after moving to a shore if necessary.
    #[serde(rename = "deliver_cargo")]
    DeliverCargo { unit_id: Id },
    /// Moves onto an objective cell or into an empty city, if one is reachable this turn.
    #[serde(rename = "occupy")]
    Occupy { unit_id: Id },
    /// Keeps a unit that a rival must defeat out of danger, and otherwise moves it toward `cell`.
    #[serde(rename = "evade")]
    Evade { unit_id: Id, cell: Cell },
    /// Keeps a soldier between `protected_id` and the nearest enemy.
    #[serde(rename = "cover")]
    Cover { unit_id: Id, protected_id: Id },
    #[serde(rename = "recruit")]
    Recruit { city_id: Id, unit_type: Name },
    #[serde(rename = "besiege")]
    AttackCity {
        unit_ids: Vec<Id>,
        city_id: Id,
        as_squad: bool,
    },
    /// Moves toward `cell`, or fortifies if the unit can get no closer.
    #[serde(rename = "hold")]
    HoldPosition { unit_id: Id, cell: Cell },
    /// Holds a position near the city on `cell`, leaving its adjacent tiles free for recruits.
    #[serde(rename = "muster")]
    Rally { unit_id: Id, cell: Cell },
    #[serde(rename = "chase")]
    Pursue { unit_id: Id, target_id: Id },
    /// Keeps a civilian near the city on `home` and out of enemy range.
    #[serde(rename = "shelter")]
    PositionCivilian { unit_id: Id, home: Option<Cell> },
    /// Moves toward `cell`, or founds a city if the unit is on it.
    #[serde(rename = "settle")]
    FoundCity { unit_id: Id, cell: Cell },
}
