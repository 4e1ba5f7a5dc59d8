extends SpoilsTest
## A rules directory under [code]res://[/code], in a project and in the pack that it exports.

const TemporaryProject := preload("../runner/temporary_project.gd")
const FILES := {
	"rules/units/scout.json": '{"attack": 4, "defense": 3, "abilities": ["drill"]}',
	"rules/abilities/promotions/drill.json":
	'// A comment.\n{"effects": [{"stat": "defense", "add": 2},]}',
	"main.gd":
	"""extends SceneTree
func _initialize() -> void:
	var game := GdGame.new()
	print(game.load_rules("res://rules").message)
	print("Defense: ", game.spawn_unit("scout", game.add_player("Red").id).defense)
	quit()
""",
	"export_presets.cfg":
	"""[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/architecture="x86_64"
""",
}

var _project := TemporaryProject.new("exported_rules")


func test_abilities_load_from_res_and_from_an_exported_pack() -> void:
	for path in FILES:
		write_file(_project.directory + path, FILES[path])
	var directory := ProjectSettings.globalize_path(_project.directory)
	var pack_path := directory + "game.pck"
	_run_godot(["--import"])
	assert_string_contains(_run_godot(["--script", "res://main.gd"]), "Defense: 5")

	_run_godot(["--export-pack", "Linux", pack_path])
	assert_eq(DirAccess.rename_absolute(directory + "rules", directory + "moved"), OK)
	var output := _run_godot(["--main-pack", pack_path, "--script", "res://main.gd"])
	assert_string_contains(output, "Defense: 5")


func _run_godot(arguments: Array) -> String:
	assert_true(_project.run_godot(arguments), _project.output)
	return _project.output
