extends "two_sides.gd"
## The base of tests that check a game against its save and its replay.


## Returns a new game that was loaded from this one's save, after a round trip through [JSON].
func load_copy() -> GdGame:
	var copy := GdGame.new()
	assert_ok(copy.load_text(JSON.stringify(JSON.parse_string(game.save_text()))))
	assert_eq(copy.state_hash(), game.state_hash())
	return copy


## Returns a new game that executed this one's recording, and checks the hash of each step.
func replay_recording() -> GdGame:
	var replay: Dictionary = JSON.parse_string(game.replay_text())
	var copy := GdGame.new()
	assert_ok(
		copy.load_text(JSON.stringify(replay.merged({format = "spoils_save", steps = []}, true)))
	)
	for step in replay.steps:
		assert_ok(copy.submit(step.command))
		assert_eq(copy.state_hash(), step.hash)
	assert_eq(copy.state_hash(), game.state_hash())
	return copy
