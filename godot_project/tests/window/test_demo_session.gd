extends "demo_window_test.gd"

const PRINT_SETTING := "res://tests/demo/print_prompt_setting.gd"


func test_a_game_is_played_to_its_end() -> void:
	demo.set_field()
	for cell in [Vector2i(6, 1), Vector2i(6, 2), Vector2i(7, 0), Vector2i(7, 3)]:
		demo.game.spawn_unit("horseman", demo.me.id, cell)
	await demo.play()
	await click_cell(Vector2i(9, 1))
	await press("Send all idle soldiers")
	while demo.game.turn < 10 and not demo.game.is_over():
		await end_turn()
	assert_string_contains(demo.words(demo.skirmish.dialog), "Victory")
	await press("Main menu")
	await wait_until(func(): return demo.main.screen is MainMenu)


func test_the_prompt_setting_is_kept_across_runs() -> void:
	assert_string_contains(Driver.run_elsewhere(PRINT_SETTING), "prompt: true")
	demo.launch()
	for text in ["Options", "Ask before", "Done"]:
		await press(text)
	assert_string_contains(Driver.run_elsewhere(PRINT_SETTING), "prompt: false")


func test_a_save_and_the_autosave_each_bring_their_game_back() -> void:
	demo.set_field()
	demo.game.spawn_unit("warrior", demo.me.id, Vector2i(4, 2))
	await demo.play()
	await real_key("Escape")
	for text in ["Save game", "Slot 2"]:
		await press(text)
	var saved := demo.game.state_hash()
	await end_turn()
	var autosaved := demo.game.state_hash()
	assert_ne(autosaved, saved)

	for load_from in [["Slot 2", saved], ["Autosave", autosaved]]:
		await real_key("Escape")
		for text in ["Load game", load_from[0]]:
			await press(text)
		await demo.settle()
		assert_eq(demo.skirmish.game.state_hash(), load_from[1])

	await real_key("Escape")
	for text in ["Main menu", "Continue"]:
		await press(text)
	await demo.settle()
	assert_eq(demo.skirmish.game.state_hash(), autosaved)


func test_the_controls_fit_the_smallest_and_a_wide_window() -> void:
	var size := get_window().size
	Settings.turn("large_interface", true)
	demo.game = GdGame.new()
	demo.game.load_scenario(SetupScreen.SCENARIOS[-1])
	await demo.play()
	for text in ["Next unit", "Chronicle"]:
		await press(text)
	for pixels in [Vector2i(960, 540), Vector2i(1900, 800), size]:
		get_window().size = pixels
		await wait_frames(3)
		var hud := demo.skirmish.hud
		var panels := [hud.top_bar, hud.unit_panel, hud.chronicle, hud.turn_controls]
		var rects := panels.map(func(panel): return panel.get_global_rect())
		for rect in rects:
			assert_true(get_viewport().get_visible_rect().grow(1).encloses(rect), str(pixels))
			assert_eq(rects.filter(rect.intersects).size(), 1, str(pixels))
	Settings.turn("large_interface", false)
