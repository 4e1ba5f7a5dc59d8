extends SpoilsTest
## The base of the scenes' tests.

const Stage := preload("stage.gd")

var stage := Stage.new()
var game: GdGame:
	get:
		return stage.game


func add_view(scene: String, viewer := stage.me) -> SpoilsView:
	return add_child_autofree(stage.view(scene, viewer))


## The controls under [param root] that a player can see.
func shown(root: Node, type := "Control") -> Array[Node]:
	var is_shown := func(node): return node.is_visible_in_tree()
	return root.find_children("*", type, true, false).filter(is_shown)


## Every label and button text that a player can see under [param root], a line each.
func words_in(root: Node) -> String:
	var lines := PackedStringArray()
	for control in shown(root):
		if (control is Label or control is Button) and control.text:
			lines.append(control.atr(control.text))
	return "\n".join(lines)


func assert_says(root: Node, words: String) -> void:
	assert_string_contains(words_in(root), words)


func assert_does_not_say(root: Node, words: String) -> void:
	assert_false(words_in(root).contains(words), "should not say " + words)


func focused() -> Control:
	return get_viewport().gui_get_focus_owner()


## Opens a dropdown with the mouse, and chooses [param label] with the keys.
func pick(picker: OptionButton, label: String) -> void:
	await click(picker)
	var popup := picker.get_popup()
	for item in picker.item_count + 1:
		if popup.get_focused_item() >= 0 and popup.get_item_text(popup.get_focused_item()) == label:
			await press_key(KEY_ENTER)
			await wait_frames()
			return
		await press_key(KEY_DOWN)
	fail_test('the dropdown has no "%s"' % label)
