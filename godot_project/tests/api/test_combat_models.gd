extends "strikes_game.gd"
## The strikes model, weapons and the [code]outcomes[/code] option.

## Two strikes of 6 at 50% against 12 HP, with one counterattack of 3 between them.
const SWORD_OUTCOMES := [[17, 0, 0.25], [17, 6, 0.5], [17, 12, 0.25]]
const OUTCOMES := [
	{attacker_hp = 20, defender_hp = 0, weight = 3}, {attacker_hp = 5.0, defender_hp = 12}
]


func test_preview_describes_the_strikes_and_the_joint_distribution() -> void:
	var preview := game.combat.preview(knight.id, orc.id)
	assert_eq(
		[preview.model, preview.attacker_weapon, preview.defender_weapon], ["strikes", "sword", ""]
	)
	var expected := {
		"strike_count": 2,
		"hits_per_strike": 1,
		"round_count": 1,
		"damage_min": 6,
		"damage_max": 6,
		"hit_chance": 0.5,
		"critical_chance": 0.0,
	}
	assert_eq(preview.attacker_strikes, preview.attacker_strikes.merged(expected, true))
	assert_has(preview.attacker_strikes, "critical_damage")
	assert_eq([preview.defender_strikes.damage_max, preview.defender_strikes.hit_chance], [3, 1.0])
	assert_eq(preview.outcomes[0].keys(), ["attacker_hp", "defender_hp", "chance"])
	assert_eq(_list_outcomes(preview), SWORD_OUTCOMES)
	assert_eq(game.combat.preview(orc.id, knight.id).defender_weapon, "sword")


func test_attack_reports_its_strikes_weapons_and_names() -> void:
	knight.name = "Ada"
	knight.set_stat("armor", 2)
	var result := game.combat.attack(knight.id, orc.id)
	var event := result.events[0]
	var strikes: Array[Dictionary] = event.strikes
	assert_eq(
		[event.model, event.attacker_weapon, event.attacker_name], ["strikes", "sword", "Ada"]
	)
	assert_eq(strikes.map(func(strike): return strike.side), ["attacker", "defender", "attacker"])
	assert_eq(
		[result.damage_dealt, result.damage_taken], [strikes[0].damage + strikes[2].damage, 2]
	)


func test_the_weapon_option_selects_the_weapon() -> void:
	var options := {weapon = "Bow", distance = 2}
	var preview := game.combat.preview(knight.id, orc.id, options)
	assert_eq(
		[preview.attacker_weapon, preview.ranged, _list_outcomes(preview)],
		["bow", true, [[20, 8, 1.0]]]
	)
	assert_false(preview.defender_strikes.values().any(func(value): return value != 0))
	assert_refused(game.combat.attack(knight.id, orc.id, {weapon = "bow"}), "out_of_range")
	assert_refused(
		game.combat.attack(knight.id, orc.id, {weapon = "swrod"}), "unknown_weapon", "sword"
	)
	assert_ok(game.combat.attack(knight.id, orc.id, options))
	assert_eq(orc.hp, 8)


func test_terrain_options_apply_with_no_map() -> void:
	var terrain: Dictionary = game.get_rules().terrain
	terrain.hills.stats = {armor = 2}
	assert_ok(
		game.set_rules(
			{
				terrain = terrain,
				combat_model = MODEL.merged({damage = "5 - opponent.terrain.armor"}, true)
			}
		)
	)
	for side in ["attacker", "defender"]:
		var preview := game.combat.preview(knight.id, orc.id, {side + "_terrain": "hills"})
		var damages := [preview.attacker_strikes.damage_max, preview.defender_strikes.damage_max]
		assert_eq(damages, [5, 3] if side == "attacker" else [3, 5])
		var result := game.combat.attack(knight.id, orc.id, {side + "_terrain": "hils"})
		assert_refused(result, "unknown_type", "hills")


func test_outcomes_replace_the_model() -> void:
	var preview := game.combat.preview(knight.id, orc.id, {outcomes = OUTCOMES})
	assert_eq([preview.model, preview.defender_falls_chance], ["custom", 0.75])
	assert_eq(_list_outcomes(preview), [[5, 12, 0.25], [20, 0, 0.75]])
	assert_false(preview.attacker_strikes.values().any(func(value): return value != 0))
	game.start_recording()
	assert_ok(game.combat.attack(knight.id, orc.id, {outcomes = OUTCOMES}))
	assert_has([[5, 12], [20, 0]], [knight.hp, orc.hp])
	assert_eq(replay_recording().get_unit(knight.id).hp, knight.hp)


