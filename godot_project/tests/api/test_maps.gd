extends "two_sides.gd"
## Maps from packed arrays and from a TileMapLayer, held against the engine's own geometry.

const RECT := Rect2i(-3, -4, 7, 8)
const HOLES := [Vector2i(0, 0), Vector2i(-2, -1), Vector2i(3, 3)]
const TERRAINS := ["plains", "hills", ""]
const ROWS := TileSet.TILE_OFFSET_AXIS_HORIZONTAL
const COLUMNS := TileSet.TILE_OFFSET_AXIS_VERTICAL
const CORNERS := [
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
]


func before_each() -> void:
	game = GdGame.new()


func test_hex_rows() -> void:
	_assert_grid(GdGame.GRID_HEX_ROWS, _layer(TileSet.TILE_SHAPE_HEXAGON, ROWS))
	_assert_grid(GdGame.GRID_HEX_ROWS, _layer(TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE, ROWS))


func test_hex_columns() -> void:
	_assert_grid(GdGame.GRID_HEX_COLUMNS, _layer(TileSet.TILE_SHAPE_HEXAGON, COLUMNS))
	_assert_grid(GdGame.GRID_HEX_COLUMNS, _layer(TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE, COLUMNS))


func test_squares() -> void:
	_assert_grid(GdGame.GRID_SQUARE_4, _layer(TileSet.TILE_SHAPE_SQUARE))
	_assert_grid(GdGame.GRID_SQUARE_8, _layer(TileSet.TILE_SHAPE_SQUARE))


func test_isometric_diamonds_are_squares() -> void:
	for axis in [ROWS, COLUMNS]:
		for layout in [TileSet.TILE_LAYOUT_DIAMOND_DOWN, TileSet.TILE_LAYOUT_DIAMOND_RIGHT]:
			_assert_grid(GdGame.GRID_SQUARE_4, _layer(TileSet.TILE_SHAPE_ISOMETRIC, axis, layout))


func test_a_layer_that_names_no_terrain_is_refused_by_cause() -> void:
	var layer := _layer(TileSet.TILE_SHAPE_SQUARE)
	assert_refused(game.set_map_from_tilemap(layer, "biome"), "bad_map", '"biome"')
	layer.set_cell(Vector2i(-1, 2), 0, Vector2i(TERRAINS.find(""), 0))
	assert_refused(game.set_map_from_tilemap(layer), "bad_map", "the tile at (-1, 2)")
	layer.get_cell_tile_data(Vector2i(-1, 2)).set_custom_data("terrain", "hils")
	assert_refused(game.set_map_from_tilemap(layer), "bad_map", 'did you mean "hills"')
	layer.clear()
	assert_refused(game.set_map_from_tilemap(layer), "bad_map", "no cell")
	layer.tile_set.set_custom_data_layer_type(0, TYPE_INT)
	assert_refused(game.set_map_from_tilemap(layer), "bad_map", "of type String")
	layer.tile_set = null
	assert_refused(game.set_map_from_tilemap(layer), "bad_map", "no TileSet")
	assert_false(game.has_map())


func test_what_is_not_a_living_layer_is_refused() -> void:
	var freed := TileMapLayer.new()
	freed.free()
	assert_refused(game.set_map_from_tilemap(freed, "terrain", false), "bad_value", "TileMapLayer")
	for other in [null, self, "Ground"]:
		assert_refused(game.set_map_from_tilemap(other), "bad_value", "TileMapLayer")


func test_bad_packed_arrays_are_refused_by_cause() -> void:
	var rect := Rect2i(0, 0, 2, 2)
	assert_refused(game.set_map(8, rect, ["plains"], zeros(4)), "bad_value", "GRID_")
	assert_refused(game.set_map(0, rect, ["plains"], zeros(4), 6), "bad_value", "TILE_LAYOUT_")
	assert_refused(game.set_map(3, rect, ["plains"], zeros(4), 1), "bad_map", "isometric grid")
	assert_refused(game.set_map(0, rect, ["plains"], zeros(3)), "bad_map", "needs 4 cells")
	assert_refused(game.set_map(0, rect, ["plains"], [0, 0, 0, 1]), "bad_map", "index 1")
	assert_refused(game.set_map(0, Rect2i(0, 0, -2, -2), [], zeros(4)), "bad_value", "width")
	assert_refused(game.set_map(0, Rect2i(0, 0, 1 << 30, 4), [], []), "bad_map", "1024")
	assert_refused(game.set_map(0, Rect2i(Vector2i.MAX, Vector2i.ONE), [], [0]), "bad_map")
	start()
	assert_refused(game.set_map(0, rect, ["plains"], zeros(4)), "map_too_late")


