//! The names that a formula can read.

use std::collections::BTreeSet;

use smol_str::StrExt;
use strum::VariantNames;

use super::consistency::find_typo_target;
use super::{Ability, AbilityIndex, BuiltInStat, Catalog};
use crate::Name;
use crate::formula::Reference;
use crate::json::suggest_closest;

const GLOBAL_NAMES: [&str; 5] = ["is_attacker", "distance", "turn", "roll", "is_critical"];
pub(super) const TERRAIN_FIELDS: [&str; 2] = ["move_cost", "defense_percent"];
pub(super) const BUILT_IN_FIELD_ERROR: &str =
    "is a built-in field; set it beside `stats`, or choose another name";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Variable {
    Side(Role, SideVariable),
    IsAttacker,
    Distance,
    Turn,
    Roll,
    IsCritical,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Unit,
    Opponent,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SideVariable {
    Property(Property),
    BuiltInStat(BuiltInStat),
    CustomStat(Name),
    /// An index into the model's `derived_stats`, in name order.
    DerivedStat(usize),
    HasTag(Name),
    HasAbility(AbilityIndex),
    TerrainMoveCost,
    TerrainDefensePercent,
    TerrainStat(Name),
    TerrainHasTag(Name),
}

/// The state of a side, as opposed to its stats.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Property {
    Hp,
    Level,
    FortifiedTurns,
    HasMoved,
    IsCity,
    InCity,
    IsStacked,
    AdjacentAllies,
    AdjacentEnemies,
    ModifierPercent,
    WasHit,
}

impl Variable {
    pub(super) fn reads_surroundings(&self) -> bool {
        use Property as P;
        matches!(
            self,
            Self::Side(
                _,
                SideVariable::Property(
                    P::InCity | P::IsStacked | P::AdjacentAllies | P::AdjacentEnemies
                )
            )
        )
    }
}

/// The names that a set of rules defines.
pub(super) struct Scope<'a> {
    pub stat_names: &'a BTreeSet<Name>,
    pub derived_names: &'a [Name],
    pub abilities: &'a Catalog<Ability>,
    pub unit_tags: BTreeSet<&'a str>,
    pub terrain_tags: BTreeSet<&'a str>,
}

/// Returns why `name` cannot be the name of a custom or derived stat, if it cannot.
pub(super) fn find_name_error(name: &str) -> Option<&'static str> {
    let is_identifier = !name.starts_with(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_identifier || !(1..=100).contains(&name.len()) {
        Some(
            "a stat name must be 1 to 100 ASCII letters, digits or underscores, not starting with a digit",
        )
    } else if BuiltInStat::VARIANTS.contains(&name) {
        Some(BUILT_IN_FIELD_ERROR)
    } else if Property::VARIANTS.contains(&name)
        || ["terrain", "has_tag", "has_ability"].contains(&name)
    {
        Some("is a name that formulas reserve; choose another")
    } else {
        None
    }
}

