//! A* over several turns under a [`StepRule`].
//!
//! A state is a tile and the moves left on it. Where the unit can stop it can also wait for its
//! next turn, so the best label of such a tile dominates all others. A tile that it can only cross
//! keeps one label for each number of moves left.
//!
//! The heuristic uses no cache, so the order of expansion, and with it the result, is deterministic.

use rustc_hash::FxHashMap;

use super::UNVISITED;
use super::enclosure::EnclosureCheck;
use super::scratch::ScratchBuffers;
use super::step_rule::{Obstacles, StepRule};
use super::tie_break::TieBreaker;
use crate::map::Tile;
use crate::map::cost_grid::CostGrid;

/// What a search minimizes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Objective {
    /// The sum of the terrain costs.
    Cost,
    /// The move points that elapse, unused ones included. This minimizes the number of turns, and
    /// then maximizes the moves left on arrival.
    Time,
}

/// A path over several turns.
pub(crate) struct TurnPath {
    /// Includes both endpoints.
    pub tiles: Vec<Tile>,
    /// The index in `tiles` at which each turn ends.
    pub stop_indices: Vec<usize>,
}

/// One arrival at a tile.
#[derive(Clone, Copy)]
pub(super) struct Label {
    tile: Tile,
    /// The index of the previous label. The first label has none, and stores 0.
    parent_index: u32,
    g_cost: u32,
    moves_left: u16,
    can_stop: bool,
    /// Whether a turn ended on the previous tile.
    starts_turn: bool,
}

pub(super) struct TurnSearch<'a, O> {
    rule: &'a StepRule<'a, O>,
    cost_grid: &'a CostGrid,
    min_cost: u32,
    objective: Objective,
    /// The only goal, if there is just one. Otherwise the search is Dijkstra's algorithm.
    target: Option<Tile>,
    /// The lowest g-cost of each `(tile, moves_left)` for which [`Self::needs_own_state`] holds.
    state_costs: FxHashMap<(Tile, u16), u32>,
}

impl<'a, O: Obstacles> TurnSearch<'a, O> {
    pub fn new(rule: &'a StepRule<'a, O>, objective: Objective, target: Option<Tile>) -> Self {
        let cost_grid = rule.map.get_cost_grid(rule.profile);
        Self {
            rule,
            cost_grid,
            min_cost: cost_grid.get_min_cost(),
            objective,
            target,
            state_costs: FxHashMap::default(),
        }
    }

    /// Returns the optimal path to a tile, other than the start, that satisfies `is_goal` and on
    /// which the unit can stop. Only labels whose g-cost is below `cost_limit` are expanded.
    pub fn find_path(
        mut self,
        cost_limit: u32,
        is_goal: impl Fn(Tile) -> bool,
    ) -> Option<TurnPath> {
        ScratchBuffers::with_thread_local(self.rule.map.get_tile_capacity(), |scratch| {
            let goal_index = self.find_goal_label(cost_limit, is_goal, scratch)?;
            Some(trace_path(&scratch.labels, goal_index))
        })
    }

    fn find_goal_label(
        &mut self,
        cost_limit: u32,
        is_goal: impl Fn(Tile) -> bool,
        scratch: &mut ScratchBuffers,
    ) -> Option<u32> {
        let (rule, layout) = (self.rule, &self.rule.map.layout);
        let first_label = Label {
            tile: rule.start,
            parent_index: 0,
            g_cost: 0,
            moves_left: rule.moves_left as u16,
            can_stop: true,
            starts_turn: false,
        };
        let lower_bound = self.estimate_total_cost(&first_label);
        scratch.set_g_cost(rule.start, 0);
        scratch.labels.clear();
        scratch.labels.push(first_label);
        scratch.open_labels.reset(lower_bound);
        scratch.open_labels.push(lower_bound, 0);
        let tie_breaker = TieBreaker::new(layout, rule.start, self.target.unwrap_or(rule.start));
        let mut enclosure_check = EnclosureCheck::new();
        loop {
            let (f_cost, index) = scratch.open_labels.pop()?;
            let label = scratch.labels[index as usize];
            if self.get_best_cost(&label, scratch) < label.g_cost {
                continue;
            }
            if index != 0 && label.can_stop && is_goal(label.tile) {
                return Some(index);
            }
            if enclosure_check.is_due(scratch.labels.len())
                && let Some(goal) = self.target
                && enclosure_check.is_goal_enclosed(
                    layout,
                    self.cost_grid,
                    [rule.start, goal],
                    |tile| rule.obstacles.is_blocked(tile),
                )
            {
                return None;
            }
            if label.g_cost < cost_limit {
                let first_child_index = scratch.labels.len();
                self.add_children(&label, index, scratch);
                self.open_children(first_child_index, f_cost, &tie_breaker, scratch);
            }
        }
    }

