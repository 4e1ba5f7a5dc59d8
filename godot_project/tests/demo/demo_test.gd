extends SpoilsTest
## The base of the demo's headless tests.

const Driver := preload("driver.gd")

var demo: Driver


func before_each() -> void:
	demo = Driver.new(self)


func after_each() -> void:
	Driver.forget_files()


func click_cell(cell: Vector2i, button := MOUSE_BUTTON_LEFT) -> void:
	await click_at(demo.point(cell), button)
	await demo.settle()


func press(text: String) -> void:
	await wait_until(func(): return demo.button(text) != null)
	await click(demo.button(text))
	await wait_frames(2)


func end_turn() -> void:
	await press("End turn")
	await demo.settle()
