extends "demo_test.gd"

const WAR_STORY := ["unit_ransom_offered", "unit_captured", "city_founded", "city_conquered"]


func test_events_alone_keep_the_board_true_through_the_ai_wars() -> void:
	var kinds := {}
	var faults := []
	demo.launch()
	for path in SetupScreen.SCENARIOS.slice(0, 3):
		var game := GdGame.new()
		game.load_scenario(path)
		game.set_seed(1)
		game.get_player(1).controller = GdPlayer.CONTROLLER_AI
		if path == SetupScreen.SCENARIOS[0]:
			# One conquest that does not hang on how the AI is tuned.
			game.get_city(game.city_at(Vector2i(12, 2))).hp = 1
			game.spawn_unit("spearman", 1, Vector2i(11, 2))
		game.event_emitted.connect(func(event): kinds[event.type] = true)
		demo.main.play(game)
		demo.skirmish.animator.skipping = true
		demo.skirmish.animator.settled.connect(func(): faults.append_array(_faults(demo.skirmish)))
		await wait_until(func(): return game.turn > 25 or game.is_over(), 60)
	assert_eq(faults.slice(0, 3), [])
	assert_eq(WAR_STORY.filter(func(kind): return kind not in kinds), [])


func test_a_spectator_can_pause_the_ai_and_skip_ahead() -> void:
	demo.launch()
	for text in ["Watch the AI", "Start", "Pause"]:
		await press(text)
	var game := demo.skirmish.game
	var paused_at := game.state_hash()
	await wait_until(func(): return not demo.skirmish.animator.is_playing())
	await wait_frames(5)
	assert_eq(game.state_hash(), paused_at)
	await press("Pause")
	await press("Skip")
	await wait_until(func(): return game.turn > 2)
	assert_true(demo.skirmish.animator.skipping)


func test_a_loss_is_toasted_and_its_captive_is_shown_on_the_captor() -> void:
	demo.set_field()
	var worker := demo.game.spawn_unit("worker", demo.me.id, Vector2i(5, 4))
	var captor := demo.game.spawn_unit("warrior", demo.foe.id, Vector2i(6, 4))
	demo.foe.set_civilian_posture(demo.me.id, GdCombat.POSTURE_RANSOM)
	await demo.play()
	await end_turn()
	var tokens := demo.skirmish.board.tokens.by_id
	assert_false(tokens[worker.id].visible)
	assert_true(tokens[captor.id].get_node("%Captive").visible)
	assert_string_contains(demo.words(demo.skirmish.hud.toasts), "seized your worker")


func test_a_hot_seat_hands_over_and_changes_sides() -> void:
	demo.launch()
	await press("Hot seat")
	await press("Start")
	await press("Begin")
	await end_turn()
	assert_string_contains(demo.words(demo.skirmish.dialog), "Blackaxe's turn")
	assert_eq(demo.skirmish.commander.player_id, 0)
	await press("Begin")
	assert_eq([demo.skirmish.commander.player_id, demo.skirmish.hud.diplomacy.viewer_id], [2, 2])


func test_a_defeated_player_may_watch_the_rest() -> void:
	demo.set_field()
	var third := demo.game.add_player("Blackaxe", "raider")
	demo.game.add_city("Far", third.id, Vector2i(9, 5))
	demo.game.get_city(demo.game.city_at(Vector2i(0, 1))).hp = 1
	demo.game.spawn_unit("warrior", demo.foe.id, Vector2i(1, 1))
	await demo.play()
	await end_turn()
	assert_string_contains(demo.words(demo.skirmish.dialog), "Defeat")
	await press("Watch the rest")
	await wait_until(func(): return demo.game.turn > 3)
	assert_not_null(demo.button("Pause"))


func test_the_hints_lead_to_the_first_capture() -> void:
	demo.launch()
	await press("Skirmish")
	await press("Start")
	await demo.settle()
	var pointer: Node2D = demo.skirmish.get_node("Effects/Pointer")
	for hint in ["pick", "strike"]:
		assert_string_contains(demo.words(), Coach.HINTS[hint])
		await click_cell(demo.skirmish.board.terrain.local_to_map(pointer.position))
	for text in ["Capture", "Attack", "Continue"]:
		await press(text)
	await demo.settle()
	assert_string_contains(demo.words(), Coach.HINTS.captured)
	await end_turn()
	await press("Defer")
	assert_string_contains(demo.words(), Coach.HINTS.rescue)


## How the tokens differ from the game.
func _faults(skirmish: Skirmish) -> Array:
	var game := skirmish.game
	var truth := {}
	var shown := {}
	for id in game.get_city_ids():
		var city := game.get_city(id)
		truth[id] = [city.owner_id, city.hp, city.cell]
	for id in game.get_unit_ids():
		var unit := game.get_unit(id)
		truth[id] = [unit.owner_id, unit.hp, unit.captor_unit_id if unit.captive_of else unit.cell]
	for id in skirmish.board.tokens.by_id:
		var token := skirmish.board.tokens.by_id[id]
		var cell := skirmish.board.terrain.local_to_map(token.position)
		shown[id] = [token.owner_id, token.hp, cell if token.visible else token.captor_id]
	var ids := truth.merged(shown).keys().filter(func(id): return truth.get(id) != shown.get(id))
	return ids.map(func(id): return "%s is shown as %s" % [truth.get(id), shown.get(id)])
