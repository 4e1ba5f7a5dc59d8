extends "res://bench/topic.gd"
## Whole rounds of AI clans, each by one `end_turn()`.

const STATUS := "/proc/self/status"


func measure() -> Dictionary:
	var before := _megabytes("VmRSS")
	var rounds: Array[float] = []
	rounds.resize(job.rounds)
	rounds.fill(INF)
	var answer := {rounds = rounds}
	for attempt: int in job.tries:
		restart()
		for index in rounds.size():
			rounds[index] = minf(rounds[index], time(func() -> void: insist(game.end_turn())))
		if attempt == 0 and OS.get_name() == "Linux":
			answer.megabytes = _megabytes("VmHWM") - before
	answer.hash = game.state_hash()
	return answer


## Godot's own counters do not see what an extension allocates.
func _megabytes(field: String) -> float:
	var status := FileAccess.open(STATUS, FileAccess.READ)
	while status and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with(field):
			return line.to_int() * 1024 / 1e6
	return NAN
