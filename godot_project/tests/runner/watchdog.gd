extends RefCounted
## Notices, from a thread of its own, that one piece of work has taken too long.

const POLL_MSEC := 50

var _thread := Thread.new()
var _mutex := Mutex.new()
var _title := "the run"
var _since_msec := Time.get_ticks_msec()
var _stopped := false


## [param on_hang] is given the title of the work that took over [param seconds].
func start(seconds: float, on_hang: Callable) -> void:
	_thread.start(_patrol.bind(seconds, on_hang))


## Starts the clock again, for new work.
func watch(title: String) -> void:
	_mutex.lock()
	_title = title
	_since_msec = Time.get_ticks_msec()
	_mutex.unlock()


func stop() -> void:
	_stopped = true
	_thread.wait_to_finish()


func _patrol(seconds: float, on_hang: Callable) -> void:
	while not _stopped:
		OS.delay_msec(POLL_MSEC)
		_mutex.lock()
		if Time.get_ticks_msec() - _since_msec > seconds * 1000:
			on_hang.call(_title)
		_mutex.unlock()
