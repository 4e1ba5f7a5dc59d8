//! Discs, rings and square blocks of tiles, clipped to the map's bounds.

use std::ops::RangeInclusive;

use super::{Adjacency, Axial, Layout, Tile};

/// The intersection of a disc with one line.
struct DiscSpan {
    r: i32,
    /// Not clipped to the map's bounds.
    q_range: RangeInclusive<i32>,
    /// Whether `r` is the disc's first or last line.
    is_outermost: bool,
}

impl Layout {
    /// Iterates in ascending order over the tiles within `radius` steps of `center`, inclusive.
    #[inline]
    pub fn iter_disc(&self, center: Tile, radius: u32) -> impl Iterator<Item = Tile> + '_ {
        self.iter_disc_spans(center, radius).flat_map(move |span| {
            let line = self.get_line_range(span.r);
            let min_q = *span.q_range.start().max(line.start());
            let max_q = *span.q_range.end().min(line.end());
            (min_q..max_q + 1).map(move |q| self.get_axial_tile(q, span.r))
        })
    }

    /// Iterates in ascending order over the tiles exactly `radius` steps from `center`.
    pub fn iter_ring(&self, center: Tile, radius: u32) -> impl Iterator<Item = Tile> + '_ {
        self.iter_disc_spans(center, radius).flat_map(move |span| {
            let step = if span.is_outermost {
                1
            } else {
                span.q_range.end() - span.q_range.start()
            };
            let line = self.get_line_range(span.r);
            (span.q_range.step_by(step as usize))
                .filter(move |q| line.contains(q))
                .map(move |q| self.get_axial_tile(q, span.r))
        })
    }

    /// Returns the minimum and maximum corners of a box that contains the disc. It may not be tight.
    pub fn get_disc_bounds(&self, center: Tile, radius: u32) -> [Axial; 2] {
        let center = self.get_axial(center);
        let radius = radius.min(self.get_distance_bound()) as i32;
        let min_r = self.first_line.max(center.r - radius);
        let max_r = self.last_line.min(center.r + radius);
        let [first, last] = [min_r, max_r].map(|r| self.get_line_range(r));
        let min_q = (center.q - radius).max(*first.start().min(last.start()));
        let max_q = (center.q + radius).min(*first.end().max(last.end()));
        [Axial { q: min_q, r: min_r }, Axial { q: max_q, r: max_r }]
    }

    /// Returns a lower bound on the tiles within `radius` steps of `center`, border included.
    #[inline]
    pub fn get_disc_lower_bound(&self, center: Tile, radius: u32) -> Tile {
        Tile((center.0).saturating_sub(radius.saturating_mul(self.stride as u32 + 1)))
    }

    /// Copies the `SIDE` x `SIDE` block of `values` whose minimum coordinates are `corner`.
    /// Out-of-bounds entries are set to `padding`.
    #[inline]
    pub fn copy_block<T: Copy, const SIDE: usize>(
        &self,
        values: &[T],
        corner: Axial,
        padding: T,
    ) -> [[T; SIDE]; SIDE] {
        let mut block = [[padding; SIDE]; SIDE];
        for (r, row) in (corner.r..).zip(&mut block) {
            let line = self.get_line_range(r);
            let min_q = corner.q.max(*line.start());
            let length = (corner.q + SIDE as i32).min(line.end() + 1) - min_q;
            if length > 0 && (self.first_line..=self.last_line).contains(&r) {
                let values = &values[self.get_axial_tile(min_q, r).to_index()..][..length as usize];
                row[(min_q - corner.q) as usize..][..values.len()].copy_from_slice(values);
            }
        }
        block
    }

    #[inline]
    fn iter_disc_spans(&self, center: Tile, radius: u32) -> impl Iterator<Item = DiscSpan> + '_ {
        let center = self.get_axial(center);
        let radius = radius.min(self.get_distance_bound()) as i32;
        let min_r = self.first_line.max(center.r - radius);
        let max_r = self.last_line.min(center.r + radius);
        (min_r..max_r + 1).map(move |r| {
            let dr = r - center.r;
            let (left, right) = match self.adjacency {
                Adjacency::Hex => (radius + dr.min(0), radius - dr.max(0)),
                Adjacency::Square8 => (radius, radius),
                Adjacency::Square4 => (radius - dr.abs(), radius - dr.abs()),
            };
            DiscSpan {
                r,
                q_range: center.q - left..=center.q + right,
                is_outermost: dr.abs() == radius,
            }
        })
    }
}
