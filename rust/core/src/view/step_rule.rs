//! Builds a unit's [`StepRule`] from its stats, the occupancy and the zones of control.

use super::BoardView;
use crate::map::{Obstacles, StepRule, Tile};
use crate::rules::ZoneOfControl;
use crate::state::war::Unit;

pub(crate) type UnitStepRule<'a> = StepRule<'a, UnitObstacles<'a>>;

/// The other units and the cities, as they restrict `unit`.
#[derive(Clone, Copy)]
pub(crate) struct UnitObstacles<'a> {
    view: BoardView<'a>,
    unit: &'a Unit,
    /// [`ZoneOfControl::None`] for a unit that ignores them.
    zone_of_control: ZoneOfControl,
    /// A tile that counts as empty.
    goal: Option<Tile>,
}

impl<'a> BoardView<'a> {
    /// Returns the step rule of `unit` with its remaining moves.
    #[inline]
    pub(crate) fn get_step_rule(self, unit: &'a Unit) -> UnitStepRule<'a> {
        let (rules, stats) = (self.get_rules(), self.get_unit_stats(unit));
        let placement = self.expect_placement(unit.id);
        StepRule {
            map: self.get_map(),
            profile: stats.get_step_profile(rules),
            start: placement.tile,
            moves_left: placement.moves_left.into(),
            movement: stats.movement,
            is_strict: rules.balance.strict_move_cost,
            obstacles: UnitObstacles {
                view: self,
                unit,
                zone_of_control: match stats.ignores_zone_of_control {
                    true => ZoneOfControl::None,
                    false => rules.balance.zone_of_control,
                },
                goal: None,
            },
        }
    }

    /// Returns the step rule for a path to `goal`, whose occupants do not obstruct it. Outside its
    /// owner's turn, the unit's first turn is its next one.
    #[inline]
    pub(super) fn get_path_rule(self, unit: &'a Unit, goal: Tile) -> UnitStepRule<'a> {
        let mut rule = self.get_step_rule(unit);
        rule.obstacles.goal = Some(goal);
        if self.get_current_player_id() != unit.owner {
            rule.moves_left = rule.movement;
        }
        rule
    }
}

impl UnitObstacles<'_> {
    /// Returns whether `tile` has a city or a military unit that the unit's owner may attack.
    #[inline]
    fn exerts_zone(&self, tile: Tile) -> bool {
        let (view, player_id) = (self.view, self.unit.owner);
        let is_enemy = |owner| view.get_relations().can_attack(player_id, owner);
        view.get_tile_owner(tile).is_some_and(is_enemy)
            && (view.find_defender(player_id, tile))
                .is_some_and(|id| view.get_occupants(tile).get_civilian_id() != Some(id))
    }
}

impl Obstacles for UnitObstacles<'_> {
    #[inline]
    fn is_blocked(&self, tile: Tile) -> bool {
        self.view.is_blocked(self.unit.owner, tile) && Some(tile) != self.goal
    }

    #[inline]
    fn can_stop(&self, tile: Tile) -> bool {
        self.view.can_stop(self.unit, tile) || Some(tile) == self.goal
    }

    #[inline]
    fn has_zones(&self) -> bool {
        self.zone_of_control != ZoneOfControl::None
    }

    #[inline]
    fn ends_move(&self, from: Tile, to: Tile) -> bool {
        let map = self.view.get_map();
        let mut enemy_tiles = map
            .iter_neighbors(to)
            .filter(|&tile| self.exerts_zone(tile));
        match self.zone_of_control {
            ZoneOfControl::None => false,
            ZoneOfControl::StopOnEntry => enemy_tiles.next().is_some(),
            ZoneOfControl::StopBetween => enemy_tiles.any(|tile| map.get_distance(tile, from) == 1),
        }
    }
}
