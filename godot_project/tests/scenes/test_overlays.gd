extends "scene_test.gd"
## Input and focus while the game shows its own controls in front of or behind a dialog.

const PauseMenu := preload("pause_menu.gd")
const PAUSE_ACTION := &"test_pause"

var game_button: Button
var game_presses: Array
var game_events: Array[InputEvent] = []
var dialog: SpoilsRansomOffers
var pad_accept := InputEventJoypadButton.new()


func before_each() -> void:
	game_button = add_child_autofree(Button.new())
	game_button.text = "End turn"
	game_button.position = Vector2(600, 680)
	game_button.shortcut = _create_shortcut(KEY_E)
	game_button.grab_focus()
	game_presses = record(game_button.pressed)
	stage.seize()
	dialog = add_view("ransom_offers", stage.foe)
	dialog.auto_open = false
	pad_accept.button_index = JOY_BUTTON_X
	InputMap.action_add_event(&"ui_accept", pad_accept)
	InputMap.add_action(PAUSE_ACTION)
	InputMap.action_add_event(PAUSE_ACTION, _create_shortcut(KEY_P).events[0])


func after_each() -> void:
	get_tree().paused = false
	InputMap.action_erase_event(&"ui_accept", pad_accept)
	InputMap.erase_action(PAUSE_ACTION)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_pressed():
		game_events.append(event)


func test_menu_in_front_receives_mouse_keys_and_pad() -> void:
	dialog.open()
	for is_paused in [false, true]:
		for tree_index in [0, -1]:
			get_tree().paused = is_paused
			var menu: PauseMenu = add_child_autofree(PauseMenu.new())
			move_child(menu, tree_index)
			await _assert_button_usable(menu.resume)
			await press_key(KEY_DOWN)
			assert_eq(focused(), menu.quit)
			await press_pad(JOY_BUTTON_DPAD_UP)
			assert_eq(focused(), menu.resume)
			menu.unhandled_events.clear()
			for key in [KEY_ESCAPE, KEY_R]:
				await press_key(key)
			for button in [JOY_BUTTON_B, JOY_BUTTON_START]:
				await press_pad(button)
			assert_eq([menu.unhandled_events.size(), dialog.is_open()], [4, true])
			menu.free()
	assert_eq([game_presses, game_events], [[], []])


func test_game_stays_blocked_while_a_menu_has_the_focus() -> void:
	dialog.open()
	var menu: PauseMenu = add_child_autofree(PauseMenu.new())
	menu.set_process_unhandled_input(false)
	menu.quit.shortcut = _create_shortcut(KEY_Q)
	move_child(menu, 1)
	var quit_presses := record(menu.quit.pressed)
	menu.resume.grab_focus()
	for key in [KEY_E, KEY_Q]:
		await press_key(key)
	await press_pad(JOY_BUTTON_START)
	await click_at(game_button.get_global_rect().get_center())
	assert_eq([game_presses, game_events, menu.unhandled_events], [[], [], []])
	assert_eq(quit_presses.size(), 1)
	assert_true(dialog.is_ancestor_of(focused()), "a click on the backdrop returns the focus")


func test_text_can_be_typed_in_an_overlay() -> void:
	dialog.open()
	var menu: PauseMenu = add_child_autofree(PauseMenu.new())
	var chat := TextEdit.new()
	menu.add_child(chat)
	chat.grab_focus()
	var event := InputEventKey.new()
	event.keycode = KEY_E
	event.unicode = ord("e")
	event.pressed = true
	get_viewport().push_input(event)
	assert_eq([chat.text, game_presses], ["e", []])


func test_focus_returns_to_the_same_dialog_button_and_then_to_the_game() -> void:
	dialog.open()
	var close_button: Button = dialog.get_node("%Close")
	close_button.grab_focus()
	for method in ["hide", "free", "queue_free"]:
		var menu: PauseMenu = add_child_autofree(PauseMenu.new())
		menu.resume.grab_focus()
		await press_key(KEY_DOWN)
		menu.call(method)
		await wait_frames(2)
		assert_eq(focused(), close_button, method)
	await press_key(KEY_ESCAPE)
	assert_eq([dialog.is_open(), focused()], [false, game_button])


func test_dialog_that_opens_behind_a_menu_leaves_it_the_focus() -> void:
	for is_paused in [false, true]:
		get_tree().paused = is_paused
		var menu: PauseMenu = add_child_autofree(PauseMenu.new(not is_paused))
		menu.resume.grab_focus()
		dialog.open()
		await wait_frames(2)
		assert_eq(focused(), menu.resume)
		menu.hide()
		await wait_frames(2)
		assert_true(dialog.is_ancestor_of(focused()))
		dialog.close()


func test_dialog_takes_the_focus_from_a_hud_in_front_when_it_opens() -> void:
	var hud: PauseMenu = add_child_autofree(PauseMenu.new())
	hud.resume.grab_focus()
	dialog.open()
	assert_true(dialog.is_ancestor_of(focused()))
	await press_key(KEY_ESCAPE)
	assert_eq([dialog.is_open(), focused()], [false, hud.resume])