impl Scope<'_> {
    /// `is_damage` allows the names that exist only for a hit.
    pub fn resolve_reference(
        &self,
        reference: &Reference,
        is_damage: bool,
    ) -> Result<Variable, String> {
        let path = Vec::from_iter(
            reference
                .path
                .iter()
                .map(|name| name.to_lowercase_smolstr()),
        );
        let path = Vec::from_iter(path.iter().map(Name::as_str));
        let role = match (path[0], path.len(), reference.argument) {
            ("unit", 2.., _) => Role::Unit,
            ("opponent", 2.., _) => Role::Opponent,
            ("is_attacker", 1, None) => return Ok(Variable::IsAttacker),
            ("distance", 1, None) => return Ok(Variable::Distance),
            ("turn", 1, None) => return Ok(Variable::Turn),
            ("roll", 1, None) if is_damage => return Ok(Variable::Roll),
            ("is_critical", 1, None) if is_damage => return Ok(Variable::IsCritical),
            (name @ ("roll" | "is_critical"), 1, None) => {
                return Err(format!("`{name}` is available only in `damage`"));
            }
            (name, ..) if self.iter_side_names().any(|known| known == name) => {
                return Err(format!(
                    "unknown name {name:?}; did you mean \"unit.{name}\"?"
                ));
            }
            (name @ ("unit" | "opponent"), ..) => {
                return Err(format!("`{name}` needs a stat, as in `{name}.attack`"));
            }
            (name, 2.., _) => {
                return Err(format!(
                    "unknown name {name:?}; the sides are `unit` and `opponent`"
                ));
            }
            (name, ..) => {
                let known = GLOBAL_NAMES.into_iter().chain(["unit", "opponent"]);
                return Err(format!(
                    "unknown name {:?}{}",
                    path.join("."),
                    suggest_closest(name, known)
                ));
            }
        };
        match self.resolve_side_variable(&path[1..], reference.argument)? {
            SideVariable::Property(Property::WasHit) if !is_damage => {
                Err("`was_hit` is available only in `damage`".into())
            }
            variable => Ok(Variable::Side(role, variable)),
        }
    }

    fn resolve_side_variable(
        &self,
        path: &[&str],
        argument: Option<&str>,
    ) -> Result<SideVariable, String> {
        use SideVariable as V;
        let describe_unknown = |name: &str, known: &mut dyn Iterator<Item = &str>| {
            match suggest_closest(name, known) {
                suggestion if suggestion.is_empty() => format!(
                    "unknown stat {name:?}; declare it under `stats` of a unit type, weapon or terrain"
                ),
                suggestion => format!("unknown stat {name:?}{suggestion}"),
            }
        };
        match (path, argument) {
            (["has_tag"], Some(tag)) => resolve_tag(tag, &self.unit_tags).map(V::HasTag),
            (["has_ability"], Some(id)) => self.resolve_ability(id).map(V::HasAbility),
            (["has_ability"], None) => {
                Err("`has_ability` needs an id, as in `has_ability(\"drill\")`".into())
            }
            (["terrain", "has_tag"], Some(tag)) => {
                resolve_tag(tag, &self.terrain_tags).map(V::TerrainHasTag)
            }
            ([.., name], Some(_)) => Err(format!(
                "unknown function {name:?}; the methods are `has_tag` and `has_ability`"
            )),
            (["has_tag"] | ["terrain", "has_tag"], None) => {
                Err("`has_tag` needs a tag, as in `has_tag(\"mounted\")`".into())
            }
            (["terrain"], None) => {
                Err("`terrain` needs a stat, as in `unit.terrain.defense_percent`".into())
            }
            (["terrain", "move_cost"], None) => Ok(V::TerrainMoveCost),
            (["terrain", "defense_percent"], None) => Ok(V::TerrainDefensePercent),
            (&["terrain", name], None) => self
                .stat_names
                .get(name)
                .cloned()
                .map(V::TerrainStat)
                .ok_or_else(|| {
                    describe_unknown(
                        name,
                        &mut self
                            .stat_names
                            .iter()
                            .map(Name::as_str)
                            .chain(TERRAIN_FIELDS),
                    )
                }),
            (&["stats", name], None) => Err(format!(
                "a custom stat is read without `stats`, as in `unit.{name}`"
            )),
            (&[name], None) => (name.parse().ok().map(V::Property))
                .or_else(|| name.parse().ok().map(V::BuiltInStat))
                .or_else(|| {
                    self.derived_names
                        .iter()
                        .position(|derived| derived == name)
                        .map(V::DerivedStat)
                })
                .or_else(|| self.stat_names.get(name).cloned().map(V::CustomStat))
                .ok_or_else(|| describe_unknown(name, &mut self.iter_side_names())),
            _ => Err(format!("unknown name {:?}", path.join("."))),
        }
    }

    pub fn resolve_ability(&self, id: &str) -> Result<AbilityIndex, String> {
        let describe_unknown = || {
            format!(
                "unknown ability {id:?}{}",
                suggest_closest(id, self.abilities.get_ids())
            )
        };
        self.abilities.find_index(id).ok_or_else(describe_unknown)
    }

    fn iter_side_names(&self) -> impl Iterator<Item = &str> {
        let defined = self
            .stat_names
            .iter()
            .chain(self.derived_names)
            .map(Name::as_str);
        defined.chain(
            Property::VARIANTS
                .iter()
                .chain(BuiltInStat::VARIANTS)
                .copied(),
        )
    }
}

/// A tag that nothing has is an error only if it is a likely typo.
fn resolve_tag(tag: &str, known_tags: &BTreeSet<&str>) -> Result<Name, String> {
    let tag = tag.to_lowercase_smolstr();
    match find_typo_target(&tag, known_tags) {
        Some(known) => Err(format!(
            "nothing has the tag {tag:?}; did you mean {known:?}?"
        )),
        None => Ok(tag),
    }
}
