extends "two_sides.gd"
## Movement classes, zones of control, routes, move orders, threats and placement.

const TERRAIN_IDS := ["plains", "forest", "mountain", "water"]


func test_plan_route_takes_fewer_turns_than_the_cheapest_path() -> void:
	_start_on_map(GdGame.GRID_HEX_ROWS, ["..f.f..", "......."])
	var route := game.plan_route(warrior.id, Vector2i(6, 0))
	var stops: Array[Vector2i] = route.stops
	var cells: Array[Vector2i] = route.cells
	assert_eq(stops, [Vector2i(2, 0), Vector2i(4, 0), Vector2i(6, 0)])
	assert_eq([route.turn_count, cells.size()], [3, 7])
	assert_eq(game.find_path(warrior.id, Vector2i(6, 0)).size(), 8)


func test_plan_route_without_a_route_has_empty_values() -> void:
	var expected := {cells = [], stops = [], turn_count = 0}
	assert_eq(game.plan_route(warrior.id, Vector2i(1, 0)), expected)
	assert_eq(game.get_threatened_cells(foe.id), [])
	_start_on_map(GdGame.GRID_SQUARE_4, [".^."])
	assert_eq(game.plan_route(warrior.id, Vector2i(2, 0)), expected)
	assert_refused(game.order_move(warrior.id, Vector2i(2, 0)), "no_route", "(2, 0)")


func test_move_order_survives_a_save_and_ends_on_arrival() -> void:
	_start_on_map(GdGame.GRID_HEX_ROWS, ["..f.f..", "......."])
	var given: Dictionary = game.order_move(warrior.id, Vector2i(6, 0)).events[0]
	assert_eq([given.order, given.destination], ["move", Vector2i(6, 0)])
	assert_eq(warrior.order, {order = "move", cell = Vector2i(6, 0), idle_turns = 0})
	var loaded := GdGame.new()
	assert_ok(loaded.load_text(game.save_text()))
	var ended := record(loaded.order_ended)
	for index in 5:
		loaded.end_turn()
	assert_eq([ended[0][0].reason, loaded.get_unit(warrior.id).cell], ["done", Vector2i(6, 0)])


func test_mission_takes_the_detour_around_friendly_units() -> void:
	_start_on_map(GdGame.GRID_SQUARE_4, [".......", ".^^^^^.", "......."])
	var city := game.add_city("Target", foe.id, Vector2i(6, 0))
	city.hp = 1
	for x in [1, 2]:
		game.spawn_unit("spearman", me.id, Vector2i(x, 0))
	assert_eq(game.find_path(warrior.id, city.cell)[1], Vector2i(0, 1))
	game.order_attack_city([warrior.id], city.id)
	var ended := record(game.mission_ended)
	for index in 30:
		game.end_turn()
	assert_eq(ended[0][0].cause, "took_city")


func test_class_tables_round_trip_through_a_dictionary() -> void:
	_start_on_map(GdGame.GRID_SQUARE_4, [".~.", "f.."])
	var rules := game.get_rules()
	rules.units.warrior.movement_class = "foot"
	rules.terrain.forest.move_cost = {default = 2, foot = null}
	rules.terrain.water.move_cost = {foot = 1.0}
	assert_ok(game.set_rules(rules))
	assert_ok(game.set_rules(game.get_rules()))
	assert_eq(game.get_terrain_type("forest").move_cost, {default = 2, foot = null})
	assert_refused(game.move_unit(warrior.id, Vector2i(0, 1)), "impassable")
	assert_ok(game.move_unit(warrior.id, Vector2i(2, 0)))


func test_zone_of_control_limits_moves_and_threats_unless_ignored() -> void:
	_start_on_map(GdGame.GRID_SQUARE_4, [".....", "^.^^^"])
	assert_ok(game.set_rules({combat_balance = {zone_of_control = "stop_on_entry"}}))
	game.spawn_unit("spearman", foe.id, Vector2i(1, 1))
	assert_eq(game.reachable_cells(warrior.id), [Vector2i(1, 0)])
	assert_eq(game.get_threatened_cells(foe.id), [Vector2i(1, 0), Vector2i(0, 1)])
	assert_ok(warrior.set_stat("ignores_zone_of_control", 1))
	assert_eq(game.reachable_cells(warrior.id), [Vector2i(1, 0), Vector2i(2, 0)])
	assert_has(game.get_threatened_cells(foe.id), Vector2i(1, 1))


func test_recruited_ship_spawns_in_the_sea_and_not_in_the_pond() -> void:
	_start_on_map(GdGame.GRID_SQUARE_4, [".~~~.~"])
	var city := game.add_city("Port", me.id, Vector2i(4, 0))
	me.gold = 1000
	assert_eq(game.recruit(city.id, "galley").events[-1].cell, Vector2i(3, 0))


## Starts a game with `warrior` at (0, 0). In `rows`, ".f^~" are the terrains of `TERRAIN_IDS`.
func _start_on_map(grid: int, rows: Array) -> void:
	var cells := PackedByteArray()
	for character in "".join(rows):
		cells.append(".f^~".find(character))
	game = GdGame.new()
	game.set_seed(1)
	game.set_map(grid, Rect2i(0, 0, rows[0].length(), rows.size()), TERRAIN_IDS, cells)
	me = game.add_player("Ironhold")
	foe = game.add_player("Goldvein")
	warrior = game.spawn_unit("warrior", me.id, Vector2i(0, 0))
