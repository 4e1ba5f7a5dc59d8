extends SpoilsTest
## The addon in a project that has no autoload, theme, input map or translation of its own.

const BusyStage := preload("../scenes/busy_stage.gd")
const TemporaryProject := preload("../runner/temporary_project.gd")
const BORROWED := ["scenes/stage.gd", "scenes/busy_stage.gd", "editor/lone_scenes.gd"]
const PLUGINS := """[editor_plugins]
enabled=PackedStringArray("res://addons/spoils/plugin.cfg", "res://addons/probe/plugin.cfg")
"""
const PROBE := """[plugin]
name="Probe"
description=""
author=""
version=""
script="probe.gd"
"""

var _project := TemporaryProject.new("empty_project", BORROWED)


func test_the_scenes_and_the_dock_work() -> void:
	_run_godot(["--import"])

	var printed := _run_godot(["--script", "res://editor/lone_scenes.gd"])
	for scene in BusyStage.NAMES:
		assert_string_contains(printed, scene + " is showing")

	_project.copy_file("res://tests/editor/probe.gd", "addons/probe/probe.gd")
	write_file(_project.directory + "addons/probe/plugin.cfg", PROBE)
	_project.write_settings(PLUGINS)
	printed = _run_godot(["--editor", "--quit-after", "3000"])
	for words in ["The rules are valid.", "Chance to fall: 100%", "Merchant"]:
		assert_string_contains(printed, words)


func _run_godot(arguments: Array) -> String:
	assert_true(_project.run_godot(["--language", "en"] + arguments), _project.output)
	return _project.output
