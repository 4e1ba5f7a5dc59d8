extends "../api/two_sides.gd"
## Each posture, played through one turn on a map, raises its own signal on the demo's EventBus.

const RESOLVER_SIGNALS := ["unit_captured", "ransom_offered", "civilian_destroyed"]


func test_each_posture_reaches_the_bus_once() -> void:
	var resolver: SpoilsCombatResolver = add_child_autofree(SpoilsCombatResolver.new())
	EventBus.relay(resolver)
	var heard := {
		GdCombat.POSTURE_CAPTURE: record(EventBus.unit_captured),
		GdCombat.POSTURE_DESTROY: record(EventBus.civilian_destroyed),
		GdCombat.POSTURE_RANSOM: record(EventBus.ransom_offered),
	}
	# The worker's owner and captor afterwards. One that is gone has neither.
	var fates := {
		GdCombat.POSTURE_CAPTURE: [1, 0],
		GdCombat.POSTURE_DESTROY: [0, 0],
		GdCombat.POSTURE_RANSOM: [2, 1],
	}
	for posture in DECISIVE:
		start(true)
		game.spawn_unit("warrior", foe.id, Vector2i(7, 7))
		resolver.game = game
		me.set_civilian_posture(foe.id, posture)
		assert_ok(game.queue_attack(warrior.id, worker.id))
		assert_ok(game.end_turn())
		assert_eq([worker.owner_id, worker.captive_of], fates[posture])
		for other in heard:
			var unit_ids: Array = heard[other].map(func(arguments): return arguments[0].unit_id)
			assert_eq(unit_ids, [worker.id] if other == posture else [])
			heard[other].clear()


func test_each_bus_listener_gets_its_own_event() -> void:
	var resolver: SpoilsCombatResolver = add_child_autofree(SpoilsCombatResolver.new())
	EventBus.relay(resolver)
	for signal_name in RESOLVER_SIGNALS:
		var clear_event := func(event): event.clear()
		EventBus.connect(signal_name, clear_event, CONNECT_ONE_SHOT)
		var calls := record(Signal(EventBus, signal_name))
		resolver.emit_signal(signal_name, {unit_id = 7})
		assert_eq(calls, [[{unit_id = 7}]])


func test_bus_forwards_each_game_event_once() -> void:
	start()
	game.set_rules({abilities = {zap = {action = {damage = 5}}}})
	EventBus.relay_game(game)
	EventBus.relay_game(game)
	var calls := {}
	for declaration in EventBus.get_script().get_script_signal_list():
		if declaration.name not in RESOLVER_SIGNALS:
			calls[declaration.name] = record(Signal(EventBus, declaration.name))
	warrior.set_stat("attack", 5)
	warrior.name = "Ann"
	warrior.data = {kill_count = 1}
	game.add_city("Home", me.id, Vector2i.ZERO).owner_id = foe.id
	warrior.add_ability("zap")
	game.use_ability(warrior.id, "zap", worker.id)
	warrior.remove_ability("zap")
	game.end_unit_turn(warrior.id)
	game.turn = 5
	game.load_unit(warrior.id, game.spawn_unit("galley", me.id).id)
	game.unload_unit(warrior.id)
	me.team = 1
	game.add_objective(me.id, {type = "survive", turn = 9})
	game.schedule_unit("archer", me.id, Vector2i.ZERO, 9)
	assert_eq(calls.size(), 15)
	for event_type in calls:
		assert_eq(calls[event_type].map(func(arguments): return arguments[0].type), [event_type])
