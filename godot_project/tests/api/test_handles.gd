extends "two_sides.gd"
## Players, units and cities as live views.


func test_one_subject_is_one_object() -> void:
	assert_eq(game.get_unit(worker.id), worker)
	assert_eq(game.get_player(me.id), me)
	var id := worker.id
	worker = null
	assert_eq(game.get_unit(id).type, "worker")
	for nothing in [game.get_unit(99), game.get_player(0), game.get_city(id)]:
		assert_null(nothing)


func test_ids_are_listed_by_owner_and_never_reused() -> void:
	game.remove_unit(worker.id)
	assert_eq(game.spawn_unit("worker", foe.id).id, 3)
	assert_eq([game.get_unit_ids(), game.get_unit_ids(foe.id)], [[1, 3], [3]])
	assert_eq([game.get_player_ids(), game.get_city_ids(), game.get_unit_ids(9)], [[1, 2], [], []])


func test_a_player_can_be_written() -> void:
	var bot := game.add_player("Ashfang", "raider")
	assert_eq([bot.controller, bot.personality], [GdPlayer.CONTROLLER_AI, "raider"])
	assert_eq([me.controller, me.personality], [GdPlayer.CONTROLLER_HUMAN, ""])
	var values := {
		name = "Żelazna [b]Twierdza",
		gold = 5_000_000_000,
		controller = GdPlayer.CONTROLLER_EXTERNAL,
		personality = "merchant",
		new_player_capture_prompt = false,
	}
	_assert_writes(me, values)


func test_a_unit_can_be_written_and_shows_its_type() -> void:
	_assert_writes(warrior, {type = "archer", owner_id = foe.id, hp = 40, xp = 30})
	_assert_writes(warrior, {name = "Żaneta [b]", data = {mood = 2}})
	var archer := game.get_unit_type("archer")
	for field in ["max_hp", "attack", "defense", "range", "movement", "capturable"]:
		assert_eq(warrior.get(field), archer[field], field)
	assert_eq([warrior.type_name, warrior.level, warrior.is_military], [archer.name, 2, true])
	assert_eq([worker.is_military, worker.capturable, worker.can_act], [false, true, true])
	assert_eq([worker.cell, worker.moves_left, worker.order], [Vector2i.ZERO, 0, {}])


func test_a_city_can_be_written() -> void:
	start(true)
	var city := game.add_city("Forge", me.id, Vector2i(0, 3))
	assert_eq([city.owner_id, city.cell, city.hp], [me.id, Vector2i(0, 3), city.max_hp])
	assert_eq([game.get_city(city.id), game.get_city_ids(me.id)], [city, [city.id]])
	_assert_writes(city, {name = "Anvil", hp = 9, max_hp = 50, defense = 3, income = 7})


func test_a_refused_write_is_logged_and_changes_nothing() -> void:
	var heard := listen()
	var writes := [
		[me, "gold", -1, "GdPlayer.gold: `gold` must be 0 or more, got -1. (bad_value)"],
		[warrior, "xp", 5_000_000_000, "`xp` must be at most 4294967295, got 5000000000."],
		[me, "gold", 1 << 62, "`gold` must be from 0 to"],
		[me, "name", "", "`name` must be from 1 to 200"],
		[me, "controller", 3, "CONTROLLER_"],
		[me, "personality", "raidr", 'Did you mean "raider"?'],
		[warrior, "hp", 0, "GdMapUnit.hp: `hp` must be from 1 to 100"],
		[warrior, "hp", (1 << 32) + 50, "`hp` must be"],
		[warrior, "xp", -1, "`xp` must be"],
		[warrior, "type", "dragon", "GdMapUnit.type: The rules have no unit type"],
		[warrior, "type", "dragon", "They have: archer, caravan_master"],
		[warrior, "owner_id", 9, "unknown_player"],
		[warrior, "owner_id", (1 << 32) + foe.id, "`owner_id` must be an id"],
	]
	for write in writes:
		var before = write[0].get(write[1])
		write[0].set(write[1], write[2])
		expect_error(write[3])
		assert_eq(write[0].get(write[1]), before)
	assert_eq(heard, [])


func test_a_handle_whose_subject_is_gone_reads_empty_and_refuses_writes() -> void:
	start(true)
	game.add_city("Hearth", me.id, Vector2i(5, 5))
	var city := game.add_city("Forge", me.id, Vector2i(0, 3))
	game.remove_city(city.id)
	game.remove_unit(warrior.id)
	for handle in [warrior, city]:
		assert_false(handle.is_valid())
		for property in ClassDB.class_get_property_list(handle.get_class(), true):
			assert_eq(not handle.get(property.name), property.name != "id", property.name)
		handle.hp = 1
	expect_error("unknown_unit")
	expect_error("unknown_city")
	assert_refused(warrior.set_posture_override(GdCombat.POSTURE_RANSOM), "unknown_unit")


func test_what_cannot_be_added_is_null_with_the_cause_logged() -> void:
	assert_null(game.spawn_unit("warior", me.id))
	expect_error('GdGame.spawn_unit: The rules have no unit type "warior". Did you mean "warrior"?')
	assert_null(game.add_player("Ashfang", "saint"))
	expect_error("unknown_type")
	assert_null(game.add_city("", me.id))
	expect_error("GdGame.add_city: `name` must be from 1 to 200")


func _assert_writes(handle: Object, values: Dictionary) -> void:
	for property in values:
		var heard := listen()
		handle.set(property, values[property])
		assert_eq(handle.get(property), values[property])
		assert_eq(heard.size(), 1, property)
