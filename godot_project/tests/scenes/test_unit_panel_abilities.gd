extends "scene_test.gd"

const AbilityFixture := preload("ability_fixture.gd")

var fixture: AbilityFixture

var _original_locale := TranslationServer.get_locale()


func before_each() -> void:
	fixture = AbilityFixture.new(true)
	stage = fixture


func after_each() -> void:
	TranslationServer.pseudolocalization_enabled = false
	TranslationServer.set_locale(_original_locale)


func test_panel_is_compact_under_the_built_in_rules() -> void:
	stage = Stage.new(true)
	var expected := (
		"Warrior\nIronhold\n100/100 HP\nAttack 10\nDefense 10\nMoves 2/2\n0 XP\n"
		+ "When this unit defeats a civilian\nUse civ default"
	)
	assert_eq(words_in(_add_panel(stage.warrior)), expected)
	stage.seize()
	assert_does_not_say(_add_panel(stage.warrior), "Attacks")


func test_panel_shows_income_bonuses_and_captives() -> void:
	assert_says(_add_panel(stage.worker), "Income %d" % stage.worker.income)
	assert_says(_add_panel(fixture.knight), "Against mounted +25%")
	var panel := _add_panel(stage.warrior)
	var result := stage.seize()
	await wait_frames()
	assert_says(panel, "Holds Worker of Goldvein for %d gold" % result.ransom_price)
	game.ransom_queue.refuse(result.offer_id)
	await wait_frames()
	assert_does_not_say(panel, "Holds")


func test_stats_include_ability_effects() -> void:
	var panel := _add_panel(fixture.knight)
	assert_says(panel, "armor 2")
	fixture.knight.add_ability("shielded")
	stage.me.add_ability("drill")
	await wait_frames()
	for expected in ["Attack 14", "armor 5", "Drill · From its owner"]:
		assert_says(panel, expected)
	assert_does_not_say(_add_panel(fixture.guard), "armor")
	fixture.guard.set_stat("armor", -1)
	assert_says(_add_panel(fixture.guard), "armor -1")


func test_attacks_left_follow_attacks_and_edits() -> void:
	var panel := _add_panel(fixture.knight)
	assert_says(panel, "Attacks 2/2")
	game.combat.attack(fixture.knight.id, fixture.guard.id)
	await wait_frames()
	assert_says(panel, "Attacks 1/2")
	panel.unit_id = stage.warrior.id
	assert_does_not_say(panel, "Attacks")
	stage.warrior.attacks_left = 0
	await wait_frames()
	assert_says(panel, "Attacks 0/1")


func test_attack_is_shown_after_the_last_move_if_it_needs_no_movement() -> void:
	var rules := game.get_rules()
	rules.combat_balance.attack_requires_movement = false
	game.set_rules(rules)
	game.move_unit(stage.warrior.id, Vector2i(0, 3))
	assert_says(_add_panel(stage.warrior), "Moves 0/2\nAttacks 1/1")


func test_abilities_show_duration_cooldown_source_and_description() -> void:
	var panel := _add_panel(fixture.mage)
	fixture.mage.add_ability("shielded", 2)
	game.use_ability(fixture.mage.id, "fireball", fixture.guard.cell)
	await wait_frames()
	assert_says(panel, "Shielded · 2 turns left\n" + game.describe_ability("shielded"))
	assert_says(panel, "Fireball · Ready in 2 turns\n" + game.describe_ability("fireball"))
	assert_says(panel, "Leadership · From a nearby unit")
	game.remove_unit(fixture.knight.id)
	await _play_round()
	assert_says(panel, "Shielded · 1 turn left")
	assert_says(panel, "Fireball · Ready in 1 turn")
	assert_does_not_say(panel, "Leadership")
	await _play_round()
	assert_does_not_say(panel, "Shielded ·")
	assert_does_not_say(panel, "Ready in")


