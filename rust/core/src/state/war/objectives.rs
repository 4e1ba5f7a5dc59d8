//! Victory conditions and scheduled units.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rules::StatOverrides;
use crate::{Cell, Id, Name, PlayerId};

pub(crate) const MAX_OBJECTIVES: u32 = 256;
pub(crate) const MAX_OBJECTIVE_CELLS: usize = 64;
pub(crate) const MAX_REINFORCEMENTS: u32 = 1_000;

/// A condition on which a player's team wins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objective {
    pub id: u32,
    pub player_id: PlayerId,
    pub goal: Goal,
    /// For `hold_cells`, the number of the player's turns that have started since its team took the last cell.
    pub held_turns: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Goal {
    /// The unit is removed, is a captive, or belongs to the player's team.
    DefeatUnit { unit_id: Id },
    /// Units or cities of the player's team are on all of `cells`, without interruption, while `turns` of the player's turns start.
    HoldCells {
        cells: Vec<Cell>,
        /// At 0, the default, taking the last cell wins at once.
        #[serde(default)]
        turns: u32,
    },
    /// The player is still in the game when round `turn` starts.
    Survive { turn: u32 },
}

/// A unit that is added at the start of its owner's turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reinforcement {
    /// The first round in which it can arrive.
    pub turn: u32,
    pub unit_type: Name,
    pub owner: PlayerId,
    /// It arrives on the legal cell nearest this one. Ignored with no map.
    #[serde(default)]
    pub cell: Cell,
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    pub name: Name,
    /// The stats that it has instead of its type's.
    #[serde(default, skip_serializing_if = "StatOverrides::is_empty")]
    pub stats: StatOverrides,
    /// The ids of the abilities that it has besides its type's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Name>,
}

/// How a game ends, other than by one player remaining.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Victory {
    pub last_objective_id: u32,
    /// In id order.
    pub objectives: Vec<Objective>,
    /// In the order in which they were scheduled. Their owners are not eliminated automatically.
    pub reinforcements: Vec<Reinforcement>,
    /// In id order. `None` while the game runs, and if its winner is the only remaining player.
    pub winner_ids: Option<Vec<PlayerId>>,
}

impl Victory {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}
