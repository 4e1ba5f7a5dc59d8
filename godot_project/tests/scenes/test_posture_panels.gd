extends "scene_test.gd"


func test_diplomacy_has_a_row_for_each_other_player() -> void:
	var panel := add_view("diplomacy_panel")
	var friend := game.add_player("Whitewall")
	game.set_at_war(stage.me.id, friend.id, false)
	game.eliminate_player(game.add_player("Blackaxe").id)
	stage.seize()
	await wait_frames()
	assert_says(panel, "Goldvein\nAt war\nYou hold 1 captive\nDefault (Prompt)")
	assert_says(panel, "Whitewall\nAt peace")
	assert_says(panel, "Blackaxe\nEliminated")
	assert_does_not_say(panel, "Ironhold")
	stage.foe.new_player_capture_prompt = false
	panel.viewer_id = stage.foe.id
	assert_says(panel, "Ironhold\nAt war\nThey hold 1 captive\nDefault (Capture)")


func test_the_diplomacy_dropdown_sets_every_posture() -> void:
	var picker: OptionButton = shown(add_view("diplomacy_panel"), "OptionButton")[0]
	for posture in SpoilsWords.POSTURES:
		await pick(picker, SpoilsWords.POSTURES[posture])
		assert_eq(stage.me.get_civilian_posture(stage.foe.id), posture)
	await pick(picker, "Default (Prompt)")
	assert_eq(stage.me.get_civilian_posture(stage.foe.id), GdCombat.POSTURE_DEFAULT)


func test_a_dropdown_shows_the_game_and_not_the_wish() -> void:
	var outbox := []
	var panel := add_view("diplomacy_panel")
	panel.submit = outbox.append
	var picker: OptionButton = shown(panel, "OptionButton")[0]
	await pick(picker, "Ransom")
	assert_eq(picker.text, "Default (Prompt)")
	game.submit_as(stage.me.id, outbox[0])
	await wait_frames()
	assert_eq(picker.text, "Ransom")


func test_a_units_override_is_set_and_reset() -> void:
	var picker: OptionButton = _unit_panel(stage.warrior).get_node("%Posture")
	await pick(picker, "Destroy")
	assert_eq(stage.warrior.get_posture_override(), GdCombat.POSTURE_DESTROY)
	await pick(picker, "Use civ default")
	assert_eq(stage.warrior.get_posture_override(), GdCombat.POSTURE_DEFAULT)


func test_only_the_viewers_military_units_have_an_override() -> void:
	for unit in [game.spawn_unit("worker", stage.me.id), game.spawn_unit("warrior", stage.foe.id)]:
		assert_eq(shown(_unit_panel(unit), "OptionButton").size(), 0)


func test_the_unit_panel_follows_its_unit_to_the_end() -> void:
	stage.foe.gold = 1000
	var panel := _unit_panel(stage.worker)
	assert_says(panel, "Can be captured")
	var fight := stage.seize()
	await wait_frames()
	assert_says(panel, "Held by Ironhold for %d gold" % fight.ransom_price)
	game.ransom_queue.accept(fight.offer_id)
	await wait_frames()
	assert_says(panel, "Under safe conduct from Ironhold")
	game.remove_unit(stage.worker.id)
	await wait_frames()
	assert_false(panel.visible)


func test_orders_are_shown_to_their_owner_alone() -> void:
	stage = Stage.new(true)
	game.auto_engage(stage.warrior.id)
	var panel := _unit_panel(stage.warrior)
	assert_says(panel, "Attacks whatever is in range")
	panel.viewer_id = stage.foe.id
	assert_does_not_say(panel, "Attacks")


func test_unit_panel_shows_the_destination_of_a_move_order() -> void:
	stage = Stage.new(true)
	game.order_move(stage.warrior.id, Vector2i(0, 0))
	assert_says(_unit_panel(stage.warrior), "Moving to (0, 0)")


func test_unit_panel_names_a_guard_order() -> void:
	stage = Stage.new(true)
	game.order_guard(stage.warrior.id)
	assert_says(_unit_panel(stage.warrior), "Holding (1, 1)")
	game.order_guard(stage.warrior.id, 2, {cell = Vector2i(0, 0)})
	assert_says(_unit_panel(stage.warrior), "Guarding (0, 0), radius 2")


func test_unit_panel_shows_the_carrier_and_the_cargo_count() -> void:
	var galley := game.spawn_unit("galley", stage.me.id)
	game.load_unit(stage.warrior.id, galley.id)
	assert_says(_unit_panel(stage.warrior), "Aboard: Galley")
	assert_says(_unit_panel(galley), "Cargo 1/2")


func _unit_panel(unit: GdMapUnit) -> SpoilsUnitPanel:
	var panel := add_view("unit_panel")
	panel.unit_id = unit.id
	return panel
