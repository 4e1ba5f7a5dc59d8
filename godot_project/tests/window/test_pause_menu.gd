extends SpoilsWindowTest

const PauseMenu := preload("../scenes/pause_menu.gd")
const Stage := preload("../scenes/stage.gd")


func after_each() -> void:
	get_tree().paused = false


func test_pause_menu_in_front_of_a_dialog_receives_real_input() -> void:
	var stage := Stage.new()
	stage.seize()
	var dialog: SpoilsRansomOffers = add_child_autofree(stage.view("ransom_offers", stage.foe))
	dialog.theme = Stage.THEME
	await wait_until(dialog.is_open)
	var initial_focus := get_viewport().gui_get_focus_owner()
	var menu: PauseMenu = add_child_autofree(PauseMenu.new(true))
	var presses := record(menu.resume.pressed)
	get_tree().paused = true

	await real_click(menu.resume)
	await wait_until(func(): return presses.size() == 1)
	await real_key("Return")
	await wait_until(func(): return presses.size() == 2)
	menu.unhandled_events.clear()
	await real_key("Escape")
	await wait_until(func(): return menu.unhandled_events.size() == 1)
	await screenshot("pause_menu_over_dialog")

	menu.hide()
	get_tree().paused = false
	await screenshot("dialog_after_pause_menu")
	assert_eq([dialog.is_open(), get_viewport().gui_get_focus_owner()], [true, initial_focus])
	await real_key("Escape")
	await wait_until(func(): return not dialog.is_open())
