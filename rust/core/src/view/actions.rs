//! Validates the use of an ability's action, and predicts what it does. It has no random element.

use serde::Serialize;

use super::View;
use super::unit_stats::Relocation;
use crate::combat::{ImpactAmounts, Side};
use crate::map::Tile;
use crate::refusal::require;
use crate::rules::{AbilityIndex, Action, Affects, CompiledImpact};
use crate::state::war::Unit;
use crate::types::check_range;
use crate::{AbilityUse, Cell, Id, Name, PlayerId, Refusal};

/// The maximum number of `target_ids` of an action with a radius.
const MAX_TARGET_COUNT: usize = 1_000;

/// A valid use of an action, and its direct results.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ActionPlan {
    pub unit_id: Id,
    #[serde(skip)]
    pub ability_index: AbilityIndex,
    pub ability: Name,
    /// `None` with no map.
    pub cell: Option<Cell>,
    /// Never empty.
    pub targets: Vec<ActionTarget>,
}

/// What an action does to one unit, before any trigger that its death fires.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ActionTarget {
    pub unit_id: Id,
    pub owner: PlayerId,
    pub hp_before: u32,
    /// 0 if it dies.
    pub hp_after: u32,
    /// The change of its owner's gold, before it is limited to the gold that the owner has.
    pub gold: i64,
    #[serde(skip)]
    pub(crate) amounts: ImpactAmounts,
}

impl<'a> View<'a> {
    /// Returns what `command` would do. It is refused like the command itself.
    pub fn preview_action(self, command: &AbilityUse) -> Result<ActionPlan, Refusal> {
        self.check_not_over()?;
        self.check_has_attack(self.get_free_unit(command.unit_id)?)?;
        self.plan_action_from(command, None)
    }

    /// Plans `command` from `from`, or from the unit's tile, ignoring the turn and its attacks left.
    pub fn plan_action_from(
        self,
        command: &AbilityUse,
        from: Option<Tile>,
    ) -> Result<ActionPlan, Refusal> {
        let (unit, ability_index) = (
            self.get_free_unit(command.unit_id)?,
            self.get_ability_index(&command.ability)?,
        );
        let (rules, relocation) = (self.get_rules(), from.map(|tile| (unit.id, tile)));
        let ability = rules.abilities.get_id(ability_index).clone();
        let is_held = self
            .collect_abilities(unit, relocation, None)
            .held
            .contains(&ability_index);
        let Some((action, impact)) = self.find_action(ability_index).filter(|_| is_held) else {
            return Err(Refusal::NoSuchAction { ability });
        };
        let turns_left = self.get_cooldown(unit.id, ability_index);
        require!(turns_left == 0, Refusal::OnCooldown { turns_left });

        let (cell, candidates) = self.list_action_candidates(unit, action, command, relocation)?;
        let plan_target = |target: &Unit| {
            let amounts = self.evaluate_impact_on(impact, unit, target, relocation)?;
            let (damage, healed) =
                amounts.get_hp_changes(target.hp, self.get_base_stats(target).max_hp);
            Some(ActionTarget {
                unit_id: target.id,
                owner: target.owner,
                hp_before: target.hp,
                hp_after: target.hp - damage + healed,
                gold: amounts.gold,
                amounts,
            })
        };
        let targets = Vec::from_iter(candidates.into_iter().filter_map(plan_target));
        require!(
            targets.len() >= command.target_ids.len().max(1),
            Refusal::InvalidTarget
        );
        let added_count = targets.len() * usize::from(impact.add_ability.is_some());
        self.check_ability_capacity(added_count + usize::from(action.cooldown > 0))?;
        Ok(ActionPlan {
            unit_id: unit.id,
            ability_index,
            ability,
            cell,
            targets,
        })
    }

    /// Returns every use of the unit's actions that would be accepted now.
    pub fn list_action_options(self, unit_id: Id) -> Vec<ActionPlan> {
        let unit = self.find_unit(unit_id).filter(|_| self.has_attack(unit_id));
        unit.map(|unit| self.list_action_plans(unit, None))
            .unwrap_or_default()
    }

