//! Selection of a unit's action, its target cell and the tile to use it from.

use std::collections::BTreeSet;

use super::NodeBudget;
use super::context::AiContext;
use crate::AbilityUse;
use crate::map::Tile;
use crate::rules::{Action, Affects};
use crate::state::war::Unit;

/// The minimum score of an armed unit's action, as a fraction of the unit's value, since the
/// action also takes the place of its move.
const MIN_ARMED_SCORE: f64 = 0.05;
/// The fraction of its value that an armed unit is assumed to lose at an exposure of 1.
const ARMED_EXPOSURE_LOSS: f64 = 0.15;
/// The same for an unarmed unit.
const UNARMED_EXPOSURE_LOSS: f64 = 0.5;

impl AiContext<'_> {
    /// Returns the origin tile and command of the action with the highest score, if that is
    /// positive and exceeds the value of the unit's best attack.
    pub fn find_best_action(
        &self,
        unit: &Unit,
        budget: &mut NodeBudget,
    ) -> Option<(Tile, AbilityUse)> {
        let (view, rules) = (self.view, self.view.get_rules());
        let actions = Vec::from_iter(view.list_unit_abilities(unit).into_iter().filter_map(
            |ability| {
                let action = rules.abilities[ability].action.as_ref()?;
                let impact = rules.get_compiled_abilities()[ability].action.as_ref()?;
                (view.get_cooldown(unit.id, ability) == 0).then_some((ability, action, impact))
            },
        ));
        if actions.is_empty() || !view.has_attack(unit.id) {
            return None;
        }
        let (origins, is_armed) = (
            self.list_action_origins(unit),
            view.get_unit_stats(unit).can_attack(),
        );
        let mut best_score = f64::from(is_armed) * MIN_ARMED_SCORE * self.get_unit_value(unit);
        let mut best_action = None;
        for (ability, action, impact) in actions {
            let centers = self.list_action_centers(unit, action).into_iter();
            for center in centers.take_while(|_| budget.try_consume_node()) {
                let command = AbilityUse {
                    cell: Some(view.get_map().get_cell(center)),
                    ..AbilityUse::new(unit.id, rules.abilities.get_id(ability).clone())
                };
                for (from, cost) in self.iter_candidate_origins(&origins, action, center) {
                    let Ok(plan) = view.plan_action_from(&command, Some(from)) else {
                        continue;
                    };
                    let scores = plan.targets.iter().map(|target| {
                        self.score_impact(
                            unit,
                            impact,
                            view.expect_unit(target.unit_id),
                            target.amounts,
                        )
                    });
                    let score = scores.sum::<f64>() - cost;
                    if score > best_score {
                        (best_action, best_score) = (Some((from, command.clone())), score);
                    }
                }
            }
        }
        best_action.filter(|_| {
            let attack = self.find_best_attack(unit, budget);
            attack.is_none_or(|attack| attack.value < best_score)
        })
    }

    /// Returns the tiles from which `unit` can use an action, each with the expected loss in gold
    /// from moving there, by ascending loss and then move cost.
    fn list_action_origins(&self, unit: &Unit) -> Vec<(Tile, f64)> {
        let zones = self.list_threat_zones(unit, self.personality.guard_radius);
        let loss_fraction = match self.view.get_unit_stats(unit).can_attack() {
            true => ARMED_EXPOSURE_LOSS,
            false => UNARMED_EXPOSURE_LOSS,
        };
        let max_loss = loss_fraction
            * self.personality.caution
            * (self.get_unit_value(unit) + self.get_cargo_value(unit));
        let get_loss = |tile| {
            max_loss * self.estimate_exposure(unit, tile, &zones)
                - self.score_terrain_abilities(unit, tile)
        };
        let current_loss = get_loss(self.view.expect_tile(unit.id));
        let tiles = self.list_attack_origins(unit).into_iter();
        let mut origins =
            Vec::from_iter(tiles.map(|tile| (tile, (get_loss(tile) - current_loss).max(0.0))));
        if self.is_protected_unit(unit.id) {
            let get_danger = self.create_danger_estimator(unit);
            origins.retain(|&(tile, _)| get_danger(tile) == 0.0);
        }
        origins.sort_by(|a, b| a.1.total_cmp(&b.1));
        origins
    }

    /// Returns the target tiles at which `action` would affect a unit, within this turn's reach.
    fn list_action_centers(&self, unit: &Unit, action: &Action) -> BTreeSet<Tile> {
        let (view, placement) = (self.view, self.view.expect_placement(unit.id));
        let (affects, radius) = (action.get_affects(), action.impact.radius.unwrap_or(0));
        if affects == Affects::Holder {
            return BTreeSet::from([placement.tile]);
        }
        let reach = u32::from(placement.moves_left) + action.range;
        (view.iter_units_within(placement.tile, reach + radius, None))
            .filter(|(other, _)| view.is_in_group(affects, unit.owner, other.owner))
            .flat_map(|(_, tile)| view.get_map().iter_tiles_within(tile, radius))
            .filter(|&tile| self.get_distance(placement.tile, tile) <= reach)
            .collect()
    }

    /// Yields the first of `origins` in range of `center` that is outside the area of `action`, and
    /// the first that is inside it, where the action may also affect its user.
    fn iter_candidate_origins(
        &self,
        origins: &[(Tile, f64)],
        action: &Action,
        center: Tile,
    ) -> impl Iterator<Item = (Tile, f64)> {
        [false, true].into_iter().filter_map(move |is_inside| {
            origins.iter().copied().find(|&(tile, _)| {
                let distance = self.get_distance(tile, center);
                (action.min_range..=action.range).contains(&distance)
                    && is_inside == (distance <= action.impact.radius.unwrap_or(0))
            })
        })
    }
}
