//! Cross-field and cross-file checks, which the schema cannot express.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::load::{ABILITIES, BALANCE, PERSONALITIES, TERRAIN, UNITS};
use super::stat::DEFAULT_KEY;
use super::terrain::MAX_CLASS_COUNT;
use super::{Ability, Balance, CITY_TAG, Catalog, Personality, Terrain, UnitType};
use crate::Name;
use crate::json::{Diagnostics, Field, suggest_closest};

const MAX_TERRAIN_COUNT: usize = 255;
const MAX_DOMAIN_COUNT: usize = 8;
const MAX_ENTRY_COUNT: usize = 1_000;
const MAX_ID_CHARS: usize = 100;

/// Runs on the JSON value, because an omitted strength deserializes as 0.
pub(super) fn check_required_strengths(units: &Value, diagnostics: &mut Diagnostics) {
    for (id, fields) in units.as_object().into_iter().flatten() {
        let unit = Field::new(UNITS).with_key(id);
        if fields["archetype"] != "civilian" && diagnostics.is_valid(&unit.with_key("archetype")) {
            let has_weapon_attacks = fields["weapons"].as_object().is_some_and(|weapons| {
                !weapons.is_empty() && weapons.values().all(|weapon| !weapon["attack"].is_null())
            });
            let required = ["attack", "defense"]
                .into_iter()
                .skip(has_weapon_attacks.into());
            for strength in required.filter(|name| fields.get(name).is_none()) {
                diagnostics.add_error(unit.with_key(strength), || {
                    "is missing; it is required for a military type".into()
                });
            }
        }
    }
}

pub(super) fn check_consistency(
    balance: &Balance,
    units: &Catalog<UnitType>,
    terrain: &Catalog<Terrain>,
    personalities: &Catalog<Personality>,
    diagnostics: &mut Diagnostics,
) {
    check_balance(balance, diagnostics);
    check_ids(TERRAIN, terrain, MAX_TERRAIN_COUNT, diagnostics);
    check_ids(PERSONALITIES, personalities, MAX_ENTRY_COUNT, diagnostics);
    check_ids(UNITS, units, MAX_ENTRY_COUNT, diagnostics);
    if units.len() <= MAX_ENTRY_COUNT && terrain.len() <= MAX_TERRAIN_COUNT {
        check_weapon_ids(units, diagnostics);
        check_capture(units, diagnostics);
        check_tags(units, personalities, diagnostics);
        check_domains(units, terrain, diagnostics);
        check_movement_classes(units, terrain, diagnostics);
    }
}

pub(super) fn check_ability_ids(abilities: &Catalog<Ability>, diagnostics: &mut Diagnostics) {
    check_ids(ABILITIES, abilities, MAX_ENTRY_COUNT, diagnostics);
}

fn check_balance(balance: &Balance, diagnostics: &mut Diagnostics) {
    let field = |name| Field::new(BALANCE).with_key(name);
    let (min, max) = (balance.damage_min, balance.damage_max);
    if min > max && diagnostics.is_valid(&field("damage_max")) {
        diagnostics.add_error(field("damage_min"), || {
            format!("must be at most damage_max ({max}), not {min}")
        });
    }
    if !balance.veteran_xp.is_sorted_by(|a, b| a < b) {
        diagnostics.add_error(field("veteran_xp"), || {
            format!("must be strictly increasing, not {:?}", balance.veteran_xp)
        });
    }
}

fn check_ids<T>(category: &str, catalog: &Catalog<T>, limit: usize, diagnostics: &mut Diagnostics) {
    let category_field = Field::new(category);
    if catalog.len() > limit {
        return diagnostics.add_error(category_field, || {
            format!("has {} entries, and the limit is {limit}", catalog.len())
        });
    }
    check_id_spelling(&category_field, catalog.get_ids(), diagnostics);
}

