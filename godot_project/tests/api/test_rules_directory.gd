extends "two_sides.gd"
## Subdirectories, skipped files and comments in files that are read through the engine.

const WARRIOR := '{"attack": 99, "defense": 10}'


func before_each() -> void:
	game = GdGame.new()


func test_load_rules_reads_subdirectories() -> void:
	write_file("user://nested/combat_balance.json", "{}")
	write_file("user://nested/units/land/melee/warrior.json", WARRIOR)
	var result := game.load_rules("user://nested")
	assert_ok(result)
	assert_eq(result.skipped_files, [])
	assert_eq(game.get_unit_type("warrior").attack, 99)


func test_duplicate_id_error_names_both_files() -> void:
	write_file("user://duplicate/units/land/warrior.json", WARRIOR)
	write_file("user://duplicate/units/warrior.json", WARRIOR)
	var result := game.load_rules("user://duplicate")
	assert_refused(result, "bad_rules", "units/land/warrior.json")
	assert_eq(result.problems[0].file, "units/warrior.json")


func test_result_lists_skipped_files_on_success_and_failure() -> void:
	var expected := [
		["extra/ogre.json", "unknown_path"],
		["units/.ogre.json", "hidden"],
		["units/ogre (1).json", "backup"],
		["units/ogre.txt", "not_json"],
	]
	for entry in expected:
		write_file("user://skipped/" + entry[0], WARRIOR)
	var failed := game.load_rules("user://skipped")
	assert_refused(failed, "bad_rules", "no rules file")
	assert_eq(_get_skip_reasons(failed), expected)
	write_file("user://skipped/units/warrior.json", WARRIOR)
	var loaded := game.load_rules("user://skipped")
	assert_ok(loaded)
	assert_eq(_get_skip_reasons(loaded), expected)
	assert_eq(loaded.skipped_files[3].message, "skipped; the extension is not .json")


func test_symbolic_link_cycle_is_skipped() -> void:
	write_file("user://cycle/units/warrior.json", WARRIOR)
	var expected := []
	# Creating a link on Windows requires elevated privileges.
	if OS.get_name() != "Windows":
		var units := DirAccess.open("user://cycle/units")
		var units_path := ProjectSettings.globalize_path("user://cycle/units")
		assert_eq(units.create_link(units_path, units_path.path_join("again")), OK)
		expected = [["units/again/", "repeated_directory"]]
	var result := game.load_rules("user://cycle")
	assert_ok(result)
	assert_eq(_get_skip_reasons(result), expected)


func test_get_scenario_info_reads_a_file_with_comments() -> void:
	var text := '{"Name": "Ford", // title\n"players": [{"name": "Red", "meta": {"tint": 2}},],}'
	write_file("user://commented.json", text)
	var player := {"name": "Red", "personality": "", "meta": {"tint": 2}}
	var expected := {"name": "Ford", "description": "", "meta": {}, "players": [player]}
	assert_eq(GdGame.get_scenario_info("user://commented.json"), expected)
	assert_ok(game.load_scenario("user://commented.json"))
	assert_eq(GdGame.get_scenario_info("user://missing.json"), {})


func _get_skip_reasons(result: GdResult) -> Array:
	return result.skipped_files.map(func(entry): return [entry.file, entry.reason])
