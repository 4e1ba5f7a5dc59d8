class_name SpoilsWindowTest
extends SpoilsTest
## The base of tests in a real window. Their input comes from the window system, through xdotool.


func xdotool(arguments: Array) -> void:
	var output := []
	if OS.execute("xdotool", PackedStringArray(arguments), output, true) != 0:
		fail_test("xdotool %s failed: %s" % [arguments, output])
	await wait_frames(3)


func real_click(control: Control, button := MOUSE_BUTTON_LEFT) -> void:
	await wait_frames(2)
	await real_click_at(control.get_global_transform_with_canvas() * (control.size / 2), button)


## [param point] is in the root viewport's coordinates.
func real_click_at(point: Vector2, button := MOUSE_BUTTON_LEFT) -> void:
	var pixel := Vector2i(get_viewport().get_final_transform() * point)
	var number: int = {MOUSE_BUTTON_RIGHT: 3, MOUSE_BUTTON_MIDDLE: 2}.get(button, button)
	await xdotool(["mousemove", "--window", _window_id(), pixel.x, pixel.y, "click", number])


## [param keys] is in xdotool's spelling, such as [code]Return[/code] or [code]ctrl+s[/code].
func real_key(keys: String) -> void:
	await xdotool(["windowfocus", "--sync", _window_id()])
	await xdotool(["key", keys])


## Saves the window as [code]target/screenshots/TITLE.png[/code] and returns the picture.
func screenshot(title: String) -> Image:
	await wait_frames(2)
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	var folder := ProjectSettings.globalize_path("res://").path_join("../target/screenshots")
	DirAccess.make_dir_recursive_absolute(folder)
	image.save_png(folder.path_join(title + ".png"))
	return image


func _window_id() -> int:
	return DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE)
