//! Unit type definitions.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::StrExt;

use super::defaults::{get_default_domain, get_integer};
use super::stat::{get_strength_schema, normalize_stats};
use super::{CustomStats, FormulaSource, Meta, StatValue, Weapon};
use crate::Name;

/// A unit type. Its id is the file name without the extension.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct UnitType {
    /// The display name. Defaults to the id.
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    #[schemars(length(max = 100))]
    pub name: Name,
    /// The stacking class. A cell holds at most one military and one civilian unit.
    #[serde(default)]
    pub archetype: Archetype,
    /// The attack strength, or a table of them by opponent; at 0 the unit cannot attack. Required for a military type, unless each of its weapons has one.
    #[serde(default)]
    #[schemars(schema_with = "get_strength_schema")]
    pub attack: StatValue,
    /// The defense strength, or a table of them by opponent. In the ratio model, at 0 any attack defeats the unit. Required for a military type.
    #[serde(default)]
    #[schemars(schema_with = "get_strength_schema")]
    pub defense: StatValue,
    /// The maximum attack distance in cells.
    #[serde(default = "get_integer::<1>")]
    #[schemars(range(min = 1, max = 20))]
    pub range: u32,
    /// The minimum attack distance in cells. Defaults to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 20))]
    pub min_range: Option<u32>,
    /// Whether its attacks never advance. Defaults to whether `range` is above 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ranged: Option<bool>,
    /// The maximum distance at which it counterattacks; 0 is never. By default it counters attackers that are not `ranged` in the ratio model, and attackers within its ranges in the strikes model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 20))]
    pub counter_range: Option<u32>,
    /// Whether it gains a positive `defense_percent` from terrain. Defaults to true.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terrain_defense: Option<bool>,
    /// The HP that it regains when resting. Defaults to the balance's `unit_heal`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 10_000))]
    pub heal: Option<u32>,
    /// The number of attacks and actions per turn. Defaults to 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 100))]
    pub attacks_per_turn: Option<u32>,
    /// Whether it keeps its movement points after an attack or action. Defaults to false.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub move_after_attack: Option<bool>,
    /// Whether it is exempt from the balance's `zone_of_control`. Defaults to false.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ignores_zone_of_control: Option<bool>,
    /// The number of units that it can carry. Defaults to 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 100))]
    pub capacity: Option<u32>,
    /// It carries only units that have one of these as a tag or as their domain. By default it carries any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 100)))]
    pub cargo_tags: Vec<Name>,
    /// The ids of the abilities that every unit of this type has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 100)))]
    pub abilities: Vec<Name>,
    /// A formula that is 0 for an opponent that it cannot attack or counterattack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub can_target: Option<FormulaSource>,
    /// Custom stats, for formulas.
    #[serde(default, skip_serializing_if = "CustomStats::is_empty")]
    pub stats: CustomStats,
    /// Its weapons, by id. A type with weapons attacks only with one of them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("maxProperties" = 8))]
    pub weapons: BTreeMap<Name, Weapon>,
    /// The maximum HP.
    #[serde(default = "get_integer::<100>")]
    #[schemars(range(min = 1, max = 10_000))]
    pub max_hp: u32,
    /// The movement points per turn.
    #[serde(default = "get_integer::<2>")]
    #[schemars(range(max = 100))]
    pub movement: u32,
    /// The base of the ransom price and recruit cost. Required for a capturable or recruitable
    /// type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 1_000_000))]
    pub build_cost: Option<u32>,
    /// The movement domain. The unit enters only terrain that lists it in `domains`.
    #[serde(default = "get_default_domain")]
    #[schemars(length(min = 1, max = 100))]
    pub domain: Name,
    /// The key by which it reads a terrain's `move_cost` and `defense_percent` tables.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 100))]
    pub movement_class: Option<Name>,
    /// Whether a defeated unit can be captured or ransomed.
    #[serde(default)]
    pub capturable: bool,
    /// The ransom price as a multiple of `build_cost`. Defaults to `default_ransom_multiplier`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 100))]
    pub ransom_multiplier: Option<f64>,
    /// The id of the type that a captured unit converts to. Defaults to this type.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(min = 1, max = 100))]
    pub captured_as: Option<Name>,
    /// The gold that the unit yields per turn.
    #[serde(default)]
    #[schemars(range(max = 1_000_000))]
    pub income: u32,
    /// Whether the unit can found a city.
    #[serde(default)]
    pub founds_city: bool,
    /// The tags that `bonus_vs` and `recruit_tastes` match.
    #[serde(default)]
    #[schemars(length(max = 64), inner(length(min = 1, max = 100)))]
    pub tags: Vec<Name>,
    /// The strength bonus by opponent tag, in percent. Cities have the tag `city`.
    #[serde(default)]
    #[schemars(extend(
        "maxProperties" = 8,
        "additionalProperties" = {"type": "integer", "minimum": -500, "maximum": 500},
    ))]
    pub bonus_vs: BTreeMap<Name, i32>,
    /// Custom data for your game. Spoils stores it and does not interpret it.
    #[serde(default, skip_serializing_if = "Meta::is_empty")]
    pub meta: Meta,
    /// Stands in for a field of a later release, in the tests of save compatibility.
    #[cfg(test)]
    #[serde(default = "super::defaults::get_integer::<7>")]
    pub test_only_field: u32,
}

impl UnitType {
    pub fn is_military(&self) -> bool {
        self.archetype == Archetype::Military
    }

    /// Iterates over its tags and those of its weapons.
    pub(super) fn iter_all_tags(&self) -> impl Iterator<Item = &Name> {
        self.tags
            .iter()
            .chain(self.weapons.values().flat_map(|weapon| &weapon.tags))
    }

    /// Lowercases the domain, tags, stat names and table keys, which are case-insensitive.
    pub(super) fn normalize_case(&mut self) {
        self.domain = self.domain.to_lowercase_smolstr();
        self.movement_class = self
            .movement_class
            .as_ref()
            .map(|name| name.to_lowercase_smolstr());
        self.tags
            .iter_mut()
            .chain(&mut self.cargo_tags)
            .for_each(|tag| *tag = tag.to_lowercase_smolstr());
        self.bonus_vs = super::to_lowercase_keys(&self.bonus_vs);
        self.attack.normalize_case();
        self.defense.normalize_case();
        normalize_stats(&mut self.stats);
        self.weapons
            .iter_mut()
            .for_each(|(id, weapon)| weapon.normalize_fields(id));
    }
}

/// The stacking class of a unit: a cell has one slot for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Archetype {
    /// Defends its cell.
    #[default]
    Military,
    /// Is defended by a military unit in the same cell.
    Civilian,
}