    /// Appends each label that one step from `parent` improves.
    #[inline]
    fn add_children(&mut self, parent: &Label, parent_index: u32, scratch: &mut ScratchBuffers) {
        let (rule, layout) = (self.rule, &self.rule.map.layout);
        let moves_left = u32::from(parent.moves_left);
        let mut directions = self.cost_grid.exits[parent.tile.to_index()];
        if !self.has_surplus(parent) {
            let can_improve = |g_cost| parent.g_cost + 1 < g_cost;
            directions =
                directions & layout.filter_directions(&scratch.g_costs, parent.tile, can_improve);
        }
        let can_wait = parent.can_stop && moves_left < rule.movement;
        for tile in layout.iter_neighbors_in(parent.tile, directions) {
            if tile == rule.start || rule.obstacles.is_blocked(tile) {
                continue;
            }
            let (cost, can_stop) = (self.cost_grid.get_cost(tile), rule.obstacles.can_stop(tile));
            for starts_turn in [false, true] {
                let (moves_before, unused_moves) = match starts_turn {
                    false => (moves_left, 0),
                    true if can_wait => (rule.movement, moves_left),
                    true => break,
                };
                let Some(moves_after) = rule.take_step(moves_before, parent.tile, tile, cost)
                else {
                    continue;
                };
                let step_cost = match self.objective {
                    Objective::Cost => cost,
                    Objective::Time => unused_moves + moves_before - moves_after,
                };
                let child = Label {
                    tile,
                    parent_index,
                    g_cost: parent.g_cost + step_cost,
                    moves_left: moves_after as u16,
                    can_stop,
                    starts_turn,
                };
                if can_stop || moves_after > 0 {
                    self.add_if_better(child, scratch);
                }
                // Waiting on `tile` is at least as good as waiting before it.
                if can_stop {
                    break;
                }
            }
        }
    }

    /// Queues the labels from `first_index` on. Of those that keep `f_cost`, the one nearest the
    /// straight line is queued last, and so is expanded next.
    #[inline]
    fn open_children(
        &self,
        first_index: usize,
        f_cost: u32,
        tie_breaker: &TieBreaker,
        scratch: &mut ScratchBuffers,
    ) {
        let mut preferred = None;
        for (index, child) in (first_index as u32..).zip(&scratch.labels[first_index..]) {
            let child_f_cost = self.estimate_total_cost(child);
            if child_f_cost > f_cost {
                scratch.open_labels.push(child_f_cost, index);
                continue;
            }
            let entry = (tie_breaker.get_key(child.tile), index);
            if let Some(other) = preferred.replace(entry) {
                preferred = Some(entry.min(other));
                scratch.open_labels.push(f_cost, entry.max(other).1);
            }
        }
        if let Some((_, index)) = preferred {
            scratch.open_labels.push(f_cost, index);
        }
    }

    #[inline]
    fn add_if_better(&mut self, label: Label, scratch: &mut ScratchBuffers) {
        if label.g_cost >= self.get_best_cost(&label, scratch) {
            return;
        }
        if self.needs_own_state(&label) {
            self.state_costs
                .insert((label.tile, label.moves_left), label.g_cost);
        } else {
            scratch.set_g_cost(label.tile, label.g_cost);
        }
        scratch.labels.push(label);
    }

    /// Returns the lowest g-cost recorded for the state of `label`.
    #[inline]
    fn get_best_cost(&self, label: &Label, scratch: &ScratchBuffers) -> u32 {
        if self.needs_own_state(label) {
            let g_cost = self.state_costs.get(&(label.tile, label.moves_left));
            g_cost.copied().unwrap_or(UNVISITED)
        } else {
            scratch.g_costs[label.tile.to_index()]
        }
    }

    /// Returns whether a label of the same tile with a lower g-cost may fail to dominate `label`.
    #[inline]
    fn needs_own_state(&self, label: &Label) -> bool {
        !label.can_stop || self.has_surplus(label)
    }

    /// Returns whether `label` has more moves than waiting gives, and its g-cost does not show it.
    #[inline]
    fn has_surplus(&self, label: &Label) -> bool {
        self.objective == Objective::Cost && u32::from(label.moves_left) > self.rule.movement
    }

    /// Returns the g-cost at the target if there were no obstacles and every tile had the minimum
    /// cost. It is the exact solution of a relaxed problem, and so is consistent.
    #[inline]
    fn estimate_total_cost(&self, label: &Label) -> u32 {
        let (rule, min_cost) = (self.rule, self.min_cost);
        let step_count =
            (self.target).map_or(0, |target| rule.map.get_distance(label.tile, target));
        if self.objective == Objective::Cost || min_cost == 1 {
            return label.g_cost + step_count * min_cost;
        }
        let count_steps = |moves: u32| match rule.is_strict {
            true => moves / min_cost,
            false => moves.div_ceil(min_cost),
        };
        let moves_left = u32::from(label.moves_left);
        let Some(later_steps) = step_count.checked_sub(count_steps(moves_left) + 1) else {
            return label.g_cost + moves_left.min(step_count * min_cost);
        };
        // `later_steps` excludes the last step, so that it counts only the turns before the last.
        let steps_per_turn = count_steps(rule.movement).max(1);
        let last_turn_cost = (later_steps % steps_per_turn + 1) * min_cost;
        label.g_cost
            + moves_left
            + later_steps / steps_per_turn * rule.movement
            + last_turn_cost.min(rule.movement)
    }
}

fn trace_path(labels: &[Label], goal_index: u32) -> TurnPath {
    let get_parent_index = |&index: &u32| (index != 0).then(|| labels[index as usize].parent_index);
    let mut indices = Vec::from_iter(std::iter::successors(Some(goal_index), get_parent_index));
    indices.reverse();
    let path_labels = indices.iter().map(|&index| &labels[index as usize]);
    let steps = path_labels.clone().skip(1).enumerate();
    let turn_ends =
        steps.filter_map(|(previous_index, label)| label.starts_turn.then_some(previous_index));
    TurnPath {
        stop_indices: turn_ends.chain([indices.len() - 1]).collect(),
        tiles: path_labels.map(|label| label.tile).collect(),
    }
}
