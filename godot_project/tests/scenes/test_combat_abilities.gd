extends "scene_test.gd"
## The combat preview and the combat result under rules with abilities.

const AbilityFixture := preload("ability_fixture.gd")

var fixture: AbilityFixture


func before_each() -> void:
	fixture = AbilityFixture.new(true)
	stage = fixture


func test_preview_shows_ability_rows_under_both_models() -> void:
	var attacker := game.spawn_unit("warrior", stage.me.id, Vector2i(3, 3))
	attacker.add_ability("shock")
	var strikes_model := {type = "strikes", damage = "20 * (100 + unit.modifier_percent) / 100"}
	for model in [{type = "ratio"}, strikes_model]:
		assert_true(game.set_rules(game.get_rules().merged({combat_model = model}, true)).ok)
		var preview := add_view("combat_preview")
		preview.open(attacker.id, fixture.guard.id)
		assert_says(preview.get_node("%Attacker"), "Shock\n+15%")
		assert_says(preview.get_node("%Attacker"), "Leadership\n+10%")
		assert_does_not_say(preview.get_node("%Defender"), "Leadership")
		preview.close()


func test_result_lists_triggers_and_their_effects() -> void:
	var result := add_view("combat_result")
	result.open(fixture.attack_with_triggers())
	for expected in [
		"Knight triggers Venom. Warrior loses 4 HP.",
		"Knight triggers Cleave.\n",
		"Knight triggers Plunder. Knight regains 6 HP.",
		"Warrior (Goldvein) gains Poisoned for 3 turns.",
		"Cleave: Archer (Goldvein) loses 10 HP.",
		"Ironhold gains 7 gold.",
	]:
		assert_says(result.get_node("%Consequences"), expected)


func test_result_lists_area_healing_removed_abilities_and_lost_gold() -> void:
	var trigger := {on = "hit", radius = 1, heal = 9, gold = -3, remove_ability = "poisoned"}
	AbilityFixture.apply_rules(game, {purge = {name = "{unit}%s", triggers = [trigger]}})
	stage.me.gold = 10
	fixture.knight.add_ability("purge")
	fixture.mage.add_ability("poisoned")
	fixture.mage.hp = 50
	var result := add_view("combat_result")
	result.open(game.combat.attack(fixture.knight.id, fixture.guard.id))
	assert_says(result, "Knight triggers {unit}%s.")
	assert_says(result, "{unit}%s: Mage (Ironhold) regains 9 HP.")
	assert_says(result, "Mage (Ironhold) loses Poisoned.")
	assert_says(result, "Ironhold loses 3 gold.")


func test_result_omits_the_events_of_a_later_action() -> void:
	var events := Array(game.combat.attack(fixture.knight.id, fixture.guard.id).events).duplicate()
	events.append_array(game.use_ability(fixture.mage.id, "fireball", fixture.guard.cell).events)
	assert_has(events.map(func(event): return event.type), "unit_damaged")
	var result := add_view("combat_result")
	result.open(events)
	assert_says(result, "The defender survives")
	assert_does_not_say(result, "Fireball")


func test_result_reads_max_hp_from_the_event() -> void:
	fixture.knight.set_stat("max_hp", 300)
	fixture.guard.set_stat("max_hp", 250)
	fixture.guard.hp = 1
	var outcome := game.combat.attack(fixture.knight.id, fixture.guard.id)
	fixture.knight.set_stat("max_hp", 500)
	var result := add_view("combat_result")
	result.open(outcome)
	assert_eq(result.get_node("%Attacker").get_node("%Bar")._max_hp, 300)
	assert_eq(result.get_node("%Defender").get_node("%Bar")._max_hp, 250)
