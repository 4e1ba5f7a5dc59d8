//! Deterministic tie-breaking between paths of equal cost.

use crate::map::topology::{Axial, Layout, Tile};

/// Orders the candidate predecessors of a tile while a path is traced from its goal to its start.
pub(super) struct TieBreaker<'a> {
    layout: &'a Layout,
    start: Axial,
    start_to_goal: Axial,
}

impl<'a> TieBreaker<'a> {
    #[inline]
    pub fn new(layout: &'a Layout, start: Tile, goal: Tile) -> Self {
        let start = layout.get_axial(start);
        Self {
            layout,
            start,
            start_to_goal: layout.get_axial(goal) - start,
        }
    }

    /// Returns a unique key that orders tiles by distance from the straight line through the
    /// endpoints, then by distance from the start, then by index. The lowest key wins.
    #[inline]
    pub fn get_key(&self, tile: Tile) -> u64 {
        let (offset, line) = (self.layout.get_axial(tile) - self.start, self.start_to_goal);
        let cross_product = (offset.q * line.r - offset.r * line.q).unsigned_abs();
        let squared_distance = self.layout.get_squared_length(offset);
        // On the largest map the three parts need 21, 22 and 21 bits. In a stairs layout the
        // distance needs a 23rd beyond 2048 steps, which only coarsens the first part.
        u64::from(cross_product) << 43 | (squared_distance as u64) << 21 | u64::from(tile.0)
    }
}
