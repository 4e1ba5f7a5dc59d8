extends SpoilsTest


func test_the_extension_is_loaded() -> void:
	assert_true(GDExtensionManager.is_extension_loaded("res://addons/spoils/spoils.gdextension"))


## Godot only finds an untyped declaration or a broken reference in a file that it loads.
func test_every_script_and_scene_loads() -> void:
	for path in files_under("res://", ["*.gd", "*.tscn", "*.tres"]):
		assert_not_null(load(path), path)
