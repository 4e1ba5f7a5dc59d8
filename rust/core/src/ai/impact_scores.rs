//! The value, in gold, of what actions, triggers and terrain abilities do to units on the board.

use super::context::AiContext;
use super::objectives::WIN_VALUE_FACTOR;
use crate::combat::{AttackPlan, ImpactAmounts, Odds, Pair, Side, get_duration_weight};
use crate::map::Tile;
use crate::rules::{AbilityIndex, Affects, AreaCenter, CompiledImpact, TriggerEvent};
use crate::state::war::{AbilityHolder, Posture, Unit};
use crate::types::PostureSource;

/// The weight of harm that the player's own ability does to an ally, relative to harm to an enemy.
const FRIENDLY_FIRE_WEIGHT: f64 = 3.0;

impl AiContext<'_> {
    /// Returns the player's gain if the `impact` of `source` applies `amounts` to `target`.
    pub fn score_impact(
        &self,
        source: &Unit,
        impact: &CompiledImpact,
        target: &Unit,
        amounts: ImpactAmounts,
    ) -> f64 {
        let stats = self.view.get_base_stats(target);
        let (damage, healed) = amounts.get_hp_changes(target.hp, stats.max_hp);
        let hp_change = (f64::from(healed) - f64::from(damage)) / f64::from(stats.max_hp);
        let is_killed = damage == target.hp;
        let is_objective = self.is_target_unit(target.id) || self.is_protected_unit(target.id);
        let other_change = match is_killed {
            true if is_objective => -WIN_VALUE_FACTOR,
            true => -self.personality.kill_bonus,
            false => self.estimate_ability_change(impact, target),
        };
        let owner_gold = self.view.expect_player(target.owner).gold as f64;
        let benefit = self.get_unit_value(target) * (hp_change + other_change)
            + (amounts.gold as f64).max(-owner_gold)
            - f64::from(is_killed) * self.get_cargo_value(target);
        if self
            .view
            .is_in_group(Affects::Allies, self.player_id, target.owner)
        {
            let is_friendly_fire =
                benefit < 0.0 && source.owner == self.player_id && source.id != target.id;
            return benefit
                * if is_friendly_fire {
                    FRIENDLY_FIRE_WEIGHT
                } else {
                    1.0
                };
        }
        if !self.is_enemy(target.owner) {
            return 0.0;
        }
        if !stats.unit_type.capturable {
            return -benefit;
        }
        // An ability destroys a capturable unit, which a stored posture may forbid.
        match self
            .view
            .resolve_posture(source, target.owner, Posture::Default)
        {
            (Posture::Destroy, _) => -benefit,
            (_, source) if is_killed && source != PostureSource::Default => benefit,
            _ if stats.can_attack() || is_objective => -benefit,
            _ => (-benefit).min(0.0),
        }
    }

    /// Returns the expected gain from the triggers of `plan`, an attack from `from`, except for the
    /// HP of its two sides, which `odds` include.
    pub fn score_triggers(&self, plan: &AttackPlan, odds: &Odds, from: Tile) -> f64 {
        let (view, hp) = (self.view, plan.combat.get_hp());
        let ids = Pair {
            attacker: plan.attacker_id,
            defender: plan.defender_id,
        };
        let relocation = Some((plan.attacker_id, from));
        let get_tile = |side| match side {
            Side::Attacker => from,
            Side::Defender => view.expect_tile(plan.defender_id),
        };
        let scores = plan.combat.get_triggers().iter().filter_map(|trigger| {
            let (holder, opponent) = (
                view.find_unit(ids[trigger.side])?,
                trigger.side.get_opposite(),
            );
            let compiled = trigger.get_compiled(view.get_rules());
            let chance = match trigger.on {
                TriggerEvent::Kill => odds[opponent].falls_chance(),
                _ => (odds[opponent].iter_chances())
                    .filter(|&(hp_left, _)| hp_left < hp[opponent])
                    .map(|(_, chance)| chance)
                    .sum(),
            };
            let get_survival_chance = |side: Side| 1.0 - odds[side].falls_chance();
            if let Some((side, amounts)) = trigger.target {
                let amounts = ImpactAmounts {
                    gold: amounts.gold,
                    ..ImpactAmounts::default()
                };
                let score = self.score_impact(
                    holder,
                    &compiled.impact,
                    view.find_unit(ids[side])?,
                    amounts,
                );
                return Some(score * chance * get_survival_chance(side));
            }
            let center = get_tile(match compiled.center {
                AreaCenter::Holder => trigger.side,
                AreaCenter::Opponent => opponent,
            });
            let scores = (view.iter_units_within(center, compiled.impact.radius, relocation))
                .filter(|(other, _)| ![ids.attacker, ids.defender].contains(&other.id))
                .filter_map(|(other, _)| {
                    let amounts =
                        view.evaluate_impact_on(&compiled.impact, holder, other, relocation)?;
                    Some(self.score_impact(holder, &compiled.impact, other, amounts))
                });
            Some(scores.sum::<f64>() * chance * get_survival_chance(trigger.side))
        });
        scores.sum()
    }

    /// Returns the gain from holding the terrain abilities of `tile` for one turn.
    pub fn score_terrain_abilities(&self, unit: &Unit, tile: Tile) -> f64 {
        let by_terrain = &self.view.get_rules().get_compiled_abilities().by_terrain;
        let abilities = &by_terrain[self.view.get_map().get_terrain(tile).to_usize()];
        let scores = abilities.iter().map(|&ability| {
            self.get_unit_value(unit)
                * self.estimate_ability_value(unit, ability)
                * get_duration_weight(Some(1))
        });
        scores.sum()
    }

    /// Returns the value of the abilities that `impact` adds and removes, as a fraction of `target`'s.
    fn estimate_ability_change(&self, impact: &CompiledImpact, target: &Unit) -> f64 {
        let added = self
            .view
            .get_added_abilities(AbilityHolder::Unit(target.id));
        let find_held_weight = |ability| {
            let held = added.iter().find(|held| held.ability == ability)?;
            Some(get_duration_weight(held.turns_left))
        };
        let removed_value = impact.remove_ability.and_then(|ability| {
            Some(find_held_weight(ability)? * self.estimate_ability_value(target, ability))
        });
        let added_value = impact.add_ability.map(|ability| {
            let held_weight = find_held_weight(ability).unwrap_or_else(|| {
                self.view
                    .list_unit_abilities(target)
                    .contains(&ability)
                    .into()
            });
            let value = self.estimate_ability_value(target, ability);
            let mut duration = impact.get_duration();
            if value > 0.0 && target.owner == self.player_id {
                duration = duration.map(|turns| self.count_useful_turns(impact, target, turns));
            }
            value * (get_duration_weight(duration) - held_weight).max(0.0)
        });
        added_value.unwrap_or(0.0) - removed_value.unwrap_or(0.0)
    }

    /// Returns for how many of `turns` an own unit benefits from the ability that `impact` adds:
    /// none with no enemy in threat range, and not this turn if it will have no attack left.
    fn count_useful_turns(&self, impact: &CompiledImpact, target: &Unit, turns: u32) -> u32 {
        let radius = self.get_threat_range(&self.view.get_unit_stats(target));
        if self
            .iter_enemy_tiles(self.view.expect_tile(target.id), radius)
            .next()
            .is_none()
        {
            return 0;
        }
        let is_user = self
            .view
            .list_unit_abilities(target)
            .contains(&impact.ability);
        turns - u32::from(self.view.get_attacks_left(target) <= is_user.into())
    }

    fn estimate_ability_value(&self, unit: &Unit, ability: AbilityIndex) -> f64 {
        let stats = self.view.get_base_stats(unit);
        stats.estimate_ability_value(self.view.get_rules(), &[], ability)
    }
}
