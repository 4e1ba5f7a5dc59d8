//! Weapon definitions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::StrExt;

use super::stat::{get_strength_schema, normalize_stats};
use super::{CustomStats, FormulaSource, Meta, StatValue};
use crate::Name;

/// One way for a unit type to attack. Each field that is set overrides the unit's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Weapon {
    /// The display name. Defaults to the id.
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    #[schemars(length(max = 100))]
    pub name: Name,
    /// The attack strength, or a table of them. At 0 the weapon cannot be used.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "get_strength_schema")]
    pub attack: Option<StatValue>,
    /// The defense strength while countering with this weapon, or a table of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "get_strength_schema")]
    pub defense: Option<StatValue>,
    /// The maximum attack distance in cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 20))]
    pub range: Option<u32>,
    /// The minimum attack distance in cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 20))]
    pub min_range: Option<u32>,
    /// Whether its attacks never advance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ranged: Option<bool>,
    /// The maximum distance at which it counterattacks; 0 is never.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = 20))]
    pub counter_range: Option<u32>,
    /// A formula that is 0 for an opponent that it cannot attack or counterattack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub can_target: Option<FormulaSource>,
    /// Tags that the unit also has while it uses this weapon. They take precedence in stat tables.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 100)))]
    pub tags: Vec<Name>,
    /// Custom stats, for formulas.
    #[serde(default, skip_serializing_if = "CustomStats::is_empty")]
    pub stats: CustomStats,
    /// Custom data for your game. Spoils stores it and does not interpret it.
    #[serde(default, skip_serializing_if = "Meta::is_empty")]
    pub meta: Meta,
}

impl Weapon {
    pub(super) fn normalize_fields(&mut self, id: &Name) {
        if self.name.is_empty() {
            self.name = id.clone();
        }
        self.tags
            .iter_mut()
            .for_each(|tag| *tag = tag.to_lowercase_smolstr());
        self.attack
            .iter_mut()
            .chain(&mut self.defense)
            .for_each(StatValue::normalize_case);
        normalize_stats(&mut self.stats);
    }
}