func test_targeted_action_emits_signal_and_self_action_is_submitted() -> void:
	for has_map in [true, false]:
		fixture = AbilityFixture.new(has_map)
		stage = fixture
		var panel := _add_panel(fixture.mage)
		var requests := record(panel.target_requested)
		await click(_find_button(panel, "Fireball"))
		assert_eq(fixture.guard.hp, 100)
		await click(_find_button(panel, "Brace"))
		assert_eq(requests, [[fixture.mage.id, "fireball"]])
		assert_true(fixture.mage.has_ability("shielded"))
		panel.free()


func test_disabled_action_has_the_reason() -> void:
	var panel := _add_panel(fixture.mage)
	var button := _find_button(panel, "Fireball")
	game.use_ability(fixture.mage.id, "fireball", fixture.guard.cell)
	await _play_round()
	assert_true(button.disabled)
	assert_string_contains(button.tooltip_text, "ready in 1 turn")
	await _play_round()
	assert_false(button.disabled)
	stage.worker.owner_id = stage.me.id
	game.spawn_unit("warrior", stage.foe.id, Vector2i(5, 0))
	game.remove_unit(fixture.guard.id)
	await wait_frames()
	assert_true(button.disabled)
	assert_eq(button.accessibility_description, "This action has no valid target.")
	game.end_turn()
	await wait_frames()
	assert_eq(button.accessibility_description, "It is another player's turn.")


func test_other_players_see_abilities_but_no_controls() -> void:
	fixture.mage.xp = 10
	var panel := _add_panel(fixture.mage)
	panel.viewer_id = stage.foe.id
	assert_says(panel, game.describe_ability("fireball"))
	assert_eq(shown(panel, "BaseButton"), [])


func test_promotion_is_applied_only_when_confirmed() -> void:
	var panel := _add_panel(fixture.knight)
	assert_null(_find_button(panel, "Promote"))
	fixture.knight.xp = 30
	await wait_frames()
	assert_says(panel, "Choose 2 promotions\nDrill\nPromote\n" + game.describe_ability("drill"))
	await pick(_find_button(panel, "Drill"), "Shock")
	fixture.knight.hp = 90
	await wait_frames()
	assert_says(panel, "Shock\nPromote\n" + game.describe_ability("shock"))
	assert_false(fixture.knight.has_ability("shock"))
	await click(_find_button(panel, "Promote"))
	assert_says(panel, "Shock · Promotion")
	assert_says(panel, "Choose 1 promotion\nDrill")


func test_gamepad_promotes_and_the_focus_stays_in_the_panel() -> void:
	fixture.knight.xp = 10
	var panel := _add_panel(fixture.knight)
	await wait_frames(2)
	_find_button(panel, "Drill").grab_focus()
	for button in [JOY_BUTTON_DPAD_RIGHT, JOY_BUTTON_A]:
		await press_pad(button)
	assert_true(fixture.knight.has_ability("drill"))
	assert_null(_find_button(panel, "Promote"))
	assert_eq(focused(), panel.get_node("%Posture"))
	for button in [JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A]:
		await press_pad(button)
	assert_false(fixture.knight.can_act)
	assert_true(_find_button(panel, "Wait").disabled)


func test_commands_go_through_submit() -> void:
	fixture.mage.xp = 10
	var commands := []
	var panel := _add_panel(fixture.mage)
	panel.submit = commands.append
	await wait_frames(3)
	for text in ["Promote", "Brace", "Wait"]:
		await click(_find_button(panel, text))
	assert_true(fixture.mage.can_act)
	assert_eq(
		commands.map(func(it): return it.type), ["promote_unit", "use_ability", "end_unit_turn"]
	)
	assert_true(game.submit_as(stage.me.id, commands[0]).ok)
	assert_true(game.submit_as(stage.me.id, commands[1]).ok)


func test_show_wait_overrides_the_default() -> void:
	var panel := _add_panel(stage.warrior)
	assert_not_null(_find_button(panel, "Wait"))
	assert_eq(panel.actions.get_child_count(), 0)
	panel.show_wait = SpoilsUnitPanel.ShowWait.NEVER
	assert_null(_find_button(panel, "Wait"))
	panel.game = Stage.new(true).game
	panel.show_wait = SpoilsUnitPanel.ShowWait.ALWAYS
	assert_not_null(_find_button(panel, "Wait"))


