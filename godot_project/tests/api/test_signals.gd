extends "two_sides.gd"
## Signals, handlers that call back in, and the lifetime of a game and its handles.


func test_each_type_of_event_has_a_signal_and_no_other_signal_exists() -> void:
	var signals := ClassDB.class_get_signal_list("GdGame", true).map(func(one): return one.name)
	var expected: Array = ["event_emitted", "state_loaded"] + Array(GdGame.get_event_types())
	signals.sort()
	expected.sort()
	assert_has(expected, "unit_captured")
	assert_eq(signals, expected)


func test_an_event_is_heard_by_both_its_signals_once_the_state_has_moved_on() -> void:
	var heard := listen()
	game.combat_resolved.connect(func(_event): heard.append(worker.owner_id))
	game.combat.attack(warrior.id, worker.id, CAPTURE)
	assert_eq(heard, ["combat_resolved", me.id, "unit_captured"])


func test_the_signals_of_a_nested_command_wait_their_turn() -> void:
	var nested := []
	game.combat_resolved.connect(
		func(_event): nested.append(types(game.ransom_queue.refuse(worker.offer_id)))
	)
	var heard := listen()
	var result := game.combat.attack(warrior.id, worker.id, RANSOM)
	assert_eq(types(result), ["combat_resolved", "unit_ransom_offered"])
	assert_eq(nested, [["unit_ransom_expired", "unit_captured"]])
	assert_eq(heard, types(result) + nested[0])


func test_a_handler_of_a_property_write_may_use_the_same_handle() -> void:
	game.gold_changed.connect(func(_event): me.gold = mini(me.gold, 50))
	var changes := record(game.gold_changed)
	me.gold = 80
	assert_eq(changes.map(func(arguments): return arguments[0].gold_after), [80, 50])
	assert_eq(me.gold, 50)


func test_a_handler_can_play_thousands_of_turns_without_nesting() -> void:
	game.turn_started.connect(func(event): return event.turn < 3000 and game.end_turn().ok)
	game.end_turn()
	assert_eq(game.turn, 3000)


func test_a_handler_that_edits_an_event_leaves_the_result_alone() -> void:
	game.unit_captured.connect(func(event): event.clear())
	assert_eq(game.combat.attack(warrior.id, worker.id, CAPTURE).events[1].unit_id, worker.id)


func test_a_handler_may_drop_the_game_and_every_handle() -> void:
	var commands := [
		func(): game.end_turn(),
		func(): game.eliminate_player(foe.id),
		func(): game.spawn_unit("worker", me.id),
		func(): game.combat.attack(warrior.id, worker.id, CAPTURE),
		func(): warrior.set_posture_override(GdCombat.POSTURE_RANSOM),
		func(): warrior.hp = 5,
		func(): me.gold = 5,
	]
	for command in commands:
		start()
		var everything := listen()
		command.call()

		start()
		var watched := [game, game.combat, me, warrior].map(weakref)
		game.event_emitted.connect(_drop_everything)
		var heard := listen()
		command.call()
		assert_eq(heard, everything)
		await wait_frames(2)
		assert_eq(watched.filter(func(one): return one.get_ref()), [])


func test_a_game_is_freed_at_once_and_its_handles_go_on_working() -> void:
	var combat := game.combat
	var watched: WeakRef = weakref(game)
	game = null
	assert_null(watched.get_ref())
	assert_ok(combat.attack(warrior.id, worker.id, CAPTURE))
	assert_eq(worker.owner_id, me.id)


func test_games_share_nothing() -> void:
	var first_worker := worker
	var first_heard := listen()
	var first := game
	start()
	game.combat.attack(warrior.id, worker.id, DESTROY)
	assert_eq([first_worker.is_valid(), first_heard, first.get_unit_ids()], [true, [], [1, 2]])


func _drop_everything(_event: Dictionary) -> void:
	game = null
	me = null
	foe = null
	warrior = null
	worker = null