func test_dialog_that_closes_behind_a_menu_restores_the_focus_after_it() -> void:
	dialog.open()
	var menu: PauseMenu = add_child_autofree(PauseMenu.new())
	menu.resume.grab_focus()
	dialog.close()
	await press_key(KEY_DOWN)
	assert_eq(focused(), menu.quit)
	menu.hide()
	await wait_frames(2)
	assert_eq(focused(), game_button)


func test_pause_menu_without_focus_receives_the_keys() -> void:
	dialog.open()
	get_tree().paused = true
	var menu: PauseMenu = add_child_autofree(PauseMenu.new(true))
	await press_key(KEY_ENTER)
	await press_pad(JOY_BUTTON_A)
	menu.unhandled_events.clear()
	await press_key(KEY_ESCAPE)
	assert_eq([menu.unhandled_events.size(), dialog.is_open()], [1, true])
	menu.hide()
	await press_key(KEY_ENTER)
	assert_false(dialog.is_open())


func test_dialog_in_front_of_a_pause_menu_is_modal_and_closes_while_paused() -> void:
	get_tree().paused = true
	var menu: PauseMenu = add_child_autofree(PauseMenu.new(true))
	menu.layer = -1
	var resume_presses := record(menu.resume.pressed)
	menu.resume.grab_focus()
	var close_methods := [
		click.bind(dialog.get_node("%Close")),
		press_key.bind(KEY_ESCAPE),
		press_pad.bind(JOY_BUTTON_B),
	]
	for close_dialog in close_methods:
		dialog.open()
		await wait_frames(2)
		await click_at(menu.resume.get_global_rect().get_center())
		menu.resume.grab_focus()
		await wait_frames()
		await press_key(KEY_R)
		assert_true(dialog.is_ancestor_of(focused()))
		await close_dialog.call()
		assert_eq([dialog.is_open(), focused()], [false, menu.resume])
	assert_eq([resume_presses, menu.unhandled_events], [[], []])


func test_later_control_in_the_same_layer_is_usable() -> void:
	dialog.open()
	var button: Button = add_child_autofree(Button.new())
	button.text = "Menu"
	await _assert_button_usable(button)


func test_popup_window_is_usable_and_returns_the_input() -> void:
	dialog.open()
	var initial_focus := focused()
	for is_paused in [false, true]:
		get_tree().paused = is_paused
		var popup: ConfirmationDialog = add_child_autofree(ConfirmationDialog.new())
		popup.process_mode = PROCESS_MODE_ALWAYS
		var confirmations := record(popup.confirmed)
		popup.popup_centered()
		await wait_frames(2)
		var button_center := popup.get_ok_button().get_global_rect().get_center()
		await click_at(Vector2(popup.position) + button_center)
		for key in [KEY_ENTER, KEY_ESCAPE]:
			popup.popup_centered()
			await wait_frames(2)
			await press_key(key)
			await wait_frames()
		assert_eq([confirmations.size(), popup.visible], [2, false])
		assert_eq([dialog.is_open(), focused()], [true, initial_focus])
	await press_key(KEY_ESCAPE)
	assert_false(dialog.is_open())


func test_menu_outside_the_dialogs_subviewport_is_usable() -> void:
	var container: SubViewportContainer = add_child_autofree(SubViewportContainer.new())
	var viewport := SubViewport.new()
	viewport.size = Vector2i(1280, 720)
	container.add_child(viewport)
	dialog.reparent(viewport)
	dialog.open()
	var menu: PauseMenu = add_child_autofree(PauseMenu.new())
	await _assert_button_usable(menu.resume)
	menu.hide()
	await wait_frames(2)
	assert_true(dialog.is_ancestor_of(viewport.gui_get_focus_owner()))


func test_only_passthrough_actions_reach_the_game() -> void:
	dialog.open()
	var trigger := InputEventJoypadMotion.new()
	trigger.axis = JOY_AXIS_TRIGGER_LEFT
	trigger.axis_value = 1.0
	get_viewport().push_input(trigger)
	await press_key(KEY_P)
	assert_eq(game_events, [])
	dialog.passthrough_actions = [PAUSE_ACTION]
	for key in [KEY_P, KEY_R]:
		await press_key(key)
	assert_eq(game_events.map(func(event): return event.keycode), [KEY_P])


func _assert_button_usable(button: Button) -> void:
	var presses := record(button.pressed)
	await wait_frames(2)
	var event := InputEventMouseButton.new()
	event.position = button.get_global_rect().get_center()
	event.button_index = MOUSE_BUTTON_LEFT
	move_mouse(event.position)
	# Frames pass between the press and the release, as in a real click.
	for is_pressed in [true, false]:
		event = event.duplicate()
		event.pressed = is_pressed
		get_viewport().push_input(event, true)
		await wait_frames(2)
	await press_key(KEY_ENTER)
	await press_pad(pad_accept.button_index)
	assert_eq([presses.size(), focused(), dialog.is_open()], [3, button, true])


func _create_shortcut(key: Key) -> Shortcut:
	var event := InputEventKey.new()
	event.keycode = key
	var shortcut := Shortcut.new()
	shortcut.events = [event]
	return shortcut
