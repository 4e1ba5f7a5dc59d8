extends SpoilsWindowTest
## The base of the demo's tests in a real window. No step counts on time: each click is awaited
## until Godot has heard it, and then the demo until it needs the player.

const Driver := preload("res://tests/demo/driver.gd")

var demo: Driver

var _releases := 0


func before_each() -> void:
	demo = Driver.new(self)
	get_window().window_input.connect(_count_release)


func after_each() -> void:
	Driver.forget_files()


func real_click_at(point: Vector2, button := MOUSE_BUTTON_LEFT) -> void:
	var before := _releases
	await super(point, button)
	await wait_until(func(): return _releases > before)


func click_cell(cell: Vector2i) -> void:
	await real_click_at(demo.point(cell))
	await demo.settle()


func press(text: String) -> void:
	await wait_until(func(): return demo.button(text) != null)
	await real_click(demo.button(text))


func end_turn() -> void:
	await press("End turn")
	await demo.settle()


## Opens the first visible dropdown under [param root] and clicks the item called [param text].
func pick(root: Node, text: String) -> void:
	await wait_frames(2)
	var dropdowns := root.find_children("*", "OptionButton", true, false)
	var dropdown: OptionButton = dropdowns.filter(func(it): return it.is_visible_in_tree())[0]
	await real_click(dropdown)
	var list := dropdown.get_popup()
	await wait_until(func(): return list.visible)
	var row := range(list.item_count).map(list.get_item_text).find(text)
	var offset := Vector2(list.size) * Vector2(0.5, (row + 0.5) / list.item_count)
	await real_click_at(Vector2(list.position) + offset)
	await wait_until(func(): return dropdown.text == text)


func _count_release(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_released():
		_releases += 1