    /// Returns every valid use of the unit's actions from `from`, or from its tile, ignoring the turn
    /// and its attacks left. With no map, each use has one target.
    pub fn list_action_plans(self, unit: &Unit, from: Option<Tile>) -> Vec<ActionPlan> {
        let mut plans = Vec::new();
        if self.get_rules().abilities.is_empty() {
            return plans;
        }
        let relocation = from.map(|tile| (unit.id, tile));
        for &ability in &self.collect_abilities(unit, relocation, None).held {
            let Some((action, _)) = self
                .find_action(ability)
                .filter(|_| self.get_cooldown(unit.id, ability) == 0)
            else {
                continue;
            };
            let untargeted =
                AbilityUse::new(unit.id, self.get_rules().abilities.get_id(ability).clone());
            let mut add_plan = |cell, target_id: Option<Id>| {
                let command = AbilityUse {
                    cell,
                    target_ids: Vec::from_iter(target_id),
                    ..untargeted.clone()
                };
                plans.extend(self.plan_action_from(&command, from).ok());
            };
            match (self.find_board(), action.get_affects()) {
                (_, Affects::Holder) => add_plan(None, None),
                (None, _) => self
                    .iter_units()
                    .for_each(|target| add_plan(None, Some(target.id))),
                (Some(board), _) => {
                    let (map, center) = (
                        board.get_map(),
                        from.unwrap_or_else(|| board.expect_tile(unit.id)),
                    );
                    let radius = action.impact.radius.unwrap_or(0);
                    for tile in map.iter_tiles_within(center, action.range) {
                        if board
                            .iter_units_within(tile, radius, relocation)
                            .next()
                            .is_some()
                        {
                            add_plan(Some(map.get_cell(tile)), None);
                        }
                    }
                }
            }
        }
        plans
    }

    /// Returns whether `unit` holds an ability that has an action.
    pub fn has_action(self, unit: &Unit) -> bool {
        let has_action = |&ability: &AbilityIndex| self.find_action(ability).is_some();
        !self.get_rules().abilities.is_empty()
            && self
                .collect_abilities(unit, None, None)
                .held
                .iter()
                .any(has_action)
    }

    /// Returns the amounts with which `holder`'s `impact` affects `target`, or `None` if it does not.
    pub(crate) fn evaluate_impact_on(
        self,
        impact: &CompiledImpact,
        holder: &Unit,
        target: &Unit,
        relocation: Relocation,
    ) -> Option<ImpactAmounts> {
        let is_affected = match impact.affects {
            Affects::Holder => target.id == holder.id,
            affects => self.is_in_group(affects, holder.owner, target.owner),
        };
        if !is_affected
            || !self.is_deployed(target.id)
            || self.has_safe_conduct(target.id, holder.owner)
        {
            return None;
        }
        self.with_ability_evaluator(holder, target, relocation, |evaluator| {
            evaluator.evaluate_impact(impact, Side::Attacker)
        })
    }

    fn find_action(self, ability: AbilityIndex) -> Option<(&'a Action, &'a CompiledImpact)> {
        let rules = self.get_rules();
        (rules.abilities[ability].action.as_ref())
            .zip(rules.get_compiled_abilities()[ability].action.as_ref())
    }

    /// Returns the target cell, and the units that the action reaches, whatever their owner.
    fn list_action_candidates(
        self,
        unit: &'a Unit,
        action: &Action,
        command: &AbilityUse,
        relocation: Relocation,
    ) -> Result<(Option<Cell>, Vec<&'a Unit>), Refusal> {
        let Some(board) = self.find_board() else {
            require!(
                command.cell.is_none(),
                Refusal::bad_value("cell", "omitted in a game with no map; pass unit ids")
            );
            let max_count = action.impact.radius.map_or(1, |_| MAX_TARGET_COUNT);
            check_range("target_ids.size()", command.target_ids.len(), 0..=max_count)?;
            let mut ids = command.target_ids.clone();
            ids.sort_unstable();
            require!(
                ids.is_sorted_by(|a, b| a < b),
                Refusal::bad_value("target_ids", "free of duplicates")
            );
            ids.extend(ids.is_empty().then_some(unit.id));
            return Ok((
                None,
                ids.into_iter()
                    .map(|id| self.get_unit(id))
                    .collect::<Result<_, _>>()?,
            ));
        };
        require!(
            command.target_ids.is_empty(),
            Refusal::bad_value("target_ids", "omitted in a game with a map; pass a cell")
        );
        let from = relocation.map_or_else(|| board.expect_tile(unit.id), |(_, tile)| tile);
        let center = command
            .cell
            .map_or(Ok(from), |cell| board.get_tile_at(cell))?;
        let (distance, range, min_range) = (
            board.get_map().get_distance(from, center),
            action.range,
            action.min_range,
        );
        require!(
            (min_range..=range).contains(&distance),
            Refusal::OutOfRange {
                distance,
                range,
                min_range
            }
        );
        let units = board.iter_units_within(center, action.impact.radius.unwrap_or(0), relocation);
        let mut units = Vec::from_iter(units.map(|(unit, _)| unit));
        units.sort_unstable_by_key(|unit| unit.id);
        Ok((Some(board.get_map().get_cell(center)), units))
    }
}

impl ActionPlan {
    /// Returns the command that has this plan.
    pub fn to_command(&self) -> AbilityUse {
        let target_ids = self.targets.iter().map(|target| target.unit_id);
        AbilityUse {
            cell: self.cell,
            target_ids: target_ids.filter(|_| self.cell.is_none()).collect(),
            ..AbilityUse::new(self.unit_id, self.ability.clone())
        }
    }
}
