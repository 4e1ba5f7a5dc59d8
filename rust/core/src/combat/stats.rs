use std::ops::Deref;

use once_cell::sync::Lazy;
use serde_json::json;

use crate::Name;
use crate::rules::{
    BuiltInStat, CITY_TAG, MovementProfile, Rules, StatBlock, StatOverrides, StatValue, UnitType,
    UnitTypeIndex,
};

static CITY_TYPE: Lazy<UnitType> = Lazy::new(|| create_plain_type(&[CITY_TAG]));
static TYPELESS: Lazy<UnitType> = Lazy::new(|| create_plain_type(&[]));

/// The effective stats of a unit or city. Rules read these, and `unit_type` only for what is not a stat.
#[derive(Clone, Copy, Debug)]
pub struct UnitStats<'a> {
    /// For a unit with weapons, its attack and ranges are combined over them.
    pub(super) block: StatBlock,
    /// The terrain on which it may stand. See [`UnitStats::get_step_profile`].
    pub movement_profile: MovementProfile,
    pub unit_type: &'a UnitType,
    pub(super) overrides: Option<&'a StatOverrides>,
    /// `None` for a city, and for standalone combat.
    pub(super) type_index: Option<UnitTypeIndex>,
}

impl Deref for UnitStats<'_> {
    type Target = StatBlock;

    #[inline]
    fn deref(&self) -> &StatBlock {
        &self.block
    }
}

impl<'a> UnitStats<'a> {
    /// Returns the stats of a new unit of this type.
    #[inline]
    pub fn from_type(rules: &'a Rules, type_index: UnitTypeIndex) -> Self {
        Self {
            block: *rules.get_stat_block(type_index),
            movement_profile: rules.get_movement_profile(type_index),
            unit_type: &rules.units[type_index],
            overrides: None,
            type_index: Some(type_index),
        }
    }

    /// Returns the stats of a unit that has `overrides`.
    #[cold]
    pub(crate) fn from_overrides(
        rules: &'a Rules,
        type_index: UnitTypeIndex,
        overrides: &'a StatOverrides,
    ) -> Self {
        let stats = Self::from_type(rules, type_index);
        Self {
            block: StatBlock::with_all_weapons(stats.unit_type, Some(overrides)),
            overrides: Some(overrides),
            ..stats
        }
    }

    /// A city's `attack`, with which it counterattacks, defaults to its `defense`.
    pub(crate) fn from_city(rules: &Rules, overrides: Option<&'a StatOverrides>) -> Self {
        let get_stat = |stat: BuiltInStat, default| {
            overrides
                .and_then(|stats| stats.get(stat.get_name()))
                .map_or(default, |value| value.cast_unsigned())
        };
        let mut stats = Self::from_plain_type(&CITY_TYPE);
        stats.overrides = overrides;
        stats.block.defense = get_stat(BuiltInStat::Defense, rules.balance.city_defense);
        stats.block.attack = get_stat(BuiltInStat::Attack, stats.block.defense);
        stats.block.max_hp = get_stat(BuiltInStat::MaxHp, rules.balance.city_max_hp);
        stats.block.income = get_stat(BuiltInStat::Income, rules.balance.city_income);
        stats
    }

    /// Returns the stats of a unit that has no type, for standalone combat.
    pub(super) fn from_typeless(overrides: &'a StatOverrides) -> Self {
        Self {
            block: StatBlock::new(&TYPELESS, Some(overrides), None),
            overrides: Some(overrides),
            ..Self::from_plain_type(&TYPELESS)
        }
    }

    fn from_plain_type(unit_type: &'static UnitType) -> Self {
        static BLOCK: Lazy<StatBlock> = Lazy::new(|| StatBlock::new(&TYPELESS, None, None));
        Self {
            block: *BLOCK,
            movement_profile: MovementProfile(0),
            unit_type,
            overrides: None,
            type_index: None,
        }
    }

    /// Returns the profile of the terrain that it can step onto. Under `strict_move_cost` that
    /// excludes the terrain that costs more than its `movement`.
    #[inline]
    pub fn get_step_profile(&self, rules: &Rules) -> MovementProfile {
        rules.get_step_profile(self.movement_profile, self.movement)
    }

    #[inline]
    pub fn can_attack(&self) -> bool {
        self.attack > 0
    }

