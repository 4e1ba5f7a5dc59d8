extends "scene_test.gd"


func test_survived() -> void:
	var fight := game.combat.attack(stage.warrior.id, game.spawn_unit("warrior", stage.foe.id).id)
	var result := _open(fight)
	assert_says(result, "The defender survives")
	assert_says(result.get_node("%Defender"), "lost %d" % fight.damage_dealt)
	assert_says(result.get_node("%Attacker"), "lost %d" % fight.damage_taken)
	await click(result.get_node("%Continue"))
	assert_false(result.is_open())


func test_killed() -> void:
	var engineer := game.spawn_unit("engineer", stage.foe.id)
	var result := _open(game.combat.attack(stage.warrior.id, engineer.id))
	assert_says(result, "The defender is killed")
	assert_says(result, "Goldvein loses a unit: Engineer.")


func test_captured_unharmed_and_for_no_xp() -> void:
	var result := _open(
		game.combat.attack(stage.warrior.id, stage.worker.id, {posture = "capture"})
	)
	assert_says(result, "Worker now serves Ironhold.")
	assert_says(result.get_node("%Defender"), "%d HP, unharmed" % stage.worker.hp)
	assert_does_not_say(result, "XP")


func test_destroyed_for_xp() -> void:
	var result := _open(
		game.combat.attack(stage.warrior.id, stage.worker.id, {posture = "destroy"})
	)
	assert_says(result, "Worker of Goldvein is destroyed.")
	assert_says(result.get_node("%Attacker"), "+%d XP" % stage.warrior.xp)


func test_a_ransom_has_its_price_captor_and_expiry() -> void:
	var fight := stage.seize()
	var result := _open(fight.events)
	assert_says(result, "Worker is held captive by Ironhold.")
	assert_says(result, "Goldvein is asked for %d gold." % fight.ransom_price)
	assert_says(result, "The offer expires on turn %d." % fight.expires_turn)


func test_the_attacker_falls_and_its_captive_goes_free() -> void:
	stage.seize()
	stage.warrior.hp = 1
	var guard := game.spawn_unit("warrior", stage.foe.id)
	var result := _open(game.combat.attack(stage.warrior.id, guard.id))
	assert_says(result, "The attacker falls")
	assert_says(result, "Worker goes free and returns to Goldvein.")


func test_a_city_falls_with_its_civilian() -> void:
	stage = Stage.new(true)
	game.add_city("Deepdelve", stage.foe.id, stage.worker.cell).hp = 1
	var result := _open(
		game.combat.attack(stage.warrior.id, stage.worker.id, {posture = "capture"})
	)
	assert_says(result, "The city falls")
	assert_says(result, "Deepdelve now belongs to Ironhold.")
	assert_says(result, "Worker now serves Ironhold.")
	assert_says(result, "Goldvein is out of the war.")


func test_a_refused_attack_opens_nothing() -> void:
	assert_false(_open(game.combat.attack(stage.warrior.id, stage.worker.id)).is_open())


func _open(outcome: Variant) -> SpoilsCombatResult:
	var result := add_view("combat_result")
	result.open(outcome)
	return result
