extends Logger
## Keeps every error and warning that the engine logs, from any thread, until it is taken.

var _problems: Array[Dictionary] = []
var _mutex := Mutex.new()


## Takes the first problem whose message contains [param text]. Returns whether there was one.
func take_one(text: String) -> bool:
	_mutex.lock()
	var index := _problems.find_custom(func(problem): return text in problem.message)
	if index >= 0:
		_problems.remove_at(index)
	_mutex.unlock()
	return index >= 0


func take_all() -> Array[String]:
	var lines: Array[String] = []
	_mutex.lock()
	for problem in _problems:
		lines.append("logged: %s%s" % [problem.message, problem.origin])
	_problems.clear()
	_mutex.unlock()
	return lines


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	backtraces: Array[ScriptBacktrace]
) -> void:
	var places := ["%s:%d" % [file, line]]
	for trace in backtraces:
		for frame in trace.get_frame_count():
			var place := "%s:%d" % [trace.get_frame_file(frame), trace.get_frame_line(frame)]
			if place not in places and "/tests/runner/" not in place:
				places.append(place)
	_add(rationale if rationale else code, "\n  at " + "\n  at ".join(places))


func _log_message(message: String, error: bool) -> void:
	if error:
		_add(message.strip_edges(), "")


func _add(message: String, origin: String) -> void:
	_mutex.lock()
	_problems.append({message = message, origin = origin})
	_mutex.unlock()