func test_with_no_map_every_question_has_an_empty_answer() -> void:
	var cell := Vector2i.ZERO
	assert_eq([game.has_map(), game.get_grid(), game.distance(cell, cell)], [false, -1, -1])
	assert_eq([game.get_map_rect(), game.get_cells(), game.neighbours(cell)], [Rect2i(), [], []])
	assert_eq([game.terrain_at(cell), game.unit_ids_at(cell), game.city_at(cell)], ["", [], 0])
	assert_eq(game.get_tile_layout(), -1)
	assert_refused(game.set_terrain(cell, "hills"), "no_map")


func _assert_grid(grid: int, layer: TileMapLayer) -> void:
	var indices := PackedByteArray()
	for y in range(RECT.position.y, RECT.end.y):
		for x in range(RECT.position.x, RECT.end.x):
			var hole := Vector2i(x, y) in HOLES
			indices.append(255 if hole else layer.get_cell_atlas_coords(Vector2i(x, y)).x)
	game = GdGame.new()
	assert_ok(game.set_map(grid, RECT, TERRAINS, indices))
	_assert_same_map(grid, layer)
	game = GdGame.new()
	assert_ok(game.set_map_from_tilemap(layer, "terrain", grid == GdGame.GRID_SQUARE_8))
	_assert_same_map(grid, layer)


func _assert_same_map(grid: int, layer: TileMapLayer) -> void:
	var cells := layer.get_used_cells()
	assert_eq([game.get_grid(), game.get_map_rect()], [grid, RECT])
	assert_eq(_sorted(game.get_cells()), _sorted(cells))
	for cell in cells:
		var around := layer.get_surrounding_cells(cell)
		if grid == GdGame.GRID_SQUARE_8:
			around.append_array(CORNERS.map(func(to): return layer.get_neighbor_cell(cell, to)))
		var expected := _sorted(around.filter(cells.has))
		assert_eq(_sorted(game.neighbours(cell)), expected, str(cell))
		assert_eq(_sorted(cells.filter(func(to): return game.distance(cell, to) == 1)), expected)
		assert_eq(game.terrain_at(cell), layer.get_cell_tile_data(cell).get_custom_data("terrain"))
	for hole in HOLES:
		assert_eq([game.terrain_at(hole), game.distance(cells[0], hole)], ["", -1])


func _layer(shape: int, axis := ROWS, layout := TileSet.TILE_LAYOUT_STACKED) -> TileMapLayer:
	var layer: TileMapLayer = autofree(TileMapLayer.new())
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_shape = shape as TileSet.TileShape
	layer.tile_set.tile_offset_axis = axis
	layer.tile_set.tile_layout = layout
	layer.tile_set.add_custom_data_layer()
	layer.tile_set.set_custom_data_layer_name(0, "terrain")
	layer.tile_set.set_custom_data_layer_type(0, TYPE_STRING)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(48, 16, false, Image.FORMAT_L8))
	layer.tile_set.add_source(atlas)
	for index in TERRAINS.size():
		atlas.create_tile(Vector2i(index, 0))
		atlas.get_tile_data(Vector2i(index, 0), 0).set_custom_data("terrain", TERRAINS[index])
	for y in range(RECT.position.y, RECT.end.y):
		for x in range(RECT.position.x, RECT.end.x):
			if Vector2i(x, y) not in HOLES:
				layer.set_cell(Vector2i(x, y), 0, Vector2i(int((x + 2 * y) % 3 == 0), 0))
	return layer


func _sorted(cells: Array) -> Array:
	var copy := cells.duplicate()
	copy.sort()
	return copy