func test_many_long_abilities_fit_a_small_viewport() -> void:
	TranslationServer.set_locale("pl")
	_add_many_abilities()
	fixture.mage.xp = 10
	var viewport: SubViewport = add_child_autofree(SubViewport.new())
	viewport.size = Vector2i(960, 540)
	var panel := stage.view("unit_panel")
	panel.theme = Stage.THEME
	panel.unit_id = fixture.mage.id
	viewport.add_child(panel)
	await wait_frames(6)
	assert_lte(panel.size.x, 340.0)
	assert_lte(panel.size.y, 540.0)


func test_arrow_keys_scroll_the_abilities_and_then_move_the_focus() -> void:
	_add_many_abilities()
	var panel := _add_panel(fixture.mage)
	await wait_frames(6)
	var details: ScrollContainer = panel.find_child("Details", true, false)
	details.grab_focus()
	for index in 200:
		if focused() == details:
			await press_key(KEY_DOWN)
	assert_gt(details.scroll_vertical, 0)
	assert_eq(details.get_v_scroll_bar().max_value, details.get_child(0).size.y)
	assert_gte(details.scroll_vertical + details.size.y, details.get_child(0).size.y)
	assert_true(focused() is Button)


func test_short_ability_list_does_not_scroll() -> void:
	var panel := _add_panel(fixture.knight)
	for theme in [null, Stage.THEME]:
		panel.theme = theme
		await wait_frames(6)
		assert_eq(shown(panel, "VScrollBar"), [])
		assert_eq(panel.find_child("Details", true, false).focus_mode, Control.FOCUS_NONE)


func test_every_line_is_translated_and_pseudolocalized() -> void:
	fixture.populate()
	var is_user_text := RegEx.create_from_string(
		"^(Ironhold|Mage|Knight|Fireball|Mend|Brace|Leadership|Shock|armor 2)$"
	)
	for unit in [fixture.mage, fixture.knight, stage.warrior]:
		TranslationServer.set_locale("en")
		var panel := _add_panel(unit)
		var english_lines := words_in(panel).split("\n")
		TranslationServer.set_locale("pl")
		await wait_frames(2)
		for line in words_in(panel).split("\n"):
			assert_true(line not in english_lines or is_user_text.search(line) != null, line)
		TranslationServer.set_locale("en")
		TranslationServer.pseudolocalization_enabled = true
		await wait_frames(2)
		assert_does_not_say(panel, "{")
		assert_says(panel, "\n" + TranslationServer.pseudolocalize("Wait"))
		TranslationServer.pseudolocalization_enabled = false


func test_ability_names_are_plain_text() -> void:
	var ability_name := "[b]{count}%s"
	var ability := {name = ability_name, action = {heal = 1}, promotion = {}}
	AbilityFixture.apply_rules(game, {arcane = ability})
	fixture.knight.add_ability("arcane", 2)
	fixture.knight.xp = 10
	var lines := words_in(_add_panel(fixture.knight)).split("\n")
	assert_has(lines, ability_name + " · 2 turns left")
	assert_eq(lines.count(ability_name), 2, "the action button and the promotion dropdown")


func _add_panel(unit: GdMapUnit) -> SpoilsUnitPanel:
	var panel := add_view("unit_panel")
	panel.unit_id = unit.id
	return panel


func _find_button(panel: Control, text: String) -> Button:
	return shown(panel, "Button").filter(func(button): return button.text == text).pop_front()


func _play_round() -> void:
	game.end_turn()
	game.end_turn()
	await wait_frames()


func _add_many_abilities() -> void:
	var effects := range(8).map(func(index): return {stat = "armor", add = index + 1})
	var abilities := {a_promotion = {name = "W".repeat(60), effects = effects, promotion = {}}}
	for index in 12:
		abilities["spell_%d" % index] = {name = "W".repeat(60), action = {heal = 1}}
	AbilityFixture.apply_rules(game, abilities)
	for index in 12:
		fixture.mage.add_ability("spell_%d" % index)
