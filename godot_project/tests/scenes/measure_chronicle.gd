extends SceneTree
## Prints how long a frame of the chronicle panel takes, with a short chronicle and a long one.

const Stage := preload("stage.gd")
const FRAMES := 300


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 0
	await process_frame
	for entries in [100, 100_000]:
		var stage := Stage.new()
		var guard := stage.game.spawn_unit("warrior", stage.foe.id)
		var fight := func() -> void:
			guard.hp = 100
			stage.warrior.hp = 100
			stage.game.combat.attack(stage.warrior.id, guard.id)
		while stage.game.chronicle.count_for(stage.me.id) < entries:
			fight.call()
		var panel := stage.view("chronicle_panel")
		root.add_child(panel)
		var bar: VScrollBar = panel.get_node("%List").bar
		var medians := [
			entries,
			await _median_ms(func(): bar.value = fmod(bar.value + 1, 90)),
			await _median_ms(func(): bar.value = fmod(bar.value + entries * 0.37, entries)),
			await _median_ms(fight),
		]
		print("%d entries: wheel %.1f ms, jump %.1f ms, new entry %.1f ms" % medians)
		panel.free()
	quit()


func _median_ms(step: Callable) -> float:
	var times := []
	for frame in FRAMES:
		var start := Time.get_ticks_usec()
		step.call()
		await process_frame
		times.append((Time.get_ticks_usec() - start) / 1000.0)
	times.sort()
	return times[FRAMES >> 1]
