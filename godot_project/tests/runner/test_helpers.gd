extends SpoilsTest
## The helpers do what they say. That the runner can fail is proved from outside the engine.

var button: Button
var presses: Array


func before_each() -> void:
	button = add_child_autofree(Button.new())
	button.text = "Press"
	button.position = Vector2(900, 600)
	presses = record(button.pressed)


func test_a_click_presses_a_button() -> void:
	await click(button)
	assert_eq(presses, [[]])


func test_a_click_leaves_a_disabled_button_alone() -> void:
	button.disabled = true
	await click(button)
	assert_eq(presses, [])


func test_a_key_reaches_the_focused_button() -> void:
	button.grab_focus()
	await press_key(KEY_ENTER)
	assert_eq(presses.size(), 1)


func test_an_error_may_be_expected_before_or_after_it_is_logged() -> void:
	expect_error("first")
	push_error("the first")
	push_warning("the second")
	expect_error("second")


func test_a_node_outside_the_tree_is_freed() -> void:
	assert_false(autofree(Node.new()).is_inside_tree())
