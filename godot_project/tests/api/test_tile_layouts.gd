extends "tile_layers.gd"
## Every tile shape, layout and offset axis, checked against the engine's own neighbours.

## Origins of each parity, and both aspect ratios.
const RECTS := [
	Rect2i(-3, -4, 6, 5), Rect2i(-2, -3, 2, 9), Rect2i(1, -1, 9, 2), Rect2i(-1000, 998, 4, 4)
]
const BATTLE_RECT := Rect2i(-5, -3, 9, 8)
const SQUARE_CORNERS := [
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
]
const ISOMETRIC_CORNERS := [
	TileSet.CELL_NEIGHBOR_TOP_CORNER,
	TileSet.CELL_NEIGHBOR_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_CORNER,
]

var _layer: TileMapLayer
var _has_diagonals: bool
var _label: String


func test_neighbours_and_distances_match_the_engine() -> void:
	_run_on_each_configuration(_check_geometry)


func test_paths_and_ranges_match_breadth_first_search() -> void:
	_run_on_each_configuration(_check_searches)


func test_ai_game_round_trips_through_save_and_replay() -> void:
	_run_on_each_configuration(_check_save_and_replay)


func test_set_map_and_scenario_reproduce_the_map() -> void:
	_run_on_each_configuration(_check_other_map_sources)


func _run_on_each_configuration(check: Callable) -> void:
	for index in 48:
		var configuration := [index % 4, (index >> 2) % 6, int(index >= 24)]
		_layer = create_layer.callv(configuration)
		for has_diagonals in [false, true] if index % 4 < 2 else [false]:
			_has_diagonals = has_diagonals
			_label = "shape, layout and axis %s, diagonals %s" % [configuration, has_diagonals]
			check.call()


func _check_geometry() -> void:
	for rect in RECTS:
		_layer.clear()
		paint_rect(_layer, rect, "plains")
		_layer.erase_cell(rect.get_center())
		paint_cell(_layer, rect.position + Vector2i.DOWN, "hills")
		_load_layer()
		var cells := _layer.get_used_cells()
		assert_eq(game.get_map_rect(), rect, _label)
		assert_eq(sort_copy(game.get_cells()), sort_copy(cells), _label)
		for cell in cells:
			var expected := _get_engine_neighbors(cell).filter(cells.has)
			assert_eq(sort_copy(game.neighbours(cell)), sort_copy(expected), _label)
			assert_eq(game.terrain_at(cell), _get_engine_terrain(cell), _label)
		# `distance` ignores holes and edges, so the search may leave the map.
		var area: Rect2i = rect.grow(9)
		for start in [cells[0], cells[3], cells[-1]]:
			var distances := _search_breadth_first(start, area.has_point)
			var actual := cells.map(func(cell): return game.distance(start, cell))
			assert_eq(actual, cells.map(func(cell): return distances[cell]), _label)


func _check_searches() -> void:
	var cells := _load_battlefield()
	var start := BATTLE_RECT.get_center()
	var archer := game.spawn_unit("archer", game.add_player("Ironhold").id, start)
	var distances := _search_breadth_first(start, cells.has)
	var reachable := distances.keys().filter(func(cell): return distances[cell] in [1, 2])
	assert_eq(archer.moves_left, 2)
	assert_eq(sort_copy(game.reachable_cells(archer.id)), sort_copy(reachable), _label)
	assert_gt(distances.size(), 20, _label)
	cells.erase(start)
	for goal in cells:
		var path := game.find_path(archer.id, goal)
		assert_eq(path.size(), distances.get(goal, -1) + 1, _label)
		for index in range(1, path.size()):
			assert_has(_get_engine_neighbors(path[index - 1]), path[index], _label)
			assert_has(cells, path[index], _label)

	var ranges := _search_breadth_first(start, BATTLE_RECT.grow(2).has_point)
	var enemy_id := game.add_player("Goldvein").id
	var expected_ids := []
	for cell in cells:
		var enemy := game.spawn_unit("warrior", enemy_id, cell)
		if ranges[cell] <= 2:
			expected_ids.append(enemy.id)
	assert_eq(sort_copy(game.attackable_targets(archer.id)), expected_ids, _label)


