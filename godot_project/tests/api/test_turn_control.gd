extends "ability_game.gd"
## Movement points, attacks, waiting, the round number and the limit on recruiting.


func test_moves_left_and_attacks_left_are_written_independently() -> void:
	var changes := record(game.unit_turn_changed)
	warrior.moves_left = 5
	assert_eq(_get_turn_state(), [5, 1, true])
	assert_has(game.reachable_cells(warrior.id), Vector2i(6, 0))
	warrior.attacks_left = 0
	assert_eq(_get_turn_state(), [5, 0, false])
	assert_refused(game.combat.attack(warrior.id, raider.id), "no_attacks_left")
	var event: Dictionary = changes[1][0]
	assert_eq([event.moves_left, event.attacks_left, event.reason], [5, 0, "by_game"])
	end_round()
	assert_eq(_get_turn_state(), [2, 1, true])


func test_writing_both_restores_a_used_turn() -> void:
	assert_ok(game.combat.attack(warrior.id, raider.id))
	assert_eq(_get_turn_state(), [0, 0, false])
	warrior.moves_left = 1
	warrior.attacks_left = 1
	assert_ok(game.combat.attack(warrior.id, raider.id))


func test_extra_attack_and_move_after_attack() -> void:
	assert_ok(warrior.set_stat("attacks_per_turn", 2))
	assert_ok(warrior.set_stat("move_after_attack", true))
	assert_eq(warrior.attacks_left, 1)
	end_round()
	for attacks_left in [1, 0]:
		assert_ok(game.combat.attack(warrior.id, raider.id))
		assert_eq(_get_turn_state(), [2, attacks_left, attacks_left > 0])
	assert_ok(game.move_unit(warrior.id, Vector2i(0, 0)))


func test_lowering_a_stat_clamps_what_is_left() -> void:
	warrior.set_stat("attacks_per_turn", 3)
	end_round()
	warrior.set_stat("attacks_per_turn", 2)
	warrior.set_stat("movement", 1)
	assert_eq(_get_turn_state(), [1, 2, true])


func test_every_way_of_lowering_attacks_per_turn_clamps_attacks_left() -> void:
	var lowering_calls := [
		func(): warrior.set_stat("attacks_per_turn", 1),
		func(): me.add_ability("slow"),
		func(): warrior.set("type", "archer"),
		func(): game.reset_rules(),
	]
	for on_map in [true, false]:
		for lower_stat in lowering_calls:
			start(on_map)
			var rules := game.get_rules()
			rules.units.warrior.attacks_per_turn = 3
			rules.abilities.slow = {effects = [{stat = "attacks_per_turn", add = -2}]}
			assert_ok(game.set_rules(rules))
			warrior.attacks_left = 2
			var changes := record(game.unit_turn_changed)
			lower_stat.call()
			assert_eq([warrior.attacks_left, changes.size()], [1, 1])
			assert_eq([changes[0][0].attacks_left, changes[0][0].reason], [1, "clamped"])


func test_attacks_left_above_an_unchanged_stat_is_kept() -> void:
	warrior.attacks_left = 3
	assert_ok(warrior.add_ability("drill"))
	assert_ok(game.set_rules({}))
	assert_eq(warrior.attacks_left, 3)


func test_attack_requires_movement_decides_an_attack_after_a_full_move() -> void:
	for is_required in [true, false]:
		start(true)
		game.set_rules({combat_balance = {attack_requires_movement = is_required}})
		assert_ok(game.move_unit(warrior.id, Vector2i(0, 3)))
		assert_eq(_get_turn_state(), [0, int(not is_required), not is_required])
		assert_eq(game.combat.attack(warrior.id, raider.id).ok, not is_required)


func test_balance_can_disable_the_advance_and_make_captures_free() -> void:
	game.set_rules({combat_balance = {advance_on_kill = false, capture_ends_turn = false}})
	assert_ok(game.combat.attack(warrior.id, worker.id, CAPTURE))
	assert_eq([worker.owner_id, warrior.cell], [me.id, Vector2i(1, 1)])
	assert_eq(_get_turn_state(), [1, 1, true])


func test_waiting_ends_the_turn_and_still_heals() -> void:
	warrior.hp = 50
	assert_eq(game.end_unit_turn(warrior.id).events[0].reason, "waited")
	assert_eq([warrior.can_act, warrior.fortified_turns], [false, 0])
	assert_refused(game.end_unit_turn(warrior.id), "no_moves_left")
	assert_refused(game.end_unit_turn(raider.id), "not_your_turn")
	end_round()
	assert_eq([warrior.hp, warrior.can_act], [60, true])


