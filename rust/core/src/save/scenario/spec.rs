//! The fields of a scenario file. The doc comments become descriptions in its JSON Schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::map::MapSpec;
use crate::rules::{MAX_CUSTOM_STAT, Meta, RulesPatch, RulesPatchSchema};
use crate::state::war::{MAX_OBJECTIVE_CELLS, MAX_OBJECTIVES};
use crate::types::{
    Controller, MAX_CITIES, MAX_DURATION_TURNS, MAX_GOLD, MAX_PLAYERS, MAX_TEAM, MAX_TURN,
    MAX_UNITS, MAX_XP, Posture,
};
use crate::{Cell, Gold, MAX_NAME_CHARS, Name};

/// The largest seed that a 64-bit float represents exactly.
const MAX_SEED: u64 = (1 << f64::MANTISSA_DIGITS) - 1;

/// The initial state of a game: its map, and its players with their cities and units.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct ScenarioSpec {
    /// A title for menus.
    #[serde(default)]
    pub name: String,
    /// A description for menus.
    #[serde(default)]
    pub description: String,
    /// The random seed. If omitted, the game's seed is used.
    #[schemars(range(max = MAX_SEED))]
    pub seed: Option<u64>,
    /// A patch for the game's rules. Balance fields are replaced individually, and other categories entirely.
    #[schemars(with = "Option<RulesPatchSchema>")]
    pub rules: Option<RulesPatch>,
    /// The map. Omit it if the game implements its own.
    pub map: Option<MapSpec>,
    /// The players, in turn order. Those that share no team start at war with each other.
    #[schemars(length(max = MAX_PLAYERS))]
    pub players: Vec<PlayerSpec>,
    /// The cities that have no owner, which any player can conquer.
    #[serde(default)]
    #[schemars(length(max = MAX_CITIES))]
    pub neutral_cities: Vec<CitySpec>,
    /// Custom data, which Spoils ignores.
    #[serde(default)]
    pub meta: Meta,
}

/// A player and its initial state.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct PlayerSpec {
    /// The display name, by which `postures` and `at_peace_with` refer to the player.
    #[schemars(length(min = 1, max = MAX_NAME_CHARS))]
    pub name: Name,
    /// The id of an AI personality.
    #[serde(default)]
    pub personality: Name,
    /// The source of the player's commands. Defaults to `ai` with a personality, and otherwise to `human`.
    pub controller: Option<Controller>,
    /// The player's team, or 0 for none. Team mates are at peace and win together.
    #[serde(default)]
    #[schemars(range(max = MAX_TEAM))]
    pub team: u32,
    /// The goals of which any one wins the game for the player's team.
    #[serde(default)]
    #[schemars(length(max = MAX_OBJECTIVES))]
    pub objectives: Vec<GoalSpec>,
    /// The initial gold.
    #[serde(default)]
    #[schemars(range(max = MAX_GOLD))]
    pub gold: Gold,
    /// Whether a human player with no posture set is prompted. Defaults to true.
    pub new_player_capture_prompt: Option<bool>,
    /// The posture toward each other player's civilians, keyed by that player's name.
    #[serde(default)]
    pub postures: BTreeMap<Name, Posture>,
    /// The names of the players at peace with this one. Listing it on either player is sufficient.
    #[serde(default)]
    pub at_peace_with: Vec<Name>,
    /// The ids of the abilities that all of the player's units have.
    #[serde(default)]
    pub abilities: Vec<Name>,
    /// The ids of the only unit types that the player may recruit. Defaults to all.
    pub recruitable_types: Option<Vec<Name>>,
    /// The player's cities.
    #[serde(default)]
    #[schemars(length(max = MAX_CITIES))]
    pub cities: Vec<CitySpec>,
    /// The player's units.
    #[serde(default)]
    #[schemars(length(max = MAX_UNITS))]
    pub units: Vec<UnitSpec>,
    /// Custom data, which Spoils ignores.
    #[serde(default)]
    pub meta: Meta,
}

/// A victory condition.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum GoalSpec {
    /// The unit is removed, is a captive, or belongs to the player's team.
    DefeatUnit {
        /// The `name` of exactly one unit, which has no `arrival_turn`.
        #[schemars(length(min = 1, max = MAX_NAME_CHARS))]
        unit: Name,
    },
    /// Units or cities of the player's team are on all of `cells`, without interruption, while `turns` of the player's turns start.
    HoldCells {
        /// The cells to hold.
        #[schemars(length(min = 1, max = MAX_OBJECTIVE_CELLS))]
        cells: Vec<Cell>,
        /// At 0, taking the last cell wins at once.
        #[serde(default)]
        #[schemars(range(max = MAX_DURATION_TURNS))]
        turns: u32,
    },
    /// The player is still in the game when round `turn` starts.
    Survive {
        /// The round number.
        #[schemars(range(min = 2, max = MAX_TURN))]
        turn: u32,
    },
}

/// A city.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct CitySpec {
    /// The display name.
    #[schemars(length(min = 1, max = MAX_NAME_CHARS))]
    pub name: Name,
    /// The city's cell. Required with a map, and refused without one.
    pub cell: Option<Cell>,
    /// The city's own `attack`, `defense`, `max_hp`, `income` and custom stats.
    #[serde(default)]
    pub stats: BTreeMap<Name, StatSpec>,
    /// The initial HP. Defaults to the maximum.
    pub hp: Option<u32>,
}

/// A unit.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
pub struct UnitSpec {
    /// The id of a unit type.
    #[serde(rename = "type")]
    pub unit_type: Name,
    /// The unit's own name, which reports use instead of its type's.
    #[serde(default)]
    #[schemars(length(max = MAX_NAME_CHARS))]
    pub name: Name,
    /// The built-in and custom stats that the unit has instead of its type's.
    #[serde(default)]
    pub stats: BTreeMap<Name, StatSpec>,
    /// The ids of the abilities that the unit has besides its type's.
    #[serde(default)]
    pub abilities: Vec<Name>,
    /// Custom data, which the game reads as the unit's `data`.
    #[serde(default)]
    pub data: Meta,
    /// The unit's cell. Required with a map, and refused without one or on cargo.
    pub cell: Option<Cell>,
    /// The initial HP. Defaults to the maximum.
    pub hp: Option<u32>,
    /// The initial XP, which determines the veteran level.
    #[schemars(range(max = MAX_XP))]
    pub xp: Option<u32>,
    /// A posture that overrides the owner's.
    pub posture: Option<Posture>,
    /// Orders the unit to guard its cell, attacking from within this radius. At 0 it holds its position. Needs a map.
    pub guard_radius: Option<u32>,
    /// The units that start aboard it. They cannot have `cell`, `cargo`, `guard_radius` or `arrival_turn`.
    #[serde(default)]
    pub cargo: Vec<UnitSpec>,
    /// Schedules the unit to arrive in this round. It then cannot have `hp`, `xp`, `posture`, `data`, `cargo` or `guard_radius`.
    #[schemars(range(min = 2, max = MAX_TURN))]
    pub arrival_turn: Option<u32>,
}

/// An integer, or a boolean for 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum StatSpec {
    Number(#[schemars(range(min = -MAX_CUSTOM_STAT, max = MAX_CUSTOM_STAT))] i32),
    Flag(bool),
}

impl StatSpec {
    pub fn get_value(self) -> i32 {
        match self {
            Self::Number(value) => value,
            Self::Flag(flag) => flag.into(),
        }
    }
}
