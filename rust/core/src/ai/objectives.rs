//! What the objectives of the player's team and of its rivals mean for a unit, a tile or an attack.

use super::context::AiContext;
use crate::combat::{AttackPlan, Odds};
use crate::map::Tile;
use crate::rules::Elimination;
use crate::state::war::{Goal, Objective, Unit};
use crate::{Cell, Id};

/// The value of winning the game, as a multiple of the values of the units in a combat.
pub(super) const WIN_VALUE_FACTOR: f64 = 100.0;

/// The further value of removing all HP of a defender that obstructs an objective, in the same unit.
const PROGRESS_VALUE_FACTOR: f64 = 2.0;

/// The urgency factor is 2 when this many turns remain before an enemy's `survive` completes.
const URGENCY_TURNS: f64 = 10.0;
const MIN_URGENCY_FACTOR: f64 = 1.5;
const MAX_URGENCY_FACTOR: f64 = 6.0;

/// The maximum exposure that a protected unit accepts.
const MAX_PROTECTED_EXPOSURE: f64 = 0.3;

/// The maximum threat range that is considered for a protected unit.
const PROTECTION_RADIUS: u32 = 16;

impl<'a> AiContext<'a> {
    /// Returns whether the game has objectives, or cities that are taken by entering them.
    pub fn has_objectives_or_open_cities(&self) -> bool {
        !self.view.get_objectives().is_empty() || !self.view.get_rules().balance.cities_defend
    }

