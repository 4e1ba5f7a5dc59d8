extends "recorded_game.gd"
## Loading, carrying and unloading units.

var galley: GdMapUnit


func test_cargo_survives_a_save_and_a_replay_with_and_without_a_map() -> void:
	for on_map in [false, true]:
		_start_with_galley(on_map)
		game.start_recording()
		var loaded := record(game.unit_loaded)
		assert_ok(game.load_unit(warrior.id, galley.id))
		var cargo_ids: Array[int] = galley.cargo_ids
		assert_eq([warrior.carrier_id, cargo_ids, galley.capacity], [galley.id, [warrior.id], 2])
		assert_eq([loaded.size(), loaded[0][0].carrier_id], [1, galley.id])
		assert_eq(load_copy().get_unit(warrior.id).carrier_id, galley.id)
		assert_refused(game.combat.attack(warrior.id, worker.id, CAPTURE), "carried")
		assert_eq(types(game.unload_unit(warrior.id, Vector2i(0, 3))), ["unit_unloaded"])
		assert_eq([warrior.carrier_id, galley.cargo_ids], [0, []])
		replay_recording()


func test_cargo_moves_with_its_carrier_and_unloads_exhausted() -> void:
	_start_with_galley(true)
	game.load_unit(warrior.id, galley.id)
	assert_ok(game.move_unit(galley.id, Vector2i(4, 2)))
	assert_eq([warrior.cell, game.unit_ids_at(galley.cell)], [Vector2i(4, 2), [galley.id]])
	assert_refused(game.unload_unit(warrior.id, Vector2i(1, 1)), "out_of_range")
	assert_refused(game.unload_unit(warrior.id, Vector2i(3, 2)), "impassable")
	assert_ok(game.unload_unit(warrior.id, Vector2i(4, 3)))
	assert_eq([warrior.cell, warrior.can_act], [Vector2i(4, 3), false])


func test_spawn_option_carrier_id_respects_capacity() -> void:
	_start_with_galley(true)
	for index in 2:
		var archer := game.spawn_unit("archer", me.id, Vector2i.ZERO, {carrier_id = galley.id})
		assert_eq([archer.carrier_id, archer.cell], [galley.id, galley.cell])
	assert_null(game.spawn_unit("archer", me.id, Vector2i.ZERO, {carrier_id = galley.id}))
	expect_error("carrier_full")
	assert_eq(game.spawn_unit("archer", me.id, Vector2i.ZERO, {carrier_id = 0}).carrier_id, 0)


func test_removed_carrier_displaces_its_cargo() -> void:
	for on_map in [false, true]:
		_start_with_galley(on_map)
		game.load_unit(warrior.id, galley.id)
		var unloaded := record(game.unit_unloaded)
		assert_ok(game.remove_unit(galley.id))
		assert_eq([unloaded[0][0].reason, warrior.carrier_id], ["displaced", 0])


func test_invalid_transfer_is_refused_and_changes_nothing() -> void:
	_start_with_galley(true)
	var archer := game.spawn_unit("archer", me.id, Vector2i(7, 7))
	var enemy_galley := game.spawn_unit("galley", foe.id, Vector2i(0, 2))
	var initial_hash := game.state_hash()
	assert_refused(game.load_unit(archer.id, galley.id), "out_of_range")
	assert_refused(game.load_unit(warrior.id, enemy_galley.id), "not_yours")
	assert_refused(game.load_unit(galley.id, warrior.id), "cannot_carry")
	assert_refused(game.load_unit(warrior.id, 99), "unknown_unit")
	assert_refused(game.load_unit(warrior.id, -1), "bad_value", "carrier_id")
	assert_refused(game.unload_unit(warrior.id), "not_cargo")
	assert_eq(game.state_hash(), initial_hash)


## Adds `galley` next to `warrior`. On a map, row 2 is water.
func _start_with_galley(on_map: bool) -> void:
	start(on_map)
	for x in 8 if on_map else 0:
		game.set_terrain(Vector2i(x, 2), "water")
	galley = game.spawn_unit("galley", me.id, Vector2i(1, 2))