fn check_weapon_ids(units: &Catalog<UnitType>, diagnostics: &mut Diagnostics) {
    for (index, unit) in units.iter() {
        let field = Field::new(UNITS).with_key(units.get_id(index));
        check_id_spelling(&field.with_key("weapons"), unit.weapons.keys(), diagnostics);
    }
}

fn check_id_spelling<'a>(
    category_field: &Field,
    ids: impl IntoIterator<Item = &'a Name>,
    diagnostics: &mut Diagnostics,
) {
    let mut ids_by_lowercase = BTreeMap::new();
    for id in ids {
        if !(1..=MAX_ID_CHARS).contains(&id.chars().count()) {
            diagnostics.add_error(category_field.with_key(id), || {
                format!("an id must have from 1 to {MAX_ID_CHARS} characters")
            });
        }
        if let Some(other_id) = ids_by_lowercase.insert(id.to_lowercase(), id) {
            diagnostics.add_error(category_field.with_key(id), || {
                format!("differs from the id {other_id:?} only in letter case")
            });
        }
    }
}

fn check_capture(units: &Catalog<UnitType>, diagnostics: &mut Diagnostics) {
    for (index, unit) in units.iter() {
        let field = |name| {
            Field::new(UNITS)
                .with_key(units.get_id(index))
                .with_key(name)
        };
        if unit.capturable && unit.build_cost.unwrap_or(0) == 0 {
            diagnostics.add_error(field("build_cost"), || {
                "must be above 0 for a capturable type, because it determines the ransom price"
                    .into()
            });
        }
        if let Some(id) = &unit.captured_as
            && units.find_index(id).is_none()
            && diagnostics.is_valid(&Field::new(UNITS).with_key(id))
        {
            diagnostics.add_error(field("captured_as"), || {
                format!(
                    "unknown unit type {id:?}{}",
                    suggest_closest(id, units.get_ids())
                )
            });
        }
    }
}

/// A reference to a tag that no type has is an error only if it is a likely typo.
fn check_tags(
    units: &Catalog<UnitType>,
    personalities: &Catalog<Personality>,
    diagnostics: &mut Diagnostics,
) {
    let unit_tags = units
        .iter()
        .flat_map(|(_, unit)| unit.iter_all_tags())
        .map(|tag| tag.as_str());
    let tags: BTreeSet<&str> = unit_tags.chain([CITY_TAG]).collect();
    let mut check_tag = |category, id: &str, name, tag: &str| {
        if let Some(suggestion) = find_typo_target(tag, &tags) {
            let field = Field::new(category).with_key(id).with_key(name);
            diagnostics.add_error(field, || {
                format!("no type has the tag {tag:?}; did you mean {suggestion:?}?")
            });
        }
    };
    for (index, unit) in units.iter() {
        for tag in unit.bonus_vs.keys() {
            check_tag(UNITS, units.get_id(index), "bonus_vs", tag);
        }
    }
    for (index, unit) in units.iter() {
        let is_domain = |tag: &Name| units.iter().any(|(_, other)| other.domain == *tag);
        for tag in unit.cargo_tags.iter().filter(|tag| !is_domain(tag)) {
            check_tag(UNITS, units.get_id(index), "cargo_tags", tag);
        }
    }
    for (index, personality) in personalities.iter() {
        for tag in personality.recruit_tastes.keys() {
            check_tag(
                PERSONALITIES,
                personalities.get_id(index),
                "recruit_tastes",
                tag,
            );
        }
    }
}

/// Returns the name that `word` is a likely typo of, or `None` if `word` is known.
pub(super) fn find_typo_target<'a>(word: &str, known: &BTreeSet<&'a str>) -> Option<&'a str> {
    let mut candidates = known.iter().copied().filter(|name| is_typo(word, name));
    if known.contains(word) {
        None
    } else {
        candidates.next()
    }
}

