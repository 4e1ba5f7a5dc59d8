//! Movement range: Dijkstra's algorithm, limited by move points.

use smallvec::SmallVec;

use super::scratch::ScratchBuffers;
use super::step_rule::{Obstacles, StepRule};
use super::tie_break::TieBreaker;
use super::{Route, UNVISITED};
use crate::map::Map;
use crate::map::topology::{Layout, Tile};
use crate::rules::MovementProfile;

/// The tiles within 4 steps on `Square8`, so that a typical query does not allocate.
const INLINE_NODE_COUNT: usize = 80;

/// The tiles that can be entered in one turn, and the route to each.
#[derive(Clone, Debug)]
pub struct ReachableTiles {
    layout: Layout,
    start: Tile,
    /// In ascending order of `cost`.
    nodes: SmallVec<Node, INLINE_NODE_COUNT>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    tile: Tile,
    /// The path cost, including the cost of `tile`. A step that ends the move costs at least all
    /// remaining move points.
    cost: u32,
    /// The path cost, excluding the cost of `tile`.
    predecessor_cost: u32,
}

impl Map {
    /// Returns the tiles that `move_points` can reach from `start`. Any remaining move point
    /// allows one more step, whatever its cost.
    ///
    /// A blocked tile is neither entered nor crossed. `is_blocked` is not called for `start`.
    pub fn find_reachable_tiles(
        &self,
        profile: MovementProfile,
        start: Tile,
        move_points: u32,
        is_blocked: impl Fn(Tile) -> bool,
    ) -> ReachableTiles {
        let add_cost = |spent, _, _, cost| Some(spent + cost);
        self.run_range_search(profile, start, move_points, is_blocked, add_cost)
    }

    /// Expands the tiles that cost less than `move_points`. `get_cost_after_step` has the signature
    /// of [`StepRule::get_cost_after_step`]; a tile whose cost it raises is not expanded.
    #[inline]
    fn run_range_search(
        &self,
        profile: MovementProfile,
        start: Tile,
        move_points: u32,
        is_blocked: impl Fn(Tile) -> bool,
        get_cost_after_step: impl Fn(u32, Tile, Tile, u32) -> Option<u32>,
    ) -> ReachableTiles {
        let (layout, cost_grid) = (&self.layout, self.get_cost_grid(profile));
        let mut reachable = ReachableTiles {
            layout: *layout,
            start,
            nodes: SmallVec::new(),
        };
        // Rebasing makes every short query use the start of the buffer, which stays in CPU cache.
        let base = layout.get_disc_lower_bound(start, move_points.saturating_add(1));
        let rebase_tile = |tile: Tile| Tile(tile.0 - base.0);
        ScratchBuffers::with_thread_local(self.get_tile_capacity(), |scratch| {
            scratch.set_g_cost(rebase_tile(start), 0);
            let mut halted_nodes = Vec::new();
            scratch.open_set.reset(0);
            scratch.open_set.push(0, (start, 0));
            while let Some((cost, (tile, predecessor_cost))) = scratch.open_set.pop() {
                if tile != start {
                    if is_blocked(tile) {
                        continue;
                    }
                    reachable.nodes.push(Node {
                        tile,
                        cost,
                        predecessor_cost,
                    });
                }
                if cost >= move_points {
                    continue;
                }
                // All edges into a tile that do not end the move have the same weight, so its
                // first relaxation by one of them is final.
                let unvisited =
                    layout.filter_directions(&scratch.g_costs, rebase_tile(tile), |g_cost| {
                        g_cost == UNVISITED
                    });
                let directions = unvisited & cost_grid.exits[tile.to_index()];
                for neighbor in layout.iter_neighbors_in(tile, directions) {
                    let step_cost = cost_grid.get_cost(neighbor);
                    match get_cost_after_step(cost, tile, neighbor, step_cost) {
                        Some(neighbor_cost) if neighbor_cost == cost + step_cost => {
                            scratch.set_g_cost(rebase_tile(neighbor), cost);
                            scratch.open_set.push(neighbor_cost, (neighbor, cost));
                        }
                        Some(neighbor_cost) => halted_nodes.push(Node {
                            tile: neighbor,
                            cost: neighbor_cost,
                            predecessor_cost: cost,
                        }),
                        None => {}
                    }
                }
            }
            if halted_nodes.is_empty() {
                return;
            }
            // Such a step leaves no moves, so any other way into the tile is at least as good.
            for node in halted_nodes {
                let index = rebase_tile(node.tile);
                if scratch.g_costs[index.to_index()] == UNVISITED && !is_blocked(node.tile) {
                    scratch.set_g_cost(index, node.predecessor_cost);
                    reachable.nodes.push(node);
                }
            }
            reachable.nodes.sort_by_key(|node| node.cost);
        });
        reachable
    }
}

