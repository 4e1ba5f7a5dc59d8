extends SpoilsWindowTest


func test_the_match_plays_by_itself_until_it_is_paused() -> void:
	var scene: Node = add_child_autofree(
		load("res://examples/agent/agent_match.tscn").instantiate()
	)
	await wait_until(func(): return scene.get_node("%Command").text != "")
	await real_click(scene.get_node("%Pause"))
	for command in 25:
		scene.step()
	var paused_at: String = scene.game.chronicle.observation_for(1)
	await scene.get_node("Timer").timeout
	assert_eq(scene.game.chronicle.observation_for(1), paused_at)
	await screenshot("agent_match")
