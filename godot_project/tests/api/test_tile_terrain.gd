extends "tile_layers.gd"
## Which terrain a cell gets from stacked layers, alternative tiles and scene tiles.

var _ground: TileMapLayer


func before_each() -> void:
	super()
	_ground = create_layer()
	paint_rect(_ground, Rect2i(0, 0, 4, 1), "plains")


func test_topmost_tile_with_a_terrain_id_wins() -> void:
	var middle := create_layer()
	var top := create_layer()
	paint_cell(_ground, Vector2i(3, 0), "")
	paint_rect(middle, Rect2i(1, 0, 4, 1), "hills")
	paint_cell(top, Vector2i(1, 0), "water")
	paint_rect(top, Rect2i(2, 0, 4, 1), "")
	var layers: Array[TileMapLayer] = [_ground, middle, top]
	assert_eq(_read_row(layers), ["plains", "water", "hills", "hills", "hills"])
	assert_eq(_read_row([middle, top]), ["water", "hills", "hills", "hills"])


func test_decoration_layers_are_ignored() -> void:
	var decoration := create_layer(TileSet.TILE_SHAPE_HEXAGON)
	decoration.tile_set.remove_custom_data_layer(0)
	paint_rect(decoration, Rect2i(-1, 0, 6, 1), "water")
	_paint_scene(decoration, [Vector2i(0, 0), Vector2i(9, 0)], Node2D.new())
	assert_eq(
		_read_row([decoration, _ground, decoration]), ["plains", "plains", "plains", "plains"]
	)
	assert_eq(game.get_map_rect(), Rect2i(0, 0, 4, 1))


func test_invalid_layer_is_refused_by_index() -> void:
	var top := create_layer(TileSet.TILE_SHAPE_HEXAGON)
	paint_cell(top, Vector2i.ZERO, "hills")
	var result := game.set_map_from_tilemap([_ground, top])
	assert_refused(result, "bad_map", "layer[1]: the TileSet's tile_shape")
	top.tile_set.tile_shape = TileSet.TILE_SHAPE_SQUARE
	paint_cell(_ground, Vector2i(2, 0), "")
	result = game.set_map_from_tilemap([_ground, top])
	assert_refused(result, "bad_map", "layer[0]: the tile at (2, 0)")
	top.tile_set = null
	result = game.set_map_from_tilemap([_ground, top])
	assert_refused(result, "bad_map", "layer[1]: the layer has no TileSet")
	assert_refused(game.set_map_from_tilemap([]), "bad_value", "non-empty Array")
	assert_refused(game.set_map_from_tilemap([_ground, null]), "bad_value", "at index 1")
	var layers := [_ground, TileMapLayer.new()]
	layers[1].free()
	assert_refused(game.set_map_from_tilemap(layers), "bad_value", "at index 1")
	assert_false(game.has_map())


func test_tile_missing_from_the_tile_set_is_refused() -> void:
	_ground.set_cell(Vector2i(1, 0), 7, Vector2i.ZERO)
	var result := game.set_map_from_tilemap(_ground)
	expect_error("No TileSet atlas source with id 7")
	assert_refused(result, "bad_map", "the tile at (1, 0) is not in the TileSet")


func test_alternative_tile_falls_back_to_its_base_tile() -> void:
	var atlas: TileSetAtlasSource = _ground.tile_set.get_source(0)
	var hills := Vector2i(TERRAIN_IDS.find("hills"), 0)
	var unnamed_id := atlas.create_alternative_tile(hills)
	var named_id := atlas.create_alternative_tile(hills)
	atlas.get_tile_data(hills, named_id).set_custom_data("terrain", "water")
	_ground.set_cell(Vector2i(0, 0), 0, hills, unnamed_id | TileSetAtlasSource.TRANSFORM_FLIP_H)
	_ground.set_cell(Vector2i(1, 0), 0, hills, named_id)
	_ground.set_cell(Vector2i(2, 0), 0, hills, named_id | TileSetAtlasSource.TRANSFORM_TRANSPOSE)
	assert_eq(_read_row(_ground), ["hills", "water", "water", "plains"])


func test_scene_tile_names_its_terrain_in_a_property_or_metadata() -> void:
	var with_metadata := Node2D.new()
	with_metadata.set_meta("terrain", &"water")
	_paint_scene(_ground, [Vector2i(0, 0)], with_metadata, TileSetAtlasSource.TRANSFORM_FLIP_V)
	_paint_scene(_ground, [Vector2i(1, 0)], _create_scripted_node('var terrain := "hills"'))
	_paint_scene(_ground, [Vector2i(3, 0)], _create_scripted_node('var terrain := ^"../Ground"'))
	assert_eq(_read_row(_ground), ["water", "hills", "plains", "plains"])


func test_unnamed_scene_tile_takes_the_most_common_neighbouring_terrain() -> void:
	paint_rect(_ground, Rect2i(0, -1, 3, 3), "water")
	paint_cell(_ground, Vector2i(0, 0), "hills")
	_paint_scene(_ground, [Vector2i(1, 0)], Node2D.new())
	assert_eq(_read_row(_ground), ["hills", "water", "water", "plains"])


func test_scene_tile_cluster_is_filled_from_its_edge() -> void:
	paint_cell(_ground, Vector2i(4, 0), "hills")
	_paint_scene(_ground, [Vector2i(1, 0), Vector2i(2, 0), Vector2i(3, 0)], Node2D.new())
	assert_eq(_read_row(_ground), ["plains", "plains", "hills", "hills", "hills"])
	var top := create_layer()
	paint_cell(top, Vector2i(1, 0), "water")
	assert_eq(_read_row([_ground, top]), ["plains", "water", "water", "hills", "hills"])


func test_isolated_unnamed_scene_tile_is_refused() -> void:
	_paint_scene(_ground, [Vector2i(8, 8)], Node2D.new())
	assert_refused(game.set_map_from_tilemap(_ground), "bad_map", "the scene tile at (8, 8)")


## Sets the map from [param layers], and returns the terrain ids of its cells with y = 0.
func _read_row(layers: Variant) -> Array:
	assert_ok(game.set_map_from_tilemap(layers))
	return game.get_cells().filter(func(cell): return cell.y == 0).map(game.terrain_at)


## Packs and frees [param root], and paints [param cells] with its scene.
func _paint_scene(layer: TileMapLayer, cells: Array, root: Node, transform_bits := 0) -> void:
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	var source := TileSetScenesCollectionSource.new()
	var source_id := layer.tile_set.add_source(source)
	var tile_id := source.create_scene_tile(scene)
	for cell in cells:
		layer.set_cell(cell, source_id, Vector2i.ZERO, tile_id | transform_bits)


func _create_scripted_node(declaration: String) -> Node:
	var script := GDScript.new()
	script.source_code = "extends Node2D\n@export %s\n" % declaration
	script.reload()
	return script.new()
