extends "ability_game.gd"
## [method GdGame.use_ability], its preview and its options.


func start(on_map := false) -> void:
	super(on_map)
	warrior.add_ability("mend")
	warrior.add_ability("blast")


func test_area_action_matches_its_preview() -> void:
	for on_map in [true, false]:
		start(on_map)
		foe.gold = 100
		var target: Variant = raider.cell
		if not on_map:
			target = [raider.id, worker.id]
		var state_hash := game.state_hash()
		var preview := game.preview_ability(warrior.id, "blast", target)
		assert_ok(preview)
		assert_eq(game.state_hash(), state_hash)
		assert_eq([preview.unit_id, preview.ability], [warrior.id, "blast"])
		assert_eq(preview.cell, target if on_map else null)
		var targets: Array[Dictionary] = preview.targets
		assert_eq(get_values(targets, "unit_id"), [worker.id, raider.id])
		assert_eq(
			targets[1],
			{"unit_id": raider.id, "owner": foe.id, "hp_before": 100, "hp_after": 70, "gold": -5}
		)

		var used := record(game.ability_used)
		assert_ok(game.use_ability(warrior.id, "blast", target))
		assert_eq([worker.hp, raider.hp, foe.gold], [targets[0].hp_after, 70, 90])
		assert_eq(used[0][0].target_ids, [worker.id, raider.id])
		assert_eq(warrior.has_attack, not on_map)


func test_omitted_or_null_target_is_the_unit_itself() -> void:
	for on_map in [true, false]:
		start(on_map)
		warrior.hp = 50
		var preview := game.preview_ability(warrior.id, "mend")
		assert_eq(game.preview_ability(warrior.id, "mend", null), preview)
		assert_ok(game.use_ability(warrior.id, "mend"))
		assert_eq([preview.targets[0].hp_after, warrior.hp, warrior.xp], [80, 80, 1])


func test_ids_may_be_floats_or_in_any_integer_array() -> void:
	start()
	var typed_ids: Array[int] = [raider.id]
	var packed_ids := [PackedInt32Array(typed_ids), PackedInt64Array(typed_ids)]
	for target in [raider.id, float(raider.id), [raider.id], typed_ids] + packed_ids:
		var preview := game.preview_ability(warrior.id, "blast", target)
		assert_eq(get_values(preview.targets, "unit_id"), [raider.id], str(target))


func test_cooldown_needs_that_many_turn_starts() -> void:
	for on_map in [true, false]:
		start(on_map)
		assert_ok(game.use_ability(warrior.id, "mend"))
		end_round()
		assert_refused(game.use_ability(warrior.id, "mend"), "on_cooldown", "1 turn")
		assert_eq(get_values(warrior.get_ability_statuses(), "cooldown"), [1, 0])
		assert_does_not_have(get_values(game.get_ability_options(warrior.id), "ability"), "mend")
		end_round()
		assert_ok(game.use_ability(warrior.id, "mend"))


func test_options_are_the_previews_of_every_valid_cell() -> void:
	var expected := []
	for ability_id in ["mend", "blast"]:
		for index in 64:
			var cell := Vector2i(index % 8, index >> 3)
			expected.append(game.preview_ability(warrior.id, ability_id, cell))
	expected = expected.filter(func(preview): return preview.ok)
	var options: Array[Dictionary] = game.get_ability_options(warrior.id)
	assert_eq([options.size(), expected.size()], [14, 14])
	for preview in expected:
		assert_has(options, preview)


func test_options_have_one_target_each_with_no_map() -> void:
	start()
	var uses := []
	for option in game.get_ability_options(warrior.id):
		assert_eq(
			option, game.preview_ability(warrior.id, option.ability, option.targets[0].unit_id)
		)
		uses.append([option.ability, option.targets[0].unit_id])
	assert_eq(uses, [["mend", warrior.id], ["blast", worker.id], ["blast", raider.id]])


func test_options_are_empty_for_a_unit_that_cannot_act() -> void:
	raider.add_ability("mend")
	warrior.attacks_left = 0
	for unit_id in [warrior.id, raider.id, 99]:
		assert_eq(game.get_ability_options(unit_id), [])
	assert_refused(game.use_ability(warrior.id, "mend"), "no_attacks_left")
	assert_refused(game.use_ability(raider.id, "mend"), "not_your_turn")


func test_bad_targets_are_refused_on_a_map() -> void:
	_assert_use_refused("blast", Vector2i(7, 7), "out_of_range")
	_assert_use_refused("blast", null, "out_of_range")
	_assert_use_refused("blast", Vector2i(4, 4), "invalid_target")
	_assert_use_refused("blast", Vector2i.MIN, "off_map")
	_assert_use_refused("blast", Vector2(1.5, 2), "bad_command", "cell")
	_assert_use_refused("blast", raider.id, "bad_value", "pass a cell")
	_assert_use_refused("mend", raider.cell, "invalid_target")
	_assert_use_refused("drill", null, "no_such_action", "drill")
	_assert_use_refused("blst", raider.cell, "unknown_type", '"blast"')


func test_bad_targets_are_refused_with_no_map() -> void:
	start()
	_assert_use_refused("blast", Vector2i(1, 2), "bad_value", "pass unit ids")
	_assert_use_refused("blast", 99, "unknown_unit")
	_assert_use_refused("blast", [raider.id, warrior.id], "invalid_target")
	_assert_use_refused("blast", [raider.id, raider.id], "bad_value", "duplicates")
	_assert_use_refused("mend", [warrior.id, raider.id], "bad_value", "target_ids")
	for target in [-1, (1 << 32) + raider.id, 1.5, [null], ["raider"], [raider]]:
		_assert_use_refused("blast", target, "bad_command", "cell")
	for target in [[], PackedInt32Array(), "raider", raider, {}, true]:
		_assert_use_refused("mend", target, "bad_value", "`cell` must be a Vector2i")


func _assert_use_refused(ability_id: String, target: Variant, code: String, text := "") -> void:
	var state_hash := game.state_hash()
	var preview := game.preview_ability(warrior.id, ability_id, target)
	var targets: Array[Dictionary] = preview.targets
	assert_refused(preview, code, text)
	assert_eq([preview.unit_id, preview.ability], [warrior.id, ability_id])
	assert_eq([preview.cell, targets], [null, []])
	assert_refused(game.use_ability(warrior.id, ability_id, target), code, text)
	assert_eq(game.state_hash(), state_hash)
