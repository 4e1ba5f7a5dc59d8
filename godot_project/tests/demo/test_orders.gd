extends "demo_test.gd"

var warrior: GdMapUnit


func before_each() -> void:
	super()
	demo.set_field()
	warrior = demo.game.spawn_unit("warrior", demo.me.id, Vector2i(4, 2))


func test_a_far_click_walks_as_far_as_it_can_and_undo_takes_it_back() -> void:
	await demo.play()
	await click_cell(warrior.cell)
	await click_cell(Vector2i(8, 2))
	assert_eq(warrior.cell, Vector2i(6, 2))
	await press("Undo")
	await demo.settle()
	assert_eq(warrior.cell, Vector2i(4, 2))
	assert_eq(demo.skirmish.board.tokens.by_id[warrior.id].cell, warrior.cell)
	assert_eq(demo.skirmish.commander.selected_id, warrior.id)


func test_the_hover_gives_the_odds_and_the_click_approaches_and_attacks() -> void:
	var enemy := demo.game.spawn_unit("warrior", demo.foe.id, Vector2i(6, 2))
	await demo.play()
	await click_cell(warrior.cell)
	move_mouse(demo.point(enemy.cell))
	await wait_frames(2)
	assert_string_contains(demo.words(demo.skirmish.hud.hover_card), "They lose 24–36 HP")
	await click_cell(enemy.cell)
	assert_eq(warrior.cell, Vector2i(5, 2))
	assert_between(enemy.hp, 64, 76)


func test_backing_out_of_the_preview_takes_the_approach_back() -> void:
	var worker := demo.game.spawn_unit("worker", demo.foe.id, Vector2i(6, 2))
	await demo.play()
	await click_cell(warrior.cell)
	await click_cell(worker.cell)
	await press("Cancel")
	await demo.settle()
	assert_eq([warrior.cell, warrior.moves_left], [Vector2i(4, 2), warrior.movement])


func test_a_right_click_escorts_where_a_left_click_selects() -> void:
	var worker := demo.game.spawn_unit("worker", demo.me.id, Vector2i(5, 2))
	await demo.play()
	await click_cell(warrior.cell)
	await click_cell(worker.cell, MOUSE_BUTTON_RIGHT)
	assert_eq(warrior.cell, worker.cell)
	await click_cell(worker.cell)
	assert_eq(demo.skirmish.commander.selected_id, worker.id)


func test_a_city_recruits_what_the_player_can_afford() -> void:
	demo.me.gold = demo.game.recruit_cost("warrior")
	await demo.play()
	await click_cell(Vector2i(0, 1))
	assert_true(demo.button("Founder").disabled)
	await press("Warrior")
	await demo.settle()
	assert_eq(demo.me.gold, 0)
	assert_eq(demo.game.unit_ids_at(Vector2i(0, 1)).size(), 1)
	assert_true(demo.button("Warrior").disabled)


func test_next_unit_visits_those_without_orders() -> void:
	var founder := demo.game.spawn_unit("founder", demo.me.id, Vector2i(4, 4))
	await demo.play()
	await press("Next unit (2)")
	await press("Fortify")
	assert_eq(warrior.fortified_turns, 1)
	await press_key(KEY_N)
	await press("Found a city")
	await demo.settle()
	assert_false(founder.is_valid())
	assert_ne(demo.game.city_at(Vector2i(4, 4)), 0)
	assert_true(demo.button("Next unit (0)").disabled)


func test_a_click_on_a_far_city_marches_on_it_until_halted() -> void:
	await demo.play()
	await click_cell(warrior.cell)
	await click_cell(Vector2i(9, 1))
	await end_turn()
	assert_eq(demo.game.distance(warrior.cell, Vector2i(9, 1)), 4)
	await click_cell(warrior.cell)
	await press("Halt")
	assert_eq(warrior.order, {})


func test_an_enemy_city_calls_every_idle_soldier() -> void:
	var archer := demo.game.spawn_unit("archer", demo.me.id, Vector2i(3, 2))
	await demo.play()
	await click_cell(Vector2i(9, 1))
	await press("Send all idle soldiers (2)")
	assert_eq([warrior.order.order, archer.order.order], ["attack_city", "attack_city"])


func test_the_wheel_zooms_on_the_mouse_and_a_drag_pans_without_clicking() -> void:
	await demo.play()
	var camera := demo.skirmish.board.camera
	var zoom := camera.zoom.x
	var start := demo.point(warrior.cell)
	await click_at(start, MOUSE_BUTTON_WHEEL_DOWN)
	assert_lt(camera.zoom.x, zoom)
	assert_lt(demo.point(warrior.cell).distance_to(start), 1.0)

	var button := InputEventMouseButton.new()
	button.button_index = MOUSE_BUTTON_LEFT
	button.position = start
	button.pressed = true
	get_viewport().push_input(button.duplicate(), true)
	var drag := InputEventMouseMotion.new()
	drag.button_mask = MOUSE_BUTTON_MASK_LEFT
	drag.relative = Vector2(50, 20)
	drag.position = start + drag.relative
	get_viewport().push_input(drag, true)
	button.position = drag.position
	button.pressed = false
	get_viewport().push_input(button, true)
	assert_lt(demo.point(warrior.cell).distance_to(drag.position), 1.0)
	assert_eq(demo.skirmish.commander.selected_id, 0)


func test_an_enemy_out_of_reach_says_so() -> void:
	var enemy := demo.game.spawn_unit("warrior", demo.foe.id, Vector2i(7, 2))
	await demo.play()
	await click_cell(warrior.cell)
	move_mouse(demo.point(enemy.cell))
	await wait_frames(2)
	assert_string_contains(demo.words(demo.skirmish.hud.hover_card), "Out of reach this turn")


func test_an_order_that_needs_a_posture_brings_its_unit_back_to_the_player() -> void:
	demo.foe.controller = GdPlayer.CONTROLLER_HUMAN
	demo.game.spawn_unit("worker", demo.foe.id, Vector2i(5, 2))
	demo.game.auto_engage(warrior.id)
	await demo.play()
	await press("Begin")
	assert_not_null(demo.button("Next unit (0)"))
	for seat in 2:
		await end_turn()
		await press("Begin")
	assert_not_null(demo.button("Next unit (1)"))


func test_taking_the_last_city_by_hand_shows_the_conquest_and_then_the_victory() -> void:
	var city := demo.game.get_city(demo.game.city_at(Vector2i(9, 1)))
	city.hp = 1
	demo.game.place_unit(warrior.id, Vector2i(7, 1))
	await demo.play()
	await click_cell(warrior.cell)
	await click_cell(city.cell)
	await press("Continue")
	await wait_until(demo.skirmish.dialog.is_open)
	assert_string_contains(demo.words(demo.skirmish.dialog), "Victory")
	assert_string_contains(demo.words(demo.skirmish.dialog), "Fights\n1\nCities taken\n1")
