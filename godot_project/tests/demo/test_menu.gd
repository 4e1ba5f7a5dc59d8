extends "demo_test.gd"


func test_a_clan_that_is_already_seated_changes_places() -> void:
	demo.launch()
	await press("Skirmish")
	await press("Mirror Lake")
	demo.button("Blackaxe").item_selected.emit(
		Clans.ALL.find(preload("res://demo/clans/expansionist.tres"))
	)
	await press("Start")
	var game := demo.skirmish.game
	var players := Array(game.get_player_ids()).map(game.get_player)
	assert_eq(players.map(func(player): return player.name), ["Ironhold", "Greenmarch", "Blackaxe"])
	assert_eq(players.map(func(player): return player.personality), ["", "expansionist", "raider"])


func test_each_example_opens_and_has_a_way_back() -> void:
	demo.launch()
	for title in MainMenu.EXAMPLES:
		await press("Examples")
		await press(title)
		assert_eq(demo.main.screen.get_node("%Stage").get_child_count(), 1)
		await press("Main menu")
		assert_true(demo.main.screen is MainMenu, title)


func test_a_damaged_save_is_named_and_the_menu_stays() -> void:
	var mapless := GdGame.new()
	mapless.add_player("Ironhold")
	for text in ["", '{"version": 1, "ru', "[]", mapless.save_text()]:
		_write(SaveSlot.new().path, text)
		demo.launch()
		await press("Continue")
		assert_string_contains(demo.words(), "autosave.json")
		await press("OK")
		await press("Load game")
		await press("Autosave")
		assert_string_contains(demo.words(), "autosave.json")
		assert_true(demo.main.screen is MainMenu)
		demo.main.free()


func test_a_save_that_goes_missing_gives_a_message() -> void:
	_write(SaveSlot.new().path, "{}")
	demo.launch()
	DirAccess.remove_absolute(SaveSlot.new().path)
	await press("Continue")
	assert_string_contains(demo.words(), "The saved game is gone.")


func test_damaged_options_give_a_message_and_keep_what_can_be_read() -> void:
	var hints_by_text := {"": true, "[1]": true, '{"hints": false, "fullscreen": 3}': false}
	for text in hints_by_text:
		_write(Settings.PATH, text)
		Settings.reload()
		demo.launch()
		assert_string_contains(demo.words(), "settings.json is damaged")
		assert_eq(Settings.is_on("hints"), hints_by_text[text])
		assert_true(Settings.is_on("new_player_capture_prompt"))
		demo.main.free()


func test_leaving_asks_first_when_the_autosave_cannot_be_written() -> void:
	DirAccess.make_dir_recursive_absolute(SaveSlot.new().path)
	demo.set_field()
	await demo.play()
	await press_key(KEY_ESCAPE)
	await press("Main menu")
	assert_string_contains(demo.words(), "The autosave failed")
	await press("Leave without saving")
	assert_true(demo.main.screen is MainMenu)


func test_a_first_run_has_nothing_to_continue_and_nothing_to_report() -> void:
	demo.launch()
	assert_null(demo.button("Continue"))
	assert_false(SpoilsModal.any_open())


func test_with_no_display_it_plays_the_encounters_and_a_skirmish() -> void:
	var printed := Driver.run_elsewhere("res://demo/headless.gd")
	var parts := printed.split("\n== ")
	assert_eq(parts.size(), 6, printed)
	var words := ["Godot", "captured", "destroyed", "paid", "Turn 20", "cities"]
	for index in parts.size():
		assert_string_contains(parts[index], words[index])
	assert_string_contains(printed, "exit status 0")
	assert_false(printed.contains("ERROR"), printed)


func _write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
