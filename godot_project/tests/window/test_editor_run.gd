extends SpoilsWindowTest
## Opens a copy of the project in the real editor, since the editor writes to what it opens.

const Driver := preload("res://tests/demo/driver.gd")
const EDITOR_TITLE := "main.tscn.* - Godot Engine"
const GAME_TITLE := "^Spoils .DEBUG.$"

var _started: Array[int] = []


func after_each() -> void:
	for pid in _started:
		OS.kill(pid)
	Driver.forget_files()


func test_f5_runs_the_demo() -> void:
	Driver.forget_files()
	var folder := ProjectSettings.globalize_path("user://editor")
	var project := folder.path_join("project")
	DirAccess.make_dir_recursive_absolute(folder)
	assert_eq(OS.execute("cp", ["-a", ProjectSettings.globalize_path("res://."), project]), 0)
	var settings := "XDG_CONFIG_HOME=" + folder
	var options := [
		"--editor", "--audio-driver", "Dummy", "--path", project, "res://demo/main.tscn"
	]
	_started.append(OS.create_process("env", [settings, OS.get_executable_path()] + options))

	var editor := await _find_window(EDITOR_TITLE, 150, [])
	var game := ""
	# The editor ignores keys until it has finished loading.
	while editor and not game:
		await xdotool(["windowfocus", "--sync", editor, "key", "F5"])
		game = await _find_window(GAME_TITLE, 40, [OS.get_process_id(), _started[0]])
	assert_ne(game, "")
	if game:
		_started.push_front(int(_ask(["getwindowpid", game])))

	# Return takes the first button of each menu, E ends the turn, and turn 2 is autosaved.
	while game and not SaveSlot.new().exists():
		await xdotool(["windowfocus", "--sync", game, "key", "Return", "key", "e", "sleep", 0.5])
	assert_gt(SaveSlot.new().read().turn, 1)


## This process has a window with the game's title, and so has the editor's frame around the game.
func _find_window(title: String, seconds: int, other_than_pids: Array) -> String:
	for attempt in seconds:
		var ids := _ask(["search", "--onlyvisible", "--name", title])
		for candidate in ids.split("\n", false):
			if int(_ask(["getwindowpid", candidate])) not in other_than_pids:
				return candidate
		OS.delay_msec(1000)
		await wait_frames()
	return ""


func _ask(arguments: PackedStringArray) -> String:
	var output := []
	OS.execute("xdotool", arguments, output)
	return output[0].strip_edges()
