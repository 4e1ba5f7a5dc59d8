extends "scene_test.gd"
## The preview, the result and the resolver under each combat model, with and without weapons.

const StrikesStage := preload("strikes_stage.gd")
const RATIO_MODEL := {type = "ratio"}

var arena: StrikesStage


func before_each() -> void:
	_set_model(StrikesStage.MODEL)


func test_preview_shows_strikes_instead_of_strength() -> void:
	var preview := _open_preview({weapon = "sword"})
	var attacker := preview.get_node("%Attacker")
	assert_says(attacker, "7 × 3\nWeapon: Sword\nDamage per hit\n7\nStrikes\n3\nHit chance\n70%")
	assert_says(attacker, "Critical chance\n10%\nMaximum critical damage\n21")
	assert_says(preview.get_node("%Defender"), "6 × 2\nWeapon: Fangs")
	assert_does_not_say(preview.get_node("%Defender"), "Critical")
	assert_does_not_say(preview, "Base ")


func test_preview_shows_rolls_hits_and_rounds() -> void:
	_set_model(
		{type = "strikes", damage = "2 + roll", roll_max = 3, hits_per_strike = 2, round_count = 4}
	)
	var attacker := _open_preview().get_node("%Attacker")
	assert_says(attacker, "2–5 × 2")
	assert_says(attacker, "Hits per strike\n2\nMaximum rounds\n4")


func test_preview_shows_that_a_defender_out_of_range_does_not_strike() -> void:
	var preview := _open_preview({distance = 2})
	assert_says(preview.get_node("%Attacker"), "Weapon: Bow")
	assert_says(preview.get_node("%Defender"), "Goldvein\nDoes not strike")
	assert_eq(shown(preview, "OptionButton"), [])


func test_confirmed_command_carries_the_selected_weapon() -> void:
	var preview := _open_preview()
	var commands := record(preview.confirmed)
	var fights := record(game.combat_resolved)
	var picker: OptionButton = shown(preview, "OptionButton")[0]
	assert_eq([picker.item_count, picker.text], [2, "Sword · 7 × 3"])
	await pick(picker, "Dagger · 2 × 2")
	assert_says(preview.get_node("%Attacker"), "2 × 2\nWeapon: Dagger")
	await click(preview.get_node("%Attack"))
	assert_eq([commands[0][0].weapon, fights[0][0].attacker_weapon], ["dagger", "dagger"])


func test_confirmed_command_carries_the_preselected_weapon() -> void:
	var preview := _open_preview()
	var commands := record(preview.confirmed)
	await click(preview.get_node("%Attack"))
	assert_eq(commands[0][0].weapon, "sword")


func test_ratio_model_with_weapons_shows_strength_and_strikes() -> void:
	_set_model(RATIO_MODEL)
	var preview := _open_preview()
	assert_says(preview, "Weapon: Sword\nBase attack\n7")
	await pick(shown(preview, "OptionButton")[0], "Dagger · Strength 2")
	assert_says(preview, "Weapon: Dagger\nBase attack\n2")
	var fight := arena.attack_vampire("dagger")
	assert_has(_get_strike_lines(fight), "Duelist hits for %d HP." % fight.damage_dealt)


func test_ratio_model_without_weapons_has_no_weapon_choice_or_strike_list() -> void:
	_set_model(RATIO_MODEL)
	var target := game.spawn_unit("warrior", stage.foe.id)
	var preview := add_view("combat_preview")
	preview.open(stage.warrior.id, target.id)
	assert_does_not_say(preview, "Weapon")
	assert_eq(_get_strike_lines(game.combat.attack(stage.warrior.id, target.id)), [])


func test_result_lists_misses_criticals_and_drain_in_order() -> void:
	arena.duelist.set_stat("critical", 100)
	var expected := [
		"Duelist uses Dagger.",
		"Vampire uses Fangs.",
		"Duelist hits critically for 6 HP.",
		"Vampire hits for 6 HP. Drains 3 HP.",
		"Duelist hits critically for 6 HP.",
		"Vampire hits for 6 HP. Drains 3 HP.",
	]
	assert_eq(_get_strike_lines(arena.attack_vampire("dagger")), expected)
	arena.vampire.set_stat("miss_percent", 100)
	assert_eq(_get_strike_lines(arena.attack_vampire("dagger")).count("Vampire misses."), 2)


func test_result_shows_a_net_gain_of_hp() -> void:
	arena.vampire.hp = 20
	var result := add_view("combat_result")
	result.open(arena.attack_vampire("dagger"))
	assert_says(result.get_node("%Defender"), "22 HP, gained 2")


func test_result_omits_the_middle_of_a_long_fight() -> void:
	_set_model({type = "strikes", damage = 1, round_count = 100})
	var lines := _get_strike_lines(arena.attack_vampire("dagger"))
	assert_eq([lines.size(), lines[10]], [2 + 8 + 1 + 4, "68 more strikes"])
	assert_eq(lines.back(), "Vampire hits for 1 HP.")


