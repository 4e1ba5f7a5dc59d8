//! Axial coordinates and step directions.

use std::num::NonZeroU8;
use std::ops::{BitAnd, Sub};

/// Axial coordinates: `r` is the line, and `q` the position along it. `q` is skewed where needed,
/// so that a step in a given direction is the same vector everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::map) struct Axial {
    pub q: i32,
    pub r: i32,
}

impl Sub for Axial {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            q: self.q - other.q,
            r: self.r - other.r,
        }
    }
}

/// The `(q, r)` of one step in each direction. A grid with `n` directions uses the first `n`.
pub(super) const DIRECTION_VECTORS: [(i32, i32); 8] = [
    (1, 0),
    (0, 1),
    (-1, 0),
    (0, -1),
    (-1, 1),
    (1, -1),
    (1, 1),
    (-1, -1),
];

/// A bit set of indices into [`DIRECTION_VECTORS`]. Iterates in ascending order.
#[derive(Clone, Copy)]
pub(in crate::map) struct DirectionSet(pub(super) u8);

impl BitAnd for DirectionSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Iterator for DirectionSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let direction = NonZeroU8::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(direction as usize)
    }
}
