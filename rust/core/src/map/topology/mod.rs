//! Grid topology: adjacency, distance, and the mapping between cells and array indices.

mod adjacency;
mod axial;
mod grid;
mod layout;
mod neighbors;
mod projection;
mod regions;

use adjacency::Adjacency;
pub(super) use axial::{Axial, DirectionSet};
pub use grid::{Grid, TileLayout};
pub(super) use layout::Layout;
pub use layout::Tile;
