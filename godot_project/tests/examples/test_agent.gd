extends SpoilsTest

const MOST_COMMANDS := 3000


func _create_match() -> Node:
	return add_child_autofree(load("res://examples/agent/agent_match.tscn").instantiate())


func test_agents_play_a_whole_game_with_ransoms_from_the_json_alone() -> void:
	var scene := _create_match()
	var heard := record(scene.game.event_emitted)
	for command in MOST_COMMANDS:
		var result: GdResult = scene.step()
		assert_true(result.ok, result.message)
		if scene.game.is_over() or not result.ok:
			break
	var types := heard.map(func(arguments): return arguments[0].type)
	for type in ["unit_ransom_offered", "unit_ransom_accepted", "city_conquered", "game_over"]:
		assert_has(types, type)
	assert_string_contains(scene.get_node("%News").get_parsed_text(), "won the war!")


func test_agents_play_with_actions_and_promotions_among_the_legal_commands() -> void:
	var scene := _create_match()
	var game: GdGame = scene.game
	var abilities := {heal = {action = {heal = 10}}, drill = {promotion = {}}}
	assert_true(game.set_rules({abilities = abilities}).ok)
	assert_true(game.get_player(game.current_player_id).add_ability("heal").ok)
	var command_types := {}
	for step_index in 100:
		var json := game.chronicle.observation_for(game.current_player_id, {legal_commands = true})
		for command: Dictionary in JSON.parse_string(json).legal_commands:
			command_types[command.type] = true
		var result: GdResult = scene.step()
		assert_true(result.ok, result.message)
		if game.is_over():
			break
	for type in ["use_ability", "promote_unit", "end_unit_turn"]:
		assert_has(command_types.keys(), type)
