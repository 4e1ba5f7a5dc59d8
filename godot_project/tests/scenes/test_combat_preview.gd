extends "scene_test.gd"


func test_the_rows_and_odds_are_the_games() -> void:
	stage = Stage.new(true)
	var guard := stage.escort()
	var preview := _open(stage.warrior, stage.worker)
	var odds := game.combat.preview(stage.warrior.id, guard.id)
	assert_between(odds.defender_falls_chance, 0.01, 0.99)
	for words in ["Base attack\n%d" % odds.attacker_base, "Flanking\n+10%", "Veteran\n+10%"]:
		assert_says(preview.get_node("%Attacker"), words)
	var defender := preview.get_node("%Defender")
	assert_says(defender, "Warrior\nGoldvein\n" + SpoilsWords.number(odds.defender_strength))
	assert_says(defender, "Hills\n+25%")
	assert_says(defender, "Chance to fall: %d%%" % roundi(odds.defender_falls_chance * 100))
	assert_says(defender, "27 HP now, 0 to %d after" % odds.defender_hp_odds.keys().max())
	assert_says(preview, "At stake if the defender falls: Worker")

	await wait_frames(2)
	var chart: Control = defender.get_node("%Chart")
	var chance := SpoilsWords.chance(odds.defender_falls_chance)
	assert_eq(chart.get_tooltip(Vector2.ZERO), "0 HP left: " + chance)


func test_only_a_certainty_reads_as_one() -> void:
	var shares := [0.0, 0.0001, 0.0099, 0.01, 0.5, 0.99, 0.9901, 0.9999, 1.0]
	var expected := ["0%", "<1%", "<1%", "1%", "50%", "99%", ">99%", ">99%", "100%"]
	assert_eq(shares.map(SpoilsWords.chance), expected)


func test_a_prompt_waits_for_a_chip_and_stores_nothing() -> void:
	var preview := _open()
	assert_true(preview.get_node("%Attack").disabled)
	assert_says(preview, "Posture: Prompt, the default")
	await click(preview.get_node("%Capture"))
	assert_says(preview, "Posture: Capture, for this attack only")
	await click(preview.get_node("%Attack"))
	assert_false(preview.is_open())
	assert_eq([stage.worker.owner_id, stage.warrior.xp], [stage.me.id, 0])
	assert_eq(stage.warrior.get_posture_override(), GdCombat.POSTURE_DEFAULT)

	preview.open(stage.warrior.id, game.spawn_unit("worker", stage.foe.id).id)
	assert_says(preview, "Posture: Prompt, the default")


func test_it_says_where_the_posture_comes_from_and_a_chip_beats_it() -> void:
	stage.me.set_civilian_posture(stage.foe.id, GdCombat.POSTURE_RANSOM)
	var preview := _open()
	assert_says(preview, "Posture: Ransom, from your policy toward Goldvein")
	assert_says(preview, "Hold it for %d gold" % game.ransom_price("worker"))
	stage.warrior.set_posture_override(GdCombat.POSTURE_CAPTURE)
	await wait_frames()
	assert_says(preview, "Posture: Capture, from this unit's override")
	await click(preview.get_node("%Destroy"))
	await click(preview.get_node("%Destroy"))
	assert_says(preview, "Posture: Capture, from this unit's override")
	await click(preview.get_node("%Destroy"))
	await click(preview.get_node("%Attack"))
	assert_false(stage.worker.is_valid())
	assert_gt(stage.warrior.xp, 0)
	assert_eq(stage.warrior.get_posture_override(), GdCombat.POSTURE_CAPTURE)


func test_an_archer_at_range_can_only_destroy_and_is_told_why() -> void:
	var preview := _open(game.spawn_unit("archer", stage.me.id), stage.worker, {distance = 2})
	var chips := ["%Capture", "%Destroy", "%Ransom"].map(preview.get_node)
	assert_eq(chips.map(func(chip): return chip.disabled), [true, false, true])
	assert_says(preview, "Capture and Ransom need an adjacent attacker")
	assert_eq(focused(), chips[1])


func test_there_is_no_resolution_row_with_nothing_to_capture() -> void:
	var preview := _open(stage.warrior, game.spawn_unit("engineer", stage.foe.id))
	assert_does_not_say(preview, "Resolution")
	assert_eq(focused(), preview.get_node("%Attack"))


func test_a_citys_civilians_are_at_stake() -> void:
	stage = Stage.new(true)
	game.add_city("Deepdelve", stage.foe.id, stage.worker.cell).hp = 1
	var preview := _open()
	assert_says(preview.get_node("%Defender"), "Deepdelve")
	assert_says(preview, "At stake if the defender falls: Worker")


func test_a_target_that_goes_while_it_is_open_cannot_be_attacked() -> void:
	var preview := _open(stage.warrior, stage.worker, {posture = "capture"})
	game.remove_unit(stage.worker.id)
	await wait_frames()
	assert_true(preview.get_node("%Attack").disabled)
	assert_says(preview, "No attack is possible")
	assert_eq(focused(), preview.get_node("%Cancel"))


func test_cancel_changes_nothing() -> void:
	var events := record(game.event_emitted)
	var preview := _open()
	var closings := record(preview.closed)
	await click(preview.get_node("%Ransom"))
	await click(preview.get_node("%Cancel"))
	assert_eq([closings.size(), preview.visible, events], [1, false, []])


func _open(attacker := stage.warrior, target := stage.worker, options := {}) -> SpoilsView:
	var preview := add_view("combat_preview")
	preview.open(attacker.id, target.id, options)
	return preview
