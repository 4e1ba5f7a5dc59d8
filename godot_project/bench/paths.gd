extends "res://bench/topic.gd"
## `find_path` against Godot's own A*, on the same map and between the same cells.

var _units: Array[int] = []
var _starts: Array[Vector2i] = []
var _goals: Array[Vector2i] = []
## What entering each cell costs, row by row; 0 where it is impassable.
var _costs: PackedInt32Array
var _rect: Rect2i
## What the last walk found.
var _paths := []


func measure() -> Dictionary:
	restart()
	_costs = job.cell_costs
	_rect = game.get_map_rect()
	for trip: Array in job.trips:
		_units.append(int(trip[0]))
		_starts.append(game.get_unit(_units[-1]).cell)
		_goals.append(Vector2i(trip[1][0], trip[1][1]))
	_paths.resize(_units.size())
	var on_hexes := game.get_grid() == GdGame.GRID_HEX_ROWS
	var peer := _walk_graph.bind(_graph()) if on_hexes else _walk_grid.bind(_grid())

	var answer := {fresh = INF, warm = INF, peer = INF}
	for attempt: int in job.tries:
		restart()
		answer.fresh = minf(answer.fresh, _time_each(_walk))
		_walk()
		answer.warm = minf(answer.warm, _time_each(_walk))
	answer.costs = _paths.map(_cost)
	# A pass of Godot's on a large map takes seconds, which evens out the noise by itself.
	for attempt: int in 1 if _rect.get_area() > 100_000 else job.tries:
		answer.peer = minf(answer.peer, _time_each(peer))
	answer.peer_costs = _paths.map(_cost)
	return answer


func _time_each(walk: Callable) -> float:
	_paths.fill(null)
	return time(walk) / _units.size()


func _walk() -> void:
	for trip in _units.size():
		_paths[trip] = game.find_path(_units[trip], _goals[trip])


func _walk_grid(grid: AStarGrid2D) -> void:
	for trip in _units.size():
		_paths[trip] = grid.get_id_path(_starts[trip], _goals[trip])


func _walk_graph(graph: AStar2D) -> void:
	for trip in _units.size():
		_paths[trip] = graph.get_id_path(_index(_starts[trip]), _index(_goals[trip]))


## A diagonal step costs the same as a straight one, as it does in Spoils.
func _grid() -> AStarGrid2D:
	var grid := AStarGrid2D.new()
	grid.region = _rect
	grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_CHEBYSHEV
	if game.get_grid() == GdGame.GRID_SQUARE_4:
		grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
		grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	grid.default_estimate_heuristic = grid.default_compute_heuristic
	grid.update()
	for cell in game.get_cells():
		grid.set_point_solid(cell, _costs[_index(cell)] == 0)
		grid.set_point_weight_scale(cell, _costs[_index(cell)])
	return grid


## The centres of hexes that touch are 1 apart.
func _graph() -> AStar2D:
	var graph := AStar2D.new()
	for cell in game.get_cells():
		var id := _index(cell)
		if _costs[id] > 0:
			graph.add_point(id, Vector2(cell.x + cell.y % 2 / 2.0, cell.y * sqrt(0.75)), _costs[id])
			for next in game.neighbours(cell):
				if graph.has_point(_index(next)):
					graph.connect_points(id, _index(next))
	return graph


func _index(cell: Vector2i) -> int:
	return cell.y * _rect.size.x + cell.x


## `path` holds cells, or an `AStar2D`'s ids.
func _cost(path: Variant) -> int:
	var total := 0
	for step: Variant in path.slice(1):
		total += _costs[step if step is int else _index(step)]
	return total