impl<O: Obstacles> StepRule<'_, O> {
    /// Returns the tiles that the unit can enter in the first turn, if it takes no further step
    /// once it has spent `max_moves`.
    #[inline]
    pub fn find_reachable_tiles(&self, max_moves: u32) -> ReachableTiles {
        let (map, move_points) = (self.map, max_moves.min(self.moves_left));
        let is_blocked = |tile| self.obstacles.is_blocked(tile);
        if self.is_unrestricted() {
            return map.find_reachable_tiles(self.profile, self.start, move_points, is_blocked);
        }
        map.run_range_search(
            self.profile,
            self.start,
            move_points,
            is_blocked,
            |spent, from, to, cost| self.get_cost_after_step(spent, from, to, cost),
        )
    }

    /// Returns the path cost in the first turn after the step from `from` to `to`, given the path
    /// cost `spent` before it and the terrain's `cost`.
    #[inline]
    pub(super) fn get_cost_after_step(
        &self,
        spent: u32,
        from: Tile,
        to: Tile,
        cost: u32,
    ) -> Option<u32> {
        let moves_after = self.take_step(self.moves_left - spent, from, to, cost)?;
        Some((spent + cost).max(self.moves_left - moves_after))
    }
}

impl ReachableTiles {
    /// Iterates over each tile except the start, with its path cost, in ascending order of cost.
    ///
    /// The last step of a path may raise its cost above `move_points`.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Tile, u32)> + '_ {
        self.nodes.iter().map(|node| (node.tile, node.cost))
    }

    /// Returns the same result as [`Map::find_route`] to `goal`. It ignores zones of control.
    pub fn find_route_to(&self, goal: Tile) -> Option<(Route, u32)> {
        self.trace_route(goal, |_, _| true)
    }

    /// Returns the route to `goal` and its cost. `get_cost_after_step` maps a path cost and the two
    /// tiles of a step to the new path cost, by the rule that produced these tiles.
    pub(super) fn find_restricted_route(
        &self,
        goal: Tile,
        get_cost_after_step: impl Fn(u32, Tile, Tile) -> Option<u32>,
    ) -> Option<(Route, u32)> {
        self.trace_route(goal, |from, to| {
            get_cost_after_step(from.cost, from.tile, to.tile) == Some(to.cost)
        })
    }

    fn trace_route(
        &self,
        goal: Tile,
        is_edge: impl Fn(&Node, &Node) -> bool,
    ) -> Option<(Route, u32)> {
        let goal_node = self.nodes.iter().find(|node| node.tile == goal)?;
        let tie_breaker = TieBreaker::new(&self.layout, self.start, goal);
        let nodes_from_goal = std::iter::successors(Some(goal_node), |node| {
            let first_index =
                (self.nodes).partition_point(|other| other.cost < node.predecessor_cost);
            (self.nodes[first_index..].iter())
                .take_while(|other| other.cost == node.predecessor_cost)
                .filter(|other| self.layout.get_distance(other.tile, node.tile) == 1)
                .filter(|other| is_edge(other, node))
                .min_by_key(|other| tie_breaker.get_key(other.tile))
        });
        let mut route: Route = nodes_from_goal.map(|node| node.tile).collect();
        route.push(self.start);
        route.reverse();
        Some((route, goal_node.cost))
    }
}
