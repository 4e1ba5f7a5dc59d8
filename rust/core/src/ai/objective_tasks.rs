//! The tasks that pursue the team's objectives and defend against those of its rivals.

use super::board_analysis::BoardAnalysis;
use super::context::AiContext;
use super::task::Task;
use super::task_allocator::TaskAllocator;
use crate::map::Tile;
use crate::state::war::{Goal, Unit};
use crate::view::Navigator;
use crate::{Command, Id};

/// The maximum number of soldiers that cover a protected unit.
const MAX_COVER_COUNT: usize = 2;

impl AiContext<'_> {
    /// Returns a task for each own unit, if the game has objectives or cities that do not defend.
    pub fn list_occupation_tasks(&self) -> Vec<Task> {
        let view = self.view;
        if !self.has_objectives_or_open_cities() {
            return Vec::new();
        }
        (view.iter_units_of(self.player_id))
            .map(|unit| Task::Occupy { unit_id: unit.id })
            .collect()
    }

    /// Returns a move onto a missing objective tile, or else into an empty city that it conquers.
    pub fn plan_occupation(&self, unit: &Unit) -> Option<Command> {
        let view = self.view;
        let has_order = view.find_order(unit.id).is_some();
        if self.must_stay(unit) || has_order && !self.has_siege_order(unit) {
            return None;
        }
        let mut stops = self.list_stops(unit);
        if self.is_protected_unit(unit.id) {
            let get_danger = self.create_danger_estimator(unit);
            stops.retain(|&tile| get_danger(tile) == 0.0 || self.is_winning_tile(tile));
        }
        // An order would move the unit off the tile again.
        let missing_tile = (self.iter_missing_tiles())
            .filter(|tile| !has_order && stops.contains(tile))
            .min_by_key(|&tile| !self.is_winning_tile(tile));
        let is_foreign_city = |&tile: &Tile| self.has_city(tile) && !self.is_friendly_tile(tile);
        let tile = missing_tile.or_else(|| stops.into_iter().find(is_foreign_city))?;
        Some(self.build_move(unit.id, tile))
    }

    /// Returns whether occupying `tile` completes a `hold_cells` of the team at once.
    fn is_winning_tile(&self, tile: Tile) -> bool {
        self.iter_own_goals().any(|goal| {
            matches!(goal, Goal::HoldCells { cells, turns: 0 }
                if self.iter_cell_tiles(cells).all(|other| other == tile || self.is_friendly_tile(other)))
        })
    }

    /// Moves a protected unit to the least dangerous tile, and of those the nearest to `goal`.
    pub fn plan_evasion(&self, unit: &Unit, goal: Tile) -> Option<Command> {
        let get_danger = self.create_danger_estimator(unit);
        let navigator = Navigator::new(self.view, unit, goal);
        let get_key = |tile| {
            let distance = navigator.get_distance_from(tile).unwrap_or(u32::MAX);
            (tile, get_danger(tile), distance)
        };
        let (tile, ..) = (self.list_stops(unit).into_iter().map(get_key))
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.2.cmp(&b.2)))?;
        self.plan_stop(unit, tile)
    }

    /// Moves `unit` onto or next to the tile of `protected_id`, on the side of the nearest enemy.
    pub fn plan_cover(&self, unit: &Unit, protected_id: Id) -> Option<Command> {
        let goal = self.view.find_tile(protected_id)?;
        let enemy_tile = (self.iter_enemy_tiles(goal, 2 * self.personality.guard_radius))
            .min_by_key(|&tile| self.get_distance(tile, goal));
        let navigator = Navigator::new(self.view, unit, goal);
        let tile = self.list_stops(unit).into_iter().min_by_key(|&tile| {
            let distance = match self.get_distance(tile, goal) {
                distance @ ..=1 => Some(distance),
                _ => navigator.get_distance_from(tile),
            };
            let enemy_distance = enemy_tile.map(|enemy_tile| self.get_distance(tile, enemy_tile));
            (distance.unwrap_or(u32::MAX), enemy_distance)
        })?;
        self.plan_stop(unit, tile)
    }

    fn plan_stop(&self, unit: &Unit, tile: Tile) -> Option<Command> {
        let destination = (tile != self.view.expect_tile(unit.id)).then_some(tile);
        self.plan_move_or_fortify(unit, destination)
    }
}

