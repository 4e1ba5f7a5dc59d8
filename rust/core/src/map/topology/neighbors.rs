//! Adjacency queries. Their results include holes and border tiles.

use std::ops::Range;

use super::axial::DIRECTION_VECTORS;
use super::{DirectionSet, Layout, Tile};

impl Layout {
    #[inline]
    pub fn iter_neighbors(&self, tile: Tile) -> impl Iterator<Item = Tile> + '_ {
        (self.neighbor_offsets[..self.direction_count].iter())
            .map(move |&offset| Tile(tile.0.wrapping_add_signed(offset)))
    }

    /// Iterates over the neighbors of `tile` in `directions`.
    #[inline]
    pub fn iter_neighbors_in(
        &self,
        tile: Tile,
        directions: DirectionSet,
    ) -> impl Iterator<Item = Tile> + '_ {
        directions.map(move |direction| self.get_neighbor(tile, direction))
    }

    /// An unrolled form of [`Layout::iter_neighbors`].
    #[inline(always)]
    pub fn for_each_neighbor(&self, tile: Tile, mut visit: impl FnMut(Tile)) {
        self.for_each_direction(|direction| visit(self.get_neighbor(tile, direction)));
    }

    /// Returns the directions from `tile` in which the neighbor's entry in `values` satisfies
    /// `predicate`.
    ///
    /// This is the inner loop of the searches, so it does not branch on `values`.
    #[inline(always)]
    pub fn filter_directions<T: Copy>(
        &self,
        values: &[T],
        tile: Tile,
        predicate: impl Fn(T) -> bool,
    ) -> DirectionSet {
        let (index, stride) = (tile.to_index(), self.stride as usize);
        let window = &values[index - stride - 1..][..2 * stride + 3];
        let lines = [0, stride, 2 * stride].map(|start| &window[start..][..3]);
        let mut mask = 0;
        self.for_each_direction(|direction| {
            let (q, r) = DIRECTION_VECTORS[direction];
            mask |= u8::from(predicate(lines[(r + 1) as usize][(q + 1) as usize])) << direction;
        });
        DirectionSet(mask)
    }

    /// Returns the result of [`Layout::filter_directions`] for every in-bounds tile, by index.
    pub fn filter_all_directions<T: Copy>(
        &self,
        values: &[T],
        predicate: impl Fn(T) -> bool,
    ) -> Vec<DirectionSet> {
        let mut sets = vec![DirectionSet(0); values.len()];
        let start = self.stride as usize + 1;
        let offsets = &self.neighbor_offsets[..self.direction_count];
        for (direction, &offset) in offsets.iter().enumerate() {
            let neighbor_values = &values[start.wrapping_add_signed(offset as isize)..];
            for (set, &value) in sets[start..].iter_mut().zip(neighbor_values) {
                set.0 |= if predicate(value) { 1 << direction } else { 0 };
            }
        }
        sets
    }

    /// Returns the index ranges adjacent to `run`, a range within one line, in the previous line
    /// and in the next.
    #[inline]
    pub fn get_adjacent_ranges(&self, run: Range<usize>) -> [Range<usize>; 2] {
        let stride = self.stride as usize;
        let antidiagonal = usize::from(self.direction_count > 4);
        let diagonal = usize::from(self.direction_count > 6);
        [
            run.start - stride - diagonal..run.end - stride + antidiagonal,
            run.start + stride - antidiagonal..run.end + stride + diagonal,
        ]
    }

    #[inline]
    fn get_neighbor(&self, tile: Tile, direction: usize) -> Tile {
        Tile(tile.0.wrapping_add_signed(self.neighbor_offsets[direction]))
    }

    #[inline(always)]
    fn for_each_direction(&self, mut visit: impl FnMut(usize)) {
        (0..4).for_each(&mut visit);
        if self.direction_count > 4 {
            (4..6).for_each(&mut visit);
        }
        if self.direction_count > 6 {
            (6..8).for_each(&mut visit);
        }
    }
}
