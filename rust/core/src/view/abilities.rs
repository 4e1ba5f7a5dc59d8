//! The abilities of units and players, and a unit's promotion options.

use serde::Serialize;

use super::View;
use crate::combat::Side;
use crate::refusal::require;
use crate::rules::AbilityIndex;
use crate::state::war::{AbilityHolder, HeldAbility, MAX_ABILITY_ENTRIES, Unit};
use crate::{Id, Name, Refusal};

/// Why an ability applies to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AbilitySource {
    Type,
    Unit,
    Promotion,
    Player,
    Terrain,
    /// Another unit holds it.
    Aura,
}

/// One ability that applies to a unit or a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct AbilityStatus {
    pub id: Name,
    pub source: AbilitySource,
    /// 0 if it has no duration.
    pub turns_left: u32,
    /// The number of turns until its action is ready; 0 if it is, or has none.
    pub cooldown: u32,
}

impl<'a> View<'a> {
    pub fn get_ability_index(self, id: &str) -> Result<AbilityIndex, Refusal> {
        self.get_rules().abilities.get_index("ability", id)
    }

    /// Returns the abilities that were added to `holder`, oldest first.
    pub fn get_added_abilities(self, holder: AbilityHolder) -> &'a [HeldAbility] {
        self.get_war().abilities.get_held(holder)
    }

    /// Returns the abilities that `unit` holds: its type's, its own, its owner's and its terrain's.
    pub fn list_unit_abilities(self, unit: &Unit) -> Vec<AbilityIndex> {
        self.collect_abilities(unit, None, None).held.to_vec()
    }

    /// Returns the abilities that `holder` holds, in id order; none if it does not exist.
    pub fn list_held_abilities(self, holder: AbilityHolder) -> Vec<AbilityIndex> {
        let mut abilities = match holder {
            AbilityHolder::Unit(id) => self
                .find_unit(id)
                .map(|unit| self.list_unit_abilities(unit))
                .unwrap_or_default(),
            AbilityHolder::Player(_) => self
                .get_added_abilities(holder)
                .iter()
                .map(|held| held.ability)
                .collect(),
        };
        abilities.sort_unstable();
        abilities
    }

    /// Describes each ability that `holder` holds, and then each aura that reaches it. An ability
    /// with several sources is listed once, with the first.
    pub fn list_ability_statuses(self, holder: AbilityHolder) -> Vec<AbilityStatus> {
        let rules = self.get_rules();
        let describe_added = |holder| {
            self.get_added_abilities(holder).iter().map(move |held| {
                let source = match holder {
                    AbilityHolder::Player(_) => AbilitySource::Player,
                    AbilityHolder::Unit(_) if held.is_promotion => AbilitySource::Promotion,
                    AbilityHolder::Unit(_) => AbilitySource::Unit,
                };
                (held.ability, source, held.turns_left.unwrap_or(0))
            })
        };
        let (mut rows, mut unit_id) = (Vec::from_iter(describe_added(holder)), Id::NONE);
        if let AbilityHolder::Unit(id) = holder
            && let Some(unit) = self.find_unit(id)
        {
            unit_id = id;
            let of_type = &rules.get_compiled_abilities().by_unit_type[unit.type_index.to_usize()];
            let active = self.collect_all_abilities(unit, None);
            rows.splice(
                ..0,
                of_type
                    .iter()
                    .map(|&ability| (ability, AbilitySource::Type, 0)),
            );
            rows.extend(describe_added(AbilityHolder::Player(unit.owner)));
            rows.extend(
                active
                    .held
                    .iter()
                    .map(|&ability| (ability, AbilitySource::Terrain, 0)),
            );
            rows.extend(
                active
                    .auras
                    .iter()
                    .map(|effect| (effect.ability, AbilitySource::Aura, 0)),
            );
        }
        let mut listed = std::collections::BTreeSet::new();
        rows.retain(|&(ability, ..)| listed.insert(ability));
        let to_status = |(ability, source, turns_left)| AbilityStatus {
            id: rules.abilities.get_id(ability).clone(),
            source,
            turns_left,
            cooldown: self.get_cooldown(unit_id, ability),
        };
        rows.into_iter().map(to_status).collect()
    }

    /// Returns the number of turns until the unit's action `ability` is ready.
    pub fn get_cooldown(self, unit_id: Id, ability: AbilityIndex) -> u32 {
        let state = self.get_war().abilities.get(AbilityHolder::Unit(unit_id));
        let mut cooldowns = state.into_iter().flat_map(|state| &state.cooldowns);
        cooldowns
            .find(|&&(other, _)| other == ability)
            .map_or(0, |&(_, turns)| turns)
    }

    /// Returns the number of veteran levels for which `unit` has not chosen a promotion.
    pub fn count_pending_promotions(self, unit: &Unit) -> u32 {
        let added = self.get_added_abilities(AbilityHolder::Unit(unit.id));
        let chosen_count = added.iter().filter(|held| held.is_promotion).count();
        unit.get_level(&self.get_rules().balance)
            .saturating_sub(chosen_count as u32)
    }

    /// Returns the promotions that the unit can choose, in id order, regardless of the active player.
    pub fn list_promotion_options(self, unit_id: Id) -> Vec<AbilityIndex> {
        let rules = self.get_rules();
        let unit = self
            .get_free_unit(unit_id)
            .ok()
            .filter(|_| !rules.abilities.is_empty());
        let Some(unit) = unit.filter(|unit| self.count_pending_promotions(unit) > 0) else {
            return Vec::new();
        };
        let compiled = rules.get_compiled_abilities();
        let own = self.get_added_abilities(AbilityHolder::Unit(unit_id));
        let has_permanently = |ability| {
            compiled.by_unit_type[unit.type_index.to_usize()].contains(&ability)
                || own
                    .iter()
                    .any(|held| held.ability == ability && held.turns_left.is_none())
        };
        let held = self.list_unit_abilities(unit);
        self.with_ability_evaluator(unit, unit, None, |evaluator| {
            let is_option = |&ability: &AbilityIndex| {
                compiled[ability]
                    .promotion
                    .as_ref()
                    .is_some_and(|promotion| {
                        !has_permanently(ability)
                            && promotion
                                .requires
                                .iter()
                                .all(|required| held.contains(required))
                            && evaluator.evaluate_formula(&promotion.when, Side::Attacker) != 0
                    })
            };
            rules
                .abilities
                .iter()
                .map(|(ability, _)| ability)
                .filter(is_option)
                .collect()
        })
    }

    /// Checks that `count` more held abilities or cooldowns are within the limit.
    pub(crate) fn check_ability_capacity(self, count: usize) -> Result<(), Refusal> {
        require!(
            self.get_war().abilities.has_capacity_for(count),
            Refusal::LimitReached {
                what: "added abilities and cooldowns",
                limit: MAX_ABILITY_ENTRIES
            }
        );
        Ok(())
    }
}