func _check_save_and_replay() -> void:
	var cells := _load_battlefield()
	cells = _search_breadth_first(BATTLE_RECT.get_center(), cells.has).keys()
	cells.sort()
	game.set_seed(7)
	game.start_recording()
	assert_ok(game.set_map_from_tilemap(_layer, "terrain", _has_diagonals))
	for side in 2:
		var player := game.add_player("Player %d" % side, "raider")
		# Equal forces can end in a standoff.
		for index in 1 if side else 4:
			game.spawn_unit("warrior", player.id, cells[-1 - index if side else index])
	var fights := record(game.combat_resolved)
	var loaded := GdGame.new()
	assert_ok(loaded.load_text(game.save_text()))
	for cell in cells:
		assert_eq(loaded.neighbours(cell), game.neighbours(cell), _label)
	while game.turn <= 12 and game.step_ai().ok:
		assert_ok(loaded.step_ai())
	assert_gt(fights.size(), 0, _label)
	assert_eq(loaded.state_hash(), game.state_hash(), _label)

	var replay: Dictionary = JSON.parse_string(game.replay_text())
	var start := replay.merged({format = "spoils_save", steps = []}, true)
	assert_ok(loaded.load_text(JSON.stringify(start)))
	for step in replay.steps:
		assert_ok(loaded.submit(step.command))
		assert_eq(loaded.state_hash(), step.hash, _label)
	assert_eq(loaded.state_hash(), game.state_hash(), _label)


func _check_other_map_sources() -> void:
	var cells := _load_battlefield()
	var indices := PackedByteArray()
	for y in range(BATTLE_RECT.position.y, BATTLE_RECT.end.y):
		for x in range(BATTLE_RECT.position.x, BATTLE_RECT.end.x):
			indices.append(_layer.get_cell_atlas_coords(Vector2i(x, y)).x)
	var copy := GdGame.new()
	copy.set_seed(7)
	game.set_seed(7)
	var layout := game.get_tile_layout()
	assert_ok(copy.set_map(game.get_grid(), game.get_map_rect(), TERRAIN_IDS, indices, layout))
	assert_eq(copy.state_hash(), game.state_hash(), _label)

	var player_id := game.add_player("Ironhold").id
	var observation := game.chronicle.observation_for(player_id, {map = true})
	var map: Dictionary = JSON.parse_string(observation).map
	var file := FileAccess.open("user://tile_layout.json", FileAccess.WRITE)
	file.store_string(JSON.stringify({map = map, players = [{name = "A"}, {name = "B"}]}))
	file.close()
	copy = GdGame.new()
	assert_ok(copy.load_scenario("user://tile_layout.json"))
	assert_eq(cells.map(copy.neighbours), cells.map(game.neighbours), _label)


## Loads plains with scattered mountains into a new game, and returns the passable cells.
func _load_battlefield() -> Array:
	paint_rect(_layer, BATTLE_RECT, "plains")
	for index in 12:
		var offset := Vector2i(index * 4 % 9, (index * 3 + 1) % 8)
		paint_cell(_layer, BATTLE_RECT.position + offset, "mountain")
	paint_cell(_layer, BATTLE_RECT.get_center(), "plains")
	_load_layer()
	return _layer.get_used_cells_by_id(0, Vector2i.ZERO)


func _load_layer() -> void:
	game = GdGame.new()
	assert_ok(game.set_map_from_tilemap(_layer, "terrain", _has_diagonals))


func _get_engine_terrain(cell: Vector2i) -> String:
	return _layer.get_cell_tile_data(cell).get_custom_data("terrain")


func _get_engine_neighbors(cell: Vector2i) -> Array[Vector2i]:
	var neighbors := _layer.get_surrounding_cells(cell)
	if _has_diagonals:
		var is_square := _layer.tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
		for corner in SQUARE_CORNERS if is_square else ISOMETRIC_CORNERS:
			neighbors.append(_layer.get_neighbor_cell(cell, corner))
	return neighbors


## Returns the number of steps from [param start] to each cell that it is connected to.
func _search_breadth_first(start: Vector2i, is_passable: Callable) -> Dictionary:
	var distances := {start: 0}
	var queue := [start]
	while queue:
		var cell: Vector2i = queue.pop_front()
		for neighbor in _get_engine_neighbors(cell):
			if neighbor not in distances and is_passable.call(neighbor):
				distances[neighbor] = distances[cell] + 1
				queue.append(neighbor)
	return distances
