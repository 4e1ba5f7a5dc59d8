extends "two_sides.gd"
## Turns on a map: moves, orders, cities, and commands as Dictionaries.


func before_each() -> void:
	start(true)
	game.spawn_unit("warrior", foe.id, Vector2i(7, 7))


func test_lists_of_ids_in_events_are_typed_even_when_empty() -> void:
	var city := game.add_city("Mint", foe.id, Vector2i(6, 6))
	var army := [warrior.id]
	for y in [2, 3]:
		army.append(game.spawn_unit("warrior", me.id, Vector2i(1, y)).id)
	var unit_ids: Array[int] = game.form_squad(army, city.id).events[-1].unit_ids
	var ended := record(game.squad_ended)
	game.set_at_war(me.id, foe.id, false)
	var lost_ids: Array[int] = ended[0][0].lost_ids
	assert_eq([unit_ids, lost_ids], [army, []])


func test_a_queued_attack_captures_as_the_turn_ends() -> void:
	assert_eq(_queued(GdCombat.POSTURE_CAPTURE), ["combat_resolved", "unit_captured"])
	assert_eq([worker.owner_id, worker.moves_left, warrior.xp], [me.id, 0, 0])
	assert_eq(game.unit_ids_at(Vector2i(2, 1)), [warrior.id, worker.id])


func test_a_queued_attack_destroys_as_the_turn_ends() -> void:
	assert_eq(_queued(GdCombat.POSTURE_DESTROY), ["combat_resolved", "civilian_destroyed"])
	assert_eq([worker.is_valid(), warrior.xp, warrior.cell], [false, 5, Vector2i(1, 1)])


func test_a_queued_attack_ransoms_as_the_turn_ends() -> void:
	assert_eq(_queued(GdCombat.POSTURE_RANSOM), ["combat_resolved", "unit_ransom_offered"])
	assert_eq([worker.owner_id, worker.captive_of, worker.cell], [foe.id, me.id, warrior.cell])
	var offer := game.ransom_queue.pending_offers_for(foe.id)[0]
	assert_eq([offer.price, offer.turns_left], [60, 3])


func test_a_queued_attack_holds_under_prompt() -> void:
	assert_eq(_queued(GdCombat.POSTURE_PROMPT), ["posture_needed"])
	assert_eq([worker.owner_id, worker.hp, warrior.cell], [foe.id, 100, Vector2i(1, 1)])


func test_a_queued_attack_kills_what_is_not_capturable_under_every_posture() -> void:
	for posture in DECISIVE + [GdCombat.POSTURE_PROMPT]:
		before_each()
		worker.type = "engineer"
		assert_eq(_queued(posture), ["combat_resolved", "unit_killed"])
		assert_eq([worker.is_valid(), warrior.xp], [false, 5])


func test_an_order_can_be_read_and_cancelled_and_carries_its_own_posture() -> void:
	assert_ok(game.queue_attack(warrior.id, worker.id))
	assert_eq([warrior.order.order, warrior.order.target_id], ["queue_attack", worker.id])
	assert_ok(game.cancel_order(warrior.id))
	assert_refused(game.cancel_order(warrior.id), "no_order")
	assert_ok(game.auto_engage(warrior.id, GdCombat.POSTURE_RANSOM))
	assert_eq(warrior.order, {"order": "auto_engage", "posture": "ransom"})
	game.end_turn()
	assert_eq(worker.captive_of, me.id)


func test_a_unit_moves_along_its_path_and_can_take_it_back() -> void:
	var path := game.find_path(warrior.id, Vector2i(1, 3))
	assert_eq([path.size(), path[0], path[-1]], [3, Vector2i(1, 1), Vector2i(1, 3)])
	assert_has(game.reachable_cells(warrior.id), Vector2i(1, 3))
	assert_eq([game.attackable_targets(warrior.id), game.can_undo()], [[worker.id], false])
	assert_eq(game.move_unit(warrior.id, Vector2i(1, 3)).events[0].path, path)
	assert_eq([warrior.moves_left, warrior.can_act, game.can_undo()], [0, false, true])
	assert_ok(game.undo_move())
	assert_eq([warrior.cell, warrior.moves_left], [Vector2i(1, 1), 2])
	assert_refused(game.undo_move(), "nothing_to_undo")
	assert_refused(game.move_unit(warrior.id, Vector2i(6, 6)), "unreachable")
	assert_eq(game.find_path(warrior.id, Vector2i(-1, 0)), [])
	assert_ok(game.place_unit(warrior.id, Vector2i(6, 6)))
	assert_eq([warrior.cell, warrior.moves_left], [Vector2i(6, 6), 2])


func test_players_take_turns() -> void:
	assert_ok(game.fortify(warrior.id))
	assert_eq([game.current_player_id, worker.can_act, warrior.fortified_turns], [me.id, false, 1])
	game.end_turn({run_ai = false})
	assert_eq([game.turn, game.current_player_id, worker.can_act], [1, foe.id, true])
	game.end_turn()
	assert_eq([game.turn, game.current_player_id, warrior.fortified_turns], [2, me.id, 2])


func test_a_founder_makes_a_city_that_earns_and_recruits() -> void:
	var cell := Vector2i(0, 5)
	assert_ok(game.found_city(game.spawn_unit("founder", me.id, cell).id, "Forge"))
	var city := game.get_city(game.city_at(cell))
	assert_eq([city.name, game.defender_at(cell)], ["Forge", city.id])
	assert_eq(me.income, game.get_rules().combat_balance.city_income)
	assert_refused(game.recruit(city.id, "warrior"), "not_enough_gold")
	me.gold = game.recruit_cost("warrior")
	var recruited := game.recruit(city.id, "warrior").events[0]
	assert_eq([game.unit_ids_at(cell), me.gold], [[recruited.unit_id], 0])


func test_a_command_survives_json_and_an_attack_has_its_figures() -> void:
	var move := {type = "move_unit", unit_id = warrior.id, cell = [1, 0]}
	assert_ok(game.submit(JSON.parse_string(JSON.stringify(move))))
	var attack := {type = "attack", attacker_id = warrior.id, target_id = worker.id, posture = 3}
	assert_eq(game.submit(JSON.parse_string(JSON.stringify(attack))).ransom_price, 60)


func test_a_peer_may_only_play_its_own_side() -> void:
	var fortify := {type = "fortify", unit_id = warrior.id}
	assert_refused(game.submit_as(foe.id, fortify), "not_yours")
	assert_refused(game.submit_as(me.id, {type = "remove_unit", unit_id = 2}), "not_allowed")
	assert_ok(game.submit_as(me.id, fortify))


func test_checking_changes_nothing_and_every_legal_command_is_accepted() -> void:
	var heard := listen()
	var commands := game.legal_commands(me.id)
	assert_gt(commands.size(), 10)
	for command in commands:
		assert_ok(game.check(command))
	assert_refused(game.check({type = "fortify", unit_id = worker.id}), "not_your_turn")
	assert_eq(heard, [])
	for command in commands:
		before_each()
		assert_ok(game.submit_as(me.id, command))


## Queues the warrior's attack and ends the turn. Returns the signals about the worker's fate.
func _queued(posture: int) -> Array:
	me.set_civilian_posture(foe.id, posture)
	var heard := listen()
	assert_ok(game.queue_attack(warrior.id, worker.id))
	assert_eq(heard, ["order_given"])
	heard.clear()
	var result := game.end_turn()
	assert_eq([heard, heard[-1]], [types(result), "turn_started"])
	return heard.filter(
		func(type): return type not in ["unit_moved", "order_ended", "turn_started"]
	)
