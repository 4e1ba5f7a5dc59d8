//! Infers the terrain of scene tiles that name none from the cells around them.

use std::cmp::Reverse;

use godot::classes::TileMapLayer;
use godot::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use spoils::{Cell, Name};

use crate::convert::to_cell;

/// Gives each of `scene_cells` that is not in `named_cells` the most common terrain of its
/// neighbors; the alphabetically first id wins a tie. A cluster is filled from its edge inwards, one
/// ring at a time, so the order of the cells has no effect.
///
/// # Errors
/// With the first of `scene_cells` that is not connected to any of `named_cells`.
pub fn infer_terrain(
    layer: &Gd<TileMapLayer>,
    named_cells: &[(Cell, Name)],
    scene_cells: &[Vector2i],
) -> Result<Vec<(Cell, Name)>, Vector2i> {
    if scene_cells.is_empty() {
        return Ok(Vec::new());
    }
    let mut terrain_by_cell =
        FxHashMap::from_iter(named_cells.iter().map(|(cell, terrain)| (*cell, terrain)));
    let mut pending_cells = FxHashSet::from_iter(scene_cells.iter().copied());
    pending_cells.retain(|&cell| !terrain_by_cell.contains_key(&to_cell(cell)));
    let mut inferred_cells = Vec::new();
    let mut frontier = pending_cells.clone();
    while !frontier.is_empty() {
        let (mut ring, mut next_frontier) = (Vec::new(), FxHashSet::default());
        for cell in frontier {
            let neighbors = Vec::from_iter(layer.get_surrounding_cells(cell).iter_shared());
            let get_terrain = |&neighbor| terrain_by_cell.get(&to_cell(neighbor)).copied();
            if let Some(terrain) =
                find_most_common(neighbors.iter().filter_map(get_terrain).collect())
            {
                pending_cells.remove(&cell);
                ring.push((to_cell(cell), terrain));
                next_frontier.extend(neighbors);
            }
        }
        terrain_by_cell.extend(ring.iter().copied());
        inferred_cells.extend(
            ring.into_iter()
                .map(|(cell, terrain)| (cell, terrain.clone())),
        );
        next_frontier.retain(|cell| pending_cells.contains(cell));
        frontier = next_frontier;
    }
    let isolated_cell = scene_cells.iter().find(|cell| pending_cells.contains(cell));
    isolated_cell.map_or(Ok(inferred_cells), |&cell| Err(cell))
}

fn find_most_common(mut terrain_ids: Vec<&Name>) -> Option<&Name> {
    terrain_ids.sort_unstable();
    let longest_run = terrain_ids
        .chunk_by(PartialEq::eq)
        .min_by_key(|run| Reverse(run.len()))?;
    Some(longest_run[0])
}
