extends "demo_window_test.gd"

var warrior: GdMapUnit
var worker: GdMapUnit
var previews: Array


func before_each() -> void:
	super()
	demo.set_field()
	warrior = demo.game.spawn_unit("warrior", demo.me.id, Vector2i(4, 2))
	worker = demo.game.spawn_unit("worker", demo.foe.id, Vector2i(5, 2))
	await demo.play()
	previews = record(demo.skirmish.resolver.preview.opened)


func test_with_the_prompt_on_the_preview_opens_whatever_the_posture() -> void:
	var captures := record(EventBus.unit_captured)
	demo.me.set_civilian_posture(demo.foe.id, GdCombat.POSTURE_RANSOM)
	await click_cell(warrior.cell)
	await click_cell(worker.cell)
	assert_eq([previews.size(), worker.captive_of], [1, 0])
	for text in ["Capture", "Attack", "Continue"]:
		await press(text)
	assert_eq(worker.owner_id, demo.me.id)
	assert_eq(captures.size(), 1)


func test_with_the_prompt_off_a_ransom_posture_acts_at_once() -> void:
	var demands := record(EventBus.ransom_offered)
	await real_key("Escape")
	for text in ["Options", "Ask before", "Done", "Diplomacy"]:
		await press(text)
	await pick(demo.skirmish.hud.diplomacy, "Ransom")
	await click_cell(warrior.cell)
	await click_cell(worker.cell)
	assert_eq([previews.size(), worker.captive_of, demands.size()], [0, demo.me.id, 1])


func test_a_unit_override_beats_the_relation() -> void:
	var destructions := record(EventBus.civilian_destroyed)
	Settings.turn("new_player_capture_prompt", false)
	demo.me.set_civilian_posture(demo.foe.id, GdCombat.POSTURE_RANSOM)
	await click_cell(warrior.cell)
	await pick(demo.skirmish.hud.unit_panel, "Destroy")
	await click_cell(worker.cell)
	assert_eq([previews.size(), worker.is_valid(), destructions.size()], [0, false, 1])
