//! The game state of save format 1, without its rules and map.
//!
//! These types are frozen. The state hash encodes them positionally, with variant indices, so any
//! change makes every released save fail its hash check. New state belongs in `Extensions`.
//! The one exception is a variant appended to an enum, which keeps the existing indices.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::types::as_string;
use crate::{Cell, Gold, Id, Name, OfferId, PlayerId, SquadId, board, war};

/// Declares a frozen copy of a fieldless enum, with conversions in both directions.
macro_rules! freeze_enum {
    ($name:ident, $live:ty, $live_path:literal, [$($variant:ident),+]) => {
        #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case", from = $live_path)]
        pub(crate) enum $name { $($variant),+ }

        impl From<$live> for $name {
            fn from(live: $live) -> Self {
                match live { $(<$live>::$variant => Self::$variant),+ }
            }
        }

        impl From<$name> for $live {
            fn from(frozen: $name) -> Self {
                match frozen { $($name::$variant => Self::$variant),+ }
            }
        }
    };
}

freeze_enum! { Controller, war::Controller, "war::Controller", [Human, Ai, External] }
freeze_enum! { Posture, war::Posture, "war::Posture", [Default, Capture, Destroy, Ransom, Prompt] }
freeze_enum! { MissionState, board::MissionState, "board::MissionState", [Approaching, Attacking] }
freeze_enum! { SquadState, board::SquadState, "board::SquadState", [Assembling, Marching, Attacking] }
freeze_enum! { MemberStatus, board::MemberStatus, "board::MemberStatus", [Active, Lost, Stuck, Left] }

/// Declares a frozen copy of a struct, with field-by-field conversions in both directions.
/// A new field of the live struct fails to compile here until its storage is decided.
macro_rules! freeze_struct {
    ($name:ident, $module:ident::$live:ident, { $($field:ident: $type:ty),+ $(,)? }) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name { $($field: $type),+ }

        impl From<$module::$live> for $name {
            fn from($module::$live { $($field),+ }: $module::$live) -> Self {
                Self { $($field: $field.into()),+ }
            }
        }

        impl From<$name> for $module::$live {
            fn from($name { $($field),+ }: $name) -> Self {
                Self { $($field: $field.into()),+ }
            }
        }
    };
}

freeze_struct!(Grudge, war::Grudge, { destroyed: u32, last_turn: u32 });
freeze_struct!(Member, board::Member, { unit_id: Id, status: MemberStatus });
freeze_struct!(Offer, war::Offer, {
    id: OfferId,
    captor: PlayerId,
    captor_unit_id: Id,
    owner: PlayerId,
    unit_id: Id,
    price: Gold,
    expires_turn: u32,
});
freeze_struct!(Mission, board::Mission, {
    state: MissionState,
    city_id: Id,
    city_cell: Cell,
    squad_id: SquadId,
    posture: Posture,
    recent_cells: [Cell; 10],
    lowest_distance: u32,
    lowest_city_hp: u32,
    idle_turns: u32,
});

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BaseSnapshot {
    #[serde(with = "as_string")]
    pub seed: u64,
    #[serde(with = "as_string")]
    pub draws: u64,
    pub turn: u32,
    pub current_player_id: PlayerId,
    pub over: bool,
    pub last_id: Id,
    pub last_offer_id: OfferId,
    pub players: Vec<SavedPlayer>,
    pub cities: Vec<SavedCity>,
    pub units: Vec<SavedUnit>,
    pub offers: Vec<Offer>,
    pub safe_conducts: Vec<SafeConduct>,
    pub orders: BTreeMap<Id, Order>,
    pub squads: Squads,
    pub undo: Vec<(Id, SavedPlacement)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedPlayer {
    pub id: PlayerId,
    pub name: Name,
    pub gold: Gold,
    pub controller: Controller,
    pub personality: Option<Name>,
    pub new_player_capture_prompt: bool,
    pub eliminated: bool,
    pub postures: BTreeMap<PlayerId, Posture>,
    pub grudges: BTreeMap<PlayerId, Grudge>,
    pub at_peace_with: Vec<PlayerId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedCity {
    pub id: Id,
    pub name: Name,
    pub owner: PlayerId,
    pub hp: u32,
    pub cell: Cell,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedUnit {
    pub id: Id,
    #[serde(rename = "type")]
    pub unit_type: Name,
    pub owner: PlayerId,
    pub hp: u32,
    pub xp: u32,
    pub posture_override: Posture,
    pub first_owner: PlayerId,
    pub first_type: Name,
    /// Null with no map.
    #[serde(rename = "piece")]
    pub placement: Option<SavedPlacement>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedPlacement {
    pub cell: Cell,
    pub moves_left: u16,
    pub fortified_turns: u16,
    pub resting: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SafeConduct {
    pub unit_id: Id,
    pub from_player_id: PlayerId,
    pub until_turn: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Order {
    QueueAttack {
        target_id: Id,
        target_owner: PlayerId,
        target_cell: Cell,
        posture: Posture,
    },
    AutoEngage {
        posture: Posture,
    },
    AttackCity(Mission),
    Squad {
        squad_id: SquadId,
        city_id: Id,
    },
    Move {
        cell: Cell,
        idle_turns: u32,
    },
    Guard {
        cell: Cell,
        radius: u32,
        posture: Posture,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Squads {
    pub last_id: SquadId,
    pub active: Vec<Squad>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Squad {
    pub id: SquadId,
    pub owner: PlayerId,
    pub state: SquadState,
    pub city_id: Id,
    pub city_cell: Cell,
    pub rally_cell: Cell,
    pub posture: Posture,
    pub members: Vec<Member>,
    pub waited_turns: u32,
}
