extends "res://bench/topic.gd"
## Times single calls. Each is given as a method, and a list of arguments for every time it is made.

## Enough calls for a clock that counts whole microseconds.
const MOST_CALLS := 40
const LONG_ENOUGH := 2000.0

## `[name, microseconds]` for each call so far.
var times: Array[Array] = []
## Puts the game into the state that the calls need.
var prepare := restart


## For a call that changes nothing, and so can be repeated.
func ask(label: String, method: Callable, arguments: Array = [[]]) -> void:
	var calls := _bound(method, arguments.slice(0, MOST_CALLS))
	var once := _time_each(calls) * calls.size()
	var repeats := clampi(int(LONG_ENOUGH / (once + 1.0)), 1, 200)
	var batch: Array[Callable] = []
	for repeat in repeats:
		batch.append_array(calls)
	var best := INF
	for attempt: int in job.tries:
		best = minf(best, _time_each(batch))
	times.append([label, best])


## For a command. Those arguments that are refused on a trial run are left out.
func order(label: String, method: Callable, arguments: Array = [[]]) -> void:
	var calls: Array[Callable] = []
	for command in _bound(method, arguments):
		var result: Variant = command.call()
		if result is not GdResult or result.ok:
			calls.append(command)
		if calls.size() == MOST_CALLS:
			break
	if calls.is_empty():
		push_error("every %s was refused" % label)
	var best := INF
	for attempt: int in job.tries:
		prepare.call()
		best = minf(best, _time_each(calls))
	prepare.call()
	times.append([label, best])


## One list of arguments for each subject: the subject, then `rest`.
func each(subjects: Array, rest: Array = []) -> Array:
	return subjects.map(func(subject: Variant) -> Array: return [subject] + rest)


func _bound(method: Callable, arguments: Array) -> Array[Callable]:
	var calls: Array[Callable] = []
	calls.assign(arguments.map(method.bindv))
	return calls


func _time_each(calls: Array[Callable]) -> float:
	var start := Time.get_ticks_usec()
	for bound in calls:
		bound.call()
	return float(Time.get_ticks_usec() - start) / calls.size()
