@tool
extends EditorPlugin
## Adds the Spoils dock, and remembers its rules folder for this project.

const Dock := preload("odds_dock.gd")
const SECTION := "spoils"
const KEY := "rules_folder"

var _dock: Dock


func _enter_tree() -> void:
	var settings := EditorInterface.get_editor_settings()
	_dock = preload("odds_dock.tscn").instantiate()
	_dock.folder = settings.get_project_metadata(SECTION, KEY, _dock.folder)
	_dock.folder_chosen.connect(
		func(folder: String) -> void: settings.set_project_metadata(SECTION, KEY, folder)
	)
	add_control_to_dock(DOCK_SLOT_RIGHT_UL, _dock)


func _exit_tree() -> void:
	remove_control_from_docks(_dock)
	_dock.free()
