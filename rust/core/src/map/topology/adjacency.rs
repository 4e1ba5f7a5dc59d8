//! The adjacency types and their distance metrics, independent of how cells are numbered.

use super::Axial;

/// Which steps in axial coordinates lead to a neighbor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::map) enum Adjacency {
    Hex,
    Square8,
    Square4,
}

impl Adjacency {
    /// Returns the length of `offset` in steps: the hex, Chebyshev or Manhattan distance.
    #[inline]
    pub fn count_steps(self, offset: Axial) -> u32 {
        let Axial { q, r } = offset;
        let (abs_q, abs_r) = (q.unsigned_abs(), r.unsigned_abs());
        match self {
            Self::Hex => abs_q.max(abs_r).max((q + r).unsigned_abs()),
            Self::Square8 => abs_q.max(abs_r),
            Self::Square4 => abs_q + abs_r,
        }
    }

    pub fn get_direction_count(self) -> usize {
        match self {
            Self::Hex => 6,
            Self::Square8 => 8,
            Self::Square4 => 4,
        }
    }
}
