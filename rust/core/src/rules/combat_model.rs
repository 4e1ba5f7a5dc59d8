//! The combat model, as it is written.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::get_integer;
use crate::Name;

/// How an attack is resolved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum CombatModel {
    /// Each side deals one roll of damage, scaled by the ratio of attack to defense.
    #[default]
    Ratio,
    /// The sides exchange strikes that formulas describe.
    Strikes(Box<StrikesModel>),
}

/// An integer expression in GDScript syntax, or a constant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
pub enum FormulaSource {
    Number(#[schemars(range(min = -1_000_000_000, max = 1_000_000_000))] i32),
    Flag(bool),
    Text(String),
}

/// Each formula is evaluated once per side, with that side as `unit`, before the first strike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct StrikesModel {
    /// Named formulas, which other formulas read as `unit.NAME` and `opponent.NAME`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("maxProperties" = 64))]
    pub derived_stats: BTreeMap<Name, FormulaSource>,
    /// Which side strikes when.
    #[serde(default)]
    pub order: StrikeOrder,
    /// In the weighted order, the relative chance that this side strikes in a round.
    #[serde(default = "get_formula::<1>")]
    pub weight: FormulaSource,
    /// The number of strikes per round.
    #[serde(default = "get_formula::<1>")]
    pub strike_count: FormulaSource,
    /// The number of consecutive hit attempts in each strike.
    #[serde(default = "get_formula::<1>")]
    pub hits_per_strike: FormulaSource,
    /// The side with the higher value strikes first; on a tie, the attacker.
    #[serde(default = "get_formula::<0>")]
    pub priority: FormulaSource,
    /// The fight lasts for the larger of the two sides' values, or until a side reaches 0 HP.
    #[serde(default = "get_formula::<1>")]
    pub round_count: FormulaSource,
    /// The chance to hit, out of `hit_chance_scale`. Defaults to always.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hit_chance: Option<FormulaSource>,
    /// The `hit_chance` that always hits.
    #[serde(default = "get_integer::<100>")]
    #[schemars(range(min = 1, max = 1_000_000))]
    pub hit_chance_scale: u32,
    /// The chance in percent that a hit sets `is_critical`.
    #[serde(default = "get_formula::<0>")]
    pub critical_percent: FormulaSource,
    /// The minimum of `roll`, a uniform integer drawn for each hit.
    #[serde(default = "get_formula::<0>")]
    pub roll_min: FormulaSource,
    /// The maximum of `roll`.
    #[serde(default = "get_formula::<0>")]
    pub roll_max: FormulaSource,
    /// The HP that a hit removes. Only this formula is evaluated for each hit, with the current `hp` and `was_hit`.
    pub damage: FormulaSource,
    /// The percentage of the removed HP that the striker heals, rounded down.
    #[serde(default = "get_formula::<0>")]
    pub drain_percent: FormulaSource,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StrikeOrder {
    /// The sides alternate, and the one with more strikes finishes alone.
    #[default]
    Alternating,
    /// In each round one side strikes, chosen at random by `weight`.
    Weighted,
}

fn get_formula<const N: i32>() -> FormulaSource {
    FormulaSource::Number(N)
}
