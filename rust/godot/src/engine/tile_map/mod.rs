//! Reads a stack of `TileMapLayer`s as a map.

mod geometry;
mod inference;
mod layer_reader;

use godot::classes::TileMapLayer;
use godot::prelude::*;
use rustc_hash::FxHashSet;
use spoils::map::{MapError, MapSpec};

use self::geometry::read_geometry;
use self::inference::infer_terrain;
use self::layer_reader::{LayerReader, TileTerrain};
use crate::convert::to_cell;

/// Reads `layers`, which are ordered bottom to top. The topmost tile with a terrain id wins.
///
/// The ground layer is the lowest whose `TileSet` has `data_layer`. Each of its tiles must end up
/// with a terrain. In the other layers, a tile with no terrain id is ignored.
pub fn read_map(
    layers: &[Gd<TileMapLayer>],
    data_layer: &GString,
    diagonals: bool,
) -> Result<MapSpec, MapError> {
    let add_layer_index = |index: usize, problem: String| MapError::Unreadable {
        problem: match layers.len() {
            1 => problem,
            _ => format!("layer[{index}]: {problem}"),
        },
    };
    let mut readers = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        let reader = LayerReader::new(layer, data_layer);
        readers.push(reader.map_err(|problem| add_layer_index(index, problem))?);
    }
    let ground_index = readers
        .iter()
        .position(LayerReader::has_data_layer)
        .unwrap_or(0);
    let ground = readers.get(ground_index).ok_or(MapError::Empty)?;
    let (grid, layout) = read_geometry(ground.get_tile_set(), diagonals)
        .map_err(|problem| add_layer_index(ground_index, problem))?;

    let (mut cells, mut unnamed_cells, mut scene_cells) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (layer, reader)) in layers.iter().zip(&mut readers).enumerate() {
        let previous_count = cells.len();
        for cell in layer.get_used_cells().iter_shared() {
            match reader
                .read_terrain(cell)
                .map_err(|problem| add_layer_index(index, problem))?
            {
                TileTerrain::Named(terrain) => cells.push((to_cell(cell), terrain)),
                _ if index != ground_index => {}
                TileTerrain::UnnamedAtlasTile => unnamed_cells.push(cell),
                TileTerrain::UnnamedSceneTile => scene_cells.push(cell),
            }
        }
        if cells.len() > previous_count
            && read_geometry(reader.get_tile_set(), diagonals) != Ok((grid, layout))
        {
            return Err(add_layer_index(
                index,
                format!(
                    "the TileSet's tile_shape, tile_layout and tile_offset_axis must match those of layer[{ground_index}]"
                ),
            ));
        }
    }

    if !unnamed_cells.is_empty() {
        let named_cells = FxHashSet::from_iter(cells.iter().map(|&(cell, _)| cell));
        if let Some(&cell) = unnamed_cells
            .iter()
            .find(|&&cell| !named_cells.contains(&to_cell(cell)))
        {
            return Err(add_layer_index(
                ground_index,
                readers[ground_index].describe_unnamed_tile(cell),
            ));
        }
    }
    let inferred_cells = infer_terrain(&layers[ground_index], &cells, &scene_cells).map_err(|cell| {
let problem = format!("the scene tile at {} has no terrain id and no neighbour to take one from: give its root node the String property or metadata \"{data_layer}\"", to_cell(cell));
add_layer_index(ground_index, problem) })?;
    Ok(MapSpec::from_cells(grid, cells.into_iter().chain(inferred_cells))?.with_layout(layout))
}