func test_invalid_outcomes_are_refused_by_name() -> void:
	var cases := [
		[[], "bad_value", "outcomes"],
		[[{attacker_hp = 21, defender_hp = 0}], "bad_value", "attacker_hp"],
		[[{attacker_hp = 1, defender_hp = 0, weight = -1}], "bad_value", "weight"],
		[[{attacker_hp = 1, defender_hp = 0, weight = NAN}], "bad_command", "weight"],
		[[{attacker_hp = 1, defender_hp = -1}], "bad_command", "defender_hp"],
		[[{attacker_hp = 1}], "bad_command", "defender_hp"],
	]
	for case in cases:
		for method in ["preview", "attack"]:
			var result = game.combat.call(method, knight.id, orc.id, {outcomes = case[0]})
			assert_refused(result, case[1], case[2])
	var preview := game.combat.preview(knight.id, 99)
	assert_eq([preview.model, preview.outcomes, preview.attacker_strikes], ["", [], {}])


func test_an_invalid_formula_is_refused_and_the_model_survives_get_rules_and_a_save() -> void:
	var result := game.set_rules({combat_model = {type = "strikes", damage = "unit.armour"}})
	assert_refused(result, "bad_rules", "armour")
	assert_ok(game.set_rules(game.get_rules()))
	assert_eq(_list_outcomes(load_copy().combat.preview(knight.id, orc.id)), SWORD_OUTCOMES)


func test_attack_options_match_their_previews() -> void:
	start(true)
	var options: Array[Dictionary] = game.combat.get_attack_options(knight.id)
	assert_eq(options.any(func(option): return option.cell != knight.cell), true)
	assert_eq(options[0].cell, knight.cell)
	for option in options:
		var preview := game.combat.preview_from(
			knight.id, option.cell, option.target_id, {weapon = option.weapon}
		)
		assert_eq(option.defender_falls_chance, preview.defender_falls_chance, preview.message)
		assert_ok(preview)
	assert_eq(
		[game.combat.get_attack_options(orc.id), game.combat.get_attack_options(99)], [[], []]
	)


func test_attack_options_with_no_map_have_no_cell() -> void:
	game.remove_unit(worker.id)
	var options := game.combat.get_attack_options(knight.id)
	var expected := {
		"target_id": orc.id,
		"cell": null,
		"weapon": "sword",
		"defender_falls_chance": 0.25,
		"attacker_falls_chance": 0.0,
		"attacker_mean_hp": 17.0,
		"defender_mean_hp": 6.0,
	}
	assert_eq([options.size(), options[0].weapon, options[1]], [2, "bow", expected])


func test_the_weapon_of_an_attack_option_is_valid_for_a_unit_with_no_weapons() -> void:
	var option := game.combat.get_attack_options(orc.id)[0]
	assert_eq(option.weapon, "")
	assert_ok(game.combat.attack(orc.id, option.target_id, {weapon = option.weapon}))


func test_numbers_accept_a_combat_model_and_stats() -> void:
	var fight := {
		combat_model = MODEL,
		attack = 6,
		attacker_max_hp = 20,
		defender_max_hp = 12,
		attacker_stats = {strikes = 2.0, accuracy = 50, armor = true},
		defender_stats = {attack = 4, strikes = 1, accuracy = 100},
	}
	assert_eq(_list_outcomes(GdCombat.preview_numbers(fight)), SWORD_OUTCOMES)
	var damages := {}
	for seed_value in 50:
		damages[GdCombat.resolve_numbers(fight, seed_value).damage_dealt] = true
	damages.sort()
	assert_eq(damages.keys(), [0, 6, 12])
	assert_eq(GdCombat.preview_numbers(fight.merged({distance = 2})).attacker_hp_odds, {20: 1.0})
	assert_eq(GdCombat.preview_numbers(fight.merged({outcomes = OUTCOMES})).model, "custom")
	fight.combat_model = {type = "strikes", damage = "1 +"}
	assert_refused(GdCombat.preview_numbers(fight), "bad_rules", "damage")


func test_the_ratio_model_has_outcomes_and_strikes() -> void:
	var preview := GdCombat.preview_numbers({attack = 10, defense = 10})
	var hp_values := preview.defender_hp_odds.keys()
	var strikes := preview.attacker_strikes
	assert_eq([preview.model, strikes.strike_count], ["ratio", 1])
	assert_eq([strikes.damage_min, strikes.damage_max], [100 - hp_values[-1], 100 - hp_values[0]])
	assert_almost_eq(preview.outcomes.reduce(func(sum, row): return sum + row.chance, 0.0), 1.0)


func _list_outcomes(preview: GdCombatPreview) -> Array:
	assert_ok(preview)
	return preview.outcomes.map(func(outcome): return outcome.values())