func test_attacks_left_limits_only_submit_as_with_no_map() -> void:
	start()
	var command := {type = "attack", attacker_id = warrior.id, target_id = raider.id}
	assert_ok(game.end_unit_turn(warrior.id))
	assert_refused(game.submit_as(me.id, command), "no_moves_left")
	assert_ok(game.submit(command))
	warrior.attacks_left = 1
	assert_ok(game.submit_as(me.id, command))
	assert_eq(warrior.attacks_left, 0)
	warrior.moves_left = 1
	expect_error("no_map")


func test_writing_turn_expires_due_offers() -> void:
	for on_map in [true, false]:
		start(on_map)
		var changes := record(game.turn_changed)
		var expires_turn := game.combat.attack(warrior.id, worker.id, RANSOM).expires_turn
		game.turn = expires_turn - 1
		var captive_ids: Array[int] = warrior.captive_ids
		assert_eq([captive_ids, raider.captive_ids], [[worker.id], []])
		game.turn += 1
		assert_eq([game.turn, worker.owner_id, warrior.captive_ids], [expires_turn, me.id, []])
		assert_eq([changes[0][0].turn_before, changes[1][0].turn], [1, expires_turn])


func test_recruitable_types_limit_one_player() -> void:
	var city := game.add_city("Forge", me.id, Vector2i(5, 5))
	me.gold = 1000
	var all_ids: Array[String] = me.recruitable_types
	assert_eq([all_ids.is_read_only(), "freepeople" in all_ids], [true, false])
	me.recruitable_types = ["Worker"]
	assert_eq([me.recruitable_types, foe.recruitable_types], [["worker"], all_ids])
	assert_refused(game.recruit(city.id, "archer"), "cannot_recruit")
	me.recruitable_types += ["archer"]
	assert_eq(me.recruitable_types, ["archer", "worker"])
	assert_ok(game.recruit(city.id, "archer"))
	for ids in [[], [&"archer"], PackedStringArray(["worker"]), all_ids]:
		me.recruitable_types = ids
		assert_eq(me.recruitable_types, Array(ids).map(str))


func test_refused_writes_are_logged_and_change_nothing() -> void:
	game.turn = 5
	var state_hash := game.state_hash()
	var writes := [
		[warrior, "moves_left", -1, "GdMapUnit.moves_left: `moves_left` must be 0 or more"],
		[warrior, "moves_left", 101, "`moves_left` must be from 0 to 100"],
		[warrior, "attacks_left", 101, "`attacks_left` must be from 0 to 100"],
		[warrior, "attacks_left", (1 << 32) + 1, "`attacks_left` must be at most"],
		[game, "turn", 4, "GdGame.turn: `turn` must be from 5 to"],
		[game, "turn", (1 << 32) + 6, "`turn` must be at most"],
		[me, "recruitable_types", ["archer", "warior"], 'Did you mean "warrior"?'],
		[me, "recruitable_types", ["freepeople"], "cannot_recruit"],
		[me, "recruitable_types", [1], "GdPlayer.recruitable_types: "],
	]
	for write in writes:
		write[0].set(write[1], write[2])
		expect_error(write[3])
	assert_eq(game.state_hash(), state_hash)


func test_unit_reports_its_income_and_bonuses() -> void:
	var spearman := game.spawn_unit("spearman", me.id, Vector2i(5, 5))
	assert_eq([spearman.get_bonuses(), warrior.get_bonuses()], [{"mounted": 50}, {}])
	assert_eq([worker.income, warrior.income], [7, 0])


func test_empty_veteran_xp_disables_levels() -> void:
	assert_ok(game.set_rules({combat_balance = {veteran_xp = []}}))
	warrior.xp = 1000
	assert_eq([warrior.level, warrior.pending_promotions], [0, 0])
	assert_eq(game.combat.preview(warrior.id, raider.id).attacker_modifiers, {})


func test_shooting_a_city_at_its_hp_floor_earns_no_xp() -> void:
	for on_map in [true, false]:
		for case in [{hp = 1, expected = [0, 0, 0]}, {hp = 2, expected = [1, 2, 2]}]:
			start(on_map)
			var city := game.add_city("Target", foe.id, Vector2i(7, 7))
			var archer := game.spawn_unit("archer", me.id, Vector2i(5, 7))
			city.hp = case.hp
			var result := game.combat.attack(archer.id, city.id, {} if on_map else {distance = 2})
			assert_ok(result)
			assert_eq([result.damage_dealt, result.xp_gained, archer.xp], case.expected)


func _get_turn_state() -> Array:
	return [warrior.moves_left, warrior.attacks_left, warrior.has_attack]
