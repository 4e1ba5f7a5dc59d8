class_name SpoilsTest
extends "assertions.gd"
## The base of every test script.
##
## Each [code]test_*[/code] method runs on a new instance, which is in the tree and is freed with
## its children afterwards. A test may [code]await[/code]. It fails on any error or warning that it
## did not expect, if it asserts nothing, and if it leaks a node.

const ProblemLog := preload("problem_log.gd")

var problem_log: ProblemLog
var expected_errors: Array[String] = []

var _strays: Array[Node] = []


## The files at any depth under [param folder] whose names match one of [param patterns].
static func files_under(folder: String, patterns: Array[String]) -> Array[String]:
	var paths: Array[String] = []
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return paths
	for file in DirAccess.get_files_at(folder):
		if patterns.any(file.match):
			paths.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		paths.append_array(files_under(folder.path_join(child), patterns))
	return paths


## Writes a file, and makes its folder if need be.
static func write_file(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func before_each() -> void:
	pass


func after_each() -> void:
	pass


## Frees [param node] after the test, whether or not it is in the tree.
func autofree(node: Node) -> Variant:
	_strays.append(node)
	return node


func add_child_autofree(node: Node) -> Variant:
	add_child(node)
	return autofree(node)


## Asserts that the test logs one error or warning containing [param text], before or after now.
func expect_error(text: String) -> void:
	assertion_count += 1
	if not problem_log.take_one(text):
		expected_errors.append(text)


## Returns a live list that gains an Array of arguments each time [param emitted] is emitted.
func record(emitted: Signal) -> Array:
	var emissions := []
	emitted.connect(func(...arguments): emissions.append(arguments))
	return emissions


func wait_frames(count := 1) -> void:
	for frame in count:
		await get_tree().process_frame


## Waits for [param condition] to return [code]true[/code], and fails if it never does.
func wait_until(condition: Callable, seconds := 30.0) -> void:
	var deadline := Time.get_ticks_msec() + seconds * 1000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await wait_frames()
	assert_true(condition.call(), "waited %s s" % seconds)


## Clicks through the viewport, as a player would. Fails if [param control] is hidden or covered.
func click(control: Control, button := MOUSE_BUTTON_LEFT) -> void:
	# Containers lay their children out at the end of a frame.
	await wait_frames(2)
	var viewport := control.get_viewport()
	var point := control.get_global_transform_with_canvas() * (control.size / 2)
	move_mouse(point, viewport)
	var hovered := viewport.gui_get_hovered_control()
	if hovered == control or (hovered and control.is_ancestor_of(hovered)):
		await click_at(point, button, viewport)
	else:
		fail_test("cannot click %s: the mouse finds %s there" % [control, hovered])


func click_at(point: Vector2, button := MOUSE_BUTTON_LEFT, viewport := get_viewport()) -> void:
	move_mouse(point, viewport)
	var event := InputEventMouseButton.new()
	event.position = point
	event.global_position = point
	event.button_index = button
	await _press_and_release(event, viewport)


func move_mouse(point: Vector2, viewport := get_viewport()) -> void:
	var event := InputEventMouseMotion.new()
	event.position = point
	event.global_position = point
	viewport.push_input(event, true)


func press_key(key: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	await _press_and_release(event, get_viewport())


func press_pad(button: JoyButton) -> void:
	var event := InputEventJoypadButton.new()
	event.button_index = button
	await _press_and_release(event, get_viewport())


func _press_and_release(event: InputEvent, viewport: Viewport) -> void:
	for pressed in [true, false]:
		event = event.duplicate()
		event.pressed = pressed
		viewport.push_input(event, true)
	await wait_frames()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for node in _strays:
			if is_instance_valid(node):
				node.free()
