extends "res://tests/api/two_sides.gd"

const SKIRMISH := "res://demo/scenarios/raider_vs_merchant.json"


func test_steps_give_the_same_game_as_whole_turns() -> void:
	var whole := GdGame.new()
	assert_ok(whole.load_scenario(SKIRMISH))
	assert_ok(game.load_scenario(SKIRMISH))
	var expected := []
	for turn in 8:
		expected.append_array(types(whole.end_turn()))
	var heard := listen()
	var commands := {}
	while game.turn < whole.turn:
		var step := game.step_ai()
		commands[step.command.type] = true
	assert_eq(heard, expected)
	assert_eq(game.state_hash(), whole.state_hash())
	assert_true(commands.has_all(["move_unit", "attack", "end_turn"]))


func test_a_step_is_refused_while_a_human_is_up() -> void:
	start(true)
	assert_refused(game.step_ai(), "no_ai_up")
	assert_eq(game.step_ai().command, {})
	foe.controller = GdPlayer.CONTROLLER_AI
	game.end_turn({run_ai = false})
	assert_eq(game.current_player_id, foe.id)
	while game.step_ai().ok:
		pass
	assert_eq([game.turn, game.current_player_id], [2, me.id])


func test_posture_scores_add_up_from_their_terms() -> void:
	me.personality = "merchant"
	foe.gold = 100
	var scores := game.combat.score_postures(warrior.id, worker.id)
	var terms: Dictionary = scores.terms
	assert_eq([scores.ok, scores.best], [true, GdCombat.POSTURE_RANSOM])
	assert_eq(scores.allowed, DECISIVE)
	assert_eq(scores.capture, terms.unit_value + terms.future_production)
	me.set_civilian_posture(foe.id, GdCombat.POSTURE_DESTROY)
	assert_eq(game.combat.score_postures(warrior.id, worker.id).chosen, GdCombat.POSTURE_DESTROY)


func test_scores_for_no_attack_say_why() -> void:
	var scores := game.combat.score_postures(worker.id, warrior.id)
	assert_eq([scores.ok, scores.code, scores.best], [false, "cannot_attack", 0])


func test_advice_is_what_the_ai_then_does() -> void:
	var offer_id := game.combat.attack(warrior.id, worker.id, RANSOM).offer_id
	assert_eq(game.ransom_queue.advise(offer_id).answer, "defer")
	foe.gold = 120
	assert_eq(
		game.ransom_queue.advise(offer_id),
		{"answer": "accept", "reason": "within_budget", "price": 60, "gold": 120, "budget": 60.0}
	)
	foe.controller = GdPlayer.CONTROLLER_AI
	assert_has(types(game.end_turn()), "unit_ransom_accepted")
	assert_eq(game.ransom_queue.advise(offer_id), {})


func test_a_human_orders_a_mission() -> void:
	start(true)
	var city := game.add_city("Coinhall", foe.id, Vector2i(1, 6))
	city.hp = 1
	var ended := record(game.mission_ended)
	assert_ok(game.order_attack_city([warrior.id], city.id))
	assert_eq([warrior.order.order, warrior.order.state], ["attack_city", "approaching"])
	for turn in 6:
		game.end_turn()
	assert_eq(ended.map(func(heard): return heard[0].reason), ["conquered"])


func test_a_squad_can_be_read_until_it_ends() -> void:
	start(true)
	var city := game.add_city("Coinhall", foe.id, Vector2i(7, 7))
	for x in 2:
		game.spawn_unit("warrior", me.id, Vector2i(x, 0))
	var squad_id: int = game.form_squad(game.get_unit_ids(me.id), city.id).events[-1].squad_id
	assert_eq(game.get_squad(squad_id).state, "assembling")
	assert_eq(game.get_squad(squad_id).members[0], {"unit_id": warrior.id, "status": "active"})
	assert_eq([game.get_squads().size(), game.get_squads(foe.id).size()], [1, 0])
	game.set_at_war(me.id, foe.id, false)
	assert_eq(game.get_squad(squad_id), {})


func test_bad_unit_lists_are_refused() -> void:
	start(true)
	var city := game.add_city("Coinhall", foe.id, Vector2i(7, 7))
	assert_refused(game.order_attack_city([], city.id), "bad_value", "unit_ids")
	assert_refused(game.order_attack_city(["first"], city.id), "bad_command", "unit_ids")
	assert_refused(game.form_squad([warrior.id], city.id), "bad_value", "from 3 to 5")
