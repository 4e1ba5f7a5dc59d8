extends "strikes_game.gd"
## The names and stats of single units and cities.


func test_display_name_is_the_name_or_the_translated_type_name() -> void:
	var emissions := record(game.unit_renamed)
	var locale := TranslationServer.get_locale()
	var translation := Translation.new()
	translation.locale = "eo"
	translation.add_message("Knight", "Kavaliro")
	TranslationServer.add_translation(translation)
	TranslationServer.set_locale("eo")
	assert_eq([knight.name, knight.display_name], ["", "Kavaliro"])
	knight.name = "Knight"
	assert_eq([knight.name, knight.display_name], ["Knight", "Knight"])
	knight.name = ""
	assert_eq(knight.display_name, "Kavaliro")
	TranslationServer.remove_translation(translation)
	TranslationServer.set_locale(locale)
	assert_eq(emissions.map(func(arguments): return arguments[0].unit_name), ["Knight", ""])


func test_set_stat_overrides_one_unit_and_clear_stat_restores_the_default() -> void:
	var other := game.spawn_unit("orc", foe.id)
	var emissions := record(game.stat_changed)
	var values := {attack = 9, defense = 8, max_hp = 7, movement = 6, range = 5, min_range = 4}
	for stat in values:
		var default_value: int = other.get(stat)
		assert_ok(orc.set_stat(stat, values[stat]))
		assert_eq([orc.get(stat), orc.get_stat(stat)], [values[stat], values[stat]], stat)
		assert_eq(other.get(stat), default_value, stat)
	assert_eq(orc.hp, 7)
	assert_eq(
		emissions[0][0],
		{"type": "stat_changed", "id": orc.id, "owner": foe.id, "stat": "attack", "value": 9}
	)
	values.keys().map(orc.clear_stat)
	assert_eq(orc.get_stats(), other.get_stats())
	assert_null(emissions[-1][0].value)


func test_get_stats_has_every_built_in_and_custom_stat() -> void:
	var stats := orc.get_stats()
	assert_eq(stats.size(), 20)
	assert_eq([stats.max_hp, stats.terrain_defense, stats.accuracy, stats.armor], [12, 1, 100, 0])
	for stat in stats:
		assert_eq(orc.get_stat(stat.to_upper()), stats[stat], stat)


func test_stats_accept_integral_floats_and_flags_accept_bools() -> void:
	var values := {Armor = 3.0, flying = true, ranged = true, terrain_defense = false}
	for stat in values:
		assert_ok(orc.set_stat(stat, values[stat]))
	var spawned := game.spawn_unit("orc", foe.id, Vector2i.ZERO, {stats = values})
	for unit in [orc, spawned]:
		assert_eq(values.keys().map(unit.get_stat), [3, 1, 1, 0])


func test_invalid_stats_are_refused_and_change_nothing() -> void:
	var state_hash := game.state_hash()
	var cases := [
		["armour", 1, "unknown_type", 'Did you mean "armor"?'],
		["max_hp", 0, "bad_value", "max_hp"],
		["max_hp", true, "bad_command", "max_hp"],
		["ranged", 2, "bad_value", "ranged"],
		["armor", 1_000_000_001, "bad_value", "armor"],
	]
	for value in [1.5, NAN, "3", null, self, [1], (1 << 32) + 1]:
		cases.append(["armor", value, "bad_command", "armor"])
	for case in cases:
		assert_refused(orc.set_stat(case[0], case[1]), case[2], case[3])
		assert_null(game.spawn_unit("orc", foe.id, Vector2i.ZERO, {stats = {case[0]: case[1]}}))
		expect_error(case[3])
	assert_refused(orc.clear_stat("armour"), "unknown_type")
	assert_eq(orc.get_stat("armour"), 0)
	expect_error('GdMapUnit.get_stat: The rules have no stat "armour"')
	assert_eq(game.state_hash(), state_hash)


func test_invalid_spawn_options_are_refused_by_name() -> void:
	var cases := {
		'unknown field "nam"': {nam = "Ada"},
		"name: ": {name = 3},
		"`name` must be": {name = "a".repeat(201)},
		"stats: ": {stats = [1]},
		"data: expected a Dictionary, found String": {data = "text"},
	}
	var unit_ids := game.get_unit_ids()
	for message in cases:
		assert_null(game.spawn_unit("orc", foe.id, Vector2i.ZERO, cases[message]))
		expect_error(message)
	assert_eq(game.get_unit_ids(), unit_ids)