func test_result_names_the_sides_when_their_names_are_equal() -> void:
	arena.duelist.name = "Vampire"
	assert_has(_get_strike_lines(arena.attack_vampire("dagger")), "Attacker hits for 2 HP.")


func test_resolver_asks_for_a_weapon_only_if_there_is_a_choice() -> void:
	var resolver := add_view("combat_resolver")
	var fights := record(game.combat_resolved)
	resolver.engage(arena.duelist.id, arena.vampire.id)
	assert_eq([resolver.preview.is_open(), fights], [true, []])
	resolver.engage(arena.duelist.id, arena.vampire.id, {weapon = "dagger"})
	resolver.engage(arena.duelist.id, arena.vampire.id, {distance = 3})
	assert_eq(fights.map(func(call): return call[0].attacker_weapon), ["dagger", "bow"])


func test_resolver_passes_outcomes_through_the_posture_dialog() -> void:
	var resolver := add_view("combat_resolver")
	var outcomes := [{weight = 1, attacker_hp = 33, defender_hp = 0}]
	resolver.engage(arena.duelist.id, stage.worker.id, {outcomes = outcomes})
	var attacker: Control = resolver.preview.get_node("%Attacker")
	assert_eq(words_in(attacker), "Duelist\nIronhold\n40 HP now, 33 after\nChance to fall: 0%")
	assert_eq(shown(resolver.preview, "OptionButton"), [])
	await click(resolver.preview.get_node("%Ransom"))
	await click(resolver.preview.get_node("%Attack"))
	assert_eq([arena.duelist.hp, stage.worker.captive_of], [33, stage.me.id])
	assert_says(resolver.result, "33 HP left, lost 7")
	assert_does_not_say(resolver.result, "hits for")


func test_resolver_passes_outcomes_to_a_server() -> void:
	var resolver := add_view("combat_resolver")
	var outbox := []
	resolver.submit = outbox.append
	resolver.preview_every_attack = true
	var outcomes := [
		{weight = 1, attacker_hp = 40, defender_hp = 0},
		{weight = 3, attacker_hp = 9, defender_hp = 8}
	]
	resolver.engage(arena.duelist.id, arena.vampire.id, {outcomes = outcomes, weapon = "dagger"})
	assert_says(resolver.preview.get_node("%Attacker"), "Weapon: Dagger")
	assert_says(resolver.preview.get_node("%Defender"), "Chance to fall: 25%")
	await click(resolver.preview.get_node("%Attack"))
	assert_eq([outbox[0].outcomes, outbox[0].weapon], [outcomes, "dagger"])


func test_resolver_logs_invalid_outcomes() -> void:
	var resolver := add_view("combat_resolver")
	resolver.engage(
		arena.duelist.id, arena.vampire.id, {outcomes = [{attacker_hp = 41, defender_hp = 0}]}
	)
	expect_error("attacker_hp")
	assert_eq(await resolver.finished, [])


func test_resolver_passes_terrain_and_weapon_through_the_posture_dialog() -> void:
	var rules := game.get_rules()
	rules.terrain.hills.stats = {height = 4}
	rules.terrain.forest.stats = {cover = 1}
	rules.combat_model = {
		type = "strikes", damage = "unit.attack + unit.terrain.height - opponent.terrain.cover"
	}
	assert_true(game.set_rules(rules).ok)
	stage.worker.hp = 5
	var resolver := add_view("combat_resolver")
	var options := {weapon = "dagger", attacker_terrain = "hills", defender_terrain = "forest"}
	resolver.engage(arena.duelist.id, stage.worker.id, options)
	await click(resolver.preview.get_node("%Capture"))
	assert_says(resolver.preview.get_node("%Attacker"), "5 × 1\nWeapon: Dagger")
	await click(resolver.preview.get_node("%Attack"))
	assert_says(resolver.result, "Duelist hits for 5 HP.")
	assert_eq(stage.worker.owner_id, stage.me.id)


func test_unit_panel_lists_weapons() -> void:
	var panel := add_view("unit_panel")
	panel.unit_id = arena.duelist.id
	assert_says(panel, "Bow: attack 5, range 2–3")
	assert_says(panel, "Sword: attack 7, range 1")


func _set_model(model: Dictionary) -> void:
	arena = StrikesStage.new(false, model)
	stage = arena


func _open_preview(options := {}) -> SpoilsCombatPreview:
	var preview := add_view("combat_preview")
	preview.open(arena.duelist.id, arena.vampire.id, options)
	return preview


func _get_strike_lines(fight: GdResult) -> Array:
	var result := add_view("combat_result")
	result.open(fight)
	assert_true(result.is_open(), fight.message)
	return Array(words_in(result.find_child("Strikes", true, false)).split("\n", false))
