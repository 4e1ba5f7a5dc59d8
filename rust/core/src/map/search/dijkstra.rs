//! Multi-source Dijkstra search over terrain costs, which expands one bucket at a time.

use super::UNVISITED;
use super::bucket_queue::BucketQueue;
use crate::map::cost_grid::CostGrid;
use crate::map::topology::{Layout, Tile};

/// A resumable search. It reuses its buffers, so its time is proportional to the tiles it visits.
#[derive(Default)]
pub(super) struct DijkstraSearch {
    /// The path cost from each tile to the nearest source, or [`UNVISITED`]. The entries of
    /// impassable tiles other than the sources are unspecified.
    distances: Vec<u32>,
    /// The first `visited_count` entries are the tiles that have a distance.
    visited: Vec<Tile>,
    visited_count: usize,
    /// Keyed by the tile's distance plus its own cost, which is the distance of its successors.
    frontier: BucketQueue<Tile>,
    settled_distance: u32,
}

impl DijkstraSearch {
    /// Starts a new search from `sources`. Entering an impassable source costs 1.
    pub fn reset(&mut self, cost_grid: &CostGrid, sources: impl IntoIterator<Item = Tile>) {
        for tile in &self.visited[..self.visited_count] {
            self.distances[tile.to_index()] = UNVISITED;
        }
        if self.distances.len() < cost_grid.costs.len() {
            self.distances.resize(cost_grid.costs.len(), UNVISITED);
            self.visited.resize(cost_grid.costs.len() + 1, Tile(0));
        }
        (self.visited_count, self.settled_distance) = (0, 0);
        self.frontier.reset(0);
        for source in sources {
            self.distances[source.to_index()] = 0;
            self.visited[self.visited_count] = source;
            self.visited_count += 1;
            self.frontier
                .push(cost_grid.get_cost(source).max(1), source);
        }
    }

    pub fn get_distances(&self) -> &[u32] {
        &self.distances
    }

    /// Returns the distance up to which every tile is settled: `u32::MAX` once the search is done.
    pub fn get_settled_distance(&self) -> u32 {
        self.settled_distance
    }

    /// Settles every tile whose distance is at most `distance`.
    pub fn expand_to_distance(&mut self, distance: u32, layout: &Layout, cost_grid: &CostGrid) {
        while self.settled_distance < distance {
            self.expand_min_bucket(layout, cost_grid);
        }
    }

    /// Expands until `tile` is settled. Returns its distance, or [`UNVISITED`] if it is unreachable.
    pub fn expand_to_tile(&mut self, tile: Tile, layout: &Layout, cost_grid: &CostGrid) -> u32 {
        while self.distances[tile.to_index()] == UNVISITED && self.settled_distance < u32::MAX {
            self.expand_min_bucket(layout, cost_grid);
        }
        self.distances[tile.to_index()]
    }

    /// Settles the tiles at the next distance. Branches on whether a neighbor is visited or
    /// passable would mispredict, so every neighbor is written, and only new ones advance the count.
    fn expand_min_bucket(&mut self, layout: &Layout, cost_grid: &CostGrid) {
        let Some((distance, bucket)) = self.frontier.peek_min_bucket() else {
            self.settled_distance = u32::MAX;
            return;
        };
        let (distances, visited) = (&mut self.distances[..], &mut self.visited[..]);
        let (old_count, mut new_count) = (self.visited_count, self.visited_count);
        for &tile in bucket {
            layout.for_each_neighbor(tile, |neighbor| {
                let neighbor_distance = &mut distances[neighbor.to_index()];
                visited[new_count] = neighbor;
                new_count += usize::from(*neighbor_distance == UNVISITED);
                *neighbor_distance = distance.min(*neighbor_distance);
            });
        }
        for &tile in &visited[old_count..new_count] {
            self.frontier
                .push(distance + cost_grid.get_cost(tile), tile);
        }
        // Impassable tiles have cost 0, so they were pushed into the bucket that is cleared here.
        self.frontier.clear_min_bucket();
        (self.visited_count, self.settled_distance) = (new_count, distance);
    }
}
