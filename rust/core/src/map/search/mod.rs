//! Shortest-path searches.
//!
//! | Query | Algorithm |
//! |---|---|
//! | One path (`path`) | A* with grid-distance and ALT heuristics (`astar`, `heuristic`, `landmarks`) |
//! | Movement range (`reachable`) | Dijkstra's algorithm with a cost limit |
//! | A path over several turns (`unit_paths`) | A* over tiles and moves left (`turn_search`), under the `step_rule` |
//! | Cost to a shared goal (`distance_field`) | Resumable Dijkstra (`dijkstra`), cached (`distance_blocks`, `field_cache`) |
//!
//! All of them use a bucket queue. Among paths of equal cost, `tie_break` selects one.

mod astar;
mod bucket_queue;
mod dijkstra;
mod distance_blocks;
mod distance_field;
mod enclosure;
mod field_cache;
mod heuristic;
mod landmarks;
mod path;
mod reachable;
mod scratch;
mod step_rule;
mod tie_break;
mod turn_search;
mod unit_paths;

pub use distance_field::DistanceField;
pub(super) use field_cache::FieldCache;
pub(super) use landmarks::LandmarkCache;
pub use reachable::ReachableTiles;
pub(crate) use step_rule::{Obstacles, StepRule};
pub(crate) use turn_search::TurnPath;

use super::Tile;

/// The tiles of one move, both endpoints included.
pub(crate) type Route = smallvec::SmallVec<Tile, 8>;

/// The cost of a tile that a search has not visited.
const UNVISITED: u32 = u32::MAX;
