extends "recorded_game.gd"
## Teams, objectives, scheduled units, neutral cities and guard orders.


func test_team_wins_together_with_and_without_a_map() -> void:
	for on_map in [false, true]:
		start(on_map)
		var ally := game.add_player("Ashfang")
		game.start_recording()
		var changes := record(game.team_changed)
		me.team = 3
		ally.team = 3
		assert_eq([changes.size(), game.is_at_war(me.id, ally.id), game.winner_ids], [2, false, []])
		assert_refused(game.set_at_war(me.id, ally.id, true), "same_team")
		assert_eq(load_copy().get_player(ally.id).team, 3)
		assert_ok(game.eliminate_player(foe.id))
		assert_eq([game.is_over(), game.winner_id], [true, me.id])
		assert_eq(load_copy().winner_ids, [me.id, ally.id])
		replay_recording()


func test_end_game_sets_the_winners_or_a_draw() -> void:
	for expected in [[], [2], [1, 2]]:
		start()
		game.start_recording()
		var event: Dictionary = game.end_game(expected).events[0]
		var winner_ids: Array[int] = event.winner_ids
		assert_eq([winner_ids, event.reason, game.is_over()], [expected, "by_game", true])
		assert_eq(load_copy().winner_ids, expected)
		assert_refused(game.end_game([]), "game_over")
		replay_recording()


func test_defeat_unit_and_survive_end_the_game_with_and_without_a_map() -> void:
	for on_map in [false, true]:
		start(on_map)
		game.spawn_unit("warrior", foe.id, Vector2i(7, 7))
		var goal := {type = "defeat_unit", unit_id = worker.id}
		assert_ok(game.add_objective(me.id, goal))
		assert_eq(game.get_objectives(), [{id = 1, player_id = me.id, goal = goal, held_turns = 0}])
		var copy := load_copy()
		assert_eq(copy.combat.attack(warrior.id, worker.id, CAPTURE).events[-1].reason, "objective")
		assert_eq(copy.winner_ids, [me.id])

		game.start_recording()
		assert_ok(game.remove_objective(1))
		assert_ok(game.add_objective(foe.id, {type = "survive", turn = 2.0}))
		for index in 2 if on_map else 1:
			assert_ok(game.end_turn())
		assert_eq(game.winner_ids, [foe.id])
		replay_recording()


func test_hold_cells_counts_turns_through_a_save() -> void:
	start(true)
	var goal := {type = "hold_cells", cells = [Vector2i(0, 0)], turns = 2}
	game.add_objective(me.id, goal)
	game.move_unit(warrior.id, Vector2i(0, 0))
	game.end_turn()
	game.end_turn()
	game = load_copy()
	assert_eq([game.get_objectives()[0].goal, game.get_objectives()[0].held_turns], [goal, 1])
	game.end_turn()
	game.end_turn()
	assert_eq(game.winner_ids, [me.id])


func test_scheduled_unit_arrives_after_a_save_with_and_without_a_map() -> void:
	for on_map in [false, true]:
		start(on_map)
		game.start_recording()
		var options := {name = "Ada", stats = {ranged = false}}
		assert_ok(game.schedule_unit("archer", me.id, Vector2i(5, 5), 2, options))
		var expected := {
			turn = 2,
			unit_type = "archer",
			owner = me.id,
			cell = Vector2i(5, 5),
			name = "Ada",
			stats = {"ranged": 0},
			abilities = [],
		}
		assert_eq(load_copy().get_scheduled_units(), [expected])
		var spawned := record(game.unit_spawned)
		for index in 2 if on_map else 1:
			game.end_turn()
		assert_eq(
			[game.get_unit(spawned[0][0].unit_id).name, game.get_scheduled_units()], ["Ada", []]
		)
		replay_recording()


func test_neutral_city_is_conquered_with_and_without_a_map() -> void:
	for on_map in [false, true]:
		start(on_map)
		game.start_recording()
		game.add_city("Home", me.id, Vector2i(7, 7))
		var city := game.add_city("Village", 0, Vector2i(0, 1))
		city.hp = 1
		assert_eq([city.owner_id, load_copy().get_neutral_ids()], [0, [city.id]])
		assert_has(types(game.combat.attack(warrior.id, city.id)), "city_conquered")
		assert_eq([city.owner_id, game.get_neutral_ids()], [me.id, []])
		if on_map:
			game.place_unit(warrior.id, Vector2i(4, 4))
		city.owner_id = 0
		assert_eq(game.get_neutral_ids(), [city.id])
		replay_recording()


func test_occupant_defends_a_village_and_an_empty_one_is_taken_by_a_move() -> void:
	start(true)
	assert_ok(game.set_rules({combat_balance = {cities_defend = false}}))
	var occupied := game.add_city("Farm", foe.id, worker.cell)
	var empty := game.add_city("Mill", 0, Vector2i(0, 0))
	assert_eq(
		[game.defender_at(occupied.cell), game.defender_at(empty.cell)], [worker.id, empty.id]
	)
	assert_refused(game.combat.attack(warrior.id, empty.id), "cannot_target")
	assert_has(types(game.move_unit(warrior.id, empty.cell)), "city_conquered")
	assert_eq(empty.owner_id, me.id)


func test_guard_attacks_with_the_posture_of_its_order() -> void:
	start(true)
	game.start_recording()
	game.spawn_unit("warrior", foe.id, Vector2i(7, 7))
	assert_ok(
		game.order_guard(warrior.id, 1, {cell = Vector2i(1, 0), posture = GdCombat.POSTURE_RANSOM})
	)
	var order := load_copy().get_unit(warrior.id).order
	assert_eq([order.order, order.cell, order.radius], ["guard", Vector2i(1, 0), 1])
	game.end_turn()
	assert_eq(worker.captive_of, me.id)
	replay_recording()


func test_invalid_input_is_refused_and_changes_nothing() -> void:
	var hold_goal := {type = "hold_cells", cells = [Vector2i(9, 9)]}
	assert_refused(game.order_guard(warrior.id), "no_map")
	assert_refused(game.add_objective(me.id, hold_goal), "no_map")
	start(true)
	var initial_hash := game.state_hash()
	assert_refused(game.add_objective(me.id, hold_goal), "off_map")
	assert_refused(game.add_objective(me.id, {type = "survive"}), "bad_command", "turn")
	assert_refused(game.add_objective(me.id, {type = "escape"}), "bad_command", "goal")
	assert_refused(game.add_objective(me.id, {type = "survive", turn = 1}), "bad_value", "turn")
	assert_refused(game.remove_objective(1), "unknown_objective")
	assert_refused(game.end_game([9]), "unknown_player")
	assert_refused(game.end_game(["Ironhold"]), "bad_command", "winner_ids")
	assert_refused(game.schedule_unit("archr", me.id, Vector2i.ZERO, 2), "unknown_type")
	assert_refused(game.schedule_unit("archer", me.id, Vector2i.ZERO, -1), "bad_value", "turn")
	assert_refused(
		game.schedule_unit("archer", me.id, Vector2i.ZERO, 2, {hp = 1}), "bad_command", "hp"
	)
	assert_refused(game.order_guard(warrior.id, 101), "bad_value", "radius")
	assert_refused(game.order_guard(warrior.id, 0, {post = 1}), "bad_command", "post")
	assert_refused(game.submit_as(me.id, {type = "end_game", winner_ids = [me.id]}), "not_allowed")
	me.team = 1001
	expect_error("`team`")
	assert_eq(game.state_hash(), initial_hash)
