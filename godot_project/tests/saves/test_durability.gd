extends SpoilsTest

const Games := preload("games.gd")
const OtherGodot := preload("other_godot.gd")
const SAVER := "res://tests/saves/saver.gd"

var game := GdGame.new()


func test_a_process_killed_while_saving_leaves_a_whole_file() -> void:
	var path := ProjectSettings.globalize_path("user://killed/slot.json")
	var kills := Games.size(3, 100)
	for kill in kills:
		var saver := OtherGodot.new(SAVER, [path, "forever"])
		await wait_until(saver.has_said.bind("Saved:"))
		OS.delay_usec(20_000 + kill * 137)
		saver.kill()
		assert_eq(game.load_file(path).message, "")
	print("     %d kills, %d of them in mid-write" % [kills, _files_beside(path)])


func test_a_full_disk_is_named_and_the_old_save_stays() -> void:
	var path := ProjectSettings.globalize_path("user://full/slot.json")
	game.save_file(path)
	assert_eq(_files_beside(path), 0)
	# Windows cannot cap the size of one process's files.
	if OS.get_name() != "Windows":
		var saver := OtherGodot.new(SAVER, [path], "trap '' XFSZ; ulimit -f 64")
		await wait_until(saver.has_ended)
		assert_eq(saver.said("Saved:"), "disk_full", saver.output)
		assert_eq(FileAccess.get_file_as_string(path), game.save_text())
		assert_eq(_files_beside(path), 0)


func test_a_file_past_the_limit_is_refused_unread() -> void:
	var file := FileAccess.open("user://huge.json", FileAccess.WRITE)
	file.resize((256 << 20) + 1)
	file.close()
	var peak := OS.get_static_memory_peak_usage()
	assert_string_contains(game.load_file("user://huge.json").message, "limit of 256 MB")
	assert_string_contains(game.load_scenario("user://huge.json").message, "limit of 256 MB")
	assert_eq(OS.get_static_memory_peak_usage(), peak)
	DirAccess.remove_absolute("user://huge.json")


func test_dropped_games_leave_nothing_behind() -> void:
	var save := Games.mid_ransom().save_text()
	var games := Games.size(500, 10_000)
	_make_and_drop(save, 200)
	var before := _usage()
	_make_and_drop(save, games)
	var growth := _usage() - before
	print("     %d games: %d objects and %d kB more" % [games, growth.x, growth.y])
	assert_eq(growth.x, 0)
	assert_lt(growth.y, 1024)


func _files_beside(path: String) -> int:
	var folder := DirAccess.open(path.get_base_dir())
	folder.include_hidden = true
	return folder.get_files().size() - 1


func _make_and_drop(save: String, count: int) -> void:
	for index in count:
		var dropped := GdGame.new()
		dropped.event_emitted.connect(func(_event): pass)
		dropped.load_text(save)
		dropped.start_recording()
		dropped.get_player(2).gold = dropped.get_unit(2).hp + dropped.get_city(1).hp
		dropped.combat.preview(2, 6)
		dropped.ransom_queue.accept(1)
		dropped.end_turn()
		dropped.end_turn()


## Objects, and memory in kB. Only Linux shows what Rust holds, as part of the whole process.
func _usage() -> Vector2i:
	var kilobytes := OS.get_static_memory_usage() / 1024
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("RssAnon:"):
			kilobytes = line.to_int()
	return Vector2i(int(Performance.get_monitor(Performance.OBJECT_COUNT)), kilobytes)
