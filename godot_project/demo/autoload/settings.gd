extends Node
## The player's options, kept across runs.

## An option changed.
signal changed
## The file could not be written. [param message] is for the player.
signal failed(message: String)

const PATH := "user://settings.json"
const DEFAULTS: Dictionary[String, bool] = {
	"new_player_capture_prompt": true,
	"hints": true,
	"fast_animations": false,
	"fullscreen": false,
	"large_interface": false,
}

var _values := DEFAULTS.duplicate()
var _problem := ""


func _ready() -> void:
	reload()


func is_on(option: String) -> bool:
	return _values[option]


func turn(option: String, on: bool) -> void:
	_values[option] = on
	changed.emit()
	var error := _write()
	if error != OK:
		failed.emit("The options could not be saved: %s." % error_string(error).to_lower())


## Reads the file. There is none on a first run, which is no problem.
func reload() -> void:
	_values = DEFAULTS.duplicate()
	_problem = ""
	if FileAccess.file_exists(PATH) and not _read(FileAccess.get_file_as_string(PATH)):
		_problem = (
			"%s is damaged. The options that could not be read are back at their defaults."
			% ProjectSettings.globalize_path(PATH)
		)
	changed.emit()


## What was wrong with the file, for the player, once. Empty if nothing was.
func take_problem() -> String:
	var problem := _problem
	_problem = ""
	return problem


func _read(text: String) -> bool:
	var json := JSON.new()
	if json.parse(text) != OK or json.data is not Dictionary:
		return false
	var whole := true
	for option in DEFAULTS:
		var value: Variant = json.data.get(option, DEFAULTS[option])
		if value is bool:
			_values[option] = value
		else:
			whole = false
	return whole


func _write() -> Error:
	var draft := PATH + ".tmp"
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	file.store_string(JSON.stringify(_values, "\t"))
	file.close()
	if FileAccess.get_file_as_string(draft) != JSON.stringify(_values, "\t"):
		return ERR_FILE_CANT_WRITE
	return DirAccess.rename_absolute(draft, PATH)
