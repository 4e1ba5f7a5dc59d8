extends "scene_test.gd"
## Keyboard and pad, and what a modal keeps from the game behind it.

const BusyStage := preload("busy_stage.gd")
const MODALS: Array[String] = ["combat_preview", "combat_result", "ransom_offers"]

var games_button: Button
var presses: Array
var overheard := []


func before_each() -> void:
	games_button = add_child_autofree(Button.new())
	games_button.text = "End turn"
	games_button.position = Vector2(600, 690)
	games_button.grab_focus()
	presses = record(games_button.pressed)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_pressed():
		overheard.append(event)


func test_the_focus_stays_in_a_modal_reaches_every_button_and_comes_back() -> void:
	stage = BusyStage.new()
	for scene in MODALS:
		var modal: SpoilsModal = stage.fill(add_view(scene))
		await wait_frames(2)
		var visited := []
		for key in [KEY_TAB, KEY_DOWN, KEY_RIGHT, KEY_UP, KEY_LEFT]:
			for press in 11:
				await press_key(key)
				visited.append(focused())
		assert_true(visited.all(modal.is_ancestor_of), scene)
		for button in shown(modal, "Button"):
			assert_has(visited, button)
		await press_key(KEY_ESCAPE)
		assert_eq([modal.is_open(), focused()], [false, games_button], scene)
	assert_eq(overheard, [])


func test_a_modal_keeps_clicks_and_shortcuts_from_the_game() -> void:
	var key := InputEventKey.new()
	key.keycode = KEY_E
	games_button.shortcut = Shortcut.new()
	games_button.shortcut.events = [key]
	var preview := _open_preview()
	await wait_frames(2)
	await click_at(games_button.get_global_rect().get_center())
	await click_at(Vector2(5, 5), MOUSE_BUTTON_WHEEL_UP)
	move_child(games_button, -1)
	await press_key(KEY_E)
	games_button.grab_focus()
	await wait_frames()
	assert_eq([presses, overheard, preview.is_ancestor_of(focused())], [[], [], true])
	preview.close()
	await press_key(KEY_E)
	assert_eq(presses.size(), 1)


func test_a_whole_attack_by_keys() -> void:
	add_view("combat_resolver").engage(stage.warrior.id, stage.worker.id)
	await wait_frames(2)
	for key in [KEY_RIGHT, KEY_RIGHT, KEY_SPACE, KEY_DOWN, KEY_ENTER, KEY_ENTER]:
		await press_key(key)
	assert_eq([stage.worker.captive_of, focused(), presses], [stage.me.id, games_button, []])


func test_a_whole_attack_by_pad() -> void:
	add_view("combat_resolver").engage(stage.warrior.id, stage.worker.id)
	await wait_frames(2)
	for button in [JOY_BUTTON_A, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A, JOY_BUTTON_B]:
		await press_pad(button)
	assert_eq([stage.worker.owner_id, focused()], [stage.me.id, games_button])


func test_a_dropdown_by_pad() -> void:
	var picker: OptionButton = shown(add_view("diplomacy_panel"), "OptionButton")[0]
	picker.grab_focus()
	for button in [JOY_BUTTON_A, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_B]:
		await _press_device(button)
	assert_eq(stage.me.get_civilian_posture(stage.foe.id), GdCombat.POSTURE_DEFAULT)
	for button in [JOY_BUTTON_A, JOY_BUTTON_DPAD_DOWN, JOY_BUTTON_A]:
		await _press_device(button)
	assert_eq(stage.me.get_civilian_posture(stage.foe.id), GdCombat.POSTURE_CAPTURE)
	assert_false(picker.get_popup().visible)


func test_a_games_own_pad_binding_wins() -> void:
	var binding := InputEventJoypadButton.new()
	binding.button_index = JOY_BUTTON_B
	InputMap.action_add_event("ui_accept", binding)
	var result := add_view("combat_result")
	result.open(stage.seize())
	var continues := record(result.get_node("%Continue").pressed)
	await press_pad(JOY_BUTTON_A)
	assert_true(result.is_open())
	await press_pad(JOY_BUTTON_B)
	assert_eq(continues.size(), 1)
	InputMap.action_erase_event("ui_accept", binding)


func test_modals_stack_and_unwind_in_either_order() -> void:
	for order in [[1, 0], [0, 1]]:
		var modals := [_open_preview(), _open_preview()]
		assert_eq([modals[0].visible, modals[1].visible], [false, true])
		modals[order[0]].close()
		assert_true(modals[order[1]].is_ancestor_of(focused()))
		modals[order[1]].free()
		assert_eq([SpoilsModal.any_open(), focused()], [false, games_button])


## A popup's list also asks [Input] whether the button is down.
func _press_device(button: JoyButton) -> void:
	for pressed in [true, false]:
		var event := InputEventJoypadButton.new()
		event.button_index = button
		event.pressed = pressed
		Input.parse_input_event(event)
		await wait_frames(2)


func _open_preview() -> SpoilsCombatPreview:
	var preview := add_view("combat_preview")
	preview.open(stage.warrior.id, stage.worker.id)
	return preview
