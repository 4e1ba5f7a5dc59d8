//! Global balance parameters.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Meta;

/// Global balance parameters. An omitted field keeps its built-in value.
// A new field needs its doc, its range, and its value in the built-in `combat_balance.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(transform = make_fields_optional)]
pub struct Balance {
    /// The ransom price as a multiple of `build_cost`, for types with no `ransom_multiplier`.
    #[schemars(range(min = 0, max = 100))]
    pub default_ransom_multiplier: f64,
    /// The number of turns before a ransom offer expires.
    #[schemars(range(min = 1, max = 1000))]
    pub ransom_offer_duration_turns: u32,
    /// The value to the AI of destroying a civilian, as a multiple of its `build_cost`.
    #[schemars(range(min = 0, max = 100))]
    pub denial_value_factor: f64,
    /// The number of turns for which a ransomed unit cannot be attacked by the player who was paid.
    #[schemars(range(max = 1000))]
    pub safe_conduct_turns: u32,
    /// The minimum damage roll.
    #[schemars(range(min = 1, max = 1000))]
    pub damage_min: u32,
    /// The maximum damage roll; at least `damage_min`.
    #[schemars(range(min = 1, max = 1000))]
    pub damage_max: u32,
    /// The condition that eliminates a player in a game with a map.
    pub elimination: Elimination,
    /// Enables income, recruiting and city founding. Disable it if your game has its own economy.
    pub economy: bool,
    /// The recruit cost as a multiple of `build_cost`. Keep it above the ransom multiplier.
    #[schemars(range(min = 0, max = 100))]
    pub recruit_cost_multiplier: f64,
    /// The defense bonus per turn fortified, in percent.
    #[schemars(range(min = -500, max = 500))]
    pub fortify_percent_per_turn: i32,
    /// The maximum defense bonus from fortifying, in percent.
    #[schemars(range(min = -500, max = 500))]
    pub fortify_percent_max: i32,
    /// The attack bonus per other melee unit adjacent to the defender, in percent.
    #[schemars(range(min = 0, max = 100))]
    pub flanking_percent: i32,
    /// The strength bonus per veteran level, in percent.
    #[schemars(range(min = 0, max = 100))]
    pub veteran_percent: i32,
    /// The defense bonus of a city that contains a military unit, in percent.
    #[schemars(range(min = -500, max = 500))]
    pub garrison_percent: i32,
    /// The XP threshold of each veteran level, strictly increasing. An empty array disables veteran levels.
    #[schemars(length(max = 10), inner(range(min = 1, max = 1_000_000)))]
    pub veteran_xp: Vec<u32>,
    /// The XP for making a melee attack.
    #[schemars(range(max = 1000))]
    pub xp_melee_attack: u32,
    /// The XP for surviving a melee attack.
    #[schemars(range(max = 1000))]
    pub xp_melee_defense: u32,
    /// The XP for making a ranged attack.
    #[schemars(range(max = 1000))]
    pub xp_ranged_attack: u32,
    /// The XP for surviving a ranged attack.
    #[schemars(range(max = 1000))]
    pub xp_ranged_defense: u32,
    /// The HP that a resting unit regains per turn.
    #[schemars(range(max = 10_000))]
    pub unit_heal: u32,
    /// The HP that a resting unit in a city regains per turn.
    #[schemars(range(max = 10_000))]
    pub unit_heal_in_city: u32,
    /// The maximum HP of a city.
    #[schemars(range(min = 1, max = 10_000))]
    pub city_max_hp: u32,
    /// The defense strength of a city.
    #[schemars(range(max = 1000))]
    pub city_defense: u32,
    /// The HP that a city regains per turn.
    #[schemars(range(max = 10_000))]
    pub city_heal: u32,
    /// The HP of a city after its conquest, in percent of `city_max_hp`.
    #[schemars(range(min = 1, max = 100))]
    pub conquered_city_hp_percent: u32,
    /// The gold that a city yields per turn.
    #[schemars(range(max = 1_000_000))]
    pub city_income: u32,
    /// The minimum distance from a new city to any other city, in cells.
    #[schemars(range(min = 1, max = 100))]
    pub city_min_distance: u32,
    /// The timeout of an attack-city mission: after this many turns without progress, it ends as
    /// stuck.
    #[schemars(range(min = 1, max = 1000))]
    pub mission_patience_turns: u32,
    /// The timeout for a squad's members to assemble, in turns.
    #[schemars(range(min = 1, max = 1000))]
    pub squad_patience_turns: u32,
    /// The maximum distance from the rally point at which a squad member is assembled, in cells.
    #[schemars(range(min = 1, max = 20))]
    pub squad_spread: u32,
    /// Whether a unit needs a movement point for the first attack of its turn.
    pub attack_requires_movement: bool,
    /// Whether a melee attacker enters the cell of a unit that it defeats. It always enters a city that it conquers.
    pub advance_on_kill: bool,
    /// Whether capturing or ransoming a unit uses an attack. If false, a unit with a movement point pays only the move to that cell.
    pub capture_ends_turn: bool,
    /// Whether a city defends its cell. If false, on a map, the unit in it defends with `garrison_percent`, and a military unit takes an empty city by moving there.
    pub cities_defend: bool,
    /// Whether a step needs its whole move cost. If false, one movement point allows any step.
    pub strict_move_cost: bool,
    /// How adjacent enemies restrict movement.
    pub zone_of_control: ZoneOfControl,
    /// Custom data for your game. Spoils stores it and does not interpret it.
    #[serde(default, skip_serializing_if = "Meta::is_empty")]
    pub meta: Meta,
    /// Stands in for a field of a later release, in the tests of save compatibility.
    #[cfg(test)]
    #[serde(default = "super::defaults::get_integer::<7>")]
    pub test_only_field: u32,
}

fn make_fields_optional(schema: &mut schemars::Schema) {
    schema.remove("required");
}

/// The condition that eliminates a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Elimination {
    /// Losing the last city, or the last unit for a player with no city.
    LastCity,
    /// Losing the last unit.
    LastUnit,
    /// No automatic elimination; only your game eliminates a player.
    Never,
}

/// How the military units and cities of a player at war restrict movement on adjacent cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ZoneOfControl {
    /// No restriction.
    None,
    /// Entering a cell that is adjacent to an enemy ends the move.
    StopOnEntry,
    /// A step between two cells that are adjacent to the same enemy ends the move.
    StopBetween,
}
