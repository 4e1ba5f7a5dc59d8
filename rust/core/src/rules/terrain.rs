//! Terrain type definitions.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use smol_str::StrExt;

use super::defaults::get_default_domain;
use super::stat::DEFAULT_KEY;
use super::{CustomStats, Meta, UnitType};
use crate::Name;

pub(super) const MAX_MOVE_COST: u32 = 100;
/// The maximum number of movement classes in one set of rules.
pub(super) const MAX_CLASS_COUNT: usize = 64;
const DEFAULT_MOVE_COST: u32 = 1;

/// A terrain type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Terrain {
    /// The display name. Defaults to the id.
    #[serde(default, skip_serializing_if = "Name::is_empty")]
    #[schemars(length(max = 100))]
    pub name: Name,
    /// The cost to enter a cell, in movement points, or a table of them by `movement_class`, where `null` is impassable. A class with a cost can enter whatever its domain.
    #[serde(default = "get_default_move_cost")]
    #[schemars(schema_with = "get_move_cost_schema")]
    pub move_cost: ClassValue<u32>,
    /// The defense bonus of a unit on this terrain, in percent, or a table of them by `movement_class`.
    #[serde(default)]
    #[schemars(schema_with = "get_defense_schema")]
    pub defense_percent: ClassValue<i32>,
    /// The movement domains that can enter at the default cost. With an empty array, only the classes that `move_cost` names can enter.
    #[serde(default = "get_default_domains")]
    #[schemars(length(max = 8), inner(length(min = 1, max = 100)))]
    pub domains: Vec<Name>,
    /// The tags that `terrain.has_tag` matches in formulas.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 100)))]
    pub tags: Vec<Name>,
    /// Custom stats, for formulas. A table is keyed by the occupant's type id or tag.
    #[serde(default, skip_serializing_if = "CustomStats::is_empty")]
    pub stats: CustomStats,
    /// The ids of the abilities that a unit has while it is on this terrain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64), inner(length(min = 1, max = 100)))]
    pub abilities: Vec<Name>,
    /// Custom data for your game. Spoils stores it and does not interpret it.
    #[serde(default, skip_serializing_if = "Meta::is_empty")]
    pub meta: Meta,
}

/// An integer, or a table keyed by movement class, with `default`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ClassValue<T> {
    Constant(T),
    Table(BTreeMap<Name, Option<T>>),
}

impl<T: Default> Default for ClassValue<T> {
    fn default() -> Self {
        Self::Constant(T::default())
    }
}

impl<T: Copy> ClassValue<T> {
    /// Returns the table entry of the class of `unit_type`, which is `Some(None)` if it is `null`.
    #[inline]
    fn find_class_entry(&self, unit_type: &UnitType) -> Option<Option<T>> {
        match self {
            Self::Constant(_) => None,
            Self::Table(table) => table.get(unit_type.movement_class.as_ref()?).copied(),
        }
    }

    /// Returns the entry of the class of `unit_type`, else the `default` entry, else `fallback`.
    #[inline]
    fn get_value(&self, unit_type: &UnitType, fallback: T) -> Option<T> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Table(table) => (self.find_class_entry(unit_type))
                .or_else(|| table.get(DEFAULT_KEY).copied())
                .unwrap_or(Some(fallback)),
        }
    }

    /// Iterates over the classes that a table names.
    pub(super) fn iter_classes(&self) -> impl Iterator<Item = &Name> {
        let table = match self {
            Self::Constant(_) => None,
            Self::Table(table) => Some(table),
        };
        (table.into_iter().flat_map(BTreeMap::keys)).filter(|key| *key != DEFAULT_KEY)
    }

    fn normalize_case(&mut self) {
        if let Self::Table(table) = self {
            *table = super::to_lowercase_keys(table);
        }
    }
}

impl Terrain {
    /// Returns the cost for a unit of `unit_type` to enter, or `None` if it is impassable to it.
    pub fn get_move_cost(&self, unit_type: &UnitType) -> Option<u32> {
        let is_named = self.move_cost.find_class_entry(unit_type).is_some();
        self.get_class_move_cost(unit_type)
            .filter(|_| is_named || self.has_domain_of(unit_type))
    }

    /// Returns the `move_cost` for the class of `unit_type`, whatever its domain.
    pub(crate) fn get_class_move_cost(&self, unit_type: &UnitType) -> Option<u32> {
        self.move_cost.get_value(unit_type, DEFAULT_MOVE_COST)
    }

    #[inline]
    pub fn get_defense_percent(&self, unit_type: &UnitType) -> i32 {
        self.defense_percent.get_value(unit_type, 0).unwrap_or(0)
    }

    /// Returns whether `domains` lists the domain of `unit_type`. If not, a unit here is embarked.
    pub fn has_domain_of(&self, unit_type: &UnitType) -> bool {
        self.domains.contains(&unit_type.domain)
    }

    /// Lowercases the domains, classes, tags and stat names, which are case-insensitive.
    pub(super) fn normalize_case(&mut self) {
        let names = self.domains.iter_mut().chain(&mut self.tags);
        names.for_each(|name| *name = name.to_lowercase_smolstr());
        self.move_cost.normalize_case();
        self.defense_percent.normalize_case();
        super::stat::normalize_stats(&mut self.stats);
    }

    /// Returns whether a city may be placed here, which is true of all terrain with a domain.
    pub fn can_hold_city(&self) -> bool {
        !self.domains.is_empty()
    }
}

fn get_default_domains() -> Vec<Name> {
    vec![get_default_domain()]
}

fn get_default_move_cost() -> ClassValue<u32> {
    ClassValue::Constant(DEFAULT_MOVE_COST)
}

fn get_move_cost_schema(_: &mut SchemaGenerator) -> Schema {
    let cost = json_schema!({"type": "integer", "minimum": 1, "maximum": MAX_MOVE_COST});
    let mut entry = cost.clone();
    entry.insert("type".into(), ["integer", "null"].into());
    create_class_value_schema(cost, entry)
}

fn get_defense_schema(_: &mut SchemaGenerator) -> Schema {
    let percent = json_schema!({"type": "integer", "minimum": -500, "maximum": 500});
    create_class_value_schema(percent.clone(), percent)
}

fn create_class_value_schema(constant: Schema, entry: Schema) -> Schema {
    let table = json_schema!({"type": "object", "maxProperties": MAX_CLASS_COUNT + 1, "additionalProperties": entry});
    json_schema!({"anyOf": [constant, table]})
}
