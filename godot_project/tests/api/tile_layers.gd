extends "two_sides.gd"
## The base of the TileMapLayer tests: builds layers whose atlas has one tile for each terrain id.

const TERRAIN_IDS := ["plains", "hills", "mountain", "water", ""]


func before_each() -> void:
	game = GdGame.new()


func create_layer(
	shape := TileSet.TILE_SHAPE_SQUARE,
	layout := TileSet.TILE_LAYOUT_STACKED,
	axis := TileSet.TILE_OFFSET_AXIS_HORIZONTAL
) -> TileMapLayer:
	var tile_set := TileSet.new()
	tile_set.tile_shape = shape
	tile_set.tile_layout = layout
	tile_set.tile_offset_axis = axis
	tile_set.add_custom_data_layer()
	tile_set.set_custom_data_layer_name(0, "terrain")
	tile_set.set_custom_data_layer_type(0, TYPE_STRING)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(80, 16, false, Image.FORMAT_L8))
	tile_set.add_source(atlas, 0)
	for index in TERRAIN_IDS.size():
		atlas.create_tile(Vector2i(index, 0))
		atlas.get_tile_data(Vector2i(index, 0), 0).set_custom_data("terrain", TERRAIN_IDS[index])
	var layer: TileMapLayer = autofree(TileMapLayer.new())
	layer.tile_set = tile_set
	return layer


func paint_cell(layer: TileMapLayer, cell: Vector2i, terrain_id: String) -> void:
	layer.set_cell(cell, 0, Vector2i(TERRAIN_IDS.find(terrain_id), 0))


func paint_rect(layer: TileMapLayer, rect: Rect2i, terrain_id: String) -> void:
	for y in range(rect.position.y, rect.end.y):
		for x in range(rect.position.x, rect.end.x):
			paint_cell(layer, Vector2i(x, y), terrain_id)


func sort_copy(items: Array) -> Array:
	var copy := items.duplicate()
	copy.sort()
	return copy
