extends RefCounted
## A second Godot project in [code]user://[/code], which contains a copy of the addon.

var directory: String
## The standard output and standard error of the last [method run_godot].
var output := ""


## [param test_files] are paths under [code]res://tests/[/code] to copy into the project root.
func _init(project_name: String, test_files: Array = []) -> void:
	directory = "user://%s_%d/" % [project_name, Time.get_ticks_usec()]
	for path in SpoilsTest.files_under("res://addons/spoils", ["*"]):
		copy_file(path, path.trim_prefix("res://"))
	for path in test_files:
		copy_file("res://tests/" + path, path)
	write_settings("")


func copy_file(source_path: String, relative_path: String) -> void:
	DirAccess.make_dir_recursive_absolute((directory + relative_path).get_base_dir())
	DirAccess.copy_absolute(source_path, directory + relative_path)


func write_settings(sections: String) -> void:
	SpoilsTest.write_file(directory + "project.godot", "config_version=5\n" + sections)


## Runs headless Godot on the project, and returns whether it exited with 0 and logged no error.
func run_godot(arguments: Array) -> bool:
	var captured := []
	var common := ["--headless", "--path", ProjectSettings.globalize_path(directory)]
	var exit_code := OS.execute(OS.get_executable_path(), common + arguments, captured, true)
	output = "%s\nexit code %d" % [captured[0], exit_code]
	return exit_code == 0 and "ERROR" not in output
