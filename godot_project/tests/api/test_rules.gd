extends "two_sides.gd"
## Rules from folders and Dictionaries, and the seed.

const SCRIBE := {archetype = "civilian", capturable = true, build_cost = 50, meta = {ink = "red"}}


func before_each() -> void:
	game = GdGame.new()


func test_the_addons_data_folder_is_the_built_in_rules() -> void:
	var built_in := game.get_rules()
	game.set_rules({combat_balance = {damage_min = 1}})
	assert_ne(game.get_rules(), built_in)
	assert_eq(types(game.load_rules("res://addons/spoils/data")), ["rules_changed"])
	assert_eq(game.get_rules(), built_in)


func test_a_folder_loads_by_a_user_path_or_an_absolute_one() -> void:
	write_file("user://good/units/scribe.json", JSON.stringify(SCRIBE))
	write_file("user://good/combat_balance.json", '\ufeff{"default_ransom_multiplier": 3}\r\n')
	write_file("user://good/notes.txt", "not JSON")
	for folder in ["user://good", "user://good/", ProjectSettings.globalize_path("user://good")]:
		game = GdGame.new()
		assert_ok(game.load_rules(folder))
		assert_eq([game.get_unit_type_ids(), game.ransom_price("scribe")], [["scribe"], 150])
		assert_eq(game.get_unit_type("scribe").meta.ink, "red")
		assert_has(game.get_terrain_ids(), "hills")


func test_every_fault_in_a_folder_is_listed_by_file_line_and_field() -> void:
	var before := game.get_rules()
	write_file("user://bad/units/ogre.json", '{\n"attack": -1,\n"defense": 2,\n"rnge": 2\n}')
	write_file("user://bad/terrain.json", '{"bog": {\n"move_cost": 0}}')
	var result := game.load_rules("user://bad")
	assert_refused(result, "bad_rules", "ogre.json:4")
	var places := result.problems.map(func(one): return [one.file, one.line, one.field])
	assert_eq(places.size(), 3)
	assert_has(places, ["units/ogre.json", 2, "attack"])
	assert_has(places, ["units/ogre.json", 4, "rnge"])
	assert_has(places, ["terrain.json", 2, "bog.move_cost"])
	assert_eq(game.get_rules(), before)


func test_a_folder_that_is_missing_or_holds_no_rules_is_refused() -> void:
	write_file("user://other/notes.txt", "")
	for folder in ["user://missing", "user://other/notes.txt", "user://other"]:
		assert_refused(game.load_rules(folder), "bad_rules", folder)
	assert_refused(game.load_rules(""), "bad_rules")


func test_a_dictionary_sets_rules_even_after_a_trip_through_json() -> void:
	var rules := game.get_rules()
	rules.units.scribe = SCRIBE
	rules.terrain.hills.defense_percent = 40
	assert_ok(game.set_rules(JSON.parse_string(JSON.stringify(rules))))
	assert_eq(game.get_terrain_type("hills").defense_percent, 40)
	assert_eq(game.recruit_cost("scribe"), 50 * rules.combat_balance.recruit_cost_multiplier)


func test_a_bad_dictionary_is_refused_by_field() -> void:
	var result := game.set_rules({combat_balance = {damage_min = "low"}})
	assert_refused(result, "bad_rules")
	assert_eq(result.problems[0].field, "combat_balance.damage_min")
	assert_refused(game.set_rules({units = {ogre = {meta = self}}}), "bad_rules", "ogre.meta")
	start()
	assert_refused(game.set_rules({units = {scribe = SCRIBE}}), "type_in_use", "warrior")


func test_an_unknown_id_has_an_empty_answer() -> void:
	assert_eq([game.get_unit_type("ogre"), game.get_terrain_type("")], [{}, {}])
	assert_eq([game.recruit_cost("ogre"), game.ransom_price("ogre")], [-1, -1])
	assert_eq(game.get_personality("saint"), {})
	for id in game.get_personality_ids():
		assert_has(game.get_personality(id), "capture_weight")


func test_a_seed_fixes_the_dice_and_a_new_game_has_a_random_one() -> void:
	assert_eq(_rolls(-5), _rolls(-5))
	assert_ne(_rolls(-5), _rolls(5))
	assert_ne(_rolls(), _rolls())


func _rolls(seed_value = null) -> Array:
	game = GdGame.new()
	if seed_value != null:
		game.set_seed(seed_value)
	var sides := [game.add_player("Ironhold").id, game.add_player("Goldvein").id]
	var rolls := []
	for fight in 20:
		var ids := sides.map(func(side): return game.spawn_unit("warrior", side).id)
		rolls.append(game.combat.attack(ids[0], ids[1]).damage_dealt)
	return rolls
