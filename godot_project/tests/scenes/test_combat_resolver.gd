extends "scene_test.gd"

var resolver: SpoilsCombatResolver
var finishes: Array


func before_each() -> void:
	_add_resolver()


func test_with_the_prompt_on_even_a_set_posture_is_previewed() -> void:
	stage.me.set_civilian_posture(stage.foe.id, GdCombat.POSTURE_RANSOM)
	var offered := record(resolver.ransom_offered)
	resolver.engage(stage.warrior.id, stage.worker.id)
	assert_eq([resolver.preview.is_open(), stage.worker.captive_of], [true, 0])
	await click(resolver.preview.get_node("%Attack"))
	assert_eq(offered[0][0].unit_id, stage.worker.id)
	assert_says(resolver, "Held for ransom")
	assert_eq([finishes, resolver.is_busy()], [[], true])
	await click(resolver.result.get_node("%Continue"))
	await wait_frames()
	assert_eq(finishes.size(), 1)
	assert_eq(_types(finishes[0][0]), ["combat_resolved", "unit_ransom_offered"])


func test_with_the_prompt_off_a_set_posture_acts_at_once() -> void:
	stage.me.new_player_capture_prompt = false
	stage.me.set_civilian_posture(stage.foe.id, GdCombat.POSTURE_RANSOM)
	stage.warrior.set_posture_override(GdCombat.POSTURE_DESTROY)
	var destroyed := record(resolver.civilian_destroyed)
	resolver.engage(stage.warrior.id, stage.worker.id)
	assert_eq([resolver.preview.is_open(), resolver.result.is_open()], [false, true])
	assert_eq(destroyed.size(), 1)


func test_with_the_prompt_off_it_still_asks_when_the_posture_cannot_act() -> void:
	stage.me.new_player_capture_prompt = false
	resolver.engage(game.spawn_unit("archer", stage.me.id).id, stage.worker.id, {distance = 2})
	assert_true(resolver.preview.is_open())
	resolver.cancel()
	stage.warrior.set_posture_override(GdCombat.POSTURE_PROMPT)
	resolver.engage(stage.warrior.id, stage.worker.id)
	assert_true(resolver.preview.is_open())


func test_an_ordinary_fight_is_previewed_only_on_request() -> void:
	var guard := game.spawn_unit("warrior", stage.foe.id)
	resolver.engage(stage.warrior.id, guard.id)
	assert_false(resolver.preview.is_open())
	resolver.preview_every_attack = true
	resolver.engage(stage.warrior.id, guard.id)
	assert_eq([resolver.preview.is_open(), resolver.result.is_open()], [true, false])


func test_modifiers_reach_the_preview_and_the_fight() -> void:
	var fights := record(game.combat_resolved)
	resolver.engage(stage.warrior.id, stage.worker.id, {attacker_modifiers = {"High ground": 25}})
	assert_says(resolver, "High ground\n+25%")
	await click(resolver.preview.get_node("%Capture"))
	await click(resolver.preview.get_node("%Attack"))
	assert_eq(fights[0][0].attacker_strength.modifiers[0].name, "High ground")


func test_a_lapse_and_a_standing_order_are_announced_with_no_dialog() -> void:
	stage = Stage.new(true)
	_add_resolver()
	var offered := record(resolver.ransom_offered)
	var captured := record(resolver.unit_captured)
	game.queue_attack(stage.warrior.id, stage.worker.id, GdCombat.POSTURE_RANSOM)
	game.end_turn()
	while game.turn < offered[0][0].expires_turn:
		game.end_turn()
	await wait_frames()
	assert_eq([offered.size(), captured.size(), captured[0][0].reason], [1, 1, "unpaid_ransom"])
	assert_false(SpoilsModal.any_open())


func test_a_cancelled_or_refused_attack_finishes_with_no_events() -> void:
	var refusals := record(resolver.refused)
	resolver.engage(stage.warrior.id, stage.worker.id)
	await press_key(KEY_ESCAPE)
	resolver.engage(stage.worker.id, stage.warrior.id)
	await resolver.finished
	assert_eq(finishes, [[[]], [[]]])
	assert_eq(refusals.map(func(call): return call[0].code), ["cannot_attack"])


