extends SpoilsTest
## Imports a project that has no [code].godot[/code] directory.

const TemporaryProject := preload("../runner/temporary_project.gd")
const PLUGIN_ENABLED := """[editor_plugins]
enabled=PackedStringArray("res://addons/spoils/plugin.cfg")
"""


# The crash requires the editor's per-user documentation cache, so the first run creates it.
func test_first_import_exits_cleanly_with_and_without_the_plugin() -> void:
	for settings in ["", "", PLUGIN_ENABLED]:
		var project := TemporaryProject.new("first_import")
		project.write_settings(settings)
		assert_false(DirAccess.dir_exists_absolute(project.directory + ".godot"))
		assert_true(project.run_godot(["--import"]), project.output)