    /// Returns whether its attacks never advance.
    #[inline]
    pub fn is_ranged(&self) -> bool {
        self.ranged
    }

    /// Returns whether it attacks in melee, which flanking and conquering a city require.
    #[inline]
    pub fn is_melee(&self) -> bool {
        self.can_attack() && !self.ranged && self.min_range <= 1
    }

    /// Returns whether `distance` is within its ranges. A distance of 0 counts as adjacent.
    #[inline]
    pub fn is_in_range(&self, distance: u32) -> bool {
        (self.min_range..=self.range).contains(&distance.max(1))
    }

    #[inline]
    pub fn is_military(&self) -> bool {
        self.unit_type.is_military()
    }

    #[inline]
    pub fn has_income(&self) -> bool {
        self.income > 0
    }

    /// Returns these stats with the maximum HP that abilities give.
    pub(crate) fn with_max_hp(mut self, max_hp: u32) -> Self {
        self.block.max_hp = max_hp;
        self
    }

    /// Returns these stats with the built-in stats of `block`.
    pub(crate) fn with_block(self, block: StatBlock) -> Self {
        Self { block, ..self }
    }

    /// Returns the stats of its type and its overrides, without any effect of an ability.
    pub(crate) fn without_effects(self, rules: &'a Rules) -> Self {
        match (self.type_index, self.overrides) {
            (None, _) => self,
            (Some(index), None) => Self::from_type(rules, index),
            (Some(index), Some(overrides)) => Self::from_overrides(rules, index, overrides),
        }
    }

    /// Returns its base stats while it uses the weapon `weapon_id`, or no weapon.
    pub(crate) fn get_weapon_stats(&self, weapon_id: Option<&Name>) -> StatBlock {
        StatBlock::new(
            self.unit_type,
            self.overrides,
            weapon_id.and_then(|id| self.unit_type.weapons.get(id)),
        )
    }

    /// Returns a stat by its lowercase name, with no weapon, opponent or ability.
    /// A custom stat that the unit lacks is 0.
    pub(crate) fn get_base_stat(&self, rules: &Rules, name: &str) -> i64 {
        let overridden = self.overrides.and_then(|stats| stats.get(name).copied());
        match (name.parse(), overridden) {
            (_, Some(value)) => value.into(),
            (Err(_), None) => self
                .unit_type
                .stats
                .get(name)
                .map_or(0, StatValue::get_default)
                .into(),
            (Ok(BuiltInStat::Attack), None) if self.type_index.is_some() => {
                self.unit_type.attack.get_default().into()
            }
            (Ok(stat), None) if self.unit_type.weapons.is_empty() => {
                self.get_built_in_stat(rules, stat)
            }
            (Ok(stat), None) => Self {
                block: self.get_weapon_stats(None),
                ..*self
            }
            .get_built_in_stat(rules, stat),
        }
    }

    /// An unset stat has the value that it defaults to.
    pub(crate) fn get_built_in_stat(&self, rules: &Rules, stat: BuiltInStat) -> i64 {
        let default_counter_range = if rules.get_strikes_model().is_some() {
            self.range
        } else {
            1
        };
        i64::from(match stat {
            BuiltInStat::Attack => self.attack,
            BuiltInStat::Defense => self.defense,
            BuiltInStat::MaxHp => self.max_hp,
            BuiltInStat::Movement => self.movement,
            BuiltInStat::Range => self.range,
            BuiltInStat::MinRange => self.min_range,
            BuiltInStat::Ranged => self.ranged.into(),
            BuiltInStat::CounterRange => self.counter_range.unwrap_or(default_counter_range),
            BuiltInStat::BuildCost => self.build_cost.unwrap_or(0),
            BuiltInStat::Income => self.income,
            BuiltInStat::Capacity => self.capacity,
            BuiltInStat::TerrainDefense => self.terrain_defense.into(),
            BuiltInStat::AttacksPerTurn => self.attacks_per_turn,
            BuiltInStat::MoveAfterAttack => self.move_after_attack.into(),
            BuiltInStat::IgnoresZoneOfControl => self.ignores_zone_of_control.into(),
            BuiltInStat::Heal => self.heal.unwrap_or(rules.balance.unit_heal),
        })
    }
}

fn create_plain_type(tags: &[&str]) -> UnitType {
    serde_json::from_value(json!({"tags": tags, "movement": 0}))
        .expect("every other field has a default")
}
