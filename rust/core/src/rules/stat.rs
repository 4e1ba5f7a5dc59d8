//! Stats: named integers of unit types, weapons, terrain, units and cities.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::{UnitType, Weapon};
use crate::Name;
use crate::types::{MAX_ATTACKS_PER_TURN, MAX_BASE_STRENGTH, MAX_HP, MAX_MOVEMENT};

/// The maximum magnitude of a custom stat.
pub(crate) const MAX_CUSTOM_STAT: i32 = 1_000_000_000;
pub(super) const DEFAULT_KEY: &str = "default";
const MAX_TABLE_ENTRIES: usize = 2_000;

/// Custom stats by name.
pub type CustomStats = BTreeMap<Name, StatValue>;

/// The stats that one unit or city has instead of its defaults, by lowercase name.
pub type StatOverrides = BTreeMap<Name, i32>;

/// An integer, or a table keyed by the opponent's type id or tag, with `default`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum StatValue {
    Constant(i32),
    Flag(bool),
    Table(BTreeMap<Name, i32>),
}

/// What a stat table is looked up by.
#[derive(Clone, Copy)]
pub(crate) struct TableKeys<'a> {
    /// In lowercase.
    pub type_id: &'a str,
    pub weapon_tags: &'a [Name],
    pub tags: &'a [Name],
}

/// The stats that Spoils itself reads. Each is a top-level field of a unit type.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
pub enum BuiltInStat {
    Attack,
    Defense,
    MaxHp,
    Movement,
    Range,
    MinRange,
    Ranged,
    CounterRange,
    BuildCost,
    Income,
    TerrainDefense,
    Heal,
    AttacksPerTurn,
    MoveAfterAttack,
    IgnoresZoneOfControl,
    Capacity,
}

/// The built-in stats of a unit, independent of any opponent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatBlock {
    /// The maximum against any opponent.
    pub attack: u32,
    /// The value against an opponent that no table names.
    pub defense: u32,
    pub max_hp: u32,
    pub movement: u32,
    pub range: u32,
    pub min_range: u32,
    pub income: u32,
    /// `None` selects the combat model's rule.
    pub counter_range: Option<u32>,
    /// `None` selects the balance's amounts.
    pub heal: Option<u32>,
    pub build_cost: Option<u32>,
    pub attacks_per_turn: u32,
    pub capacity: u32,
    pub move_after_attack: bool,
    pub ignores_zone_of_control: bool,
    pub ranged: bool,
    /// Whether `ranged` is unset, and so follows `range`.
    pub(crate) is_ranged_derived: bool,
    pub terrain_defense: bool,
}

impl Default for StatValue {
    fn default() -> Self {
        Self::Constant(0)
    }
}

impl StatValue {
    /// Returns the value against an opponent that no table entry names.
    pub fn get_default(&self) -> i32 {
        match self {
            Self::Constant(value) => *value,
            Self::Flag(flag) => (*flag).into(),
            Self::Table(table) => table.get(DEFAULT_KEY).copied().unwrap_or(0),
        }
    }

    /// Returns the entry of the type id, else of the first tag that has one, else the default.
    pub(crate) fn get_value(&self, keys: TableKeys) -> i32 {
        let Self::Table(table) = self else {
            return self.get_default();
        };
        let tags = keys.weapon_tags.iter().chain(keys.tags).map(Name::as_str);
        let entry = std::iter::once(keys.type_id)
            .chain(tags)
            .find_map(|key| table.get(key));
        entry.map_or_else(|| self.get_default(), |value| *value)
    }

    fn get_max(&self) -> i32 {
        match self {
            Self::Table(table) => table.values().copied().max().unwrap_or(0),
            constant => constant.get_default(),
        }
    }

    pub(super) fn iter_keys(&self) -> impl Iterator<Item = &Name> {
        let table = match self {
            Self::Table(table) => Some(table),
            Self::Constant(_) | Self::Flag(_) => None,
        };
        table.into_iter().flat_map(BTreeMap::keys)
    }

    pub(super) fn normalize_case(&mut self) {
        if let Self::Table(table) = self {
            *table = super::to_lowercase_keys(table);
        }
    }
}

impl JsonSchema for StatValue {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        "StatValue".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let [integer, table] = create_value_schemas(-MAX_CUSTOM_STAT..=MAX_CUSTOM_STAT);
        json_schema!({"anyOf": [integer, {"type": "boolean"}, table]})
    }
}

/// Returns the schema of `attack` and `defense`.
pub(super) fn get_strength_schema(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"anyOf": create_value_schemas(BuiltInStat::Attack.get_valid_range())})
}

fn create_value_schemas(range: RangeInclusive<i32>) -> [Schema; 2] {
    let integer =
        json_schema!({"type": "integer", "minimum": range.start(), "maximum": range.end()});
    let table = json_schema!({"type": "object", "maxProperties": MAX_TABLE_ENTRIES, "additionalProperties": integer});
    [integer, table]
}

pub(super) fn normalize_stats(stats: &mut CustomStats) {
    *stats = super::to_lowercase_keys(stats);
    stats.values_mut().for_each(StatValue::normalize_case);
}

