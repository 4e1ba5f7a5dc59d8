extends SpoilsWindowTest

var scene: Control


func before_each() -> void:
	scene = add_child_autofree(load("res://examples/encounter/encounter.tscn").instantiate())


func test_capture_then_start_over_and_destroy() -> void:
	await _attack("%Capture")
	assert_eq(scene.worker.owner_id, scene.ironhold.id)
	await real_click(scene.get_node("%StartOver"))
	await _attack("%Destroy")
	assert_false(scene.worker.is_valid())


func test_the_other_side_accepts() -> void:
	await _attack("%Ransom")
	await _answer("accept")
	assert_eq(
		[scene.worker.captive_of, scene.ironhold.gold], [0, scene.game.ransom_price("worker")]
	)
	assert_eq(scene.get_node("%Seat").text, "You are Ironhold")


func test_the_other_side_refuses() -> void:
	await _attack("%Ransom")
	await _answer("refuse")
	assert_eq([scene.worker.owner_id, scene.ironhold.gold], [scene.ironhold.id, 0])


func test_the_other_side_defers_until_it_expires() -> void:
	await _attack("%Ransom")
	for turn in 3:
		assert_eq(scene.worker.owner_id, scene.goldvein.id)
		await _answer("defer")
	assert_eq(scene.worker.owner_id, scene.ironhold.id)


func _attack(chip: String) -> void:
	var resolver: SpoilsCombatResolver = scene.get_node("%Resolver")
	await real_click(scene.get_node("%Attack"))
	await real_click(resolver.preview.get_node(chip))
	await screenshot("encounter_preview")
	await real_click(resolver.preview.get_node("%Attack"))
	await real_key("Return")
	assert_false(resolver.is_busy())


func _answer(button: String) -> void:
	await real_click(scene.get_node("%EndTurn"))
	await screenshot("encounter_offers")
	await real_click(scene.get_node("%RansomOffers").get_node("%Offers").get_child(0).get(button))
