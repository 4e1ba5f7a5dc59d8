extends "demo_window_test.gd"

const AbilityFixture := preload("../scenes/ability_fixture.gd")

var mage: GdMapUnit
var guard: GdMapUnit


func before_each() -> void:
	super()
	demo.set_field()
	AbilityFixture.apply_rules(demo.game)
	mage = demo.game.spawn_unit("mage", demo.me.id, Vector2i(4, 2))
	mage.xp = 10
	guard = demo.game.spawn_unit("warrior", demo.foe.id, Vector2i(6, 2))
	await demo.play()
	await click_cell(mage.cell)


func test_mouse_promotes_and_aims_an_action() -> void:
	await pick(demo.skirmish.hud.unit_panel, "Shock")
	await screenshot("demo_promotion")
	await press("Promote")
	assert_true(mage.has_ability("shock"))
	await press("Fireball")
	await click_cell(guard.cell)
	assert_eq(guard.hp, 70)
	await screenshot("demo_action")


func test_keyboard_aims_cancels_promotes_and_waits() -> void:
	var commander := demo.skirmish.commander
	await _activate_by_keyboard("Fireball")
	await wait_until(func(): return commander.aimed_ability_id == "fireball")
	await real_key("Escape")
	await wait_until(func(): return commander.aimed_ability_id.is_empty())
	await _activate_by_keyboard("Promote")
	await wait_until(func(): return mage.has_ability("drill"))
	await _activate_by_keyboard("Wait")
	await wait_until(func(): return not mage.can_act)


func _activate_by_keyboard(text: String) -> void:
	var button := demo.button(text)
	for index in 10:
		if button.has_focus():
			await real_key("Return")
			return
		var previous_focus := get_viewport().gui_get_focus_owner()
		await real_key("Tab")
		await wait_until(func(): return get_viewport().gui_get_focus_owner() != previous_focus, 5)
	fail_test('Tab does not reach "%s"' % text)
