extends "scene_test.gd"
## Scenes show a unit's own name and stats, not its type's.

const StrikesStage := preload("strikes_stage.gd")
# BBCode, a placeholder and a format specifier; and a text that has a Polish translation.
const NAMES: Array[String] = ["[b]{owner}[/b] 100%s", "Warrior"]

var _original_locale := TranslationServer.get_locale()


func after_each() -> void:
	TranslationServer.set_locale(_original_locale)


func test_every_scene_shows_names_as_typed() -> void:
	TranslationServer.set_locale("pl")
	for unit_name in NAMES:
		var arena := StrikesStage.new()
		stage = arena
		arena.duelist.name = "Ann"
		stage.worker.name = unit_name
		stage.worker.hp = 1
		var options := {weapon = "dagger", posture = "ransom"}
		var panel := add_view("unit_panel")
		panel.unit_id = stage.worker.id
		assert_says(panel, unit_name + "\nGoldvein")
		var preview := add_view("combat_preview")
		preview.open(arena.duelist.id, stage.worker.id, options)
		assert_says(preview.get_node("%Attacker"), "Ann\nIronhold")
		assert_says(preview.get_node("%Defender"), unit_name + "\nGoldvein")
		preview.close()
		var result := add_view("combat_result")
		result.open(game.combat.attack(arena.duelist.id, stage.worker.id, options))
		assert_says(result.get_node("%Defender"), unit_name + "\nGoldvein")
		assert_says(result.get_node("%Consequences"), unit_name)
		assert_says(result.find_child("Strikes", true, false), "Ann")
		result.close()
		var offers := add_view("ransom_offers", stage.foe)
		offers.open()
		assert_says(offers.get_node("%Offers"), unit_name + "\n")
		offers.close()


func test_preview_names_the_units_at_stake() -> void:
	stage = Stage.new(true)
	stage.worker.name = NAMES[0]
	var preview := add_view("combat_preview")
	preview.open(stage.warrior.id, stage.escort().id)
	assert_says(preview, "At stake if the defender falls: " + NAMES[0])


func test_result_keeps_the_name_and_max_hp_of_a_killed_unit() -> void:
	var options := {name = NAMES[0], stats = {max_hp = 250}}
	var target := game.spawn_unit("warrior", stage.foe.id, Vector2i.ZERO, options)
	target.hp = 1
	var resolver := add_view("combat_resolver")
	resolver.engage(stage.warrior.id, target.id)
	assert_says(resolver.result, "Goldvein loses a unit: %s." % NAMES[0])
	assert_eq(resolver.result.get_node("%Defender").get_node("%Bar")._max_hp, 250)


func test_result_scales_the_bar_to_the_units_max_hp() -> void:
	stage.warrior.set_stat("max_hp", 300)
	var result := add_view("combat_result")
	result.open(stage.seize())
	assert_eq(result.get_node("%Attacker").get_node("%Bar")._max_hp, 300)


func test_unit_panel_refreshes_after_a_rename_or_stat_change() -> void:
	var panel := add_view("unit_panel")
	panel.unit_id = stage.warrior.id
	stage.warrior.name = "Ann"
	stage.warrior.set_stat("attack", 77)
	stage.warrior.set_stat("range", 4)
	stage.warrior.set_stat("min_range", 2)
	await wait_frames()
	for expected in ["Ann\nIronhold", "Attack 77", "Range 2–4"]:
		assert_says(panel, expected)
	assert_eq(SpoilsStyle.unit_icon(game, "warrior", stage.warrior.id), "range")
