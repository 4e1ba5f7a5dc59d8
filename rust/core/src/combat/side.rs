//! One participant of a combat, with the weapon that it uses.

use super::effects::NO_ABILITIES;
use super::{ActiveAbilities, Adjustments, UnitStats};
use crate::Name;
use crate::rules::{
    BuiltInStat, EffectStat, RuleFormula, Rules, StatBlock, StatValue, TableKeys, Terrain, Weapon,
};

/// The attacker or the defender.
#[derive(Clone, Copy)]
pub(crate) struct CombatSide<'a> {
    pub stats: UnitStats<'a>,
    pub weapon: Option<(&'a Name, &'a Weapon)>,
    pub hp: u32,
    pub level: u32,
    pub is_city: bool,
    pub has_moved: bool,
    pub terrain: Option<&'a Terrain>,
    pub fortified_turns: u16,
    pub flanker_count: u32,
    pub has_garrison: bool,
    pub in_city: bool,
    pub is_stacked: bool,
    pub adjacent_allies: u8,
    pub adjacent_enemies: u8,
    pub abilities: &'a ActiveAbilities<'a>,
    /// The effects that `stats` includes. They also apply to tables and custom stats.
    pub adjustments: Option<&'a Adjustments<'a>>,
}

impl<'a> CombatSide<'a> {
    /// Creates a side with no weapon and no modifiers.
    #[inline]
    pub fn new(stats: UnitStats<'a>, hp: u32) -> Self {
        Self {
            stats,
            weapon: None,
            hp,
            level: 0,
            is_city: false,
            has_moved: false,
            terrain: None,
            fortified_turns: 0,
            flanker_count: 0,
            has_garrison: false,
            in_city: false,
            is_stacked: false,
            adjacent_allies: 0,
            adjacent_enemies: 0,
            abilities: &NO_ABILITIES,
            adjustments: None,
        }
    }

    /// Returns this side with the stats of one weapon, or with its own if `weapon` is `None`.
    pub fn with_weapon(mut self, weapon: Option<(&'a Name, &'a Weapon)>) -> Self {
        if self.has_weapons() {
            let block = StatBlock::new(
                self.stats.unit_type,
                self.stats.overrides,
                weapon.map(|(_, weapon)| weapon),
            );
            self.stats.block = StatBlock {
                max_hp: self.stats.max_hp,
                ..block
            };
            self.weapon = weapon;
        }
        self
    }

    /// Iterates over this side with each of its weapons, or yields it unchanged if it has none.
    pub(super) fn iter_weapon_choices(self) -> impl Iterator<Item = Self> {
        let weapons = self.stats.unit_type.weapons.iter();
        let armed = weapons.map(move |weapon| self.with_weapon(Some(weapon)));
        armed.chain((!self.has_weapons()).then_some(self))
    }

    #[inline]
    pub(super) fn has_weapons(&self) -> bool {
        !self.stats.unit_type.weapons.is_empty()
    }

    #[inline]
    pub(super) fn has_tag(&self, tag: &Name) -> bool {
        self.stats.unit_type.tags.contains(tag)
            || self
                .weapon
                .is_some_and(|(_, weapon)| weapon.tags.contains(tag))
    }

    /// Returns the keys by which an opponent's stat tables identify this side.
    pub(super) fn get_table_keys(&self, rules: &'a Rules) -> TableKeys<'a> {
        TableKeys {
            type_id: self
                .stats
                .type_index
                .map_or("", |index| rules.get_lowercase_type_id(index)),
            weapon_tags: self.weapon.map_or(&[], |(_, weapon)| &weapon.tags),
            tags: &self.stats.unit_type.tags,
        }
    }

    #[inline]
    pub(super) fn get_attack(&self, rules: &Rules, opponent: &CombatSide) -> u32 {
        let of_weapon = self.weapon.and_then(|(_, weapon)| weapon.attack.as_ref());
        let table = self.find_table(BuiltInStat::Attack, of_weapon, &self.stats.unit_type.attack);
        table.map_or(self.stats.attack, |table| {
            self.read_table(rules, BuiltInStat::Attack, table, opponent)
        })
    }

    #[inline]
    pub(super) fn get_defense(&self, rules: &Rules, opponent: &CombatSide) -> u32 {
        let of_weapon = self.weapon.and_then(|(_, weapon)| weapon.defense.as_ref());
        let table = self.find_table(
            BuiltInStat::Defense,
            of_weapon,
            &self.stats.unit_type.defense,
        );
        table.map_or(self.stats.defense, |table| {
            self.read_table(rules, BuiltInStat::Defense, table, opponent)
        })
    }

    fn read_table(
        &self,
        rules: &Rules,
        stat: BuiltInStat,
        table: &StatValue,
        opponent: &CombatSide,
    ) -> u32 {
        let base = table.get_value(opponent.get_table_keys(rules));
        self.adjust_value(|other| *other == EffectStat::BuiltIn(stat), base) as u32
    }

    fn adjust_value(&self, is_stat: impl Fn(&EffectStat) -> bool, base: i32) -> i64 {
        self.adjustments.map_or(base.into(), |adjustments| {
            adjustments.adjust_value(is_stat, base.into())
        })
    }

    /// Returns the effective value of `stat`, if it is a table.
    #[inline]
    fn find_table(
        &self,
        stat: BuiltInStat,
        of_weapon: Option<&'a StatValue>,
        of_type: &'a StatValue,
    ) -> Option<&'a StatValue> {
        let value = of_weapon.unwrap_or(of_type);
        let is_overridden = || of_weapon.is_none() && self.find_override(stat.get_name()).is_some();
        (matches!(value, StatValue::Table(_)) && !is_overridden()).then_some(value)
    }

    pub(super) fn get_custom_stat(&self, rules: &Rules, name: &str, opponent: &CombatSide) -> i64 {
        let get_value = |value: &StatValue| value.get_value(opponent.get_table_keys(rules));
        let of_weapon = self.weapon.and_then(|(_, weapon)| weapon.stats.get(name));
        let base = (of_weapon.map(get_value))
            .or_else(|| self.find_override(name))
            .or_else(|| self.stats.unit_type.stats.get(name).map(get_value))
            .unwrap_or(0);
        self.adjust_value(|stat| stat.get_name() == name, base)
    }

    fn find_override(&self, name: &str) -> Option<i32> {
        self.stats.overrides?.get(name).copied()
    }

    /// Returns the `can_target` formula of its weapon, else of its type.
    #[inline]
    pub(super) fn find_target_filter(&self, rules: &'a Rules) -> Option<&'a RuleFormula> {
        let filters = rules.get_target_filters(self.stats.type_index?);
        (self.weapon.and_then(|(id, _)| filters.by_weapon.get(id))).or(filters.of_type.as_ref())
    }
}
