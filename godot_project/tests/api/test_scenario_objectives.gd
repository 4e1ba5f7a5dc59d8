extends "recorded_game.gd"
## Teams, objectives, neutral cities, guards, cargo and scheduled units in scenario files.

const PATH := "user://mission.json"
const SCENARIO := """{
"map": {"grid": "square4", "legend": {".": "plains", "~": "water"}, "rows": ["~....", "....."]},
"neutral_cities": [{"name": "Mill", "cell": [2, 1], "hp": 5}],
"players": [
{"name": "A", "team": 1, "objectives": [{"type": "Defeat_Unit", "unit": "grom"}], "units": [
{"type": "galley", "cell": [0, 0], "cargo": [
{"type": "archer", "name": "Ada", "hp": 7, "posture": "ransom"}]}]},
{"name": "B", "team": 1.0, "objectives": [{"type": "hold_cells", "cells": [[2, 1]], "turns": 2}]},
{"name": "C", "objectives": [{"type": "survive", "turn": 9}], "units": [
{"type": "warrior", "name": "Grom", "cell": [4, 0], "guard_radius": 2},
{"type": "spearman", "name": "Late", "cell": [4, 1], "arrival_turn": 3}]}
]}"""
## Each is a substring of SCENARIO, its replacement, and the line, field and message of the problem.
const FAULTS := [
	['"grom"', '"Gron"', 5, "players[0].objectives[0].unit", 'did you mean "Grom"?'],
	['"grom"', '"Late"', 5, "players[0].objectives[0].unit", "arrival_turn"],
	['"grom"', '"Ada"', 5, "players[0].objectives[0]", "already complete"],
	['"Ada"', '"Grom"', 5, "players[0].objectives[0].unit", "2 units have this name"],
	['"warrior"', '"warior"', 10, "players[2].units[0].type", "warrior"],
	['"survive"', '"survivor"', 9, "players[2].objectives[0].type", "survive"],
	["[[2, 1]]", "[[9, 1]]", 8, "players[1].objectives[0]", "(9, 1)"],
	["1.0", "1001", 8, "players[1].team", "1000"],
	['[2, 1], "hp"', '[4, 0], "hp"', 3, "neutral_cities[0].cell", "occupied"],
	['radius": 2', 'radius": 101', 10, "players[2].units[0].guard_radius", "100"],
	['"archer"', '"galley"', 7, "players[0].units[0].cargo[0]", "cannot carry"],
	['turn": 3', 'turn": 1', 11, "players[2].units[1].arrival_turn", "from 2"],
]


func test_scenario_sets_every_field() -> void:
	assert_ok(_load_scenario(SCENARIO))
	game = load_copy()
	assert_eq(
		[game.is_at_war(1, 2), game.is_at_war(1, 3), game.get_player(2).team], [false, true, 1]
	)
	var cargo := game.get_unit(2)
	assert_eq([cargo.name, cargo.hp, cargo.carrier_id], ["Ada", 7, 1])
	assert_eq(cargo.get_posture_override(), GdCombat.POSTURE_RANSOM)
	assert_eq([game.get_unit(3).order.order, game.get_unit(3).order.radius], ["guard", 2])
	assert_eq([game.get_neutral_ids(), game.get_city(4).hp], [[4], 5])
	assert_eq([game.get_scheduled_units()[0].name, game.get_scheduled_units()[0].turn], ["Late", 3])
	var expected := [
		{type = "defeat_unit", unit_id = 3},
		{type = "hold_cells", cells = [Vector2i(2, 1)], turns = 2},
		{type = "survive", turn = 9},
	]
	assert_eq(game.get_objectives().map(func(objective): return objective.goal), expected)
	game.remove_unit(3)
	assert_eq(game.winner_ids, [1, 2])


func test_scenario_with_no_map_has_cargo_scheduled_units_and_neutral_cities() -> void:
	var units := [
		{type = "galley", cargo = [{type = "archer"}]}, {type = "archer", arrival_turn = 2}
	]
	var scenario := {players = [{name = "A", units = units}], neutral_cities = [{name = "Mill"}]}
	assert_ok(_load_scenario(JSON.stringify(scenario)))
	game.end_turn()
	assert_eq([game.get_unit(1).cargo_ids, game.get_neutral_ids()], [[2], [3]])
	assert_eq(game.get_unit_ids(), [1, 2, 4])
	units[0].guard_radius = 0
	_assert_problem(JSON.stringify(scenario), 1, "players[0].units[0].guard_radius", "map")


func test_each_fault_is_one_problem_with_its_line_and_field() -> void:
	for fault in FAULTS:
		_assert_problem(SCENARIO.replace(fault[0], fault[1]), fault[2], fault[3], fault[4])


func test_cargo_and_scheduled_units_refuse_unsupported_fields() -> void:
	var shared := {cargo = [{type = "archer"}], guard_radius = 0}
	var fields := shared.merged({cell = [1, 0], arrival_turn = 2})
	for key in fields:
		var text := SCENARIO.replace('"hp": 7', '"%s": %s' % [key, JSON.stringify(fields[key])])
		_assert_problem(text, 7, "players[0].units[0].cargo[0]." + key, "not allowed")
	fields = shared.merged({hp = 1, xp = 1, posture = "ransom", data = {mood = 1}})
	for key in fields:
		var text := SCENARIO.replace(
			'"name": "Late"', '"%s": %s' % [key, JSON.stringify(fields[key])]
		)
		_assert_problem(text, 11, "players[2].units[1]." + key, "not allowed")


func _load_scenario(text: String) -> GdResult:
	write_file(PATH, text)
	return game.load_scenario(PATH)


func _assert_problem(text: String, line: int, field: String, message: String) -> void:
	var initial_hash := game.state_hash()
	var result := _load_scenario(text)
	assert_refused(result, "bad_scenario", message)
	var locations := result.problems.map(
		func(problem): return [problem.file, problem.line, problem.field]
	)
	assert_eq(locations, [[PATH, line, field]], result.message)
	assert_eq(game.state_hash(), initial_hash)
