//! Sparse, compressed storage for a distance field: square blocks, usually of one byte per tile.

use rustc_hash::FxHashMap;

use super::UNVISITED;
use super::dijkstra::DijkstraSearch;
use crate::map::topology::{Axial, Layout, Tile};

const BLOCK_SIDE: usize = 16;
/// The delta of a tile that has no distance.
const NO_DELTA: u8 = u8::MAX;

type BlockArray<T> = [[T; BLOCK_SIDE]; BLOCK_SIDE];

#[derive(Default)]
pub(super) struct DistanceBlocks {
    /// Keyed by the corner with the minimum coordinates.
    blocks: FxHashMap<Axial, Block>,
    /// The total size of the blocks' arrays.
    array_bytes: usize,
}

struct Block {
    /// The settled distance of the search when this block was copied from it.
    settled_distance: u32,
    distances: EncodedDistances,
}

enum EncodedDistances {
    /// Offsets from the block's minimum distance.
    Delta {
        min: u32,
        deltas: Box<BlockArray<u8>>,
    },
    /// For distances whose range exceeds a byte, as on the two sides of a long wall.
    Raw(Box<BlockArray<u32>>),
}

impl DistanceBlocks {
    /// Returns the distance of `tile`, or `None` if it is not stored.
    #[inline]
    pub fn get_distance(&self, layout: &Layout, tile: Tile) -> Option<u32> {
        let axial = layout.get_axial(tile);
        let corner = get_block_corner(axial);
        let Axial { q, r } = axial - corner;
        let (q, r) = (q as usize, r as usize);
        match &self.blocks.get(&corner)?.distances {
            EncodedDistances::Delta { min, deltas } => {
                (deltas[r][q] != NO_DELTA).then(|| min + u32::from(deltas[r][q]))
            }
            EncodedDistances::Raw(distances) => {
                Some(distances[r][q]).filter(|&distance| distance != UNVISITED)
            }
        }
    }

    /// Stores the distances that `search` has settled within `radius` steps of `center`.
    pub fn store_region(
        &mut self,
        layout: &Layout,
        search: &DijkstraSearch,
        center: Tile,
        radius: u32,
    ) {
        let [min, max] = layout.get_disc_bounds(center, radius).map(get_block_corner);
        for r in (min.r..=max.r).step_by(BLOCK_SIDE) {
            for q in (min.q..=max.q).step_by(BLOCK_SIDE) {
                self.store_block(layout, search, Axial { q, r });
            }
        }
    }

    pub fn get_heap_bytes(&self) -> usize {
        self.array_bytes + self.blocks.capacity() * size_of::<(Axial, Block)>()
    }

    fn store_block(&mut self, layout: &Layout, search: &DijkstraSearch, corner: Axial) {
        let settled_distance = search.get_settled_distance();
        let is_current = |block: &Block| block.settled_distance >= settled_distance;
        if self.blocks.get(&corner).is_some_and(is_current) {
            return;
        }
        let distances = layout.copy_block(search.get_distances(), corner, UNVISITED);
        let Some(distances) = EncodedDistances::from_array(distances) else {
            return;
        };
        self.array_bytes += distances.get_heap_bytes();
        let block = Block {
            settled_distance,
            distances,
        };
        if let Some(replaced) = self.blocks.insert(corner, block) {
            self.array_bytes -= replaced.distances.get_heap_bytes();
        }
    }
}

impl EncodedDistances {
    /// Returns `None` if every entry of `distances` is [`UNVISITED`].
    fn from_array(distances: BlockArray<u32>) -> Option<Self> {
        let values = distances.as_flattened().iter();
        let min = values.clone().fold(UNVISITED, |min, &value| min.min(value));
        if min == UNVISITED {
            return None;
        }
        let fits_delta = |value| (value == UNVISITED) | (value - min < u32::from(NO_DELTA));
        if !values.fold(true, |all_fit, &value| all_fit & fits_delta(value)) {
            return Some(Self::Raw(Box::new(distances)));
        }
        let mut deltas = Box::new([[NO_DELTA; BLOCK_SIDE]; BLOCK_SIDE]);
        for (delta, value) in (deltas.as_flattened_mut().iter_mut()).zip(distances.as_flattened()) {
            *delta = (value - min).min(NO_DELTA.into()) as u8;
        }
        Some(Self::Delta { min, deltas })
    }

    fn get_heap_bytes(&self) -> usize {
        match self {
            Self::Delta { .. } => size_of::<BlockArray<u8>>(),
            Self::Raw(_) => size_of::<BlockArray<u32>>(),
        }
    }
}

#[inline]
fn get_block_corner(Axial { q, r }: Axial) -> Axial {
    let round_down = |coordinate: i32| coordinate & -(BLOCK_SIDE as i32);
    Axial {
        q: round_down(q),
        r: round_down(r),
    }
}
