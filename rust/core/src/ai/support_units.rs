//! Units that do not attack but help an army with actions or auras, such as healers.

use super::board_analysis::BoardAnalysis;
use super::context::{AiContext, is_soldier};
use super::task::Task;
use crate::combat::UnitStats;
use crate::map::{SpatialIndex, Tile};
use crate::rules::{AbilityIndex, Rules};
use crate::state::war::{AbilityHolder, Unit};
use crate::view::Navigator;
use crate::{Command, Id};

/// Returns whether a unit with `stats` that also holds `added` is a support unit: it is mobile, is
/// no soldier, worker or founder, and has an ability that affects other units.
pub(super) fn is_support(
    rules: &Rules,
    stats: &UnitStats,
    added: impl Iterator<Item = AbilityIndex>,
) -> bool {
    let affects_others = |ability: AbilityIndex| {
        let compiled = &rules.get_compiled_abilities()[ability];
        let mut impacts =
            (compiled.triggers.iter().map(|trigger| &trigger.impact)).chain(&compiled.action);
        impacts.any(|impact| impact.affects.is_area())
            || compiled
                .effects
                .iter()
                .any(|effect| effect.affects.is_area())
    };
    !rules.abilities.is_empty()
        && stats.movement > 0
        && !(is_soldier(stats) || stats.has_income() || stats.unit_type.founds_city)
        && (stats
            .collect_type_abilities(rules)
            .held
            .into_iter()
            .chain(added))
        .any(affects_others)
}

impl BoardAnalysis<'_> {
    /// Each support unit follows the nearest soldier that has an order or is near an enemy, or else
    /// the nearest soldier. With no soldier it behaves as a civilian.
    pub fn list_support_tasks(&self) -> Vec<Task> {
        if self.support_units.is_empty() {
            return Vec::new();
        }
        let (view, radius) = (self.context.view, self.context.personality.guard_radius);
        let soldiers = self.soldiers.iter().copied();
        let front_soldiers = soldiers.clone().filter(|&(tile, soldier)| {
            view.find_order(soldier.id).is_some() && !self.context.has_guard_order(soldier.id)
                || self.has_armed_enemy_within(tile, radius)
        });
        let groups = [
            SpatialIndex::new(view.get_map(), front_soldiers),
            SpatialIndex::new(view.get_map(), soldiers),
        ];
        let create_task = |&(tile, unit): &(Tile, &Unit)| {
            let is_connected = |&(other, _): &(Tile, &Unit)| self.is_connected(unit, tile, other);
            match groups
                .iter()
                .find_map(|group| group.find_nearest(tile, u32::MAX, is_connected))
            {
                Some((_, soldier)) => Task::Follow {
                    unit_id: unit.id,
                    soldier_id: soldier.id,
                },
                None => self.create_position_task(tile, unit),
            }
        };
        (self.support_units.iter())
            .filter(|(_, unit)| self.context.is_available(unit))
            .map(create_task)
            .collect()
    }
}

impl AiContext<'_> {
    pub fn is_support_unit(&self, unit: &Unit, stats: &UnitStats) -> bool {
        let added = std::iter::once(AbilityHolder::Unit(unit.id))
            .flat_map(|holder| self.view.get_added_abilities(holder))
            .map(|held| held.ability);
        is_support(self.view.get_rules(), stats, added)
    }

    /// Returns a move to the least exposed tile, and of those the nearest to `soldier_id`. It avoids
    /// the tiles adjacent to a city, which recruits and conquerors need.
    pub fn plan_follow(&self, unit: &Unit, soldier_id: Id) -> Option<Command> {
        let (goal, unit_tile) = (
            self.view.find_tile(soldier_id)?,
            self.view.expect_tile(unit.id),
        );
        let zones = self.list_threat_zones(unit, self.personality.alert_radius);
        let navigator = Navigator::new(self.view, unit, goal);
        let get_key = |tile| {
            let is_blocking = self.get_distance(tile, goal) <= 2 && self.is_adjacent_to_city(tile);
            let distance = navigator.get_distance_from(tile).unwrap_or(u32::MAX);
            (
                tile,
                self.estimate_exposure(unit, tile, &zones),
                (is_blocking, distance),
            )
        };
        let (tile, ..) = (self.list_stops(unit).into_iter().map(get_key))
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.2.cmp(&b.2)))?;
        (tile != unit_tile).then(|| self.build_move(unit.id, tile))
    }
}
