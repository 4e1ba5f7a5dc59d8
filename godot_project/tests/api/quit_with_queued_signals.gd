extends SceneTree
## Uses a game on the thread pool after the last frame, so that its signals are never emitted.


func _initialize() -> void:
	quit()


func _finalize() -> void:
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(_play_turn))


func _play_turn() -> void:
	var game := GdGame.new()
	game.event_emitted.connect(func(_event): push_error("a signal was emitted during shutdown"))
	game.add_player("Ironhold")
	print("turn ", game.end_turn().events[0].turn)
