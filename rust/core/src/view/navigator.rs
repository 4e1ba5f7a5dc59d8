//! Chooses one unit's next move toward a goal, from the distance field that is shared per goal.

use rustc_hash::FxHashSet;

use super::BoardView;
use crate::combat::DistanceSet;
use crate::map::{DistanceField, Obstacles, Route, Tile};
use crate::state::board::Mission;
use crate::state::war::Unit;
use crate::{Attack, Id};

/// The maximum length, in turns, of a detour around friendly units.
const SHORT_DETOUR_TURNS: u32 = 3;

/// A unit and its goal.
pub(crate) struct Navigator<'a> {
    view: BoardView<'a>,
    unit: &'a Unit,
    start: Tile,
    goal: Tile,
    /// The unit has arrived once it is on `goal`, or at one of these distances from it.
    arrival_distances: DistanceSet,
    /// The unit cannot conquer the city at `goal`, so it leaves the entrances to units that can.
    avoids_entrances: bool,
    distance_field: DistanceField<'a>,
}

/// The next step of a mission.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NavigationStep {
    Advance(Tile),
    Detour(Tile),
    AttackBlocker(Id),
    Blocked,
}

impl<'a> Navigator<'a> {
    pub fn new(view: BoardView<'a>, unit: &'a Unit, goal: Tile) -> Self {
        Self {
            view,
            unit,
            start: view.expect_tile(unit.id),
            goal,
            arrival_distances: DistanceSet::default(),
            avoids_entrances: false,
            distance_field: view.get_map().get_distance_field(
                view.get_unit_stats(unit).get_step_profile(view.get_rules()),
                goal,
            ),
        }
    }

    /// Creates a navigator that arrives where the unit can attack `city_id`.
    pub fn new_for_siege(view: BoardView<'a>, unit: &'a Unit, city_id: Id) -> Self {
        let (city_tile, arrival_distances) = (
            view.expect_tile(city_id),
            view.get_siege_distances(unit, city_id),
        );
        // These are the units that conquer, and those that have no attack from farther away.
        let needs_entrance = arrival_distances.get_max() == 1
            && view.can_enter_terrain(&view.get_unit_stats(unit), city_tile);
        Self {
            arrival_distances,
            avoids_entrances: !needs_entrance,
            ..Self::new(view, unit, city_tile)
        }
    }

    /// Returns the remaining move cost: 0 on arrival, and `None` if the terrain allows no route.
    pub fn get_distance(&self) -> Option<u32> {
        self.get_distance_from(self.start)
    }

    /// Returns the stop within `max_moves` that is nearest the goal, if it is nearer than the start.
    pub fn find_advance(&self, max_moves: u32) -> Option<Tile> {
        let (tile, distance) = self.find_best_stop(max_moves)?;
        (distance < self.get_distance()?).then_some(tile)
    }

    /// Returns the tile to move to, if the unit is on an entrance that it should leave free.
    pub fn find_entrance_exit(&self) -> Option<Tile> {
        let stop = self
            .is_avoided_entrance(self.start)
            .then(|| self.find_best_stop(u32::MAX));
        stop.flatten().map(|(tile, _)| tile)
    }

    /// Plans the next step of `mission`, which must improve on its recent distances within `turns_left`.
    pub fn plan_step(&self, mission: &Mission, turns_left: u32) -> NavigationStep {
        let map = self.view.get_map();
        let distance = self.get_distance().unwrap_or(u32::MAX);
        let recent_cells =
            (mission.recent_cells.iter()).filter(|_| distance > mission.lowest_distance);
        let min_recent_distance = recent_cells
            .filter_map(|&cell| self.get_distance_from(map.get_tile(cell)?))
            .fold(distance, u32::min);
        let is_progress = |distance: u32| distance < min_recent_distance.max(1);
        let is_new_move = |tile: Tile| !mission.is_repeated_move(map.get_cell(tile));

        if let Some((tile, distance)) = self.find_best_stop(u32::MAX)
            && is_progress(distance)
            && is_new_move(tile)
        {
            return NavigationStep::Advance(tile);
        }
        let is_obstructed = self.iter_blocked_ahead(1).next().is_some()
            || min_recent_distance < distance
            || !self.is_format_1_playback() && self.has_stop_ahead(is_progress);
        let short_turns = SHORT_DETOUR_TURNS.min(turns_left);
        let long_turns = (is_obstructed && turns_left > short_turns).then_some(turns_left);
        let detour = std::iter::once(short_turns)
            .chain(long_turns)
            .find_map(|turn_count| self.find_detour(turn_count, is_progress));
        if let Some(route) = detour {
            let is_allowed = |tile| is_new_move(tile) && !self.is_avoided_entrance(tile);
            let stop = self.view.find_farthest_stop(self.unit, &route, is_allowed);
            return stop.map_or(NavigationStep::Blocked, NavigationStep::Detour);
        }
        self.find_blocking_enemy()
            .map_or(NavigationStep::Blocked, NavigationStep::AttackBlocker)
    }

