extends "demo_test.gd"
## The board and HUD under rules with abilities.

const AbilityFixture := preload("../scenes/ability_fixture.gd")

var mage: GdMapUnit
var guard: GdMapUnit


func before_each() -> void:
	super()
	demo.set_field()
	var abilities := {
		vigor = {effects = [{stat = "max_hp", add = 50}]},
		plague = {triggers = [{on = "turn_start", damage = 70}]},
	}
	AbilityFixture.apply_rules(demo.game, abilities)
	mage = demo.game.spawn_unit("mage", demo.me.id, Vector2i(4, 2))
	guard = demo.game.spawn_unit("warrior", demo.foe.id, Vector2i(6, 2))


func test_aimed_action_is_previewed_and_animates_damage_and_kills() -> void:
	var victim := demo.game.spawn_unit("archer", demo.foe.id, Vector2i(7, 2))
	victim.hp = 5
	await demo.play()
	await click_cell(mage.cell)
	await press("Fireball")
	assert_has(demo.skirmish.board.highlights._aim_cells, guard.cell)
	move_mouse(demo.point(guard.cell))
	await wait_frames(2)
	var text := demo.words(demo.skirmish.hud.hover_card)
	assert_string_contains(text, "Warrior · 100 HP, 70 after\nGoldvein Archer · 5 HP, 0 after")
	var floating_texts := _record_floating_texts()
	await click_cell(guard.cell)
	assert_eq([guard.hp, victim.is_valid()], [70, false])
	assert_eq(floating_texts, ["Fireball", "-30", "-5"])
	assert_eq(demo.skirmish.board.highlights._aim_cells, [])
	_assert_tokens_match_game()


func test_healing_and_added_abilities_are_animated() -> void:
	mage.hp = 50
	await demo.play()
	var floating_texts := _record_floating_texts()
	await click_cell(mage.cell)
	await press("Mend")
	await click_cell(mage.cell)
	mage.add_ability("shielded")
	mage.remove_ability("shielded")
	await demo.settle()
	assert_eq(floating_texts, ["Mend", "+25", "+Shielded", "-Shielded"])
	_assert_tokens_match_game()


func test_escape_right_click_and_invalid_cell_cancel_aiming() -> void:
	await demo.play()
	await click_cell(mage.cell)
	var commander := demo.skirmish.commander
	for cancel in [
		press_key.bind(KEY_ESCAPE),
		click_cell.bind(guard.cell, MOUSE_BUTTON_RIGHT),
		click_cell.bind(Vector2i(4, 1)),
	]:
		await press("Fireball")
		assert_eq(commander.aimed_ability_id, "fireball")
		await cancel.call()
		assert_eq([commander.aimed_ability_id, commander.selected_id], ["", mage.id])
	assert_eq([guard.hp, mage.cell, mage.has_attack], [100, Vector2i(4, 2), true])


func test_waiting_unit_is_deselected_and_no_longer_idle() -> void:
	await demo.play()
	await click_cell(mage.cell)
	assert_eq(demo.skirmish.commander.idle_ids(), [mage.id])
	await press("Wait")
	assert_eq([mage.can_act, demo.skirmish.commander.selected_id], [false, 0])
	assert_eq(demo.skirmish.commander.idle_ids(), [])


func test_unit_with_a_second_attack_stays_selected() -> void:
	var knight := demo.game.spawn_unit("knight", demo.me.id, Vector2i(5, 2))
	knight.add_ability("venom")
	await demo.play()
	var floating_texts := _record_floating_texts()
	await click_cell(knight.cell)
	for expected_id in [knight.id, 0]:
		await click_cell(guard.cell)
		assert_eq(demo.skirmish.commander.selected_id, expected_id)
	assert_has(floating_texts, "Venom")
	assert_has(floating_texts, "+Poisoned")
	_assert_tokens_match_game()


func test_tokens_follow_the_max_hp_of_player_abilities() -> void:
	await demo.play()
	demo.me.add_ability("vigor")
	await demo.settle()
	assert_eq(mage.max_hp, 150)
	_assert_tokens_match_game()
	mage.owner_id = demo.foe.id
	await demo.settle()
	_assert_tokens_match_game()


func test_tokens_match_the_game_after_ai_turns() -> void:
	demo.game.spawn_unit("mage", demo.foe.id, Vector2i(6, 3))
	demo.game.spawn_unit("knight", demo.foe.id, Vector2i(5, 3)).add_ability("cleave")
	demo.game.spawn_unit("knight", demo.me.id, Vector2i(4, 3))
	demo.foe.add_ability("venom")
	guard.add_ability("plague", 2)
	await demo.play()
	for index in 3:
		await end_turn()
		_assert_tokens_match_game()
	assert_false(guard.is_valid())


func _record_floating_texts() -> Array:
	var texts := []
	var append_text := func(node): texts.append(node.get_node("%Label").text)
	demo.skirmish.animator.effects.child_entered_tree.connect(
		func(node):
			if node is FloatingText:
				append_text.call_deferred(node)
	)
	return texts


func _assert_tokens_match_game() -> void:
	var tokens := demo.skirmish.board.tokens.by_id
	assert_eq(tokens.size(), demo.game.get_unit_ids().size() + demo.game.get_city_ids().size())
	for id in demo.game.get_unit_ids():
		var unit := demo.game.get_unit(id)
		assert_eq([tokens[id].hp, tokens[id].max_hp], [unit.hp, unit.max_hp], unit.type)
