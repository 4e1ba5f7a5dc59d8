//! Applies a patch to rules and validates the result.

use std::collections::BTreeMap;

use once_cell::sync::Lazy;
use schemars::{JsonSchema, Schema, schema_for};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Ability, Balance, Catalog, CombatModel, Personality, Rules, Terrain, UnitType, consistency,
    formulas,
};
use crate::Name;
use crate::json::{Diagnostics, Field, Problem, Problems};

pub(super) const ABILITIES: &str = "abilities";
pub(super) const BALANCE: &str = "combat_balance";
pub(super) const COMBAT_MODEL: &str = "combat_model";
pub(super) const TERRAIN: &str = "terrain";
pub(super) const UNITS: &str = "units";
pub(super) const PERSONALITIES: &str = "ai_personalities";

/// Rules as one JSON value: `{combat_balance?, combat_model?, terrain?, units?, abilities?,
/// ai_personalities?}`, the last four by id. A balance field replaces that field; any other key replaces its whole category.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct RulesPatch(pub Value);

/// Changes to the rules. An omitted key keeps its current value.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) struct RulesPatchSchema {
    /// Each field given replaces that field.
    combat_balance: Option<Balance>,
    /// Replaces the whole combat model.
    combat_model: Option<CombatModel>,
    /// Every terrain, by id.
    terrain: Option<BTreeMap<Name, Terrain>>,
    /// Every unit type, by id.
    units: Option<BTreeMap<Name, UnitType>>,
    /// Every ability, by id.
    abilities: Option<BTreeMap<Name, Ability>>,
    /// Every AI personality, by id.
    ai_personalities: Option<BTreeMap<Name, Personality>>,
}

static SCHEMA: Lazy<Schema> = Lazy::new(|| schema_for!(RulesPatchSchema));

impl RulesPatch {
    /// Returns the patch with its keys in canonical spelling, or `None` if it violates the schema.
    pub(crate) fn normalize_keys(&self) -> Option<Value> {
        let (mut patch, mut diagnostics) = (self.0.clone(), Diagnostics::default());
        (diagnostics.validate(&SCHEMA, &mut patch) && diagnostics.is_empty()).then_some(patch)
    }
}

impl Rules {
    /// Returns the built-in rules with `patch` applied.
    pub fn from_patch(patch: &RulesPatch) -> Result<Self, Problems> {
        Self::built_in().with_patch(patch)
    }

    /// Returns these rules with `patch` applied.
    pub fn with_patch(&self, patch: &RulesPatch) -> Result<Self, Problems> {
        let mut diagnostics = Diagnostics::default();
        build_rules(Some(self), patch.0.clone(), &mut diagnostics).ok_or_else(|| {
            let to_problem =
                |(field, message): (Field, String)| Problem::new(message).with_field(&field);
            Problems(
                diagnostics
                    .into_errors()
                    .into_iter()
                    .map(to_problem)
                    .collect(),
            )
        })
    }

    /// Returns a complete patch, which reproduces these rules exactly.
    pub fn to_patch(&self) -> RulesPatch {
        RulesPatch(json!({
            BALANCE: self.balance,
            COMBAT_MODEL: self.combat_model,
            TERRAIN: self.terrain,
            UNITS: self.units,
            PERSONALITIES: self.personalities,
            ABILITIES: self.abilities,
        }))
    }
}

/// Applies `patch` to `base`, which is `None` only for the built-in rules. Returns `None` if
/// `diagnostics` has any error afterwards.
pub(super) fn build_rules(
    base: Option<&Rules>,
    mut patch: Value,
    diagnostics: &mut Diagnostics,
) -> Option<Rules> {
    // Validation removes the invalid fields, so the consistency checks can run on the remainder.
    if !diagnostics.validate(&SCHEMA, &mut patch) {
        return None;
    }
    consistency::check_required_strengths(&patch[UNITS], diagnostics);

    let mut balance = base.map_or_else(|| json!({}), |base| json!(base.balance));
    for (field, value) in patch[BALANCE].as_object().into_iter().flatten() {
        balance[field] = value.clone();
    }
    let balance: Balance = deserialize_validated(balance);
    let combat_model = match patch[COMBAT_MODEL].take() {
        Value::Null => base
            .map(|base| base.combat_model.clone())
            .unwrap_or_default(),
        model => deserialize_validated(model),
    };
    let units = build_catalog(patch[UNITS].take(), UnitType::normalize_case)
        .or_else(|| Some(base?.units.clone()))?;
    let terrain = build_catalog(patch[TERRAIN].take(), Terrain::normalize_case)
        .or_else(|| Some(base?.terrain.clone()))?;
    let personalities = build_catalog(patch[PERSONALITIES].take(), Personality::normalize_case)
        .or_else(|| Some(base?.personalities.clone()))?;

    let abilities = build_catalog(patch[ABILITIES].take(), Ability::normalize_case)
        .or_else(|| Some(base?.abilities.clone()))
        .unwrap_or_else(|| Catalog::new(BTreeMap::new()));

    consistency::check_consistency(&balance, &units, &terrain, &personalities, diagnostics);
    consistency::check_ability_ids(&abilities, diagnostics);
    let formulas =
        formulas::compile_formulas(&combat_model, &units, &terrain, &abilities, diagnostics);
    diagnostics.is_empty().then(|| {
        Rules::new(
            balance,
            combat_model,
            formulas,
            units,
            terrain,
            personalities,
            abilities,
        )
    })
}

fn build_catalog<T: DeserializeOwned>(
    by_id: Value,
    normalize_case: fn(&mut T),
) -> Option<Catalog<T>> {
    let Value::Object(by_id) = by_id else {
        return None;
    };
    let parse_entry = |(id, mut fields): (String, Value)| {
        if fields["name"].as_str().is_none_or(str::is_empty) {
            fields["name"] = id.as_str().into();
        }
        let mut entry = deserialize_validated(fields);
        normalize_case(&mut entry);
        (id.into(), entry)
    };
    Some(Catalog::new(by_id.into_iter().map(parse_entry).collect()))
}

fn deserialize_validated<T: DeserializeOwned>(mut fields: Value) -> T {
    // Godot's `JSON` keeps 14 digits, and the rules in a save must survive a round trip through it.
    for value in fields
        .as_object_mut()
        .into_iter()
        .flat_map(|fields| fields.values_mut())
    {
        if let Some(fraction) = value.as_f64().filter(|_| value.is_f64()) {
            *value = ((fraction * 1e9).round() / 1e9).into();
        }
    }
    serde_json::from_value(fields).expect("the value conforms to the type's own schema")
}
