extends "two_sides.gd"
## Previews, in a game and from plain numbers.


func test_a_preview_of_a_civilian_says_what_could_become_of_it() -> void:
	var preview := game.combat.preview(warrior.id, worker.id)
	assert_ok(preview)
	assert_eq([preview.attacker_id, preview.defender_id], [warrior.id, worker.id])
	assert_eq([preview.defender_capturable, preview.capturable_ids], [true, [worker.id]])
	assert_eq([preview.allowed_postures, preview.posture_code], [DECISIVE, "needs_posture"])
	assert_eq([preview.defender_falls_chance, preview.attacker_falls_chance], [1.0, 0.0])
	assert_eq([preview.defender_hp_odds, preview.attacker_hp_odds], [{0: 1.0}, {100: 1.0}])
	assert_eq([preview.ransom_price, preview.ranged], [60, false])
	assert_eq(game.combat.preview(warrior.id, worker.id, RANSOM).posture_code, "")


func test_the_rows_add_up_even_with_a_shared_label_or_the_floor() -> void:
	var rival := game.spawn_unit("warrior", foe.id)
	warrior.xp = 10
	warrior.hp = 70
	var options := {attacker_modifiers = {"Veteran": 5}, defender_modifiers = {"Rout": -200}}
	var preview := game.combat.preview(warrior.id, rival.id, options)
	assert_eq(preview.attacker_modifiers, {"Veteran": 15})
	assert_eq(preview.attacker_rows.map(func(row): return row.source), ["custom", "veteran"])
	assert_eq(preview.defender_modifiers, {"Rout": -200, "Minimum strength": 110})
	assert_eq([preview.attacker_base, preview.defender_base], [warrior.attack, rival.defense])
	assert_almost_eq(preview.attacker_strength, warrior.attack * 1.15)
	assert_almost_eq(preview.defender_strength, rival.defense * 0.1)
	assert_eq([preview.attacker_hp, preview.attacker_max_hp], [70, 100])


func test_real_fights_end_in_every_way_that_the_preview_lists_and_no_other() -> void:
	var rival := game.spawn_unit("warrior", foe.id)
	var preview := game.combat.preview(warrior.id, rival.id)
	var dealt := {}
	var taken := {}
	for fight in 200:
		var result := game.combat.attack(warrior.id, rival.id)
		assert_eq([result.damage_dealt, result.damage_taken], [100 - rival.hp, 100 - warrior.hp])
		dealt[rival.hp] = true
		taken[warrior.hp] = true
		for unit in [warrior, rival]:
			unit.hp = 100
			unit.xp = 0
	dealt.sort()
	taken.sort()
	assert_eq(dealt.keys(), preview.defender_hp_odds.keys())
	assert_eq(taken.keys(), preview.attacker_hp_odds.keys())


func test_a_preview_that_is_held_never_changes() -> void:
	var held := []
	for hp in range(1, 11):
		warrior.hp = hp
		game.combat.preview(worker.id, warrior.id)
		held.append(game.combat.preview(warrior.id, worker.id))
	assert_eq(held.map(func(preview): return preview.attacker_hp), range(1, 11))


func test_an_attacker_can_die() -> void:
	var rival := game.spawn_unit("warrior", foe.id)
	warrior.hp = 1
	assert_eq(game.combat.preview(warrior.id, rival.id).attacker_falls_chance, 1.0)
	var result := game.combat.attack(warrior.id, rival.id)
	assert_eq([result.attacker_died, result.outcome], [true, GdCombat.OUTCOME_SURVIVED])


func test_a_refused_preview_has_every_field() -> void:
	var preview := game.combat.preview(worker.id, warrior.id)
	assert_refused(preview, "cannot_attack")
	for property in ClassDB.class_get_property_list("GdCombatPreview", true):
		var value = preview.get(property.name)
		assert_eq(typeof(value), property.type, property.name)
		assert_eq(not value, property.name not in ["code", "message"], property.name)


func test_a_preview_from_another_cell() -> void:
	start(true)
	var rival := game.spawn_unit("warrior", foe.id, Vector2i(5, 5))
	game.set_terrain(rival.cell, "hills")
	assert_refused(game.combat.preview(warrior.id, rival.id), "out_of_range")
	var preview := game.combat.preview_from(warrior.id, Vector2i(4, 5), rival.id)
	assert_eq(preview.defender_modifiers, {"Hills": 25})
	assert_refused(game.combat.preview_from(warrior.id, Vector2i(9, 9), rival.id), "off_map")


func test_plain_numbers_give_the_same_odds_and_dice_as_a_game() -> void:
	var rival := game.spawn_unit("warrior", foe.id)
	rival.hp = 30
	var fight := {attack = warrior.attack, defense = rival.defense, defender_hp = 30}
	var plain := GdCombat.preview_numbers(fight)
	assert_between(plain.defender_falls_chance, 0.01, 0.99)
	assert_eq(plain.defender_hp_odds, game.combat.preview(warrior.id, rival.id).defender_hp_odds)
	var rolled := GdCombat.resolve_numbers(fight, 7)
	var real := game.combat.attack(warrior.id, rival.id)
	for field in ["ok", "outcome", "damage_dealt", "damage_taken", "xp_gained", "attacker_died"]:
		assert_eq(rolled.get(field), real.get(field), field)


func test_plain_numbers_obey_postures() -> void:
	var fight := {attack = 5, defender_capturable = true, build_cost = 40, posture = "prompt"}
	var preview := GdCombat.preview_numbers(fight)
	assert_eq([preview.defender_capturable, preview.capturable_ids], [true, []])
	assert_eq([preview.posture_code, preview.ransom_price], ["needs_posture", 80])
	assert_refused(GdCombat.resolve_numbers(fight), "needs_posture")
	fight.posture = GdCombat.POSTURE_RANSOM
	assert_eq(GdCombat.resolve_numbers(fight).ransom_price, 80)
	assert_refused(GdCombat.preview_numbers({attack = 0}), "bad_value", "attack")
	assert_refused(GdCombat.resolve_numbers({attack = 1, defence = 1}), "bad_command", "defence")


func test_messages_and_row_labels_follow_the_locale() -> void:
	warrior.xp = 10
	var refusal := game.combat.attack(warrior.id, worker.id)
	var preview := game.combat.preview(warrior.id, worker.id)
	var english := refusal.message
	var locale := TranslationServer.get_locale()
	TranslationServer.set_locale("pl")
	assert_ne(refusal.message, english)
	assert_ne(preview.attacker_rows[0].label, "Veteran")
	assert_eq([refusal.code, preview.attacker_modifiers], ["needs_posture", {"Veteran": 10}])
	TranslationServer.set_locale(locale)