impl BuiltInStat {
    pub fn get_name(self) -> &'static str {
        self.into()
    }

    /// A test checks that these ranges equal those of the unit type schema.
    pub fn get_valid_range(self) -> RangeInclusive<i32> {
        match self {
            Self::Attack | Self::Defense => 0..=MAX_BASE_STRENGTH as i32,
            Self::MaxHp => 1..=MAX_HP as i32,
            Self::Heal => 0..=MAX_HP as i32,
            Self::Movement => 0..=MAX_MOVEMENT as i32,
            Self::AttacksPerTurn => 0..=MAX_ATTACKS_PER_TURN as i32,
            Self::Range | Self::MinRange => 1..=20,
            Self::CounterRange => 0..=20,
            Self::Capacity => 0..=100,
            Self::BuildCost | Self::Income => 0..=1_000_000,
            Self::Ranged
            | Self::TerrainDefense
            | Self::MoveAfterAttack
            | Self::IgnoresZoneOfControl => 0..=1,
        }
    }
}

impl StatBlock {
    /// `weapon` takes precedence over `overrides`, and `overrides` over `unit_type`.
    pub(crate) fn new(
        unit_type: &UnitType,
        overrides: Option<&StatOverrides>,
        weapon: Option<&Weapon>,
    ) -> Self {
        use BuiltInStat as S;
        let find_override = |stat: S| Some(overrides?.get(stat.get_name())?.cast_unsigned());
        let find_flag = |stat| find_override(stat).map(|value| value != 0);
        let range = (weapon.and_then(|weapon| weapon.range))
            .or(find_override(S::Range))
            .unwrap_or(unit_type.range);
        let ranged = (weapon.and_then(|weapon| weapon.ranged))
            .or(find_flag(S::Ranged))
            .or(unit_type.ranged);
        Self {
            attack: weapon
                .and_then(|weapon| Some(weapon.attack.as_ref()?.get_max().cast_unsigned()))
                .or(find_override(S::Attack))
                .unwrap_or(unit_type.attack.get_max().cast_unsigned()),
            defense: weapon
                .and_then(|weapon| Some(weapon.defense.as_ref()?.get_default().cast_unsigned()))
                .or(find_override(S::Defense))
                .unwrap_or(unit_type.defense.get_default().cast_unsigned()),
            max_hp: find_override(S::MaxHp).unwrap_or(unit_type.max_hp),
            movement: find_override(S::Movement).unwrap_or(unit_type.movement),
            range,
            min_range: (weapon.and_then(|weapon| weapon.min_range))
                .or(find_override(S::MinRange))
                .or(unit_type.min_range)
                .unwrap_or(1),
            income: find_override(S::Income).unwrap_or(unit_type.income),
            counter_range: (weapon.and_then(|weapon| weapon.counter_range))
                .or(find_override(S::CounterRange))
                .or(unit_type.counter_range),
            heal: find_override(S::Heal).or(unit_type.heal),
            build_cost: find_override(S::BuildCost).or(unit_type.build_cost),
            attacks_per_turn: find_override(S::AttacksPerTurn)
                .or(unit_type.attacks_per_turn)
                .unwrap_or(1),
            capacity: find_override(S::Capacity)
                .or(unit_type.capacity)
                .unwrap_or(0),
            move_after_attack: find_flag(S::MoveAfterAttack)
                .or(unit_type.move_after_attack)
                .unwrap_or(false),
            ignores_zone_of_control: find_flag(S::IgnoresZoneOfControl)
                .or(unit_type.ignores_zone_of_control)
                .unwrap_or(false),
            ranged: ranged.unwrap_or(range > 1),
            is_ranged_derived: ranged.is_none(),
            terrain_defense: find_flag(S::TerrainDefense)
                .or(unit_type.terrain_defense)
                .unwrap_or(true),
        }
    }

    /// `value` must be in the valid range of `stat`.
    pub(crate) fn set_stat(&mut self, stat: BuiltInStat, value: u32) {
        use BuiltInStat as S;
        match stat {
            S::Attack => self.attack = value,
            S::Defense => self.defense = value,
            S::MaxHp => self.max_hp = value,
            S::Movement => self.movement = value,
            S::Range => {
                self.range = value;
                self.ranged = if self.is_ranged_derived {
                    value > 1
                } else {
                    self.ranged
                };
            }
            S::MinRange => self.min_range = value,
            S::Ranged => (self.ranged, self.is_ranged_derived) = (value != 0, false),
            S::CounterRange => self.counter_range = Some(value),
            S::BuildCost => self.build_cost = Some(value),
            S::Income => self.income = value,
            S::Capacity => self.capacity = value,
            S::TerrainDefense => self.terrain_defense = value != 0,
            S::Heal => self.heal = Some(value),
            S::AttacksPerTurn => self.attacks_per_turn = value,
            S::MoveAfterAttack => self.move_after_attack = value != 0,
            S::IgnoresZoneOfControl => self.ignores_zone_of_control = value != 0,
        }
    }

    /// Returns the stats of a unit with its attack and ranges combined over its usable weapons.
    /// It is `ranged` only if all of them are.
    pub(crate) fn with_all_weapons(
        unit_type: &UnitType,
        overrides: Option<&StatOverrides>,
    ) -> Self {
        let unarmed = Self::new(unit_type, overrides, None);
        if unit_type.weapons.is_empty() {
            return unarmed;
        }
        let armed = (unit_type.weapons.values())
            .map(|weapon| Self::new(unit_type, overrides, Some(weapon)));
        let combined = armed.filter(|block| block.attack > 0).reduce(|a, b| Self {
            attack: a.attack.max(b.attack),
            range: a.range.max(b.range),
            min_range: a.min_range.min(b.min_range),
            ranged: a.ranged && b.ranged,
            ..a
        });
        match combined {
            Some(Self {
                attack,
                range,
                min_range,
                ranged,
                ..
            }) => Self {
                attack,
                range,
                min_range,
                ranged,
                is_ranged_derived: false,
                ..unarmed
            },
            None => Self {
                attack: 0,
                ..unarmed
            },
        }
    }
}
