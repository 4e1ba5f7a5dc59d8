extends "strikes_game.gd"
## [member GdMapUnit.data].


func test_every_value_type_survives_a_save_and_a_replay() -> void:
	var cells: Array[Vector2i] = [Vector2i(1, 2)]
	var counts: Dictionary[StringName, int] = {&"potion": 2}
	var data := {
		"cells": cells,
		"counts": counts,
		1: 1.0,
		"1": (1 << 62) + 1,
		Vector2i.ONE: [0.1, INF, ^"a/b:c"]
	}
	for type in range(TYPE_MAX):
		if type not in [TYPE_OBJECT, TYPE_CALLABLE, TYPE_SIGNAL, TYPE_RID]:
			data[type_string(type)] = type_convert(null, type)
	game.start_recording()
	knight.data = data
	var spawned := game.spawn_unit("orc", foe.id, Vector2i.ZERO, {data = data})
	for copy in [game, load_copy(), replay_recording()]:
		for unit in [knight, spawned]:
			assert_eq(var_to_str(copy.get_unit(unit.id).data), var_to_str(data))


func test_a_typed_dictionary_keeps_its_types() -> void:
	var counts: Dictionary[String, int] = {"potion": 2}
	knight.data = counts
	var actual: Dictionary[String, int] = knight.data
	assert_eq(actual, counts)
	var options: Dictionary[String, Dictionary] = {"data": counts}
	assert_eq(game.spawn_unit("orc", foe.id, Vector2i.ZERO, options).data, counts)


func test_data_is_a_deeply_read_only_copy() -> void:
	assert_true(knight.data.is_read_only())
	var source := {"items": [{"charges": [1]}], [2]: 3}
	knight.data = source
	source.items.clear()
	var data := knight.data
	for container in [data, data.items, data.items[0], data.items[0].charges, data.keys()[1]]:
		assert_true(container.is_read_only(), str(container))
	knight.data = data.merged({mood = 2}, true)
	assert_eq([knight.data.mood, knight.data.items.size()], [2, 1])


func test_only_a_change_emits_a_signal_and_an_empty_dictionary_clears_the_data() -> void:
	var state_hash := game.state_hash()
	var emissions := record(game.unit_data_changed)
	for data in [{mood = 1}, {mood = 1}, {}, {}]:
		knight.data = data
	assert_eq([emissions.size(), emissions[0][0].unit_id], [2, knight.id])
	assert_eq(game.state_hash(), state_hash)


func test_equal_data_has_an_equal_state_hash() -> void:
	var hashes := {}
	for index in 200:
		knight.data = {"padding": "ż".repeat(index % 40)}
		knight.data = {"paths": [^"a/bc:d", ^"efghi"], "text": "a", "bytes": PackedByteArray([1])}
		hashes[game.state_hash()] = true
	assert_eq(hashes.size(), 1)


func test_references_are_refused_at_any_depth() -> void:
	knight.data = {mood = 1}
	var freed := Node.new()
	var cases := [self, print, ready, RID(), freed, [] as Array[Node], {} as Dictionary[int, Node]]
	freed.free()
	for value in cases:
		knight.data = {items = [0, {link = value}]}
		expect_error("data.items[1].link: cannot save an Object, Callable, Signal or RID, found")
		assert_null(game.spawn_unit("orc", foe.id, Vector2i.ZERO, {data = {[value]: 1}}))
		expect_error("data.<key>[0]: cannot save")
	assert_eq(knight.data, {mood = 1})


func test_cycles_and_oversized_data_are_refused() -> void:
	var cycle := {}
	cycle.items = [cycle, cycle]
	knight.data = cycle
	expect_error("contains itself, or is nested more than 32 deep")
	cycle.clear()
	var shared := [zeros(100_000)]
	for depth in 28:
		shared = [shared, shared]
	knight.data = {items = shared}
	expect_error("exceeds the limit of 12000000 encoded bytes")
	assert_eq(knight.data, {})
	knight.data = {bytes = zeros(7_000_000)}
	orc.data = knight.data
	expect_error("limit_reached")
	assert_eq([knight.data.bytes.size(), orc.data], [7_000_000, {}])


func test_a_json_object_from_a_command_reads_as_a_dictionary() -> void:
	var data := {"items": [{"id": "potion"}], "level": 3, "ratio": 0.5}
	assert_ok(game.submit({type = "edit_unit", unit_id = knight.id, data = data}))
	for unit in [knight, load_copy().get_unit(knight.id)]:
		assert_eq(unit.data, data)
		assert_true(unit.data.items[0].is_read_only())


func test_invalid_encoded_data_logs_an_error_and_reads_as_empty() -> void:
	var bytes := var_to_bytes({"items": [1, "two"]})
	var cases := [
		var_to_bytes([1]),
		var_to_bytes({"link": self}),
		var_to_bytes({"link": ready}),
		var_to_bytes_with_objects({"link": autofree(Node.new())}),
	]
	for size in range(1, bytes.size()):
		cases.append(bytes.slice(0, size))
	var node_count := Performance.get_monitor(Performance.OBJECT_NODE_COUNT)
	for text in ["not base64!"] + cases.map(Marshalls.raw_to_base64):
		assert_ok(game.submit({type = "edit_unit", unit_id = knight.id, data = text}))
		assert_eq(knight.data, {}, text)
		expect_error("GdMapUnit.data: `data` must be an encoded Dictionary")
		# The engine's decoder logs its own errors.
		while problem_log.take_one("Condition") or problem_log.take_one("decode"):
			pass
	assert_eq(Performance.get_monitor(Performance.OBJECT_NODE_COUNT), node_count)
