extends SpoilsTest
## The engine's library plays the games that Rust alone played.

const Games := preload("games.gd")

var game := GdGame.new()


func test_format_1_replay_gives_its_hashes_and_ends_at_its_save() -> void:
	var replay: Dictionary = JSON.parse_string(
		FileAccess.get_file_as_string(Games.get_fixture_path("replay.json"))
	)
	var start := replay.merged({format = "spoils_save", steps = []}, true)
	assert_eq(game.load_text(JSON.stringify(start)).message, "")
	for step in replay.steps:
		game.submit(step.command)
		assert_eq(game.state_hash(), step.hash)
	assert_eq(game.load_file(Games.get_fixture_path("save.json")).message, "")
	assert_eq(game.state_hash(), replay.steps[-1].hash)


func test_ai_games_end_alike_when_their_saves_pass_through_godots_json() -> void:
	var played := _from_rust() if OS.has_environment("SPOILS_SOAK") else _played_straight()
	for expected in played:
		game.load_text(expected.start)
		var steps := 0
		while game.turn <= expected.rounds and game.step_ai().ok:
			steps += 1
			if steps % 101 == 1:
				var text := JSON.stringify(JSON.parse_string(game.save_text()))
				assert_eq(game.load_text(text).message, "")
		assert_eq(game.state_hash(), expected.hash)
	print("     %d games" % played.size())


func _from_rust() -> Array:
	var lines := FileAccess.get_file_as_string(OS.get_environment("SPOILS_SOAK"))
	return Array(lines.split("\n", false)).map(JSON.parse_string)


func _played_straight() -> Array:
	var straight := Games.crowded(40, 16)
	var start := straight.save_text()
	for turn in 10:
		straight.end_turn()
	return [{start = start, rounds = 10, hash = straight.state_hash()}]
