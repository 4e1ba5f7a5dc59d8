extends "../scenes/scene_test.gd"

const StrikesStage := preload("../scenes/strikes_stage.gd")
const FOLDER := "user://dock_rules"

var dock: Control


func before_each() -> void:
	_write("warrior", {attack = 10, defense = 10})
	_write("worker", {archetype = "civilian", capturable = true, build_cost = 30, max_hp = 40})
	_write("raft", {attack = 4, defense = 4, domain = "water"})
	dock = load("res://addons/spoils/editor/odds_dock.tscn").instantiate()
	dock.folder = FOLDER
	add_child_autofree(dock)


func test_the_odds_follow_the_units_terrain_and_hp() -> void:
	assert_says(dock.get_node("%Defender"), "40 HP now, 0 after")
	await pick(dock.get_node("%DefenderType"), "warrior")
	await pick(dock.get_node("%Terrain"), "Hills")
	dock.get_node("%DefenderHp").value = 27
	var fight := {attack = 10, defense = 10, defender_hp = 27, defender_modifiers = {hills = 25}}
	var chance := SpoilsWords.chance(GdCombat.preview_numbers(fight).defender_falls_chance)
	assert_says(dock.get_node("%Defender"), "Hills\n+25%")
	assert_says(dock.get_node("%Defender"), "Chance to fall: " + chance)
	assert_does_not_say(dock, "personality")


func test_each_personality_has_its_own_scores() -> void:
	var rows := Array(words_in(dock.get_node("%Scores")).split("\n"))
	var capture := func(personality): return int(rows[rows.find(personality) + 1])
	assert_eq(rows.size(), 4 * (1 + game.get_personality_ids().size()))
	assert_gt(capture.call("Expansionist"), capture.call("Raider"))


func test_an_impossible_fight_says_why() -> void:
	await pick(dock.get_node("%Terrain"), "Water")
	assert_says(dock, "worker cannot stand on this terrain.")
	await pick(dock.get_node("%DefenderType"), "raft")
	assert_says(dock.get_node("%Defender"), "Base defense\n4")
	await pick(dock.get_node("%AttackerType"), "worker")
	assert_says(dock, "This unit cannot attack.")


func test_it_reloads_and_lists_errors_by_file_and_field() -> void:
	_write("warrior", {attack = 17, defense = 10})
	await wait_until(func(): return "Base attack\n17" in words_in(dock))
	_write("warrior", {attack = -1, defense = 10})
	_write("raft", {attack = 4, defense = 4, rnage = 2})
	await wait_until(func(): return "2 errors" in words_in(dock))
	for words in ["units/warrior.json:1: attack: ", "units/raft.json:1: rnage: ", "attack\n17"]:
		assert_says(dock, words)


func test_dock_reloads_nested_files_and_lists_skipped_files() -> void:
	dock.get_node("%Folder").text = "user://dock_nested"
	write_file("user://dock_nested/units/land/warrior.json", '{"attack": 11, "defense": 10}')
	dock.get_node("%Folder").text_submitted.emit("")
	assert_says(dock, "Base attack\n11")
	write_file("user://dock_nested/units/land/warrior.json", '{"attack": 12, "defense": 10}')
	await wait_until(func(): return "Base attack\n12" in words_in(dock))
	write_file("user://dock_nested/units/ogre.txt", "")
	await wait_until(func(): return "units/ogre.txt: skipped" in words_in(dock))
	assert_says(dock, "The rules are valid.")


func test_a_missing_folder_is_named() -> void:
	var chosen := record(dock.folder_chosen)
	dock.get_node("%Folder").text = "res://nowhere"
	await click(dock.get_node("%Folder"))
	await press_key(KEY_ENTER)
	assert_eq(chosen, [["res://nowhere"]])
	assert_says(dock.get_node("%Problems"), "res://nowhere")


func test_dock_uses_the_combat_model_weapon_and_distance() -> void:
	assert_does_not_say(dock, "Weapon")
	assert_does_not_say(dock, "Distance")
	write_file("user://dock_strikes/combat_model.json", JSON.stringify(StrikesStage.MODEL))
	write_file("user://dock_strikes/units/duelist.json", JSON.stringify(StrikesStage.DUELIST))
	write_file("user://dock_strikes/units/vampire.json", JSON.stringify(StrikesStage.VAMPIRE))
	dock.get_node("%Folder").text = "user://dock_strikes"
	dock.get_node("%Folder").text_submitted.emit("")
	await wait_frames(2)
	await pick(dock.get_node("%DefenderType"), "Vampire")
	assert_says(dock.get_node("%Attacker"), "7 × 3\nWeapon: Sword")
	assert_says(dock.get_node("%Defender"), "6 × 2\nWeapon: Fangs")
	dock.get_node("%Distance").value = 3
	assert_says(dock.get_node("%Attacker"), "5 × 1\nWeapon: Bow")
	await pick(dock.get_node("%Weapon"), "Dagger")
	assert_says(dock.get_node("%Attacker"), "2 × 2\nWeapon: Dagger")
	await pick(dock.get_node("%Weapon"), "Bow")
	assert_eq(dock.get_node("%Distance").value, 2.0)
	assert_says(dock.get_node("%Defender"), "Does not strike")
	await pick(dock.get_node("%AttackerType"), "Vampire")
	assert_eq(dock.get_node("%Weapon").text, "Best")


func test_dock_loads_abilities_and_applies_their_conditions() -> void:
	var effect := {stat = "strength", percent = 40, when = "distance == 2"}
	var ability_path := "user://dock_abilities/abilities/volley.json"
	write_file(ability_path, JSON.stringify({name = "Volley", effects = [effect]}))
	var archer := {attack = 10, defense = 10, range = 2, abilities = ["volley"]}
	write_file("user://dock_abilities/units/archer.json", JSON.stringify(archer))
	dock.get_node("%Folder").text = "user://dock_abilities"
	dock.get_node("%Folder").text_submitted.emit("")
	assert_says(dock, "The rules are valid.")
	assert_does_not_say(dock, "Volley")
	dock.get_node("%Distance").value = 2
	assert_says(dock.get_node("%Attacker"), "Base attack\n10\nVolley\n+40%")
	effect.percent = 60
	write_file(ability_path, JSON.stringify({name = "Volley", effects = [effect]}))
	await wait_until(func(): return "Volley\n+60%" in words_in(dock))


func _write(id: String, fields: Dictionary) -> void:
	write_file("%s/units/%s.json" % [FOLDER, id], JSON.stringify(fields))