/// Returns whether `word` is one edit from `known`. A numbered name such as `tier2` is never a typo.
fn is_typo(word: &str, known: &str) -> bool {
    let is_unnumbered = !word.ends_with(|c: char| c.is_ascii_digit());
    is_unnumbered && word.len().abs_diff(known.len()) <= 1 && strsim::osa_distance(word, known) == 1
}

fn check_domains(
    units: &Catalog<UnitType>,
    terrain: &Catalog<Terrain>,
    diagnostics: &mut Diagnostics,
) {
    let terrain_domains: BTreeSet<_> = terrain
        .iter()
        .flat_map(|(_, terrain_type)| &terrain_type.domains)
        .collect();
    let mut all_domains = terrain_domains.clone();
    for (index, unit) in units
        .iter()
        .filter(|(_, unit)| !terrain_domains.contains(&unit.domain))
    {
        all_domains.insert(&unit.domain);
        // A game with its own map may use a domain that no terrain lists, so only a typo is an error.
        if let Some(suggestion) = terrain_domains
            .iter()
            .find(|known| is_typo(&unit.domain, known))
        {
            let field = Field::new(UNITS)
                .with_key(units.get_id(index))
                .with_key("domain");
            diagnostics.add_error(field, || {
                format!(
                    "no terrain lists the domain {:?}; did you mean {suggestion:?}?",
                    unit.domain
                )
            });
        }
    }
    if all_domains.len() > MAX_DOMAIN_COUNT {
        let message = || {
            format!(
                "terrain and units use {} domains, and the limit is {}",
                all_domains.len(),
                MAX_DOMAIN_COUNT
            )
        };
        diagnostics.add_error(Field::new(TERRAIN), message);
    }
}

/// A class that only types or only tables use is an error only if it is a likely typo.
fn check_movement_classes(
    units: &Catalog<UnitType>,
    terrain: &Catalog<Terrain>,
    diagnostics: &mut Diagnostics,
) {
    let unit_entries = units
        .iter()
        .filter_map(|(index, unit)| Some((units.get_id(index), unit.movement_class.as_deref()?)));
    let unit_classes: BTreeSet<&str> = unit_entries.clone().map(|(_, class)| class).collect();
    if unit_classes.len() > MAX_CLASS_COUNT {
        return diagnostics.add_error(Field::new(UNITS), || {
            format!(
                "the types use {} movement classes, and the limit is {MAX_CLASS_COUNT}",
                unit_classes.len()
            )
        });
    }
    let valid_keys = unit_classes.iter().copied().chain([DEFAULT_KEY]).collect();
    let mut named_classes = BTreeSet::new();
    for (index, terrain_type) in terrain.iter() {
        let cost_keys = terrain_type
            .move_cost
            .iter_classes()
            .map(|class| ("move_cost", class));
        let defense_keys =
            (terrain_type.defense_percent.iter_classes()).map(|class| ("defense_percent", class));
        for (name, class) in cost_keys.chain(defense_keys) {
            if unit_classes.contains(class.as_str()) {
                named_classes.insert(class.as_str());
            } else if let Some(suggestion) = find_typo_target(class, &valid_keys) {
                let field = Field::new(TERRAIN)
                    .with_key(terrain.get_id(index))
                    .with_key(name);
                diagnostics.add_error(field, || {
                    format!(
                        "no type has the movement class {class:?}; did you mean {suggestion:?}?"
                    )
                });
            }
        }
    }
    for (id, class) in unit_entries {
        let field = Field::new(UNITS).with_key(id).with_key("movement_class");
        if class == DEFAULT_KEY {
            diagnostics.add_error(field, || {
                format!("must not be {DEFAULT_KEY:?}; omit it to use each table's default")
            });
        } else if let Some(suggestion) = find_typo_target(class, &named_classes) {
            diagnostics.add_error(field, || {
                format!(
                    "no terrain names the movement class {class:?}; did you mean {suggestion:?}?"
                )
            });
        }
    }
}