impl BoardAnalysis<'_> {
    /// Returns the tasks of the own units with no order that are protected or hold a cell.
    pub fn list_objective_tasks(&self) -> Vec<Task> {
        let (context, view) = (self.context, self.context.view);
        if !context.has_objectives_or_open_cities() {
            return Vec::new();
        }
        let has_other_soldier = (self.soldiers.iter()).any(|(_, unit)| context.is_available(unit));
        let units = (self.soldiers.iter())
            .chain(&self.support_units)
            .chain(&self.civilians)
            .filter(|(_, unit)| view.find_order(unit.id).is_none());
        let create_task = |&(tile, unit): &(Tile, &Unit)| {
            let (unit_id, is_holding) = (unit.id, context.is_holding_cell(unit));
            if !context.is_protected_unit(unit_id) {
                let cell = view.get_map().get_cell(tile);
                return is_holding.then_some(Task::HoldPosition { unit_id, cell });
            }
            let find_goal = || {
                let objective_tile =
                    (!has_other_soldier).then(|| self.find_objective_tile(unit, tile));
                (objective_tile.flatten()).or_else(|| self.find_nearest_own_city(unit, tile))
            };
            let goal = (!is_holding && !context.has_cargo(unit)).then(find_goal);
            let cell = view.get_map().get_cell(goal.flatten().unwrap_or(tile));
            Some(Task::Evade { unit_id, cell })
        };
        units.filter_map(create_task).collect()
    }

    /// Returns the nearest objective tile that is connected to `unit`, which is on `tile`. The cells
    /// of a rival that holds them all are first, then the team's target units and missing cells, and
    /// then the cells that it already holds.
    pub fn find_objective_tile(&self, unit: &Unit, tile: Tile) -> Option<Tile> {
        let context = self.context;
        if context.view.get_objectives().is_empty() {
            return None;
        }
        let rival_tiles = (context.iter_rival_cell_sets())
            .filter(|&(_, is_held)| is_held)
            .flat_map(|(cells, _)| context.iter_cell_tiles(cells))
            .map(|goal| (0, goal));
        let target_tiles = (context.iter_target_units())
            .filter(|target| context.can_damage(unit, target.id))
            .map(|target| (1, context.view.expect_tile(target.id)));
        let hold_tiles = (context.iter_own_hold_tiles())
            .map(|goal| (1 + u8::from(context.is_friendly_tile(goal)), goal));
        let (_, goal) = (rival_tiles.chain(target_tiles).chain(hold_tiles))
            .filter(|&(_, goal)| self.is_connected(unit, tile, goal))
            .min_by_key(|&(priority, goal)| (priority, context.get_distance(tile, goal)))?;
        Some(goal)
    }
}

impl TaskAllocator<'_> {
    /// Each protected unit of the team with an armed enemy near it gets the nearest soldiers.
    pub fn assign_cover(&mut self) {
        let (context, radius) = (self.context, 2 * self.context.personality.guard_radius);
        for protected in context.iter_protected_units() {
            let tile = context.view.expect_tile(protected.id);
            let enemies = self.analysis.armed_enemies.iter_within(tile, radius);
            for _ in 0..enemies.take(MAX_COVER_COUNT).count() {
                if let Some(unit) = self.reserve_nearest(tile, radius, |_| true) {
                    self.tasks.push(Task::Cover {
                        unit_id: unit.id,
                        protected_id: protected.id,
                    });
                }
            }
        }
    }

    /// Each missing cell of the team gets one soldier. Each rival's `hold_cells` that the team does
    /// not deny gets soldiers until they outweigh the enemies near its nearest cell.
    pub fn assign_objective_cells(&mut self) {
        let (context, personality) = (self.context, self.context.personality);
        // A city that defends needs a mission, which `assign_city_attacks` gives.
        let is_enterable =
            |&tile: &Tile| !context.is_friendly_tile(tile) && !context.has_defending_city(tile);
        for tile in context.iter_own_hold_tiles().filter(is_enterable) {
            if let Some(unit) = self.reserve_nearest(tile, u32::MAX, |_| true) {
                self.push_objective_task(unit, tile);
            }
        }
        for (cells, _) in context.iter_rival_cell_sets() {
            let get_soldier_distance = |&goal: &Tile| {
                let distances = (self.iter_unassigned())
                    .filter(|&(tile, unit)| self.analysis.is_connected(unit, tile, goal))
                    .map(|(tile, _)| context.get_distance(tile, goal));
                distances.min().unwrap_or(u32::MAX)
            };
            if context.find_denial_tile(cells).is_none()
                && let Some(tile) = (context.iter_cell_tiles(cells).filter(is_enterable))
                    .min_by_key(get_soldier_distance)
            {
                let enemy_strength =
                    (self.analysis).sum_enemy_strength(tile, personality.alert_radius);
                let mut strength = 0.0;
                while strength <= enemy_strength * personality.guard_margin
                    && let Some(unit) = self.reserve_nearest(tile, u32::MAX, |_| true)
                {
                    strength += context.estimate_strength(unit);
                    self.push_objective_task(unit, tile);
                }
            }
        }
    }

    /// Sends `unit` to `goal`, or into range of the enemy unit on it once a short route exists.
    pub fn push_objective_task(&mut self, unit: &Unit, goal: Tile) {
        let (context, view) = (self.context, self.context.view);
        let defender_id = view.find_defender(context.player_id, goal);
        let enemy = defender_id
            .and_then(|id| view.find_unit(id))
            .filter(|other| {
                context.is_enemy(other.owner)
                    && context.can_damage(unit, other.id)
                    && context.has_route(unit, goal, 2 * context.personality.guard_radius)
            });
        match enemy {
            Some(enemy) => self.push_pursuit_task(unit, enemy),
            None => self.push_hold_task(unit, goal),
        }
    }
}