func test_a_removed_unit_has_no_stats() -> void:
	game.remove_unit(knight.id)
	assert_eq([knight.get_stat("armor"), knight.get_stats(), knight.get_weapons()], [0, {}, []])
	assert_refused(knight.set_stat("armor", 1), "unknown_unit")


func test_weapons_have_the_effective_stats() -> void:
	var weapons: Array[Dictionary] = knight.get_weapons()
	assert_eq(
		weapons[0],
		{"id": "bow", "name": "bow", "attack": 4, "min_range": 2, "range": 3, "ranged": true}
	)
	assert_eq(weapons[1].values(), ["sword", "Long sword", 6, 1, 1, false])
	assert_eq([knight.attack, knight.min_range, knight.range, orc.get_weapons()], [6, 1, 3, []])
	knight.set_stat("range", 2)
	assert_eq(knight.get_weapons().map(func(weapon): return weapon.range), [3, 2])


func test_ransom_price_uses_the_build_cost_override() -> void:
	var type_price := game.ransom_price("worker")
	assert_eq(worker.ransom_price, type_price)
	worker.set_stat("build_cost", 10 * worker.get_stat("build_cost"))
	assert_eq([worker.ransom_price, game.ransom_price("worker")], [10 * type_price, type_price])
	assert_eq(game.combat.preview(knight.id, worker.id).ransom_price, 10 * type_price)
	assert_eq(
		game.combat.resolve_defeat(knight.id, worker.id, RANSOM).ransom_price, 10 * type_price
	)


func test_city_stats_default_to_the_balance() -> void:
	var city := game.add_city("Forge", foe.id)
	var balance: Dictionary = game.get_rules().combat_balance
	for stat in ["defense", "max_hp", "income"]:
		city.set(stat, 3)
		assert_eq([city.get(stat), city.get_stat(stat)], [3, 3], stat)
		assert_ok(city.clear_stat(stat))
		assert_eq(city.get(stat), balance["city_" + stat], stat)
	assert_eq(city.hp, 3)
	assert_refused(city.set_stat("movement", 1), "bad_value", "movement")
	for value in [-1, (1 << 32) + 5]:
		city.defense = value
		expect_error("GdCity.defense: ")
	assert_eq(city.defense, balance.city_defense)


func test_a_city_with_no_map_can_be_transferred_and_conquered() -> void:
	var emissions := record(game.city_transferred)
	game.add_city("Hearth", me.id)
	game.add_city("Mint", foe.id)
	var city := game.add_city("Forge", me.id, Vector2i(3, 3))
	city.owner_id = foe.id
	city.owner_id = 9
	expect_error("unknown_player")
	assert_eq([city.owner_id, city.cell, emissions.size()], [foe.id, Vector2i.ZERO, 1])
	assert_eq([emissions[0][0].new_owner, emissions[0][0].cell], [foe.id, null])
	city.hp = 5
	assert_ok(city.set_stat("armor", 1))
	assert_eq(game.combat.preview(knight.id, city.id).attacker_strikes.damage_max, 5)
	assert_has(types(game.combat.resolve_defeat(knight.id, city.id)), "city_conquered")
	assert_eq(load_copy().get_city(city.id).owner_id, me.id)
	assert_ok(game.remove_city(city.id))


func test_names_and_stats_survive_a_save_and_a_replay() -> void:
	game.start_recording()
	var emissions := record(game.unit_spawned)
	var hero := game.spawn_unit(
		"knight", me.id, Vector2i.ZERO, {name = "Ada", stats = {max_hp = 30}}
	)
	assert_eq([emissions[0][0].unit_name, emissions[0][0].stats], ["Ada", {"max_hp": 30}])
	orc.name = 'Żgrub "the [b]"'
	orc.set_stat("armor", -2)
	var city := game.add_city("Forge", me.id)
	city.income = 77
	for copy in [load_copy(), replay_recording()]:
		assert_eq([copy.get_unit(hero.id).name, copy.get_unit(hero.id).hp], ["Ada", 30])
		assert_eq(copy.get_unit(orc.id).name, 'Żgrub "the [b]"')
		assert_eq(
			[copy.get_unit(orc.id).get_stat("armor"), copy.get_city(city.id).income], [-2, 77]
		)
