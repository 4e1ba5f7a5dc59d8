//! The rules in an observation.

use std::collections::BTreeMap;

use serde::Serialize;

use super::is_default;
use crate::report::ability::describe_ability;
use crate::rules::{
    Balance, ClassValue, CombatModel, CustomStats, FormulaSource, Meta, Promotion, StatValue,
    Weapon, ZoneOfControl,
};
use crate::text::English;
use crate::{Gold, Name, Rules};

#[derive(Debug, Serialize)]
pub(super) struct RulesSummary<'a> {
    units: BTreeMap<&'a Name, UnitTypeSummary<'a>>,
    terrain: BTreeMap<&'a Name, TerrainSummary<'a>>,
    /// `None` for the ratio model.
    #[serde(skip_serializing_if = "is_default")]
    combat_model: Option<&'a CombatModel>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    abilities: BTreeMap<&'a Name, AbilitySummary<'a>>,
    #[serde(flatten)]
    turn_control: TurnControlSummary,
}

#[derive(Debug, Serialize)]
struct AbilitySummary<'a> {
    /// The display name, by which descriptions and events refer to it. `None` if it is the id.
    #[serde(skip_serializing_if = "is_default")]
    name: Option<&'a Name>,
    #[serde(skip_serializing_if = "is_default")]
    description: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    promotion: Option<&'a Promotion>,
}

/// The balance fields that differ from the basic rules.
#[derive(Debug, Serialize)]
struct TurnControlSummary {
    #[serde(skip_serializing_if = "is_default")]
    attack_requires_movement: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    advance_on_kill: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    capture_ends_turn: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    cities_defend: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    strict_move_cost: bool,
    #[serde(skip_serializing_if = "is_default")]
    zone_of_control: Option<ZoneOfControl>,
}

impl TurnControlSummary {
    fn new(balance: &Balance) -> Self {
        let keep_if_disabled = |flag: bool| (!flag).then_some(flag);
        Self {
            attack_requires_movement: keep_if_disabled(balance.attack_requires_movement),
            advance_on_kill: keep_if_disabled(balance.advance_on_kill),
            capture_ends_turn: keep_if_disabled(balance.capture_ends_turn),
            cities_defend: keep_if_disabled(balance.cities_defend),
            strict_move_cost: balance.strict_move_cost,
            zone_of_control: Some(balance.zone_of_control)
                .filter(|&zone| zone != ZoneOfControl::None),
        }
    }
}

#[derive(Debug, Serialize)]
struct UnitTypeSummary<'a> {
    attack: &'a StatValue,
    defense: &'a StatValue,
    range: u32,
    #[serde(skip_serializing_if = "is_default")]
    min_range: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    ranged: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    counter_range: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    terrain_defense: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    heal: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    attacks_per_turn: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    move_after_attack: Option<bool>,

    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    abilities: &'a [Name],
    #[serde(skip_serializing_if = "is_default")]
    can_target: Option<&'a FormulaSource>,
    movement: u32,
    max_hp: u32,
    domain: &'a Name,
    #[serde(skip_serializing_if = "is_default")]
    movement_class: Option<&'a Name>,
    #[serde(skip_serializing_if = "is_default")]
    ignores_zone_of_control: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    capacity: Option<u32>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cargo_tags: &'a [Name],
    #[serde(skip_serializing_if = "is_default")]
    cost: Option<Gold>,
    #[serde(skip_serializing_if = "is_default")]
    income: u32,
    /// The ransom price, if the type is capturable.
    #[serde(skip_serializing_if = "is_default")]
    ransom: Option<Gold>,
    #[serde(skip_serializing_if = "is_default")]
    founds_city: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tags: &'a [Name],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    bonus_vs: &'a BTreeMap<Name, i32>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    stats: &'a CustomStats,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    weapons: BTreeMap<&'a Name, Weapon>,
}

#[derive(Debug, Serialize)]
struct TerrainSummary<'a> {
    move_cost: &'a ClassValue<u32>,
    #[serde(skip_serializing_if = "is_default")]
    defense_percent: ClassValue<i32>,
    domains: &'a [Name],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    abilities: &'a [Name],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tags: &'a [Name],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    stats: &'a CustomStats,
}

impl<'a> RulesSummary<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let units = rules.units.iter().map(|(index, unit)| {
            let summary = UnitTypeSummary {
                attack: &unit.attack,
                defense: &unit.defense,
                range: unit.range,
                min_range: unit.min_range,
                ranged: unit.ranged,
                counter_range: unit.counter_range,
                terrain_defense: unit.terrain_defense,
                heal: unit.heal,
                attacks_per_turn: unit.attacks_per_turn,
                move_after_attack: unit.move_after_attack,

                abilities: &unit.abilities,
                can_target: unit.can_target.as_ref(),
                movement: unit.movement,
                max_hp: unit.max_hp,
                domain: &unit.domain,
                movement_class: unit.movement_class.as_ref(),
                ignores_zone_of_control: unit.ignores_zone_of_control,
                capacity: unit.capacity,
                cargo_tags: &unit.cargo_tags,
                cost: rules.get_recruit_cost(index),
                income: unit.income,
                ransom: unit.capturable.then(|| rules.get_ransom_price(index)),
                founds_city: unit.founds_city,
                tags: &unit.tags,
                bonus_vs: &unit.bonus_vs,
                stats: &unit.stats,
                weapons: (unit.weapons.iter())
                    .map(|(id, weapon)| (id, summarize_weapon(weapon)))
                    .collect(),
            };
            (rules.units.get_id(index), summary)
        });
        let terrain = rules.terrain.iter().map(|(index, terrain)| {
            let summary = TerrainSummary {
                move_cost: &terrain.move_cost,
                defense_percent: terrain.defense_percent.clone(),
                domains: &terrain.domains,
                abilities: &terrain.abilities,
                tags: &terrain.tags,
                stats: &terrain.stats,
            };
            (rules.terrain.get_id(index), summary)
        });
        let abilities = rules.abilities.iter().map(|(index, ability)| {
            let id = rules.abilities.get_id(index);
            let summary = AbilitySummary {
                name: Some(&ability.name).filter(|&name| name != id),
                description: describe_ability(rules, index, &English),
                promotion: ability.promotion.as_ref(),
            };
            (id, summary)
        });
        Self {
            units: units.collect(),
            abilities: abilities.collect(),
            turn_control: TurnControlSummary::new(&rules.balance),
            terrain: terrain.collect(),

            combat_model: Some(&rules.combat_model).filter(|model| **model != CombatModel::Ratio),
        }
    }
}

/// Returns `weapon` without its display name and `meta`, which do not affect combat.
fn summarize_weapon(weapon: &Weapon) -> Weapon {
    Weapon {
        name: Name::default(),
        meta: Meta::default(),
        ..weapon.clone()
    }
}
