extends SpoilsWindowTest


func test_the_mouse_and_the_keyboard_press_a_button() -> void:
	var button: Button = add_child_autofree(Button.new())
	button.text = "Press"
	button.position = Vector2(900, 600)
	var presses := record(button.pressed)
	await real_click(button)
	await wait_until(func(): return presses.size() == 1)
	await real_key("Return")
	await wait_until(func(): return presses.size() == 2)


func test_a_screenshot_shows_what_is_drawn() -> void:
	var square: ColorRect = add_child_autofree(ColorRect.new())
	square.color = Color.RED
	square.size = Vector2(40, 40)
	assert_eq((await screenshot("red_square")).get_pixel(20, 20), Color.RED)
