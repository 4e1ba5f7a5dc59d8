extends RefCounted
## A second, headless Godot on this project. It is killed when this object goes.

var output := ""

var _process: Dictionary


## [param limits] is shell that runs first, such as a [code]ulimit[/code].
func _init(target: String, user_arguments: Array, limits := "") -> void:
	var words := [OS.get_executable_path(), "--headless"]
	words += ["--path", ProjectSettings.globalize_path("res://")]
	words += ["--script", target] if target.ends_with(".gd") else [target]
	words += ["--"] + user_arguments
	if limits:
		words = ["sh", "-c", limits + '; exec "$@"', "sh"] + words
	_process = OS.execute_with_pipe(words[0], words.slice(1), false)


## The rest of the first whole line that starts with [param start]; null if there is none yet.
func said(start: String) -> Variant:
	_read()
	for line in output.split("\n").slice(0, -1):
		if line.begins_with(start):
			return line.trim_prefix(start).strip_edges()
	return null


func has_said(start: String) -> bool:
	return said(start) != null


func has_ended() -> bool:
	var ended := not OS.is_process_running(_process.pid)
	_read()
	return ended


func kill() -> void:
	OS.kill(_process.pid)
	_process.clear()


func _read() -> void:
	for pipe in [_process.stdio, _process.stderr]:
		output += pipe.get_buffer(1 << 16).get_string_from_utf8()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _process and OS.is_process_running(_process.pid):
		OS.kill(_process.pid)
