extends "../api/ability_game.gd"
## Loads each row of the recipe table in the abilities page, and checks the mechanic that it names.
##
## The row "Heal on a kill" is checked by [code]_check_heal_on_a_kill[/code].

const ROW_PATTERN := r"(?m)^\| ([^|]+) \| `(effects|triggers|action)` \| `(.+)` \|$"


func test_every_recipe_has_its_mechanic() -> void:
	var page_path := ProjectSettings.globalize_path("res://").path_join("../docs/abilities.md")
	var page := FileAccess.get_file_as_string(page_path)
	var rows := RegEx.create_from_string(ROW_PATTERN).search_all(page)
	var is_check := func(method): return method.name.begins_with("_check_")
	assert_eq(rows.size(), get_method_list().filter(is_check).size())
	for row in rows:
		start(true)
		var entry: Variant = JSON.parse_string(row.get_string(3))
		var key := row.get_string(2)
		var rules := game.get_rules()
		rules.abilities = {recipe = {"name": "Recipe", key: entry if key == "action" else [entry]}}
		rules.terrain.hills.tags = ["rough"]
		assert_ok(game.set_rules(rules))
		assert_ok(warrior.add_ability("recipe"))
		call("_check_" + row.get_string(1).to_lower().replace(" ", "_").replace("-", "_"))


## Returns the recipe's modifier for the warrior as the attacker, and as the defender.
func _get_percents() -> Array:
	var attack := game.combat.preview(warrior.id, raider.id)
	var defense := game.combat.preview_from(raider.id, raider.cell, warrior.id)
	return [attack.attacker_modifiers.get("Recipe", 0), defense.defender_modifiers.get("Recipe", 0)]


func _check_no_terrain_defense() -> void:
	game.set_terrain(warrior.cell, "hills")
	var preview := game.combat.preview_from(raider.id, raider.cell, warrior.id)
	assert_eq(preview.defender_strength, 10.0)


func _check_defense_only_bonus() -> void:
	assert_eq(_get_percents(), [0, 25])


func _check_bonus_by_terrain_tag() -> void:
	assert_eq(_get_percents(), [0, 0])
	game.set_terrain(raider.cell, "hills")
	assert_eq(_get_percents(), [15, 15])


func _check_bonus_against_wounded_units() -> void:
	assert_eq(_get_percents(), [0, 0])
	raider.hp = 99
	assert_eq(_get_percents(), [33, 33])


func _check_bonus_per_adjacent_ally() -> void:
	for x in 4:
		game.spawn_unit("archer", me.id, Vector2i(x, 0))
	assert_eq(_get_percents(), [30, 30])


func _check_penalty_at_long_range() -> void:
	warrior.type = "archer"
	assert_eq(_get_percents(), [0, 0])
	game.place_unit(raider.id, Vector2i(1, 3))
	assert_eq(_get_percents(), [-25, 0])


func _check_night_bonus() -> void:
	assert_eq(_get_percents(), [0, 0])
	game.turn = 4
	assert_eq(_get_percents(), [25, 25])


func _check_armor_piercing() -> void:
	assert_eq([game.combat.preview(warrior.id, raider.id).defender_base, raider.defense], [5, 10])


func _check_fear_aura() -> void:
	assert_eq(game.combat.preview(warrior.id, raider.id).defender_modifiers, {"Recipe": -10})


func _check_medic() -> void:
	var ally := game.spawn_unit("archer", me.id, Vector2i(0, 0))
	ally.hp = 50
	end_round()
	assert_eq(ally.hp, 65)


func _check_extra_attack() -> void:
	end_round()
	assert_ok(game.combat.attack(warrior.id, raider.id))
	assert_ok(game.combat.attack(warrior.id, raider.id))


func _check_move_after_attacking() -> void:
	assert_ok(game.combat.attack(warrior.id, raider.id))
	assert_ok(game.move_unit(warrior.id, Vector2i(0, 0)))


func _check_move_or_fire() -> void:
	assert_ok(game.move_unit(warrior.id, Vector2i(0, 1)))
	assert_refused(game.combat.attack(warrior.id, raider.id), "no_attacks_left")
	end_round()
	assert_ok(game.combat.attack(warrior.id, raider.id))


func _check_regeneration() -> void:
	warrior.hp = 50
	game.move_unit(warrior.id, Vector2i(0, 0))
	end_round()
	assert_eq(warrior.hp, 58)


func _check_attrition_that_cannot_kill() -> void:
	warrior.hp = 15
	warrior.set_stat("heal", 0)
	for expected_hp in [5, 1, 1]:
		end_round()
		assert_eq(warrior.hp, expected_hp)


func _check_heal_on_a_kill() -> void:
	warrior.hp = 50
	assert_ok(game.combat.attack(warrior.id, worker.id, DESTROY))
	assert_eq(warrior.hp, 75)


func _check_plunder() -> void:
	raider.hp = 1
	assert_ok(game.combat.attack(warrior.id, raider.id))
	assert_eq(me.gold, 10)


func _check_splash_damage() -> void:
	var bystander := game.spawn_unit("warrior", foe.id, Vector2i(1, 3))
	assert_ok(game.combat.attack(warrior.id, raider.id))
	assert_eq(bystander.hp, 90)


func _check_self_destruct_on_attack() -> void:
	assert_eq(game.combat.preview_from(raider.id, raider.cell, warrior.id).defender_falls_chance, 0)
	assert_true(game.combat.attack(warrior.id, raider.id).attacker_died)


func _check_area_attack_with_friendly_fire() -> void:
	var ally := game.spawn_unit("archer", me.id, Vector2i(1, 4))
	assert_ok(game.use_ability(warrior.id, "recipe", Vector2i(1, 3)))
	assert_eq([raider.hp, ally.hp, warrior.hp], [80, 80, 100])
