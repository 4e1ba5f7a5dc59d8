//! Terrain, grid topology and shortest-path searches. This module has no knowledge of units.
//!
//! A step costs the move cost of the tile that it enters, diagonal or not. The clones of a map
//! share its search caches, and no result depends on the state of a cache.

mod components;
mod cost_grid;
mod error;
mod fingerprint;
mod packed;
mod search;
mod spatial_index;
mod spec;
mod terrain_map;
mod topology;

pub use error::MapError;
pub use search::{DistanceField, ReachableTiles};
pub(crate) use search::{Obstacles, Route, StepRule, TurnPath};
pub(crate) use spatial_index::SpatialIndex;
pub use spec::MapSpec;
pub use terrain_map::Map;
pub use topology::{Grid, Tile, TileLayout};

/// The maximum width and height of a map, in cells.
const MAX_SIDE: u32 = 1024;

/// The maximum absolute value of a cell's `x` or `y`.
const MAX_COORDINATE: u32 = 1_000_000;
