//! Reads the terrain id of each tile of one `TileMapLayer`.

use godot::classes::{
    PackedScene, TileData, TileMapLayer, TileSet, TileSetAtlasSource, TileSetScenesCollectionSource,
};
use godot::prelude::*;
use rustc_hash::FxHashMap;
use spoils::Name;

use crate::convert::{to_cell, to_name};

/// The bits of an alternative tile id that flip or rotate the tile.
const TRANSFORM_BITS: i32 = TileSetAtlasSource::TRANSFORM_FLIP_H
    | TileSetAtlasSource::TRANSFORM_FLIP_V
    | TileSetAtlasSource::TRANSFORM_TRANSPOSE;

#[derive(Clone)]
pub enum TileTerrain {
    Named(Name),
    UnnamedAtlasTile,
    UnnamedSceneTile,
}

pub struct LayerReader<'a> {
    layer: &'a Gd<TileMapLayer>,
    tile_set: Gd<TileSet>,
    data_layer: &'a GString,
    /// `None` if `tile_set` has no custom data layer named `data_layer`.
    data_layer_index: Option<i32>,
    /// Keyed by the `TileData` of an atlas tile, or the `PackedScene` of a scene tile.
    terrain_cache: FxHashMap<InstanceId, TileTerrain>,
}

impl<'a> LayerReader<'a> {
    pub fn new(layer: &'a Gd<TileMapLayer>, data_layer: &'a GString) -> Result<Self, String> {
        let tile_set = layer.get_tile_set().ok_or("the layer has no TileSet")?;
        let data_layer_index =
            Some(tile_set.get_custom_data_layer_by_name(data_layer)).filter(|&index| index >= 0);
        let text_types = [
            VariantType::STRING,
            VariantType::STRING_NAME,
            VariantType::NIL,
        ];
        if data_layer_index
            .is_some_and(|index| !text_types.contains(&tile_set.get_custom_data_layer_type(index)))
        {
            return Err(describe_missing_data_layer(data_layer));
        }
        Ok(Self {
            layer,
            tile_set,
            data_layer,
            data_layer_index,
            terrain_cache: FxHashMap::default(),
        })
    }

    pub fn get_tile_set(&self) -> &Gd<TileSet> {
        &self.tile_set
    }

    pub fn has_data_layer(&self) -> bool {
        self.data_layer_index.is_some()
    }

    /// # Errors
    /// If the tile at `cell` is not in the `TileSet`.
    pub fn read_terrain(&mut self, cell: Vector2i) -> Result<TileTerrain, String> {
        if let Some(tile) = self.layer.get_cell_tile_data(cell) {
            let key = tile.instance_id_unchecked();
            if let Some(terrain) = self.terrain_cache.get(&key) {
                return Ok(terrain.clone());
            }
            let terrain = (self.read_custom_data(&tile))
                .or_else(|| self.read_custom_data(&self.find_base_tile(cell)?))
                .map_or(TileTerrain::UnnamedAtlasTile, TileTerrain::Named);
            self.terrain_cache.insert(key, terrain.clone());
            return Ok(terrain);
        }
        let scene = self
            .find_scene(cell)
            .ok_or_else(|| format!("the tile at {} is not in the TileSet", to_cell(cell)))?;
        let terrain = self
            .terrain_cache
            .entry(scene.instance_id_unchecked())
            .or_insert_with(|| {
                read_scene_terrain(&scene, self.data_layer)
                    .map_or(TileTerrain::UnnamedSceneTile, TileTerrain::Named)
            });
        Ok(terrain.clone())
    }

    /// Returns the error message for an atlas tile at `cell` that has no terrain id.
    pub fn describe_unnamed_tile(&self, cell: Vector2i) -> String {
        let (cell, data_layer) = (to_cell(cell), self.data_layer);
        if self.has_data_layer() {
            format!(
                "the tile at {cell} has no terrain id in the custom data layer \"{data_layer}\""
            )
        } else {
            describe_missing_data_layer(data_layer)
        }
    }

    fn read_custom_data(&self, tile: &Gd<TileData>) -> Option<Name> {
        parse_terrain_id(&tile.get_custom_data_by_layer_id(self.data_layer_index?))
    }

    /// Returns the atlas tile of which the tile at `cell` is an alternative, or that tile itself.
    fn find_base_tile(&self, cell: Vector2i) -> Option<Gd<TileData>> {
        let source = self
            .tile_set
            .get_source(self.layer.get_cell_source_id(cell))?;
        let atlas = source.try_cast::<TileSetAtlasSource>().ok()?;
        atlas.get_tile_data(self.layer.get_cell_atlas_coords(cell), 0)
    }

    fn find_scene(&self, cell: Vector2i) -> Option<Gd<PackedScene>> {
        let source_id = self.layer.get_cell_source_id(cell);
        let source = self
            .tile_set
            .has_source(source_id)
            .then(|| self.tile_set.get_source(source_id))??;
        let scenes = source.try_cast::<TileSetScenesCollectionSource>().ok()?;
        scenes.get_scene_tile_scene(self.layer.get_cell_alternative_tile(cell) & !TRANSFORM_BITS)
    }
}

/// Returns the property or, failing that, the metadata `name` of the root node of `scene`.
///
/// The scene is instantiated because its `SceneState` omits script defaults and inherited values.
fn read_scene_terrain(scene: &Gd<PackedScene>, name: &GString) -> Option<Name> {
    let (root, name) = (scene.instantiate()?, StringName::from(name));
    let metadata = root.has_meta(&name).then(|| root.get_meta(&name));
    let terrain = parse_terrain_id(&root.get(&name)).or_else(|| parse_terrain_id(&metadata?));
    root.free();
    terrain
}

/// Returns `None` unless `value` is non-empty text.
fn parse_terrain_id(value: &Variant) -> Option<Name> {
    let is_text = matches!(
        value.get_type(),
        VariantType::STRING | VariantType::STRING_NAME
    );
    is_text
        .then(|| to_name(&value.stringify()))
        .filter(|id| !id.is_empty())
}

fn describe_missing_data_layer(data_layer: &GString) -> String {
    format!("the TileSet has no custom data layer \"{data_layer}\" of type String")
}
