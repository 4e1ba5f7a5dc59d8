extends RefCounted
## What the measurements share. Each has a `measure()`, whose times are in microseconds.

var job: Dictionary
var game := GdGame.new()


## Puts the game back as the job gave it, with nothing cached.
func restart() -> void:
	insist(game.load_text(job.save))


func insist(result: GdResult) -> void:
	if not result.ok:
		push_error(result.message)


func time(work: Callable) -> float:
	var start := Time.get_ticks_usec()
	work.call()
	return Time.get_ticks_usec() - start


## The best times of two rivals, which take turns so that a busy machine slows both alike.
func race(ours: Callable, peer: Callable, calls: int) -> Array[float]:
	var best: Array[float] = [INF, INF]
	var end: float = Time.get_ticks_msec() + job.patience_msec
	while best[0] == INF or Time.get_ticks_msec() < end:
		best = [minf(best[0], time(ours) / calls), minf(best[1], time(peer) / calls)]
	return best


## Godot's JSON reads every number as a float.
func with_ints(value: Variant) -> Variant:
	if value is float and value == roundf(value):
		return int(value)
	if value is Array:
		return value.map(with_ints)
	if value is Dictionary:
		for key: String in value:
			value[key] = with_ints(value[key])
	return value