    /// Iterates over the goals of the player's team.
    pub fn iter_own_goals(self) -> impl Iterator<Item = &'a Goal> {
        (self.view.get_objectives().iter())
            .filter(move |objective| self.is_friendly(objective.player_id))
            .map(|objective| &objective.goal)
    }

    /// Iterates over the objectives of the other teams that have a living player.
    fn iter_rival_objectives(self) -> impl Iterator<Item = &'a Objective> {
        let view = self.view;
        view.get_objectives().iter().filter(move |objective| {
            !self.is_friendly(objective.player_id)
                && (view.iter_side_ids(objective.player_id))
                    .any(|id| view.get_living_player(id).is_ok())
        })
    }

    /// Iterates over the cells of each rival's `hold_cells`, with whether that rival holds them all.
    pub fn iter_rival_cell_sets(self) -> impl Iterator<Item = (&'a [Cell], bool)> {
        (self.iter_rival_objectives()).filter_map(move |objective| match &objective.goal {
            Goal::HoldCells { cells, .. } => Some((
                cells.as_slice(),
                self.view.holds_cells(objective.player_id, cells),
            )),
            _ => None,
        })
    }

    pub fn iter_cell_tiles(self, cells: &[Cell]) -> impl Iterator<Item = Tile> {
        (cells.iter()).filter_map(move |&cell| self.view.get_map().get_tile(cell))
    }

    /// Iterates over the tiles of the team's `hold_cells` goals.
    pub fn iter_own_hold_tiles(self) -> impl Iterator<Item = Tile> {
        let cell_sets = self.iter_own_goals().filter_map(|goal| match goal {
            Goal::HoldCells { cells, .. } => Some(cells),
            _ => None,
        });
        cell_sets.flat_map(move |cells| self.iter_cell_tiles(cells))
    }

    /// Returns the first of `cells` that the player's team occupies. One is enough to deny them all.
    pub fn find_denial_tile(self, cells: &[Cell]) -> Option<Tile> {
        (self.iter_cell_tiles(cells)).find(|&tile| self.is_friendly_tile(tile))
    }

    /// Returns the unit that a `defeat_unit` goal names, or its carrier, unless it is a captive.
    fn find_goal_unit(self, goal: &Goal) -> Option<&'a Unit> {
        let &Goal::DefeatUnit { unit_id } = goal else {
            return None;
        };
        self.view.get_free_unit(self.get_deployed_id(unit_id)).ok()
    }

    /// Iterates over the enemy units whose defeat wins the game for the player's team.
    pub fn iter_target_units(self) -> impl Iterator<Item = &'a Unit> {
        (self.iter_own_goals())
            .filter_map(move |goal| self.find_goal_unit(goal))
            .filter(move |unit| self.is_enemy(unit.owner))
    }

    /// Iterates over the team's units whose defeat wins the game for a rival.
    pub fn iter_protected_units(self) -> impl Iterator<Item = &'a Unit> {
        (self.iter_rival_objectives())
            .filter_map(move |objective| self.find_goal_unit(&objective.goal))
            .filter(move |unit| self.is_friendly(unit.owner))
    }

    pub fn is_target_unit(&self, unit_id: Id) -> bool {
        self.iter_target_units().any(|unit| unit.id == unit_id)
    }

    pub fn is_protected_unit(&self, unit_id: Id) -> bool {
        self.iter_protected_units().any(|unit| unit.id == unit_id)
    }

    /// Returns whether an enemy could eliminate the player by entering the city on `tile`.
    pub fn needs_garrison(&self, tile: Tile) -> bool {
        let (view, balance) = (self.view, &self.view.get_rules().balance);
        !balance.cities_defend
            && balance.elimination == Elimination::LastCity
            && view.expect_player(self.player_id).city_count == 1
            && self.has_city(tile)
            && view.get_tile_owner(tile) == Some(self.player_id)
    }

    /// Returns whether `unit` must stay on its tile, to hold it for its team, deny it to a rival
    /// or garrison the last city.
    pub fn is_holding_cell(&self, unit: &Unit) -> bool {
        let tile = self.view.expect_tile(unit.id);
        if self.needs_garrison(tile)
            && self.view.get_occupants(tile).get_military_id() == Some(unit.id)
        {
            return true;
        }
        if self.view.get_objectives().is_empty() {
            return false;
        }
        !self.has_defending_city(tile)
            && (self.iter_own_hold_tiles().any(|other| other == tile)
                || (self.iter_rival_cell_sets())
                    .any(|(cells, _)| self.find_denial_tile(cells) == Some(tile)))
    }

    /// Iterates over the tiles that the team has yet to occupy: those of its own `hold_cells`, and
    /// those of each rival's that it does not deny.
    pub fn iter_missing_tiles(self) -> impl Iterator<Item = Tile> {
        let rival_tiles = (self.iter_rival_cell_sets())
            .filter(move |(cells, _)| self.find_denial_tile(cells).is_none())
            .flat_map(move |(cells, _)| self.iter_cell_tiles(cells));
        (self.iter_own_hold_tiles())
            .filter(move |&tile| !self.is_friendly_tile(tile))
            .chain(rival_tiles)
    }

    /// Returns the earliest turn on which an enemy's `survive` completes.
    pub fn find_enemy_survival_turn(&self) -> Option<u32> {
        let objectives =
            (self.iter_rival_objectives()).filter(|objective| self.is_enemy(objective.player_id));
        (objectives.filter_map(|objective| get_survival_turn(&objective.goal))).min()
    }

    /// Returns whether all goals of the team are `survive`, and one completes before any enemy's.
    pub fn is_defensive(&self) -> bool {
        // `None` is less than `Some`, so any other goal makes the minimum `None`.
        let own_turn = self.iter_own_goals().map(get_survival_turn).min().flatten();
        own_turn.is_some_and(|own_turn| {
            (self.find_enemy_survival_turn()).is_none_or(|enemy_turn| own_turn < enemy_turn)
        })
    }

    /// Returns a factor on aggression that grows as an enemy's `survive` nears completion, or else 1.
    pub fn get_urgency_factor(&self) -> f64 {
        let turn = (self.find_enemy_survival_turn()).filter(|_| !self.is_defensive());
        turn.map_or(1.0, |turn| {
            let turns_left = turn.saturating_sub(self.view.get_turn()).max(1);
            (1.0 + URGENCY_TURNS / f64::from(turns_left))
                .clamp(MIN_URGENCY_FACTOR, MAX_URGENCY_FACTOR)
        })
    }

    /// Returns a function from a tile to the exposure of `unit` there above `MAX_PROTECTED_EXPOSURE`.
    pub fn create_danger_estimator(self, unit: &Unit) -> impl Fn(Tile) -> f64 {
        let zones = self.list_threat_zones(unit, PROTECTION_RADIUS);
        move |tile| (self.estimate_exposure(unit, tile, &zones) - MAX_PROTECTED_EXPOSURE).max(0.0)
    }

    /// Returns the gain in gold toward objectives from `plan`, an attack by `unit` from `from`. It
    /// returns `None` if the attack endangers a protected unit or may vacate a held cell, unless it
    /// is likely to win the game.
    pub fn score_objectives(
        &self,
        unit: &Unit,
        plan: &AttackPlan,
        odds: &Odds,
        from: Tile,
    ) -> Option<f64> {
        let view = self.view;
        if !self.has_objectives_or_open_cities() {
            return Some(0.0);
        }
        let (tile, defeat_chance) = (
            view.expect_tile(plan.defender_id),
            odds.defender.falls_chance(),
        );
        let is_decisive = self.defeats_target_unit(plan);
        if !(is_decisive && defeat_chance > 0.5) {
            let may_advance = defeat_chance > 0.0
                && !plan.is_ranged()
                && (view.get_rules().balance.advance_on_kill
                    || view.find_city(plan.defender_id).is_some()
                    || !plan.capturable_ids.is_empty());
            let is_dangerous = || {
                let get_danger = self.create_danger_estimator(unit);
                odds.attacker.falls_chance() > 0.0
                    || get_danger(from) > 0.0
                    || may_advance && get_danger(tile) > 0.0
            };
            if may_advance && self.is_holding_cell(unit)
                || self.is_protected_unit(unit.id) && is_dangerous()
            {
                return None;
            }
        }
        let prevents_loss = (self.iter_rival_cell_sets()).any(|(cells, is_held)| {
            is_held && self.iter_cell_tiles(cells).any(|other| other == tile)
        });
        let is_obstacle = self.iter_missing_tiles().any(|other| other == tile)
            || (self.iter_target_units()).any(|target| view.expect_tile(target.id) == tile);
        let hp = f64::from(plan.combat.get_hp().defender);
        // A rounding error in the mean must not make a harmless attack score above 0.
        let lost_fractions = (odds.defender.iter_chances())
            .map(|(hp_left, chance)| chance * (1.0 - f64::from(hp_left) / hp).max(0.0));
        let defender = view.find_unit(plan.defender_id);
        let value =
            self.get_unit_value(unit) + defender.map_or(0.0, |unit| self.get_unit_value(unit));
        let win_gain = f64::from(is_decisive || prevents_loss) * WIN_VALUE_FACTOR * defeat_chance;
        let progress_gain =
            f64::from(is_obstacle) * PROGRESS_VALUE_FACTOR * lost_fractions.sum::<f64>();
        Some(value * (win_gain + progress_gain))
    }

    /// Returns whether defeating the defender of `plan` completes a `defeat_unit` of the team.
    pub fn defeats_target_unit(&self, plan: &AttackPlan) -> bool {
        (self.iter_target_units())
            .any(|unit| unit.id == plan.defender_id || plan.overrun_ids.contains(&unit.id))
    }
}

fn get_survival_turn(goal: &Goal) -> Option<u32> {
    match *goal {
        Goal::Survive { turn } => Some(turn),
        _ => None,
    }
}
