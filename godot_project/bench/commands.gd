extends "res://bench/topic.gd"
## Replays an AI game's commands, and times its moves and attacks.


func measure() -> Dictionary:
	var best := INF
	for attempt: int in job.tries:
		restart()
		var total := 0.0
		for run: Array in job.runs:
			if run[0].type in ["move_unit", "attack"]:
				total += time(_call_all.bind(run.map(_as_call)))
			else:
				for command: Dictionary in run:
					insist(game.submit(command))
		best = minf(best, total)
	return {microseconds = best, hash = game.state_hash()}


func _as_call(command: Dictionary) -> Callable:
	if command.type == "move_unit":
		return game.move_unit.bind(int(command.unit_id), Vector2i(command.cell[0], command.cell[1]))
	var options := {posture = command.posture} if "posture" in command else {}
	return game.combat.attack.bind(int(command.attacker_id), int(command.target_id), options)


func _call_all(calls: Array) -> void:
	for command: Callable in calls:
		command.call()