func test_a_misspelt_option_is_logged() -> void:
	resolver.engage(stage.warrior.id, stage.worker.id, {defender_modifier = {}})
	expect_error("defender_modifier")
	await resolver.finished


func test_a_server_may_answer_later_and_only_with_events() -> void:
	var outbox := []
	resolver.submit = outbox.append
	resolver.engage(stage.warrior.id, stage.worker.id)
	await click(resolver.preview.get_node("%Capture"))
	await click(resolver.preview.get_node("%Attack"))
	assert_eq([resolver.is_busy(), SpoilsModal.any_open()], [true, false])
	assert_eq(stage.worker.owner_id, stage.foe.id)
	game.submit_as(stage.me.id, outbox[0])
	await wait_frames()
	assert_says(resolver, "Worker now serves Ironhold.")


func test_a_server_may_refuse_later() -> void:
	var refusals := record(resolver.refused)
	resolver.submit = func(command):
		await wait_frames(2)
		return game.submit_as(stage.foe.id, command)
	resolver.engage(stage.warrior.id, game.spawn_unit("warrior", stage.foe.id).id)
	assert_eq(await resolver.finished, [])
	assert_eq(refusals[0][0].code, "not_yours")


func test_the_result_waits_for_the_games_animation() -> void:
	var animated := []
	resolver.animate = func(events):
		animated.append(_types(events))
		await wait_frames(3)
	resolver.engage(stage.warrior.id, game.spawn_unit("engineer", stage.foe.id).id)
	assert_false(resolver.result.is_open())
	await resolver.result.opened
	assert_eq(animated, [["combat_resolved", "unit_killed"]])


func test_the_result_can_be_kept_for_spoils() -> void:
	stage.me.new_player_capture_prompt = false
	resolver.show_result = SpoilsCombatResolver.ShowResult.SPOILS
	resolver.engage(stage.warrior.id, game.spawn_unit("engineer", stage.foe.id).id)
	assert_eq((await resolver.finished).size(), 2)
	resolver.engage(stage.warrior.id, stage.worker.id)
	assert_true(resolver.result.is_open())


func test_each_listener_gets_its_own_event() -> void:
	var signal_names := {
		GdCombat.POSTURE_CAPTURE: "unit_captured",
		GdCombat.POSTURE_RANSOM: "ransom_offered",
		GdCombat.POSTURE_DESTROY: "civilian_destroyed",
	}
	for posture in signal_names:
		resolver.connect(signal_names[posture], func(event): event.clear())
		var calls := record(Signal(resolver, signal_names[posture]))
		var attacker_id := game.spawn_unit("warrior", stage.me.id).id
		var target_id := game.spawn_unit("worker", stage.foe.id).id
		assert_true(game.combat.attack(attacker_id, target_id, {posture = posture}).ok)
		assert_eq(calls[0][0].get("unit_id"), target_id)


func test_each_finished_listener_gets_its_own_events() -> void:
	resolver.show_result = SpoilsCombatResolver.ShowResult.NEVER
	resolver.finished.connect(func(events): events[0].attacker_strength.clear())
	resolver.engage(stage.warrior.id, game.spawn_unit("warrior", stage.foe.id).id)
	var events: Array[Dictionary] = await resolver.finished
	assert_true(events[0].attacker_strength.has("base"))


func _add_resolver() -> void:
	resolver = add_view("combat_resolver")
	finishes = record(resolver.finished)


func _types(events: Array) -> Array:
	return events.map(func(event): return event.type)


func test_preview_and_result_label_a_neutral_city() -> void:
	var city := game.add_city("Village", 0)
	city.hp = 1
	var preview: SpoilsCombatPreview = add_view("combat_preview")
	preview.open(stage.warrior.id, city.id)
	assert_says(preview, "Neutral")
	preview.close()
	resolver.engage(stage.warrior.id, city.id)
	await wait_frames(2)
	assert_says(resolver, "Village now belongs to Ironhold.")
	assert_says(resolver, "Neutral")
