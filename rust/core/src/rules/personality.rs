//! AI personality definitions.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Meta;
use super::defaults::{get_hundredths, get_integer};
use crate::Name;

/// The weights and thresholds of an AI player. Its id is the file name without the extension.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Personality {
    /// The display name. Defaults to the id.
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    #[schemars(length(max = 100))]
    pub name: Name,
    /// The weight of a unit's `build_cost` in the capture score.
    #[serde(default = "get_hundredths::<100>")]
    #[schemars(range(min = 0, max = 100))]
    pub capture_weight: f64,
    /// The weight of the ransom price in the ransom score.
    #[serde(default = "get_hundredths::<100>")]
    #[schemars(range(min = 0, max = 100))]
    pub ransom_weight: f64,
    /// The maximum fraction of its gold that the AI pays as a ransom.
    #[serde(default = "get_hundredths::<50>")]
    #[schemars(range(min = 0, max = 1))]
    pub ransom_accept_threshold: f64,
    /// The weight of the denial value in the destroy score.
    #[serde(default = "get_hundredths::<100>")]
    #[schemars(range(min = 0, max = 100))]
    pub destroy_civilian_aggression: f64,
    /// The number of turns of a unit's `income` that the capture score includes.
    #[serde(default = "get_hundredths::<200>")]
    #[schemars(range(min = 0, max = 100))]
    pub production_turns: f64,
    /// The value of one XP in the destroy score, in gold.
    #[serde(default = "get_hundredths::<50>")]
    #[schemars(range(min = 0, max = 100))]
    pub xp_value: f64,
    /// Below this amount of gold, the denial value rises linearly, to double at 0 gold.
    #[serde(default = "get_integer::<100>")]
    #[schemars(range(min = 0, max = 1_000_000))]
    pub comfortable_gold: u32,
    /// The estimated probability that an owner who can afford a ransom pays it.
    #[serde(default = "get_hundredths::<90>")]
    #[schemars(range(min = 0, max = 1))]
    pub ransom_trust: f64,
    /// The factor on the value of a capture that results from an unpaid ransom.
    #[serde(default = "get_hundredths::<80>")]
    #[schemars(range(min = 0, max = 1))]
    pub unpaid_ransom_discount: f64,
    /// The number of turns for which the AI refuses to pay a player who destroyed one of its
    /// civilians.
    #[serde(default = "get_integer::<20>")]
    #[schemars(range(min = 0, max = 10_000))]
    pub grudge_turns: u32,
    /// The relative increase of the denial value per civilian of the AI that the owner destroyed.
    #[serde(default = "get_hundredths::<50>")]
    #[schemars(range(min = 0, max = 100))]
    pub grudge_weight: f64,
    /// The weight of expected own losses against enemy losses in an attack's score.
    #[serde(default = "get_hundredths::<100>")]
    #[schemars(range(min = 0, max = 100))]
    pub caution: f64,
    /// The value of a unit's death in addition to its lost HP, as a fraction of its cost.
    #[serde(default = "get_hundredths::<50>")]
    #[schemars(range(min = 0, max = 100))]
    pub kill_bonus: f64,
    /// How much the local strength ratio raises or lowers aggression; at 0 it is ignored.
    #[serde(default = "get_hundredths::<40>")]
    #[schemars(range(min = 0, max = 1))]
    pub numbers_weight: f64,
    /// The value of conquering a city, as a multiple of the attacker's value.
    #[serde(default = "get_hundredths::<500>")]
    #[schemars(range(min = 0, max = 1000))]
    pub city_value: f64,
    /// The increase of a unit's aggression factor per turn fortified.
    #[serde(default = "get_hundredths::<5>")]
    #[schemars(range(min = 0, max = 10))]
    pub impatience: f64,
    /// The maximum aggression factor from `impatience`.
    #[serde(default = "get_hundredths::<300>")]
    #[schemars(range(min = 1, max = 100))]
    pub impatience_limit: f64,
    /// The fraction of maximum HP below which a military unit with no order retreats to heal.
    #[serde(default = "get_hundredths::<40>")]
    #[schemars(range(min = 0, max = 1))]
    pub retreat_health: f64,
    /// The fraction of maximum HP at which a healing military unit stops resting.
    #[serde(default = "get_hundredths::<80>")]
    #[schemars(range(min = 0, max = 1))]
    pub fit_health: f64,
    /// The minimum ratio of army strength to the strength of a city and its defenders for an
    /// offensive.
    #[serde(default = "get_hundredths::<80>")]
    #[schemars(range(min = 0, max = 100))]
    pub attack_margin: f64,
    /// The radius around a target city within which enemies count as its defenders, in cells.
    #[serde(default = "get_integer::<8>")]
    #[schemars(range(min = 0, max = 40))]
    pub scout_radius: u32,
    /// The preferred maximum number of units in a squad.
    #[serde(default = "get_integer::<5>")]
    #[schemars(range(min = 3, max = 5))]
    pub squad_size: u32,
    /// The radius around a city or civilian within which enemies count as a threat, in cells.
    #[serde(default = "get_integer::<4>")]
    #[schemars(range(min = 1, max = 20))]
    pub guard_radius: u32,
    /// The strength assigned to defend a city, as a multiple of the threat's strength.
    #[serde(default = "get_hundredths::<150>")]
    #[schemars(range(min = 0, max = 100))]
    pub guard_margin: f64,
    /// The minimum number of military units assigned to each city, even with no threat.
    #[serde(default = "get_integer::<0>")]
    #[schemars(range(min = 0, max = 10))]
    pub garrison: u32,
    /// The maximum distance that a military unit travels to escort a threatened civilian.
    #[serde(default = "get_integer::<3>")]
    #[schemars(range(min = 0, max = 20))]
    pub escort_radius: u32,
    /// The maximum distance for pursuing the captor of an own unit, in movement points.
    #[serde(default = "get_integer::<8>")]
    #[schemars(range(min = 0, max = 40))]
    pub rescue_radius: u32,
    /// The maximum distance for pursuing an unguarded enemy civilian, in movement points.
    #[serde(default = "get_integer::<5>")]
    #[schemars(range(min = 0, max = 40))]
    pub raid_radius: u32,
    /// The radius within which civilians and damaged units react to enemies, in cells.
    #[serde(default = "get_integer::<3>")]
    #[schemars(range(min = 0, max = 20))]
    pub alert_radius: u32,
    /// The maximum distance of an idle civilian from an own city, in cells.
    #[serde(default = "get_integer::<4>")]
    #[schemars(range(min = 0, max = 1000))]
    pub work_radius: u32,
    /// The gold reserved for ransoms, unless a city is threatened.
    #[serde(default = "get_integer::<0>")]
    #[schemars(range(min = 0, max = 1_000_000))]
    pub gold_reserve: u32,
    /// The ratio of own army strength to the strongest enemy's below which the AI recruits military
    /// units before civilians.
    #[serde(default = "get_hundredths::<115>")]
    #[schemars(range(min = 0, max = 100))]
    pub invest_margin: f64,
    /// The target number of cities. The AI recruits founders until it is reached.
    #[serde(default = "get_integer::<2>")]
    #[schemars(range(min = 0, max = 10_000))]
    pub cities_wanted: u32,
    /// The target number of units with `income` per city.
    #[serde(default = "get_hundredths::<600>")]
    #[schemars(range(min = 0, max = 20))]
    pub workers_per_city: f64,
    /// The maximum number of military units per city up to which the AI recruits.
    #[serde(default = "get_integer::<15>")]
    #[schemars(range(min = 0, max = 1000))]
    pub soldiers_per_city: u32,
    /// The factor on a ranged type's `attack` in the recruitment score.
    #[serde(default = "get_hundredths::<160>")]
    #[schemars(range(min = 0, max = 100))]
    pub ranged_weight: f64,
    /// The recruitment score penalty for a type, in proportion to its share of the army.
    #[serde(default = "get_hundredths::<100>")]
    #[schemars(range(min = 0, max = 100))]
    pub variety: f64,
    /// The factor on the recruitment score by unit tag, such as `{"mounted": 1.5}`.
    #[serde(default)]
    #[schemars(extend(
        "maxProperties" = 64,
        "additionalProperties" = {"type": "number", "minimum": 0, "maximum": 100},
    ))]
    pub recruit_tastes: BTreeMap<Name, f64>,
    /// Custom data for your game. Spoils stores it and does not interpret it.
    #[serde(default, skip_serializing_if = "Meta::is_empty")]
    pub meta: Meta,
}

impl Personality {
    /// Lowercases the tags, which are case-insensitive.
    pub(super) fn normalize_case(&mut self) {
        self.recruit_tastes = super::to_lowercase_keys(&self.recruit_tastes);
    }
}

impl Default for Personality {
    fn default() -> Self {
        serde_json::from_str("{}").expect("every field has a default")
    }
}