    /// Returns an enemy that the unit can attack and that is nearer the goal than the unit is.
    pub fn find_blocking_enemy(&self) -> Option<Id> {
        let owner = self.unit.owner;
        self.iter_blocked_ahead(self.view.get_unit_stats(self.unit).range)
            .filter_map(|tile| self.view.find_defender(owner, tile))
            .find(|&id| {
                self.view
                    .plan_attack_from(&Attack::new(self.unit.id, id), None)
                    .is_ok()
            })
    }

    /// Returns the cheapest walkable route, within the move points of `turn_count` turns, to a stop
    /// whose distance satisfies `is_progress`.
    fn find_detour(
        &self,
        turn_count: u32,
        is_progress: impl Fn(u32) -> bool + Copy,
    ) -> Option<Route> {
        let rule = self.view.get_step_rule(self.unit);
        let (map, max_cost) = (rule.map, turn_count * rule.movement);
        let is_end =
            |tile| self.can_stop(tile) && self.get_distance_from(tile).is_some_and(is_progress);
        let is_blocked = |tile| rule.obstacles.is_blocked(tile);
        let reachable = map.find_reachable_tiles(rule.profile, self.start, max_cost, is_blocked);
        let (end, _) = reachable.iter().find(|&(tile, _)| is_end(tile))?;
        let (route, _) = reachable.find_route_to(end)?;
        if self.is_format_1_playback() || rule.is_walkable(&route) {
            return Some(route);
        }
        rule.find_walkable_path_to_any(max_cost, is_end)
            .map(Route::from)
    }

    /// Returns whether there is a stop whose distance satisfies `is_progress`, behind the occupied
    /// tiles ahead. If there is none, as at a surrounded city, no detour can succeed.
    fn has_stop_ahead(&self, is_progress: impl Fn(u32) -> bool + Copy) -> bool {
        let (mut pending, mut visited) = (vec![self.start], FxHashSet::default());
        while let Some(tile) = pending.pop() {
            for neighbor in self.view.get_map().iter_neighbors(tile) {
                if visited.insert(neighbor)
                    && self.distance_field.get_cost_from(neighbor).is_some()
                    && self.get_distance_from(neighbor).is_some_and(is_progress)
                {
                    if self.can_stop(neighbor) {
                        return true;
                    }
                    pending.push(neighbor);
                }
            }
        }
        false
    }

    /// In format 1, a mission waited behind friendly units that it could not pass.
    fn is_format_1_playback(&self) -> bool {
        self.view.get_state().is_format_1_playback
    }

    fn iter_blocked_ahead(&self, radius: u32) -> impl Iterator<Item = Tile> {
        let is_ahead = move |tile| {
            let cost = self.distance_field.get_cost_from(tile);
            cost.is_some() && cost < self.distance_field.get_cost_leaving(self.start)
        };
        let tiles = self.view.get_map().iter_tiles_within(self.start, radius);
        tiles.filter(move |&tile| self.view.is_blocked(self.unit.owner, tile) && is_ahead(tile))
    }

    pub fn get_distance_from(&self, tile: Tile) -> Option<u32> {
        let distance = self.view.get_map().get_distance(tile, self.goal);
        if distance <= self.arrival_distances.get_max() {
            // Inside its minimum range, the unit approaches the goal by retreating.
            Some(self.arrival_distances.get_offset(distance))
        } else if tile == self.start {
            self.distance_field.get_cost_leaving(tile)
        } else {
            self.distance_field.get_cost_from(tile)
        }
    }

    /// Ties go to the lowest move cost, which may leave a move for attacking.
    fn find_best_stop(&self, max_moves: u32) -> Option<(Tile, u32)> {
        let reachable = self.view.find_tiles_within_moves(self.unit, max_moves);
        let stops = reachable.iter().filter(|&(tile, _)| self.can_stop(tile));
        stops
            .filter_map(|(tile, _)| Some((tile, self.get_distance_from(tile)?)))
            .min_by_key(|&(_, distance)| distance)
    }

    fn can_stop(&self, tile: Tile) -> bool {
        self.view.can_stop(self.unit, tile) && !self.is_avoided_entrance(tile)
    }

    /// An entrance is a tile adjacent to the city that shares a domain with it.
    fn is_avoided_entrance(&self, tile: Tile) -> bool {
        let map = self.view.get_map();
        let get_domains = |tile| &self.view.get_rules().terrain[map.get_terrain(tile)].domains;
        self.avoids_entrances
            && map.get_distance(tile, self.goal) == 1
            && (get_domains(tile).iter()).any(|domain| get_domains(self.goal).contains(domain))
    }
}
