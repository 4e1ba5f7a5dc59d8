//! Thread-local scratch buffers, so that a search takes time proportional to the tiles it visits.

use std::cell::Cell;

use super::UNVISITED;
use super::bucket_queue::BucketQueue;
use super::turn_search::Label;
use crate::map::Tile;

/// Exceeds the move points of three turns, which is the most that one step can add to a label's key.
const LABEL_BUCKET_COUNT: usize = 512;

#[derive(Default)]
pub(super) struct ScratchBuffers {
    /// For each tile, the lowest known cost of reaching it, excluding the tile's own cost.
    /// Every entry is [`UNVISITED`] between searches.
    pub g_costs: Vec<u32>,
    /// The tiles whose entry in `g_costs` must be reset.
    pub visited: Vec<Tile>,
    /// The open set: each tile with its g-cost at the time that it was pushed.
    pub open_set: BucketQueue<(Tile, u32)>,
    /// The labels of a search over several turns.
    pub labels: Vec<Label>,
    /// The open set of that search, as indices into `labels`.
    pub open_labels: BucketQueue<u32, LABEL_BUCKET_COUNT>,
}

thread_local! {
    static IDLE_BUFFERS: Cell<Option<Box<ScratchBuffers>>> = const { Cell::new(None) };
}

impl ScratchBuffers {
    /// Runs `search` with this thread's buffers. They are moved out for the duration of the call,
    /// so a nested search or a panic cannot leave stale entries for another search.
    #[inline]
    pub fn with_thread_local<R>(tile_capacity: usize, search: impl FnOnce(&mut Self) -> R) -> R {
        let mut scratch = IDLE_BUFFERS.take().unwrap_or_default();
        if scratch.g_costs.len() < tile_capacity {
            scratch.g_costs.resize(tile_capacity, UNVISITED);
        }
        let result = search(&mut scratch);
        scratch.reset_g_costs();
        IDLE_BUFFERS.set(Some(scratch));
        result
    }

    #[inline]
    pub fn reset_g_costs(&mut self) {
        for tile in self.visited.drain(..) {
            self.g_costs[tile.to_index()] = UNVISITED;
        }
    }

    #[inline]
    pub fn set_g_cost(&mut self, tile: Tile, g_cost: u32) {
        self.g_costs[tile.to_index()] = g_cost;
        self.visited.push(tile);
    }
}
